//! Numbers for the atoms that clauses mention, with their truth in one flat array.
//!
//! A literal is made when a clause or the search first needs it, so a domain of any width costs
//! only as much as is said about it. Its truth follows the steps of the history.

use super::ladder::Ladder;
use crate::store::{Cause, Domains, Effect, History, LOWER, NO_STEP, Step, UPPER};
use crate::vars::{Atom, IntVar, Literal, Relation, VarId};

const SPARE_PROPOSITIONS: usize = 50_000;

/// `x ≥ v` or `x = v`, and where it was last decided.
#[derive(Clone, Copy)]
pub(super) struct Proposition {
    pub(super) var: u32,
    pub(super) value: i64,
    pub(super) is_equality: bool,
    pub(super) step: u32,
    pub(super) level: u32,
}

#[derive(Clone)]
pub(super) struct Literals {
    pub(super) truth: Truth,
    /// By variable, those for `x ≥ v` and those for `x = v`. It ends at the last that has any.
    ladders: Vec<[Ladder; 2]>,
    /// By level, those that were true already when they were made.
    latecomers: Vec<Vec<Literal>>,
    unused: Vec<usize>,
    /// How many propositions were in use after the last clearing out.
    survivors: usize,
    /// The steps before this one have had their effect on the literals.
    followed: usize,
}

#[derive(Clone, Default)]
pub(super) struct Truth {
    is_true: Vec<bool>,
    pub(super) propositions: Vec<Proposition>,
    /// The true literals, in order.
    pub(super) trail: Vec<Literal>,
}

impl Truth {
    #[inline(always)]
    pub(super) fn is_true(&self, literal: Literal) -> bool {
        self.is_true[literal.index()]
    }

    #[inline(always)]
    pub(super) fn is_open(&self, literal: Literal) -> bool {
        !self.is_true(literal) && !self.is_true(!literal)
    }

    #[inline(always)]
    pub(super) fn of(&self, literal: Literal) -> &Proposition {
        &self.propositions[literal.proposition()]
    }

    #[inline(always)]
    pub(super) fn atom(&self, literal: Literal) -> Atom {
        let &Proposition { var, value, is_equality, .. } = self.of(literal);
        let (relation, value) = match (is_equality, literal.is_affirmed()) {
            (false, true) => (Relation::AtLeast, value),
            (false, false) => (Relation::AtMost, value - 1),
            (true, true) => (Relation::Is, value),
            (true, false) => (Relation::IsNot, value),
        };
        Atom { var: VarId::unowned(var), relation, value }
    }

    #[inline(always)]
    fn note(&mut self, literal: Literal, (step, level): (u32, u32)) {
        self.is_true[literal.index()] = true;
        let proposition = &mut self.propositions[literal.proposition()];
        proposition.step = step;
        proposition.level = level;
    }

    #[inline(always)]
    fn assign(&mut self, literal: Literal, when: (u32, u32)) {
        if !self.is_true(literal) {
            self.note(literal, when);
            self.trail.push(literal);
        }
    }

    /// Assigns the rungs within a range, affirmed or denied.
    #[inline(always)]
    fn assign_range(&mut self, ladder: &Ladder, range: [i64; 2], is: bool, when: (u32, u32)) {
        ladder.for_each_within(
            range,
            #[inline(always)]
            |literal| self.assign(if is { literal } else { !literal }, when),
        );
    }
}

impl Literals {
    pub(super) fn new() -> Self {
        Self {
            truth: Truth::default(),
            ladders: Vec::new(),
            latecomers: Vec::new(),
            unused: Vec::new(),
            survivors: 0,
            followed: 0,
        }
    }

    pub(super) fn proposition_count(&self) -> usize {
        self.truth.propositions.len()
    }

    /// Whether so many have been made that a clearing out is due.
    pub(super) fn is_crowded(&self) -> bool {
        self.proposition_count() - self.unused.len() > 2 * self.survivors + SPARE_PROPOSITIONS
    }

    /// The literal for an atom that is not false, and was open at the root.
    pub(super) fn of(&mut self, atom: Atom, history: &History, domains: &Domains) -> Literal {
        let (var, x) = (atom.var.index, atom.int_var());
        let (is_equality, value, is_affirmed) = match atom.relation {
            _ if history.is_two_valued(var) => {
                let high = history.root.max(x);
                (false, high, atom.accepts(high))
            }
            Relation::AtLeast => (false, atom.value, true),
            Relation::AtMost => (false, atom.value + 1, false),
            Relation::Is => (true, atom.value, true),
            Relation::IsNot => (true, atom.value, false),
        };
        if self.ladders.len() <= var as usize {
            self.ladders.resize(var as usize + 1, Default::default());
        }
        if let Some(known) = self.ladders[var as usize][usize::from(is_equality)].get(value) {
            return Literal::new(known.proposition(), is_affirmed);
        }
        let number = self.add(Proposition { var, value, is_equality, step: NO_STEP, level: 0 });
        let root = (history.root.min(x), history.root.max(x));
        let ladder = &mut self.ladders[var as usize][usize::from(is_equality)];
        ladder.insert(value, Literal::new(number, true), root);

        let literal = Literal::new(number, is_affirmed);
        if domains.is_true(atom) {
            let step = history.origin(atom, domains).expect("it was open at the root");
            let level = history.steps[step as usize].level;
            self.truth.note(literal, (step, level));
            self.latecomers.resize(self.latecomers.len().max(level as usize + 1), Vec::new());
            self.latecomers[level as usize].push(literal);
        }
        literal
    }

    fn add(&mut self, proposition: Proposition) -> usize {
        if let Some(number) = self.unused.pop() {
            self.truth.propositions[number] = proposition;
            return number;
        }
        self.truth.is_true.extend([false; 2]);
        self.truth.propositions.push(proposition);
        self.truth.propositions.len() - 1
    }

    #[inline(always)]
    pub(super) fn steps_behind(&self, history: &History) -> usize {
        history.steps.len().saturating_sub(self.followed)
    }

    /// Makes an open literal true, in the domains too.
    #[inline(always)]
    pub(super) fn make_true(
        &mut self,
        literal: Literal,
        cause: Cause,
        history: &mut History,
        domains: &mut Domains,
    ) {
        let atom = self.truth.atom(literal);
        if history.is_two_valued(atom.var.index) && domains.level > history.given_levels {
            self.truth.assign(literal, (history.steps.len() as u32, domains.level));
            history.settle(atom, cause, domains);
            self.followed += 1;
        } else {
            history.apply_open(atom, cause, domains);
            self.follow(history, domains);
        }
    }

    /// Assigns the literals that the new steps of the history decide.
    #[inline]
    pub(super) fn follow(&mut self, history: &History, domains: &Domains) {
        while let Some(step) = history.steps.get(self.followed) {
            let needs_no_reason =
                step.level <= history.given_levels || matches!(step.cause, Cause::Fact);
            let position = if needs_no_reason { NO_STEP } else { self.followed as u32 };
            self.follow_step(step, (position, step.level), domains);
            self.followed += 1;
        }
    }

    #[inline(always)]
    fn follow_step(&mut self, step: &Step, when: (u32, u32), domains: &Domains) {
        let Some([bounds, values]) = self.ladders.get(step.var as usize) else { return };
        let effect = step.effect;
        let value = step.value;
        let truth = &mut self.truth;
        if effect == Effect::Settles {
            if let Some((high, literal)) = bounds.only() {
                let is_high = domains.min(IntVar::at(step.var)) == high;
                truth.assign(Literal::new(literal.proposition(), is_high), when);
            }
            return;
        }
        if matches!(effect, Effect::MakesHole | Effect::Assigns | Effect::NotesValue)
            && let Some(literal) = values.get(value)
        {
            truth.assign(if effect == Effect::MakesHole { !literal } else { literal }, when);
        }
        if matches!(effect, Effect::RaisesMin | Effect::Assigns) {
            truth.assign_range(bounds, [step.before[LOWER] + 1, value], true, when);
            truth.assign_range(values, [step.before[LOWER], value - 1], false, when);
        }
        if matches!(effect, Effect::LowersMax | Effect::Assigns) {
            truth.assign_range(bounds, [value + 1, step.before[UPPER]], false, when);
            truth.assign_range(values, [value + 1, step.before[UPPER]], false, when);
        }
    }

    /// To be called when the history has dropped steps that were followed.
    #[inline]
    pub(super) fn rewind(&mut self, history: &History) {
        self.followed = self.followed.min(history.steps.len());
    }

    /// Opens the literals of the levels above `level`, and shows each to `reopened`.
    pub(super) fn undo_above(&mut self, level: u32, mut reopened: impl FnMut(Literal)) {
        let Truth { is_true, propositions, trail } = &mut self.truth;
        let kept = trail.partition_point(|it| propositions[it.proposition()].level <= level);
        let late = self.latecomers.drain(self.latecomers.len().min(level as usize + 1)..);
        for literal in late.flatten().chain(trail.drain(kept..)) {
            is_true[literal.index()] = false;
            reopened(literal);
        }
    }

    /// Forgets the propositions that are not wanted, given by number and variable.
    pub(super) fn retain(&mut self, mut is_wanted: impl FnMut(usize, IntVar) -> bool) {
        for (var, ladders) in (0..).zip(&mut self.ladders) {
            for ladder in ladders {
                ladder.retain(|literal| {
                    let stays = is_wanted(literal.proposition(), IntVar::at(var));
                    if !stays {
                        self.unused.push(literal.proposition());
                        self.truth.is_true[literal.index()..][..2].fill(false);
                    }
                    stays
                });
            }
        }
        self.survivors = self.proposition_count() - self.unused.len();
        let Truth { is_true, trail, .. } = &mut self.truth;
        for list in self.latecomers.iter_mut().chain([trail]) {
            list.retain(|literal| is_true[literal.index()]);
        }
    }
}
