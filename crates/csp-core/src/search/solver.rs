//! The way from a model to its solutions.

use std::fmt;
use std::iter::FusedIterator;
use std::sync::Arc;
use std::time::Instant;

use super::run::{Goal, Run};
use super::{
    Budget, Count, Improvements, Outcome, Solution, Statistics, Status, Strategy, Verdict,
};
use crate::model::{IntVar, Model, ModelError, Objective, Strength, VarId};
use crate::propagate::Engine;
use crate::store::Atom;

impl Model {
    /// A solver with the default [`Strategy`], or the first mistake in the model.
    pub fn solver(&self) -> Result<Solver, ModelError> {
        self.solver_with(&Strategy::new())
    }

    /// A solver that follows `strategy`, or the first mistake in either.
    pub fn solver_with(&self, strategy: &Strategy) -> Result<Solver, ModelError> {
        let engine = Engine::new(self, &strategy.options)?;
        for x in strategy.variables() {
            self.admit(x).map_err(|misuse| misuse.at("the strategy"))?;
        }
        for objective in &self.objectives {
            self.admit(objective.var).map_err(|misuse| misuse.at("the objective"))?;
        }
        let mut degrees = vec![0; engine.store.var_count()];
        let mut is_probed = vec![false; degrees.len()];
        for constraint in &self.constraints {
            for x in constraint.definition.scope() {
                degrees[x.index()] += 1;
                is_probed[x.index()] |=
                    constraint.strength.or(strategy.options.strength) == Some(Strength::Singleton);
            }
        }
        Ok(Solver {
            engine,
            strategy: strategy.clone(),
            vars: self.variables().map(|x| x.id).collect(),
            objectives: self.objectives.clone(),
            degrees,
            probed: self.variables().filter(|x| is_probed[x.index()]).collect(),
            checked: cfg!(debug_assertions).then(|| Arc::new(self.clone())),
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
/// assert_eq!(solver.clone().assume([die.ge(5)]).count().exact(), Some(2));
/// assert_eq!(solver.solutions().map(|solution| solution.value(die)).sum::<i64>(), 21);
/// # Ok::<(), csp_core::ModelError>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Solver {
    pub(super) engine: Engine,
    pub(super) strategy: Strategy,
    pub(super) vars: Arc<[VarId]>,
    pub(super) objectives: Vec<Objective>,
    /// By variable, in how many constraints it occurs.
    pub(super) degrees: Vec<u32>,
    pub(super) probed: Vec<IntVar>,
    pub(super) checked: Option<Arc<Model>>,
}

impl Solver {
    /// Keeps to the solutions in which all of `atoms` are true, without building the solver again.
    ///
    /// # Panics
    /// If an atom's variable is not one of the model's.
    #[track_caller]
    pub fn assume(mut self, atoms: impl IntoIterator<Item: Into<Atom>>) -> Self {
        self.strategy.assumptions.extend(atoms.into_iter().map(Into::into));
        let is_own = |atom: &Atom| self.vars.get(atom.var.index as usize) == Some(&atom.var);
        assert!(
            self.strategy.assumptions.iter().all(is_own),
            "an assumption uses a variable of another model"
        );
        self
    }

    /// Finds one solution, or the best one if the model has an objective. If a limit strikes,
    /// the outcome holds the best so far.
    pub fn solve(self) -> Outcome {
        let is_optimising = !self.objectives.is_empty();
        let assumptions = self.strategy.assumptions.clone();
        let mut search = self.improvements();
        let solution = search.by_ref().last();
        let stop = search.status().stop();
        let verdict = match (&solution, stop) {
            (Some(_), None) if is_optimising => Verdict::Optimal,
            (Some(_), _) => Verdict::Solved,
            (None, None) => Verdict::Unsatisfiable,
            (None, Some(_)) => Verdict::Unknown,
        };
        let core = match verdict {
            Verdict::Unsatisfiable => search.core.take().unwrap_or(assumptions),
            _ => Vec::new(),
        };
        Outcome { verdict, solution, core, stop, statistics: search.statistics() }
    }

    /// Better and better solutions, each as it is found.
    pub fn improvements(self) -> Improvements {
        Improvements::new(self)
    }

    /// Counts the solutions without keeping them. Objectives play no part.
    pub fn count(self) -> Count {
        let mut search = self.start(Goal::Count);
        search.run.next();
        let statistics = Statistics { elapsed: search.began.elapsed(), ..search.run.statistics() };
        Count { status: search.status(), statistics, split: search.run.split }
    }

    /// Every solution, each once, found as the iterator is read. Objectives play no part.
    pub fn solutions(self) -> Solutions {
        self.start(Goal::All)
    }

    /// The variables that the user branches on, or else all but the objectives.
    pub(super) fn decision_vars(&self) -> Vec<IntVar> {
        let mut vars: Vec<IntVar> =
            self.strategy.phases.iter().flat_map(|phase| phase.vars.iter().copied()).collect();
        if vars.is_empty() {
            vars.extend(self.vars.iter().map(|&id| IntVar { id, offset: 0 }));
        }
        vars.retain(|x| self.objectives.iter().all(|objective| objective.var.id != x.id));
        vars
    }

    fn start(self, goal: Goal) -> Solutions {
        let (began, budget) = (Instant::now(), Budget::starting_now(&self.strategy.limits));
        Solutions { run: Run::start(self, goal, budget), delivered: 0, began }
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
    run: Run,
    delivered: u64,
    began: Instant,
}

impl Solutions {
    /// Whether there can be more solutions.
    pub fn status(&self) -> Status {
        self.run.status
    }

    /// The effort so far.
    pub fn statistics(&self) -> Statistics {
        Statistics {
            solutions: self.delivered,
            elapsed: self.began.elapsed(),
            ..self.run.statistics()
        }
    }
}

impl Iterator for Solutions {
    type Item = Solution;

    fn next(&mut self) -> Option<Solution> {
        self.run.next().inspect(|_| self.delivered += 1)
    }
}

impl FusedIterator for Solutions {}

impl fmt::Debug for Solutions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solutions").field("status", &self.status()).finish_non_exhaustive()
    }
}
