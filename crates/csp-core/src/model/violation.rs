//! Checks values against a model's plain definitions, with no propagator involved.

use super::{IntVar, Model};

/// A part of a model that some values do not satisfy.
///
/// ```
/// let mut model = csp_core::Model::new();
/// let x = model.int_var(0..10);
/// model.require(x.less_than(5).named("small"));
/// assert!(model.check(|_| 4).is_ok());
/// assert_eq!(model.check(|_| 7).unwrap_err().to_string(), "constraint `small` does not hold");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0} does not hold")]
pub struct Violation(String);

impl Model {
    /// Checks an assignment against every domain and every constraint's definition. For a
    /// solution, pass `|x| solution.value(x)`. Debug builds check each solution this way.
    pub fn check(&self, mut value_of: impl FnMut(IntVar) -> i64) -> Result<(), Violation> {
        let mut values = vec![0];
        for x in self.variables().skip(1) {
            values.push(value_of(x));
            if !self.vars[x.index()].domain.contains(values[x.index()]) {
                return Err(Violation(format!("the domain of {}", self.describe(x))));
            }
        }
        let value = |&x: &IntVar| self.admit(x).ok().map(|()| values[x.index()] + x.offset);
        for (constraint, number) in self.constraints.iter().zip(1..) {
            let scope: Option<Vec<i64>> = constraint.definition.scope().iter().map(value).collect();
            if !scope.is_some_and(|scope| constraint.definition.holds(&scope)) {
                return Err(Violation(constraint.describe(number)));
            }
        }
        Ok(())
    }
}
