//! The way from a model to its solutions.

use std::fmt;
use std::iter::FusedIterator;
use std::sync::Arc;
use std::time::Instant;

use super::branching::{Brancher, Phase};
use super::depth_first::DepthFirst;
use super::{
    Count, Outcome, Restarts, Solution, Statistics, Status, Strategy, ValueOrder, VarOrder, Verdict,
};
use crate::model::{Constraint, IntVar, Model, ModelError, Strength, VarId};
use crate::propagate::Engine;

const DEFAULT_RESTARTS: Restarts = Restarts::Luby { scale: 100 };

impl Model {
    /// A solver with the default [`Strategy`], or the first mistake in the model.
    pub fn solver(&self) -> Result<Solver, ModelError> {
        self.solver_with(&Strategy::new())
    }

    /// A solver that follows `strategy`, or the first mistake in either.
    pub fn solver_with(&self, strategy: &Strategy) -> Result<Solver, ModelError> {
        let engine = Engine::new(self, strategy.strength)?;
        for &x in strategy.phases.iter().flat_map(|phase| &phase.vars) {
            self.admit(x).map_err(|misuse| misuse.at("`Strategy::branch_on`"))?;
        }
        Ok(Solver {
            engine,
            strategy: strategy.clone(),
            vars: self.variables().map(|x| x.id).collect(),
            constraints: self.constraints.as_slice().into(),
        })
    }
}

/// A model made ready for one search. Clone it to search more than once.
///
/// ```
/// let mut model = csp_core::Model::new();
/// let die = model.int_var(1..=6);
/// let solver = model.solver()?;
/// assert_eq!(solver.clone().count().exact(), Some(6));
/// assert!(solver.clone().solve().solution.is_some());
/// assert_eq!(solver.solutions().map(|solution| solution.value(die)).sum::<i64>(), 21);
/// # Ok::<(), csp_core::ModelError>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Solver {
    engine: Engine,
    strategy: Strategy,
    vars: Arc<[VarId]>,
    constraints: Arc<[Constraint]>,
}

impl Solver {
    /// Finds one solution, or proves that there is none.
    pub fn solve(mut self) -> Outcome {
        if self.strategy.var_order.is_none() && self.strategy.phases.is_empty() {
            self.strategy.restarts.get_or_insert(DEFAULT_RESTARTS);
        }
        self.strategy.var_order.get_or_insert(VarOrder::DomWdeg);
        let mut search = self.solutions();
        let solution = search.next();
        let (verdict, stop) = match search.status() {
            Status::Unfinished => (Verdict::Solved, None),
            Status::Complete => (Verdict::Unsatisfiable, None),
            Status::Stopped(stop) => (Verdict::Unknown, Some(stop)),
        };
        Outcome { verdict, solution, stop, statistics: search.statistics() }
    }

    /// Counts the solutions without keeping them.
    pub fn count(self) -> Count {
        let mut search = self.solutions();
        while search.advance() {}
        Count { status: search.status(), statistics: search.statistics() }
    }

    /// Every solution, each once, found as the iterator is read.
    pub fn solutions(self) -> Solutions {
        let Solver { engine, strategy, vars, constraints } = self;
        let mut degrees = vec![0; vars.len()];
        let mut probed = vec![false; vars.len()];
        for constraint in constraints.iter() {
            for x in constraint.definition.scope() {
                degrees[x.index()] += 1;
                probed[x.index()] |=
                    constraint.strength.or(strategy.strength) == Some(Strength::Singleton);
            }
        }
        let all = || vars.iter().map(|&id| IntVar { id, offset: 0 });
        let mut phases = strategy.phases;
        phases.push(Phase {
            vars: all().filter(|&x| !engine.store.is_fixed(x)).collect(),
            var_order: strategy.var_order.unwrap_or(VarOrder::FirstFail),
            value_order: strategy.value_order.unwrap_or(ValueOrder::Min),
        });
        let brancher = Brancher::new(phases, &degrees, strategy.seed);
        let probed = all().filter(|x| probed[x.index()]).collect();
        let restarts = strategy.restarts.unwrap_or(Restarts::None);
        let search = DepthFirst::new(engine, brancher, probed, restarts, &strategy.limits);
        Solutions { search, vars, constraints, began: Instant::now() }
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("strategy", &self.strategy).finish_non_exhaustive()
    }
}

/// A search that runs only as far as its solutions are asked for.
///
/// When it ends, [`status`](Self::status) tells a proof from a limit.
///
/// ```
/// use csp_core::{Model, Status};
///
/// let mut model = Model::new();
/// model.int_var(0..1_000_000_000);
/// let mut solutions = model.solver()?.solutions();
/// assert_eq!(solutions.by_ref().take(3).count(), 3);
/// assert_eq!(solutions.status(), Status::Unfinished);
/// # Ok::<(), csp_core::ModelError>(())
/// ```
#[must_use = "the search runs only as its solutions are read"]
pub struct Solutions {
    search: DepthFirst,
    vars: Arc<[VarId]>,
    constraints: Arc<[Constraint]>,
    began: Instant,
}

impl Solutions {
    /// Whether there can be more solutions.
    pub fn status(&self) -> Status {
        self.search.status
    }

    /// The effort so far.
    pub fn statistics(&self) -> Statistics {
        Statistics {
            propagations: self.search.engine.propagations,
            elapsed: self.began.elapsed(),
            ..self.search.statistics
        }
    }

    fn advance(&mut self) -> bool {
        let found = self.search.advance();
        if found && cfg!(debug_assertions) {
            self.check_against_definitions();
        }
        found
    }

    fn check_against_definitions(&self) {
        let solution = Solution::read(&self.vars, &self.search.engine.store);
        for (constraint, number) in self.constraints.iter().zip(1..) {
            let holds =
                constraint.definition.holds(&solution.values(constraint.definition.scope()));
            assert!(
                holds,
                "the propagators of {} let a violation through",
                constraint.describe(number)
            );
        }
    }
}

impl Iterator for Solutions {
    type Item = Solution;

    fn next(&mut self) -> Option<Solution> {
        self.advance().then(|| Solution::read(&self.vars, &self.search.engine.store))
    }
}

impl FusedIterator for Solutions {}

impl fmt::Debug for Solutions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Solutions");
        fields
            .field("status", &self.status())
            .field("statistics", &self.statistics())
            .finish_non_exhaustive()
    }
}
