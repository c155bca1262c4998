//! The clauses, given and learned. Each watches its first two literals, and costs nothing while
//! neither is false (Moskewicz, Madigan, Zhao, Zhang and Malik, 2001).

use std::cmp::Reverse;

use super::literals::{Literals, Truth};
use crate::propagate::State;
use crate::sorting::SortByRank;
use crate::store::{Cause, Conflict, Domains, History};
use crate::vars::Literal;

/// The words before each clause's literals.
const LENGTH: usize = 0;
const GLUE: usize = 1;
const ACTIVITY: usize = 2;
/// Where the search for a literal to watch ended last (Gent, 2013).
const RESUME: usize = 3;
const HEADER: usize = 4;

/// A bit in the word of the glue: vivification has tried the clause.
const TRIED: u32 = 1 << 31;

/// In place of a glue: the clause is the model's, and is never dropped.
const GIVEN: u32 = 0;
/// Clauses with a glue of at most this are kept before all others (Audemard and Simon, 2009).
const LOW_GLUE: u32 = 3;
/// How much of a clause's activity is left after each conflict.
const DECAY: f32 = 0.999;
/// In place of a clause's place: it has two literals, and stands in its two watches alone.
const BINARY: u32 = u32::MAX;
/// Learned clauses of two literals are kept for good, up to this many.
const MOST_BINARIES: usize = 1 << 19;

#[derive(Clone, Default)]
pub(super) struct Clauses {
    /// The clauses end to end. A clause is known by its place here.
    words: Vec<u32>,
    /// The clauses before this place are given, and never move.
    settled_words: usize,
    /// The places of the others.
    movable: Vec<u32>,
    /// How many of those are learned, and the room that they take.
    pub(super) learned_count: usize,
    pub(super) learned_words: usize,
    learned_binaries: usize,
    /// If set, what is learned holds only in a scope, and so none of it is kept for good.
    pub(super) is_in_scope: bool,
    /// By the literal whose truth makes the watched one false.
    watches: Vec<Vec<Watch>>,
    /// The true literals before this one have had their watches visited.
    visited: usize,
    increment: f32,
}

#[derive(Clone, Copy)]
struct Watch {
    place: u32,
    /// Another of its literals. While that is true, the clause need not be read.
    blocker: Literal,
}

impl Clauses {
    #[inline]
    pub(super) fn literals(&self, place: u32) -> impl Iterator<Item = Literal> + Clone {
        let clause = &self.words[place as usize..];
        clause[HEADER..][..clause[LENGTH] as usize].iter().map(|&word| Literal(word))
    }

    pub(super) fn make_room_for(&mut self, propositions: usize) {
        self.watches.resize_with(2 * propositions, Vec::new);
    }

    /// Adds a clause of two literals or more that is never dropped.
    pub(super) fn add_given(&mut self, literals: &[Literal]) {
        if let [first, second] = *literals {
            return self.watch(BINARY, [first, second]);
        }
        let place = self.add(literals, GIVEN);
        match self.movable.is_empty() {
            true => self.settled_words = self.words.len(),
            false => self.movable.push(place),
        }
    }

    /// Adds a clause of two literals or more. Returns the cause for which its first is true.
    pub(super) fn add_learned(&mut self, literals: &[Literal], glue: u32) -> Cause {
        if let [first, second] = *literals
            && !self.is_in_scope
            && self.learned_binaries < MOST_BINARIES
        {
            self.learned_binaries += 1;
            self.watch(BINARY, [first, second]);
            return Cause::Implied(!second);
        }
        let place = self.add(literals, glue);
        self.movable.push(place);
        self.learned_count += 1;
        self.learned_words += HEADER + literals.len();
        self.increment = (self.increment / DECAY).max(1e-10);
        if self.increment > 1e20 {
            for &place in &self.movable {
                let word = &mut self.words[place as usize + ACTIVITY];
                *word = (f32::from_bits(*word) / self.increment).to_bits();
            }
            self.increment = 1.0;
        }
        self.bump(place);
        Cause::Clause(place)
    }

    fn add(&mut self, literals: &[Literal], glue: u32) -> u32 {
        let place = u32::try_from(self.words.len()).expect("the clauses take under 16 GB");
        self.words.extend([literals.len() as u32, glue, 0, 2]);
        self.words.extend(literals.iter().map(|literal| literal.0));
        self.watch(place, [literals[0], literals[1]]);
        place
    }

    fn watch(&mut self, place: u32, [first, second]: [Literal; 2]) {
        self.watches[(!first).index()].push(Watch { place, blocker: second });
        self.watches[(!second).index()].push(Watch { place, blocker: first });
    }

    fn watched(&self, place: u32) -> [Literal; 2] {
        [0, 1].map(|front| Literal(self.words[place as usize + HEADER + front]))
    }

    /// Notes that a clause had a part in a conflict.
    #[inline]
    pub(super) fn bump(&mut self, place: u32) {
        if place as usize >= self.settled_words {
            let word = &mut self.words[place as usize + ACTIVITY];
            *word = (f32::from_bits(*word) + self.increment).to_bits();
        }
    }

    fn glue(&self, place: u32) -> u32 {
        self.words[place as usize + GLUE] & !TRIED
    }

    /// The learned clauses up to this glue that vivification has not tried, the most active first.
    pub(super) fn untried(&self, most_glue: u32) -> Vec<u32> {
        let is_due = |&place: &u32| (1..=most_glue).contains(&self.words[place as usize + GLUE]);
        let mut places: Vec<u32> = self.movable.iter().copied().filter(is_due).collect();
        places.sort_by_rank(|&place| Reverse(self.words[place as usize + ACTIVITY]));
        places
    }

    pub(super) fn note_tried(&mut self, place: u32) {
        self.words[place as usize + GLUE] |= TRIED;
    }

    /// Has a learned clause go at the next reduction. Returns the glue that it had.
    pub(super) fn give_up(&mut self, place: u32) -> u32 {
        let glue = self.glue(place);
        self.words[place as usize + GLUE] = u32::MAX;
        self.words[place as usize + ACTIVITY] = 0;
        glue
    }

    /// To be called when the trail of true literals has shrunk.
    #[inline]
    pub(super) fn rewind(&mut self, truth: &Truth) {
        self.visited = self.visited.min(truth.trail.len());
    }

    /// Follows up the new steps of the history, and those that this adds.
    pub(super) fn propagate(
        &mut self,
        literals: &mut Literals,
        history: &mut History,
        state: &mut State,
    ) -> Result<(), Conflict> {
        let domains = &mut state.store.domains;
        literals.follow(history, domains);
        while let Some(&literal) = literals.truth.trail.get(self.visited) {
            self.visited += 1;
            state.budget.add(20 + 2 * self.watches[literal.index()].len());
            if self.watches[literal.index()].is_empty() {
                continue;
            }
            let mut watches = std::mem::take(&mut self.watches[literal.index()]);
            let violated = self.visit(literal, &mut watches, literals, history, domains);
            self.watches[literal.index()] = watches;
            if let Some(Watch { place, blocker }) = violated {
                let atom = |literal: Literal| literals.truth.atom(literal);
                history.conflict.clear();
                if place == BINARY {
                    history.conflict.extend([literal, !blocker].map(atom));
                } else {
                    self.bump(place);
                    history.conflict.extend(self.literals(place).map(|it| atom(!it)));
                }
                return Err(Conflict(()));
            }
        }
        Ok(())
    }

    /// Visits the clauses that watch the opposite of `cause`. Returns one that is violated.
    #[inline(always)]
    fn visit(
        &mut self,
        cause: Literal,
        watches: &mut Vec<Watch>,
        literals: &mut Literals,
        history: &mut History,
        domains: &mut Domains,
    ) -> Option<Watch> {
        let (list, mut kept, mut next) = (&mut watches[..], 0, 0);
        let mut violated = None;
        while let Some(&watch) = list.get(next) {
            list[kept] = watch;
            kept += 1;
            next += 1;
            let truth = &literals.truth;
            if truth.is_true(watch.blocker) {
                continue;
            }
            let place = watch.place;
            let (unit, why) = if place == BINARY {
                (watch.blocker, Cause::Implied(cause))
            } else {
                let (header, rest) = self.words[place as usize..].split_at_mut(HEADER);
                let clause = &mut rest[..header[LENGTH] as usize];
                let other = Literal(clause[0] ^ clause[1] ^ (!cause).0);
                list[kept - 1].blocker = other;
                if truth.is_true(other) {
                    continue;
                }
                clause[0] = other.0;
                if let Some(spare) = not_false(clause, header[RESUME] as usize, truth) {
                    header[RESUME] = spare as u32;
                    clause[1] = std::mem::replace(&mut clause[spare], (!cause).0);
                    let watch = Watch { blocker: other, ..watch };
                    self.watches[(!Literal(clause[1])).index()].push(watch);
                    kept -= 1;
                    continue;
                }
                clause[1] = (!cause).0;
                (other, Cause::Clause(place))
            };
            if truth.is_true(!unit) {
                violated = Some(watch);
                break;
            }
            literals.make_true(unit, why, history, domains);
        }
        watches.drain(kept..next);
        violated
    }

    /// Keeps the learned clauses that are the cause of a step, and the better half of the rest.
    pub(super) fn reduce(&mut self, truth: &Truth, history: &mut History) {
        let settled = self.settled_words as u32;
        let mut causes: Vec<&mut u32> = history
            .steps
            .iter_mut()
            .filter_map(|step| match &mut step.cause {
                Cause::Clause(place) if *place >= settled => Some(place),
                _ => None,
            })
            .collect();

        let glue = |place: u32| self.glue(place);
        let is_fact = |literal: Literal| truth.is_true(literal) && truth.of(literal).level == 0;
        let open = self.movable.iter().filter(|&&place| !self.literals(place).any(is_fact));
        let (given, mut kept): (Vec<u32>, Vec<u32>) = open.partition(|&&it| glue(it) == GIVEN);
        // The bits of floats that are not negative are in the same order as the floats.
        let activity = |place: u32| self.words[place as usize + ACTIVITY];
        kept.sort_by_rank(|&place| (glue(place) > LOW_GLUE, Reverse(activity(place))));
        kept.truncate(self.learned_count / 2);
        kept.extend(given.into_iter().chain(causes.iter().map(|place| **place)));
        kept.sort_unstable();
        kept.dedup();

        for list in &mut self.watches {
            // Watches move, and every list would in time keep room for the most that it ever had.
            list.shrink_to(2 * list.len());
            list.retain(|watch| watch.place < settled || watch.place == BINARY);
        }
        self.compact(&kept);
        for place in &mut causes {
            **place = self.movable[kept.binary_search(place).expect("each cause was kept")];
        }
    }

    /// Drops all the learned clauses that can be dropped. None is the cause of a step.
    pub(super) fn drop_learned(&mut self) {
        let watched = self.movable.iter().flat_map(|&place| self.watched(place));
        let mut lists: Vec<usize> = watched.map(|literal| (!literal).index()).collect();
        lists.sort_unstable();
        lists.dedup();
        let settled = self.settled_words as u32;
        for list in lists {
            self.watches[list].retain(|watch| watch.place < settled || watch.place == BINARY);
        }
        let mut given = std::mem::take(&mut self.movable);
        given.retain(|&place| self.words[place as usize + GLUE] == GIVEN);
        self.compact(&given);
    }

    /// Moves the `kept` clauses together, in their order, and watches them again.
    fn compact(&mut self, kept: &[u32]) {
        self.movable.clear();
        self.learned_count = 0;
        self.learned_words = 0;
        let mut end = self.settled_words;
        for &place in kept {
            let start = place as usize;
            let size = HEADER + self.words[place as usize] as usize;
            self.words.copy_within(start..start + size, end);
            self.movable.push(end as u32);
            self.watch(end as u32, self.watched(end as u32));
            if self.words[end + GLUE] != GIVEN {
                self.learned_count += 1;
                self.learned_words += size;
            }
            end += size;
        }
        self.words.truncate(end);
    }

    /// Every literal of every clause.
    pub(super) fn mentioned(&self) -> impl Iterator<Item = Literal> {
        let after = |&place: &usize| Some(place + HEADER + *self.words.get(place)? as usize);
        let places = std::iter::successors(Some(0), after).take_while(|&it| it < self.words.len());
        let binaries = self.watches.iter().flatten().filter(|watch| watch.place == BINARY);
        places.flat_map(|it| self.literals(it as u32)).chain(binaries.map(|watch| watch.blocker))
    }
}

/// The position of a literal beyond the first two that is not false.
#[inline(always)]
fn not_false(clause: &[u32], resume: usize, truth: &Truth) -> Option<usize> {
    let is_spare = |&word: &u32| !truth.is_true(!Literal(word));
    let onward = clause[resume..].iter().position(is_spare).map(|offset| resume + offset);
    onward.or_else(|| clause[2..resume].iter().position(is_spare).map(|offset| 2 + offset))
}
