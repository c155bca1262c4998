//! The clauses, given and learned. Each watches its first two literals, and costs nothing while
//! neither is false (Moskewicz, Madigan, Zhao, Zhang and Malik, 2001).

use std::cmp::Reverse;

use super::literals::{Literals, Truth};
use super::{Cause, History, Literal};
use crate::store::{Conflict, Domains};

/// The words before each clause's literals.
const LENGTH: usize = 0;
const GLUE: usize = 1;
const ACTIVITY: usize = 2;
/// Where the search for a literal to watch ended last (Gent, 2013).
const RESUME: usize = 3;
const HEADER: usize = 4;

/// Clauses over this few levels are kept before all others (Audemard and Simon, 2009).
const LOW_GLUE: u32 = 3;
/// How much of a clause's activity is left after each conflict.
const DECAY: f32 = 0.999;

#[derive(Clone, Default)]
pub(super) struct Clauses {
    /// All clauses end to end, the given ones first. A clause is known by its place here.
    words: Vec<u32>,
    given_words: usize,
    learned: Vec<u32>,
    /// By the literal whose truth makes the watched one false.
    watches: Vec<Vec<Watch>>,
    /// The true literals before this one have had their watches visited.
    visited: usize,
    increment: f32,
}

#[derive(Clone, Copy)]
struct Watch {
    /// Twice the place, and one more if the clause has only the two literals.
    clause: u32,
    /// Another of its literals. While that is true, the clause need not be read.
    blocker: Literal,
}

impl Clauses {
    pub(super) fn learned_count(&self) -> usize {
        self.learned.len()
    }

    pub(super) fn learned_words(&self) -> usize {
        self.words.len() - self.given_words
    }

    #[inline]
    pub(super) fn literals(&self, place: u32) -> impl Iterator<Item = Literal> + Clone {
        let clause = &self.words[place as usize..];
        clause[HEADER..][..clause[LENGTH] as usize].iter().map(|&word| Literal(word))
    }

    pub(super) fn make_room_for(&mut self, propositions: usize) {
        self.watches.resize_with(2 * propositions, Vec::new);
    }

    /// Adds a clause of the model, of two literals or more. These come before any is learned.
    pub(super) fn add_given(&mut self, literals: &[Literal]) {
        self.add(literals, 0);
        self.given_words = self.words.len();
    }

    /// Adds a clause of two literals or more. Returns the cause for which its first is true.
    pub(super) fn add_learned(&mut self, literals: &[Literal], glue: u32) -> Cause {
        let place = self.add(literals, glue);
        self.learned.push(place);
        self.increment = (self.increment / DECAY).max(1e-10);
        if self.increment > 1e20 {
            for &place in &self.learned {
                let word = &mut self.words[place as usize + ACTIVITY];
                *word = (f32::from_bits(*word) / self.increment).to_bits();
            }
            self.increment = 1.0;
        }
        self.bump(place);
        if let [_, other] = *literals { Cause::Implied(!other) } else { Cause::Clause(place) }
    }

    fn add(&mut self, literals: &[Literal], glue: u32) -> u32 {
        let place = u32::try_from(2 * self.words.len()).expect("the clauses take under 8 GB") / 2;
        self.words.extend([literals.len() as u32, glue, 0, 2]);
        self.words.extend(literals.iter().map(|literal| literal.0));
        self.watch(place);
        place
    }

    fn watch(&mut self, place: u32) {
        let words = &self.words[place as usize..];
        let clause = 2 * place + u32::from(words[LENGTH] == 2);
        let (first, second) = (Literal(words[HEADER]), Literal(words[HEADER + 1]));
        self.watches[(!first).index()].push(Watch { clause, blocker: second });
        self.watches[(!second).index()].push(Watch { clause, blocker: first });
    }

    /// Notes that a clause had a part in a conflict.
    #[inline]
    pub(super) fn bump(&mut self, place: u32) {
        if place as usize >= self.given_words {
            let word = &mut self.words[place as usize + ACTIVITY];
            *word = (f32::from_bits(*word) + self.increment).to_bits();
        }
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
        domains: &mut Domains,
    ) -> Result<(), Conflict> {
        literals.follow(history, domains);
        while let Some(&literal) = literals.truth.trail.get(self.visited) {
            self.visited += 1;
            if self.watches[literal.index()].is_empty() {
                continue;
            }
            let mut watches = std::mem::take(&mut self.watches[literal.index()]);
            let violated = self.visit(literal, &mut watches, literals, history, domains);
            self.watches[literal.index()] = watches;
            if let Some(place) = violated {
                self.bump(place);
                history.conflict.clear();
                history.conflict.extend(self.literals(place).map(|it| literals.truth.atom(!it)));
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
    ) -> Option<u32> {
        let (list, mut kept, mut next) = (&mut watches[..], 0, 0);
        let mut violated = None;
        while let Some(&watch) = list.get(next) {
            list[kept] = watch;
            (kept, next) = (kept + 1, next + 1);
            let truth = &literals.truth;
            if truth.is_true(watch.blocker) {
                continue;
            }
            let place = watch.clause / 2;
            let (unit, why) = if watch.clause % 2 == 1 {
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
                violated = Some(place);
                break;
            }
            literals.make_true(unit, why, history, domains);
        }
        watches.drain(kept..next);
        violated
    }

    /// Keeps the learned clauses that are the cause of a step, and the better half of the rest.
    pub(super) fn drop_worse_half(&mut self, truth: &Truth, history: &mut History) {
        let given = self.given_words as u32;
        let mut causes: Vec<&mut u32> = history
            .steps
            .iter_mut()
            .filter_map(|step| match &mut step.cause {
                Cause::Clause(place) if *place >= given => Some(place),
                _ => None,
            })
            .collect();

        let mut kept = std::mem::take(&mut self.learned);
        let is_settled = |literal: Literal| truth.is_true(literal) && truth.of(literal).level == 0;
        let half = kept.len() / 2;
        kept.retain(|&place| !self.literals(place).any(is_settled));
        kept.sort_by_cached_key(|&place| {
            // The bits of floats that are not negative are in the same order as the floats.
            let header = &self.words[place as usize..][..HEADER];
            (header[GLUE] > LOW_GLUE, Reverse(header[ACTIVITY]))
        });
        kept.truncate(half);
        kept.extend(causes.iter().map(|place| **place));
        kept.sort_unstable();
        kept.dedup();

        for list in &mut self.watches {
            // Watches move, and every list would in time keep room for the most that it ever had.
            list.shrink_to(2 * list.len());
            list.retain(|watch| watch.clause / 2 < given);
        }
        let mut end = self.given_words;
        for &place in &kept {
            let (start, size) = (place as usize, HEADER + self.words[place as usize] as usize);
            self.words.copy_within(start..start + size, end);
            self.learned.push(end as u32);
            self.watch(end as u32);
            end += size;
        }
        self.words.truncate(end);
        for place in &mut causes {
            **place = self.learned[kept.binary_search(place).expect("each cause was kept")];
        }
    }

    /// Every literal of every clause.
    pub(super) fn mentioned(&self) -> impl Iterator<Item = Literal> {
        let after = |&place: &usize| Some(place + HEADER + *self.words.get(place)? as usize);
        let places = std::iter::successors(Some(0), after);
        places.take_while(|&place| place < self.words.len()).flat_map(|it| self.literals(it as u32))
    }
}

/// The position of a literal beyond the first two that is not false.
#[inline(always)]
fn not_false(clause: &[u32], resume: usize, truth: &Truth) -> Option<usize> {
    let is_spare = |&word: &u32| !truth.is_true(!Literal(word));
    let onward = clause[resume..].iter().position(is_spare).map(|offset| resume + offset);
    onward.or_else(|| clause[2..resume].iter().position(is_spare).map(|offset| 2 + offset))
}
