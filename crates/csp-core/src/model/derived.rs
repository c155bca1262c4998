//! Variables that stand for an expression or a constraint.

use super::{BoolVar, Constraint, Estimate, Expr, IntVar, Misuse, Model};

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

    /// `place` is what to call the expression if it is a mistake.
    pub(super) fn define_as(&mut self, expr: Expr, place: &str) -> IntVar {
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
            let (min, max) = self.vars[x.index()].domain.bounds().unwrap_or_default();
            Ok((min + x.offset, max + x.offset))
        };
        let bounds = scope.iter().map(declared).collect::<Result<Vec<_>, _>>()?;
        let estimate = Estimate::new(expr, &bounds);
        let domain = estimate.range.as_domain().ok_or(Misuse::Overflow)?;
        if estimate.cut_powers > 0 { Err(Misuse::HugePower) } else { Ok(domain) }
    }
}
