//! Depth-first search with binary branching, on an explicit stack.
//!
//! A decision opens a level of the store. Its opposite is the last thing left to try there, so it
//! is applied to the level above, and the stack never outgrows the decisions on one path.

use super::branching::{Brancher, Cursor};
use super::limits::Limits;
use super::{Budget, Restarts, Statistics, Status, Stop, singleton};
use crate::model::IntVar;
use crate::propagate::{Engine, Halt};
use crate::store::Atom;

#[derive(Clone)]
pub(super) struct DepthFirst {
    pub(super) engine: Engine,
    brancher: Brancher,
    probed: Vec<IntVar>,
    restarts: Restarts,
    /// The count of failures at which to restart next.
    restart_at: u64,
    budget: Budget,
    node_limit: u64,
    /// The decisions whose opposite is still to be tried.
    open: Vec<Choice>,
    cursor: Cursor,
    depth: u64,
    pub(super) status: Status,
    pub(super) statistics: Statistics,
}

#[derive(Clone, Copy)]
struct Choice {
    decision: Atom,
    cursor: Cursor,
    depth: u64,
}

impl DepthFirst {
    pub(super) fn new(
        engine: Engine,
        brancher: Brancher,
        probed: Vec<IntVar>,
        restarts: Restarts,
        limits: &Limits,
    ) -> Self {
        Self {
            engine,
            brancher,
            probed,
            restarts,
            restart_at: restarts.run_length(0),
            budget: Budget::starting_now(limits),
            node_limit: limits.nodes.unwrap_or(u64::MAX),
            open: Vec::new(),
            cursor: Cursor::default(),
            depth: 0,
            status: Status::Unfinished,
            statistics: Statistics::default(),
        }
    }

    /// Moves on to the next solution, and leaves it in the store. If it returns false, the
    /// status says why.
    pub(super) fn advance(&mut self) -> bool {
        if self.status == Status::Unfinished {
            self.status = self.explore().unwrap_or_else(Status::Stopped);
        }
        self.status == Status::Unfinished
    }

    fn explore(&mut self) -> Result<Status, Stop> {
        // Any later call begins at the previous solution, which is left like a failure.
        let mut consistent = self.statistics.nodes == 0 && self.visit(None)?;
        loop {
            let step = if consistent {
                let Some(decision) = self.descend() else {
                    self.statistics.solutions += 1;
                    // A new tree would hold this solution again.
                    self.restart_at = u64::MAX;
                    return Ok(Status::Unfinished);
                };
                decision
            } else {
                let Some(opposite) = self.backtrack() else { return Ok(Status::Complete) };
                opposite
            };
            consistent = self.visit(Some(step))?;
            if consistent && self.statistics.failures >= self.restart_at {
                self.restart();
            }
        }
    }

    /// Enters a node by `step`, or the root. Returns whether it survived propagation.
    #[inline(always)]
    fn visit(&mut self, step: Option<Atom>) -> Result<bool, Stop> {
        if self.statistics.nodes == self.node_limit {
            return Err(Stop::NodeLimit);
        }
        self.budget.spend(self.engine.store.var_count() as u32)?;
        self.statistics.nodes += 1;
        let mut outcome = match step {
            Some(atom) => self.engine.assume(atom, &mut self.budget),
            None => self.engine.start(&mut self.budget),
        };
        if outcome.is_ok() && !self.probed.is_empty() {
            outcome = singleton::probe(&self.probed, &mut self.engine, &mut self.budget);
        }
        match outcome {
            Ok(()) => self.brancher.note_success(&self.engine),
            Err(Halt::Conflict) => {
                self.statistics.failures += 1;
                self.brancher.note_failure(&self.engine);
            }
            Err(Halt::Stopped(stop)) => return Err(stop),
        }
        Ok(outcome.is_ok())
    }

    #[inline(always)]
    fn descend(&mut self) -> Option<Atom> {
        let decision = self.brancher.decide(&mut self.cursor, &self.engine.store)?;
        self.depth += 1;
        self.statistics.max_depth = self.statistics.max_depth.max(self.depth);
        self.open.push(Choice { decision, cursor: self.cursor, depth: self.depth });
        self.engine.store.push_level();
        Some(decision)
    }

    #[inline(always)]
    fn backtrack(&mut self) -> Option<Atom> {
        let choice = self.open.pop()?;
        self.engine.store.pop_level();
        (self.cursor, self.depth) = (choice.cursor, choice.depth);
        Some(!choice.decision)
    }

    /// Returns to the root, which keeps the decisions that have been refuted there.
    #[cold]
    fn restart(&mut self) {
        while self.backtrack().is_some() {}
        (self.cursor, self.depth) = (Cursor::default(), 0);
        self.brancher.shuffle_ties();
        self.statistics.restarts += 1;
        self.restart_at = self
            .statistics
            .failures
            .saturating_add(self.restarts.run_length(self.statistics.restarts));
    }
}
