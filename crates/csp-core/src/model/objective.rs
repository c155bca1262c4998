//! What makes one solution better than another.

use super::{Expr, IntVar, Model};
use crate::store::Atom;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Objective {
    pub(crate) var: IntVar,
    /// 1 to minimise and -1 to maximise, so that a lower cost is always better.
    sign: i64,
}

impl Objective {
    pub(crate) fn cost(self, value: i64) -> i64 {
        self.sign * value
    }

    pub(crate) fn is_minimized(self) -> bool {
        self.sign > 0
    }

    pub(crate) fn cheaper_than(self, cost: i64) -> Atom {
        if self.is_minimized() { !self.var.ge(cost) } else { !self.var.le(-cost) }
    }
}

/// Objectives count in the order in which they are given: a later one only breaks the ties of
/// those before it. Each method returns the variable that holds the objective's value.
///
/// ```
/// use csp_core::{Model, Verdict};
///
/// let mut model = Model::new();
/// let (x, y) = (model.int_var(0..10), model.int_var(0..10));
/// model.require(y.less_than(x));
/// model.maximize(x);
/// model.minimize(y);
/// let outcome = model.solver()?.solve();
/// assert_eq!(outcome.verdict, Verdict::Optimal);
/// assert_eq!(outcome.solution.unwrap().values([x, y]), [9, 0]);
/// # Ok::<(), csp_core::ModelError>(())
/// ```
impl Model {
    /// Prefers solutions in which `objective` is less.
    pub fn minimize(&mut self, objective: impl Into<Expr>) -> IntVar {
        self.add_objective(objective.into(), 1)
    }

    /// Prefers solutions in which `objective` is greater.
    pub fn maximize(&mut self, objective: impl Into<Expr>) -> IntVar {
        self.add_objective(objective.into(), -1)
    }

    /// Drops the objectives, so that any solution will do.
    pub fn clear_objectives(&mut self) {
        self.objectives.clear();
    }

    fn add_objective(&mut self, objective: Expr, sign: i64) -> IntVar {
        let var = self.define_as(objective, "the objective");
        self.objectives.push(Objective { var, sign });
        var
    }
}
