//! The best solution so far, shared by all who search for a better one.

use std::sync::Mutex;
use std::sync::atomic::{AtomicI64, Ordering};

use super::Solution;
use crate::model::Objective;
use crate::store::Atom;

const NO_COST: i64 = i64::MAX;

pub(super) struct Incumbent {
    objective: Objective,
    /// The cost of `best`, where every node can read it without a lock.
    cost: AtomicI64,
    best: Mutex<Option<Solution>>,
}

impl Incumbent {
    pub(super) fn new(objective: Objective) -> Self {
        Self { objective, cost: AtomicI64::new(NO_COST), best: Mutex::new(None) }
    }

    /// What a better solution must satisfy.
    #[inline]
    pub(super) fn cut(&self) -> Option<Atom> {
        let cost = self.cost.load(Ordering::Relaxed);
        (cost != NO_COST).then(|| self.objective.cheaper_than(cost))
    }

    pub(super) fn offer(&self, solution: &Solution) {
        let cost = self.objective.cost(solution.value(self.objective.var));
        let mut best = self.best.lock().expect("nothing panics under this lock");
        if cost < self.cost.fetch_min(cost, Ordering::Relaxed) {
            *best = Some(solution.clone());
        }
    }

    pub(super) fn best(&self) -> Option<Solution> {
        self.best.lock().expect("nothing panics under this lock").clone()
    }
}
