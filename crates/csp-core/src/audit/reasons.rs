//! An engine whose every inference is held against the solutions of its model.

use crate::learn::{Cause, Learner, explain};
use crate::model::VarId;
use crate::propagate::Engine;
use crate::search::Budget;
use crate::store::Relation;
use crate::{Atom, IntVar};

pub(super) struct Audited {
    pub(super) engine: Engine,
    learner: Learner,
    /// As values by variable index.
    solutions: Vec<Vec<i64>>,
}

impl Audited {
    /// `solutions` are those of the model's own variables. Each is completed here in every way
    /// that the constraints' own variables allow.
    pub(super) fn new(engine: Engine, solutions: &[Vec<i64>]) -> Self {
        let mut completed = Vec::new();
        let mut scratch = engine.clone();
        if solutions.first().is_some_and(|first| first.len() == engine.store.var_count()) {
            completed = solutions.to_vec();
        } else if scratch.fixpoint(&mut budget()).is_ok() {
            solutions.iter().for_each(|values| complete(&mut scratch, values, 0, &mut completed));
        }
        Self { learner: Learner::new(&engine.store), engine, solutions: completed }
    }

    /// Opens a level, and narrows by those of `atoms` that leave a value.
    pub(super) fn decide(&mut self, atoms: &[Atom]) {
        for &atom in atoms {
            if !self.engine.store.is_false(atom) {
                self.engine.store.push_level();
                self.learner.history.apply(atom, Cause::Decision, &mut self.engine.store.domains);
            }
        }
    }

    pub(super) fn jump_back_to(&mut self, level: u32) {
        self.learner.jump_back_to(level, &mut self.engine);
    }

    /// Propagates to a fixpoint, and panics at a wrong reason. Returns false at a conflict.
    pub(super) fn propagate(&mut self, seed: u64) -> bool {
        if self.engine.refuted {
            assert_eq!(self.solutions.len(), 0, "seed {seed}: refuted when it was posted");
            return false;
        }
        let solutions = &self.solutions;
        let mut checked = self.learner.history.steps.len();
        let outcome =
            self.engine.recorded_fixpoint(&mut self.learner, &mut budget(), |engine, learner| {
                let steps = &learner.history.steps;
                let first = if engine.store.level == 0 { 0 } else { checked };
                (first..steps.len())
                    .for_each(|position| check_step(position, engine, learner, solutions, seed));
                checked = steps.len();
            });
        if outcome.is_err() {
            let conflict = &self.learner.history.conflict;
            assert!(
                conflict.iter().all(|&atom| self.engine.store.is_true(atom)),
                "seed {seed}: {conflict:?} is not true"
            );
            assert_implies(conflict, None, solutions, seed);
        }
        outcome.is_ok()
    }
}

fn budget() -> Budget {
    Budget::starting_now(&Default::default())
}

fn complete(engine: &mut Engine, given: &[i64], index: usize, solutions: &mut Vec<Vec<i64>>) {
    let var = |index: usize| IntVar { id: VarId::unowned(index as u32), offset: 0 };
    if index == engine.store.var_count() {
        return solutions.push((0..index).map(|index| engine.store.min(var(index))).collect());
    }
    let values = given
        .get(index)
        .map_or_else(|| engine.store.values(var(index)).collect(), |&value| vec![value]);
    for value in values {
        engine.store.push_level();
        if engine.assume(var(index).is(value), &mut budget()).is_ok() {
            complete(engine, given, index + 1, solutions);
        }
        engine.store.pop_level();
    }
}

/// Checks a step's reason. A bound's is also checked for the least that could be needed of it.
fn check_step(
    position: usize,
    engine: &Engine,
    learner: &Learner,
    solutions: &[Vec<i64>],
    seed: u64,
) {
    let step = learner.history.steps[position];
    let least = match step.atom.relation {
        Relation::AtLeast => step.before + 1,
        Relation::AtMost => step.before - 1,
        _ => step.atom.value,
    };
    for goal in [step.atom, Atom { value: least, ..step.atom }] {
        let mut reason = Vec::new();
        explain(position, goal, &learner.history, &learner.nogoods, engine, &mut reason);
        for &atom in &reason {
            let origin = learner.history.origin(atom, &engine.store);
            let was_true =
                engine.store.is_true(atom) && origin.is_none_or(|(origin, _)| origin < position);
            assert!(was_true, "seed {seed}: {atom:?} was not true before {goal:?}");
        }
        assert_implies(&reason, Some(goal), solutions, seed);
    }
}

fn assert_implies(reason: &[Atom], goal: Option<Atom>, solutions: &[Vec<i64>], seed: u64) {
    for solution in solutions {
        let holds = |atom: &Atom| atom.accepts(solution[atom.int_var().index()]);
        let follows = !reason.iter().all(holds) || goal.as_ref().is_some_and(holds);
        assert!(follows, "seed {seed}: {reason:?} does not imply {goal:?}: see {solution:?}");
    }
}
