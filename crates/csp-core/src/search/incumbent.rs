//! The best solution so far, shared by all who search for a better one.

use std::sync::Mutex;
use std::sync::atomic::{AtomicI64, Ordering};

use crate::model::{Objective, Solution};
use crate::store::Domains;
use crate::vars::Atom;

const NO_COST: i64 = i64::MAX;
const MOST_STEPS_ACROSS: u64 = 1000;

pub(crate) struct Incumbent {
    objective: Objective,
    /// The cost of `best`, where every node can read it without a lock.
    cost: AtomicI64,
    best: Mutex<Option<Solution>>,
}

impl Incumbent {
    pub(crate) fn new(objective: Objective) -> Self {
        Self { objective, cost: AtomicI64::new(NO_COST), best: Mutex::new(None) }
    }

    /// What a better solution must satisfy.
    #[inline]
    pub(crate) fn cut(&self) -> Option<Atom> {
        let cost = self.cost.load(Ordering::Relaxed);
        (cost != NO_COST).then(|| self.objective.cheaper_than(cost))
    }

    /// What a solution must satisfy to beat the one in `domains`.
    pub(crate) fn cut_below(&self, domains: &Domains) -> Atom {
        self.objective.cheaper_than(self.objective.cost(domains.min(self.objective.var)))
    }

    /// A decision for the better half of the objective's range, if improving by `gain` a time
    /// would take very long to cross it.
    pub(crate) fn leap(&self, gain: u64, domains: &Domains) -> Option<Atom> {
        let x = self.objective.var;
        let range = domains.max(x).abs_diff(domains.min(x));
        let lower_half = x.le(domains.min(x).wrapping_add_unsigned(range / 2));
        let is_slow = range / MOST_STEPS_ACROSS > gain;
        is_slow.then_some(if self.objective.is_minimized() { lower_half } else { !lower_half })
    }

    /// By how much the solution in `domains` beats the best so far.
    pub(crate) fn gain(&self, domains: &Domains) -> u64 {
        let cost = self.objective.cost(domains.min(self.objective.var));
        cost.abs_diff(self.cost.load(Ordering::Relaxed))
    }

    pub(crate) fn offer(&self, solution: &Solution) {
        let cost = self.objective.cost(solution.value(self.objective.var));
        let mut best = self.best.lock().expect("nothing panics under this lock");
        if cost < self.cost.fetch_min(cost, Ordering::Relaxed) {
            *best = Some(solution.clone());
        }
    }

    pub(crate) fn best(&self) -> Option<Solution> {
        self.best.lock().expect("nothing panics under this lock").clone()
    }
}
