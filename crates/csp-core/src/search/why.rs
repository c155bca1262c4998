//! Why a model has no solution: a minimal set of its named constraints that conflict, by divide
//! and conquer (QuickXplain: Junker, 2004). O(k log(n/k)) searches for k of n names.
//!
//! Unless learning is off, it starts from a core: each name becomes an assumption, and only those
//! that one proof needs remain candidates.

use std::collections::{HashMap, HashSet};
use std::time::Instant;

use super::{Learning, Solution, Stop, Strategy, Verdict};
use crate::model::{Model, ModelError};

/// Constraints under assumptions propagate less well, so the search for a core gets a limit: this
/// many nodes for each that the first proof took.
const PATIENCE: u64 = 10;

/// The result of [`Model::why`].
///
/// ```
/// use csp_core::{Diagnosis, Model, Strategy};
///
/// let mut model = Model::new();
/// let hour = model.int_var(0..24);
/// model.require(hour.at_least(9).named("Ada starts at nine"));
/// model.require(hour.differs_from(12).named("lunch"));
/// model.require(hour.at_most(8).named("Bo leaves at eight"));
/// let Diagnosis::Conflict(names) = model.why(&Strategy::new())? else { unreachable!() };
/// assert_eq!(names, ["Ada starts at nine", "Bo leaves at eight"]);
/// # Ok::<(), csp_core::ModelError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Diagnosis {
    /// The model has this solution.
    Satisfiable(Solution),
    /// These constraints have no solution together, but have one if any is dropped. The list is
    /// empty if the unnamed constraints conflict by themselves.
    Conflict(Vec<String>),
    /// A limit struck first.
    #[non_exhaustive]
    Stopped {
        /// The limit.
        stop: Stop,
        /// The smallest conflict that was proved, if one was. It may not be minimal.
        conflict: Option<Vec<String>>,
    },
}

impl Model {
    /// Explains why the model has no solution, in the names of its constraints.
    ///
    /// Constraints with the same name stand or fall together, and those with none always hold.
    /// The strategy's time limit covers the whole explanation; a node limit, each search in it.
    pub fn why(&self, strategy: &Strategy) -> Result<Diagnosis, ModelError> {
        let mut seen = HashSet::new();
        let names = self.constraints.iter().filter_map(|constraint| constraint.name.as_deref());
        let names: Vec<&str> = names.filter(|&name| seen.insert(name)).collect();
        let mut inquiry =
            Inquiry { model: self, strategy, began: Instant::now(), nodes: 0, smallest: None };
        let owned = |names: Vec<&str>| names.into_iter().map(String::from).collect();
        let diagnosis = inquiry.solve(&names).and_then(|solution| match solution {
            Some(solution) => Ok(Diagnosis::Satisfiable(solution)),
            None if inquiry.solve(&[])?.is_none() => Ok(Diagnosis::Conflict(Vec::new())),
            None => {
                let candidates = inquiry.core(&names).unwrap_or(names);
                Ok(Diagnosis::Conflict(owned(inquiry.needed(&[], &candidates)?)))
            }
        });
        diagnosis.or_else(|interruption| match interruption {
            Interruption::Mistake(mistake) => Err(mistake),
            Interruption::Stopped(stop) => {
                Ok(Diagnosis::Stopped { stop, conflict: inquiry.smallest.map(owned) })
            }
        })
    }
}

enum Interruption {
    Mistake(ModelError),
    Stopped(Stop),
}

struct Inquiry<'a> {
    model: &'a Model,
    strategy: &'a Strategy,
    began: Instant,
    /// The nodes of all searches so far.
    nodes: u64,
    smallest: Option<Vec<&'a str>>,
}

impl<'a> Inquiry<'a> {
    /// A minimal part of `candidates` that conflicts with `given`. All of them together do, and
    /// `given` alone does not.
    fn needed(
        &mut self,
        given: &[&'a str],
        candidates: &[&'a str],
    ) -> Result<Vec<&'a str>, Interruption> {
        if candidates.len() <= 1 {
            return Ok(candidates.to_vec());
        }
        let (early, late) = candidates.split_at(candidates.len() / 2);
        let with_early = [given, early].concat();
        if self.solve(&with_early)?.is_none() {
            return self.needed(given, early);
        }
        let late = self.needed(&with_early, late)?;
        let with_late = [given, &late].concat();
        if self.solve(&with_late)?.is_none() {
            return Ok(late);
        }
        Ok([self.needed(&with_late, early)?, late].concat())
    }

    /// Those of `names` that one proof of their conflict needs, if it is found in good time.
    fn core(&mut self, names: &[&'a str]) -> Option<Vec<&'a str>> {
        if self.strategy.learning == Some(Learning::Off) {
            return None;
        }
        let mut model = self.model.clone();
        model.objectives.clear();
        let switches: HashMap<&str, _> =
            names.iter().map(|&name| (name, model.bool_var().is_true())).collect();
        for constraint in &mut model.constraints {
            if let Some(name) = constraint.name.as_deref() {
                *constraint = switches[name].implies(constraint.clone());
            }
        }
        let mut strategy = self.strategy_now().learning(Learning::On).threads(1);
        let patience = PATIENCE.saturating_mul(self.nodes + 100);
        strategy.limits.nodes = Some(patience.min(strategy.limits.nodes.unwrap_or(u64::MAX)));
        let solver = model.solver_with(&strategy).ok()?;
        let outcome = solver.assume(names.iter().map(|name| switches[name])).solve();
        let blamed: HashSet<_> = outcome.core.into_iter().collect();
        let core: Vec<&str> =
            names.iter().copied().filter(|name| blamed.contains(&switches[name])).collect();
        let core = (outcome.verdict == Verdict::Unsatisfiable).then_some(core)?;
        Some(self.smallest.insert(core).clone())
    }

    fn strategy_now(&self) -> Strategy {
        let mut strategy = self.strategy.clone();
        strategy.limits.time =
            strategy.limits.time.map(|limit| limit.saturating_sub(self.began.elapsed()));
        strategy
    }

    /// A solution with only these of the named constraints, or `None` if there is none.
    fn solve(&mut self, names: &[&'a str]) -> Result<Option<Solution>, Interruption> {
        let kept: HashSet<&str> = names.iter().copied().collect();
        let mut model = self.model.clone();
        model.objectives.clear();
        model
            .constraints
            .retain(|constraint| constraint.name.as_deref().is_none_or(|name| kept.contains(name)));
        let solver = model.solver_with(&self.strategy_now()).map_err(Interruption::Mistake)?;
        let outcome = solver.solve();
        self.nodes += outcome.statistics.nodes;
        if let Some(stop) = outcome.stop {
            return Err(Interruption::Stopped(stop));
        }
        if outcome.solution.is_none()
            && self.smallest.as_ref().is_none_or(|old| names.len() < old.len())
        {
            self.smallest = Some(names.to_vec());
        }
        Ok(outcome.solution)
    }
}
