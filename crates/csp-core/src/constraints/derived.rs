//! Variables that stand for an expression, a constraint or an objective.

use crate::model::{Estimate, Misuse, Objective};
use crate::{BoolVar, Constraint, Expr, IntVar, Model, ModelError};

/// Each new variable is fixed by the others, so it adds no solutions.
///
/// ```
/// let mut model = csp_core::Model::new();
/// let (width, height) = (model.int_var(1..=9), model.int_var(1..=9));
/// let area = model.define(width * height);
/// let is_square = model.reify(width.equals(height));
/// assert_eq!(model.solver()?.count().exact(), Some(81));
///
/// let square = model.solver()?.assume([area.is(36), is_square.is_true()]).solve();
/// assert_eq!(square.solution.unwrap().value(width), 6);
/// # Ok::<(), csp_core::ModelError>(())
/// ```
impl Model {
    /// A variable that equals `expr`, to read from a solution or to pass to a global constraint.
    ///
    /// As with any variable, it is a mistake if its bounds, which follow from the declared ones,
    /// pass ±2^62. Assignments at which `expr` divides by zero are no longer solutions.
    pub fn define(&mut self, expr: impl Into<Expr>) -> IntVar {
        self.define_as(expr.into(), "an expression passed to `define`")
    }

    /// A variable that is true exactly where `constraint` holds.
    pub fn reify(&mut self, constraint: impl Into<Constraint>) -> BoolVar {
        let truth = self.bool_var();
        self.require(truth.iff(constraint));
        truth
    }

    /// A least and a greatest value for `expr` on the declared domains, or the mistake that
    /// [`define`](Self::define) would make of it. No solution need reach them.
    ///
    /// ```
    /// let mut model = csp_core::Model::new();
    /// let x = model.int_var(1..=3);
    /// assert_eq!(model.bounds(&(10 - 2 * x)), Ok((4, 8)));
    /// assert!(model.bounds(&x.pow(50)).is_err());
    /// ```
    pub fn bounds(&self, expr: &Expr) -> Result<(i64, i64), ModelError> {
        self.bounds_of(expr).map_err(|misuse| misuse.at("the expression"))
    }

    /// `place` is what to call the expression if it is a mistake.
    fn define_as(&mut self, expr: Expr, place: &str) -> IntVar {
        if let Some(view) = expr.as_view() {
            return view;
        }
        let (min, max) = self.bounds_of(&expr).unwrap_or_else(|misuse| {
            self.first_mistake.get_or_insert(misuse.at(place));
            (0, 0)
        });
        let result = self.int_var(min..=max);
        self.require(expr.equals(result));
        result
    }

    fn bounds_of(&self, expr: &Expr) -> Result<(i64, i64), Misuse> {
        let mut scope = Vec::new();
        expr.list_scope(&mut scope);
        let declared = |&x: &IntVar| {
            self.admit(x)?;
            let (min, max) = self.domain_of(x).bounds().unwrap_or_default();
            Ok((min + x.offset, max + x.offset))
        };
        let bounds = scope.iter().map(declared).collect::<Result<Vec<_>, _>>()?;
        let estimate = Estimate::new(expr, &bounds);
        let domain = estimate.range.as_domain().ok_or(Misuse::Overflow)?;
        if estimate.cut_powers > 0 { Err(Misuse::HugePower) } else { Ok(domain) }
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
