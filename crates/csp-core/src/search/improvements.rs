//! Branch and bound, for one objective after another.

use std::fmt;
use std::iter::FusedIterator;
use std::sync::Arc;
use std::time::Instant;

use super::incumbent::Incumbent;
use super::run::{Goal, Run};
use super::{Budget, Solution, Solver, Statistics, Status};
use crate::model::Objective;
use crate::store::Atom;

/// Solutions that each beat the one before. With no objective there is at most one.
///
/// If it ends with [`Status::Complete`], the last was optimal, or there is none.
///
/// ```
/// use csp_core::{Model, Status, Strategy, ValueOrder};
///
/// let mut model = Model::new();
/// let cost = model.int_var([3, 5, 8]);
/// model.minimize(cost);
/// let mut search = model.solver_with(&Strategy::new().value_order(ValueOrder::Max))?.improvements();
/// let costs: Vec<i64> = search.by_ref().map(|solution| solution.value(cost)).collect();
/// assert_eq!((costs, search.status()), (vec![8, 5, 3], Status::Complete));
/// # Ok::<(), csp_core::ModelError>(())
/// ```
#[must_use = "the search runs only as its solutions are read"]
pub struct Improvements {
    /// For the objectives still to come. It assumes the optimum of each earlier one.
    solver: Option<Solver>,
    run: Option<Run>,

    objectives: Vec<Objective>,
    stage: usize,
    best: Option<Solution>,
    status: Status,
    pub(super) core: Option<Vec<Atom>>,
    /// The effort of the runs that have ended.
    earlier: Statistics,
    delivered: u64,
    budget: Budget,
    began: Instant,
}

impl Improvements {
    pub(super) fn new(solver: Solver) -> Self {
        Self {
            objectives: solver.objectives.clone(),
            budget: Budget::starting_now(&solver.strategy.limits),
            solver: Some(solver),
            run: None,
            stage: 0,
            best: None,
            status: Status::Unfinished,
            core: None,
            earlier: Statistics::default(),
            delivered: 0,
            began: Instant::now(),
        }
    }

    /// Whether there can be a better solution.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The effort so far.
    pub fn statistics(&self) -> Statistics {
        let effort = self.earlier.plus(self.run.as_ref().map(Run::statistics).unwrap_or_default());
        Statistics { solutions: self.delivered, elapsed: self.began.elapsed(), ..effort }
    }

    /// Each objective gets a fresh search: what was learned under another's bound does not hold.
    fn start_stage(&mut self) -> Run {
        let is_last = self.stage + 1 >= self.objectives.len();
        let solver = if is_last { self.solver.take() } else { self.solver.clone() };
        let mut solver = solver.expect("there is a solver until the last stage");
        let incumbent =
            self.objectives.get(self.stage).map(|&objective| Arc::new(Incumbent::new(objective)));
        if let (Some(best), Some(incumbent)) = (&self.best, &incumbent) {
            incumbent.offer(best);
            let settled = self.objectives[..self.stage].iter().map(|objective| objective.var);
            solver = solver.assume(settled.map(|x| x.is(best.value(x))));
        }
        Run::start(
            solver,
            incumbent.map_or(Goal::One, Goal::Better),
            self.budget.after(self.earlier.nodes),
        )
    }

    fn end_stage(&mut self, run: Run) {
        self.stage += 1;
        if let Some(stop) = run.status.stop() {
            self.status = Status::Stopped(stop);
        } else if self.best.is_none() || self.stage >= self.objectives.len() {
            self.status = Status::Complete;
        }
        self.core = run.core();
        self.earlier = self.earlier.plus(run.finish());
    }

    /// Threads can deliver a solution after a better one.
    fn is_better(&self, solution: &Solution) -> bool {
        let Some((best, objective)) = self.best.as_ref().zip(self.objectives.get(self.stage))
        else {
            return true;
        };
        objective.cost(solution.value(objective.var)) < objective.cost(best.value(objective.var))
    }
}

impl Iterator for Improvements {
    type Item = Solution;

    fn next(&mut self) -> Option<Solution> {
        while self.status == Status::Unfinished {
            let mut run = self.run.take().unwrap_or_else(|| self.start_stage());
            let Some(solution) =
                std::iter::from_fn(|| run.next()).find(|found| self.is_better(found))
            else {
                self.end_stage(run);
                continue;
            };
            self.delivered += 1;
            self.best = Some(solution);
            if self.objectives.is_empty() {
                self.end_stage(run);
            } else {
                self.run = Some(run);
            }
            return self.best.clone();
        }
        None
    }
}

impl FusedIterator for Improvements {}

impl fmt::Debug for Improvements {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Improvements").field("status", &self.status).finish_non_exhaustive()
    }
}
