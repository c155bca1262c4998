//! From a step of the history to the earlier steps that it rests on.

use std::cell::Cell;

use super::clauses::Clauses;
use super::literals::Truth;
use crate::propagate::Engine;
use crate::store::{Cause, Effect, History, NO_STEP, Step};
use crate::vars::{Atom, Literal, Relation, VarId};

/// A longer leap may be over billions of values that the variable never had.
const LONGEST_LISTED_LEAP: u64 = 32;
const WORK_PER_LOCATED: usize = 4;

/// A true atom, and the step that made it true. The step names the variable.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Premise {
    pub(super) position: u32,
    pub(super) relation: Relation,
    pub(super) value: i64,
}

impl Premise {
    #[inline(always)]
    fn new(position: u32, atom: Atom) -> Self {
        Self { position, relation: atom.relation, value: atom.value }
    }

    #[inline(always)]
    pub(super) fn atom(self, history: &History) -> Atom {
        let var = VarId::unowned(history.steps[self.position as usize].var);
        Atom { var, relation: self.relation, value: self.value }
    }

    /// The weakest atom of their common step that implies both.
    #[inline(always)]
    pub(super) fn and(self, other: Premise, history: &History) -> Premise {
        if self == other {
            return self;
        }
        let step = &history.steps[self.position as usize];
        let (one, other) = (self.as_bound(step), other.as_bound(step));
        match (one.relation, other.relation) {
            _ if step.effect == Effect::Settles => self,
            (Relation::AtLeast, Relation::AtLeast) => {
                Self { value: one.value.max(other.value), ..one }
            }
            (Relation::AtMost, Relation::AtMost) => {
                Self { value: one.value.min(other.value), ..one }
            }
            _ => Self::new(self.position, step.atom()),
        }
    }

    /// For a value that its step cut off with others, the bound that just excludes it.
    #[inline(always)]
    fn as_bound(self, step: &Step) -> Premise {
        match self.relation {
            Relation::IsNot if self.value < step.value => {
                Self { relation: Relation::AtLeast, value: self.value + 1, ..self }
            }
            Relation::IsNot if self.value > step.value => {
                Self { relation: Relation::AtMost, value: self.value - 1, ..self }
            }
            _ => self,
        }
    }
}

/// All that reasons are read from.
pub(super) struct ReasonSource<'a> {
    pub(super) history: &'a History,
    pub(super) clauses: &'a Clauses,
    pub(super) truth: &'a Truth,
    pub(super) engine: &'a Engine,
    work: Cell<usize>,
}

impl<'a> ReasonSource<'a> {
    pub(super) fn new(
        history: &'a History,
        clauses: &'a Clauses,
        truth: &'a Truth,
        engine: &'a Engine,
    ) -> Self {
        Self { history, clauses, truth, engine, work: Cell::new(0) }
    }

    /// What the propagators' reasons have taken so far.
    pub(super) fn work(&self) -> usize {
        self.work.get()
    }

    /// Appends premises from earlier steps that imply `goal`. `atoms` is scratch space.
    #[inline]
    pub(super) fn premises(&self, goal: Premise, atoms: &mut Vec<Atom>, out: &mut Vec<Premise>) {
        let step = &self.history.steps[goal.position as usize];
        let mut cite = |literal: Literal| {
            let position = self.truth.of(literal).step;
            if position != NO_STEP {
                out.push(Premise::new(position, self.truth.atom(literal)));
            }
        };
        match step.cause {
            Cause::Implied(literal) => cite(literal),
            Cause::Clause(place) => self.clauses.literals(place).skip(1).for_each(|it| cite(!it)),
            Cause::Listed { start, end } => {
                self.locate(&self.history.reasons[start as usize..end as usize], goal.position, out)
            }
            _ => {
                let value = match step.effect {
                    Effect::RaisesMin | Effect::LowersMax => goal.as_bound(step).value,
                    _ => step.value,
                };
                atoms.clear();
                self.explain(goal.position, value, atoms);
                self.locate(atoms, goal.position, out);
            }
        }
    }

    /// Appends those of `atoms` that need a reason. All must have been true before `position`.
    #[inline]
    pub(super) fn locate(&self, atoms: &[Atom], position: u32, out: &mut Vec<Premise>) {
        self.work.update(|work| work + WORK_PER_LOCATED * atoms.len());
        for &atom in atoms {
            let origin = self.history.origin(atom, &self.engine.store);
            // A wrong reason would turn into a wrong proof, so release builds check this too.
            let was_true = self.engine.store.is_true(atom) && origin < Some(position);
            assert!(was_true, "a propagator gave a reason that is not true: {atom:?}");
            out.extend(origin.map(|origin| Premise::new(origin, atom)));
        }
    }

    /// Appends atoms that imply the atom of a step, with `value` in place of its own. For a
    /// bound that can be weaker.
    pub(super) fn explain(&self, position: u32, value: i64, reason: &mut Vec<Atom>) {
        let history = self.history;
        let step = &history.steps[position as usize];
        let goal = Atom { value, ..step.atom() };
        let x = goal.int_var();
        match step.cause {
            Cause::Decision => unreachable!("a decision is the first step of its level"),
            Cause::Fact => {}
            Cause::Decisions => reason.extend(history.decisions().take(step.level as usize)),
            Cause::Listed { start, end } => {
                reason.extend(&history.reasons[start as usize..end as usize])
            }
            Cause::Later { propagator, hint } => {
                self.work.update(|work| work + self.engine.work_of(propagator));
                self.engine.explain(propagator, hint, goal, position, history, reason)
            }
            Cause::Clause(place) => {
                reason.extend(self.clauses.literals(place).skip(1).map(|it| self.truth.atom(!it)))
            }
            Cause::Implied(literal) => reason.push(self.truth.atom(literal)),
            Cause::Bounds => reason.extend([x.ge(value), x.le(value)]),
            Cause::Holes => explain_leap(step, goal, history, reason),
        }
    }
}

/// Why a bound moved on to `goal`: where it was, and the holes in between.
fn explain_leap(step: &Step, goal: Atom, history: &History, reason: &mut Vec<Atom>) {
    let (x, [min, max]) = (goal.int_var(), step.before);
    let (start, skipped) = match step.effect {
        Effect::RaisesMin => (x.ge(min), min..=goal.value - 1),
        _ => (x.le(max), goal.value + 1..=max),
    };
    reason.push(start);
    if skipped.end().abs_diff(*skipped.start()) < LONGEST_LISTED_LEAP {
        reason.extend(skipped.map(|value| x.is_not(value)));
    } else {
        let holes = history.holes(x).map(|(_, hole)| hole.atom());
        reason.extend(holes.filter(|hole| skipped.contains(&hole.value)));
    }
}
