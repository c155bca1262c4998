//! The search inside one neighbourhood.
//!
//! What is kept is taken for granted by the learner. So nogoods are as short as if the rest of the
//! model were not there, and they go when the neighbourhood is left.

use std::sync::Arc;

use fastrand::Rng;

use crate::compile::{Compiled, Guide};
use crate::learn::Learner;
use crate::limits::Interrupt;
use crate::propagate::{Engine, Halt};
use crate::search::Statistics;
use crate::search::orders::{nearest_value, random_value};
use crate::store::{Cause, Domains};
use crate::vars::{Atom, IntVar, Relation};

/// Which way the search decides where no conflict has told it yet.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) enum Leaning {
    /// As in the current solution.
    Current,
    /// Anew, so that it can also end at another solution of the same cost.
    Fresh,
    /// The terms of the cost at their least.
    Cheap,
}

pub(super) enum RoundEnd {
    /// The store holds a solution. The round goes on if it is given a new cut.
    Solution,
    Exhausted,
    OutOfFailures,
}

pub(super) struct Round {
    /// The level of the last scope.
    floor: u32,
    leaning: Leaning,
    /// The decisions to try first, and then the variables that may still be open.
    first: Vec<Atom>,
    open: Arc<[IntVar]>,
    /// How many of those are known to be decided: now, and at each level above the floor.
    cursor: usize,
    cursors: Vec<usize>,
    failures_left: u64,
    /// What the latest propagation came to, unless that is unfinished.
    pub(super) outcome: Option<Result<(), Halt>>,
}

impl Round {
    pub(super) fn new(
        floor: u32,
        leaning: Leaning,
        first: Vec<Atom>,
        open: Arc<[IntVar]>,
        failures: u64,
    ) -> Self {
        Self {
            floor,
            leaning,
            first,
            open,
            cursor: 0,
            cursors: Vec::new(),
            failures_left: failures,
            outcome: None,
        }
    }

    /// Decisions that give the freed variables new values: labels any, and amounts their least.
    pub(super) fn fresh_values(
        freed: impl Iterator<Item = IntVar>,
        are_times: bool,
        root: &Domains,
        rng: &mut Rng,
    ) -> Vec<Atom> {
        freed
            .map(|x| if are_times { x.le(root.min(x)) } else { x.is(random_value(x, root, rng)) })
            .collect()
    }

    /// Goes back to the floor, and demands `cut` from there on.
    pub(super) fn tighten(&mut self, cut: Atom, compiled: &mut Compiled) {
        let (learner, engine) = compiled.learning_parts();
        self.jump_back_to(self.floor, learner, engine);
        self.outcome = Some(learner.assume(cut, Cause::Fact, engine));
    }

    pub(super) fn advance(
        &mut self,
        compiled: &mut Compiled,
        guide: Option<&Guide>,
        current: &[i64],
        statistics: &mut Statistics,
    ) -> Result<RoundEnd, Interrupt> {
        let (learner, engine) = compiled.learning_parts();
        loop {
            let (atom, cause) =
                match self.outcome.take().unwrap_or_else(|| learner.fixpoint(engine)) {
                    Err(Halt::Interrupted(interrupt)) => return Err(interrupt),
                    Err(Halt::Conflict) => {
                        statistics.failures += 1;
                        if self.failures_left == 0 || learner.history.is_full() {
                            return Ok(RoundEnd::OutOfFailures);
                        } else if engine.level == self.floor || !learner.analyse(self.floor, engine)
                        {
                            return Ok(RoundEnd::Exhausted);
                        }
                        self.failures_left -= 1;
                        self.jump_back_to(learner.learned.level.max(self.floor), learner, engine);
                        learner.learn(engine)
                    }
                    Ok(()) => {
                        engine.state.budget.allow_node(statistics.nodes)?;
                        let Some(decision) = self.decide(learner, engine, guide, current) else {
                            return Ok(RoundEnd::Solution);
                        };
                        statistics.nodes += 1;
                        self.cursors.push(self.cursor);
                        engine.state.store.push_level();
                        (decision, Cause::Decision)
                    }
                };
            self.outcome = Some(learner.assume(atom, cause, engine));
        }
    }

    fn decide(
        &mut self,
        learner: &mut Learner,
        domains: &Domains,
        guide: Option<&Guide>,
        current: &[i64],
    ) -> Option<Atom> {
        if let Some(decision) = guide.and_then(|guide| guide.decision(domains)) {
            return Some(decision);
        }
        if let Some(active) = learner.most_active() {
            let value =
                current.get(active.var().index()).filter(|_| self.leaning == Leaning::Current);
            return Some(if value.is_none_or(|&value| active.accepts(value)) {
                active
            } else {
                !active
            });
        }
        while let Some(&atom) = self.first.get(self.cursor) {
            let x = atom.var();
            match atom.relation {
                Relation::Is if !domains.is_fixed(x) => {
                    return Some(x.is(nearest_value(x, atom.value, domains)));
                }
                Relation::AtMost if !domains.is_fixed(x) => return Some(x.le(domains.min(x))),
                Relation::AtLeast if !domains.is_fixed(x) => return Some(x.ge(domains.max(x))),
                _ => self.cursor += 1,
            }
        }
        let rest = &self.open[self.cursor - self.first.len()..];
        let skipped = rest.iter().position(|&x| !domains.is_fixed(x))?;
        self.cursor += skipped;
        Some(rest[skipped].is(nearest_value(
            rest[skipped],
            current[rest[skipped].index()],
            domains,
        )))
    }

    fn jump_back_to(&mut self, level: u32, learner: &mut Learner, engine: &mut Engine) {
        self.cursor =
            self.cursors.drain((level - self.floor) as usize..).next().unwrap_or(self.cursor);
        learner.jump_back_to(level, engine);
    }
}
