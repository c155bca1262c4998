//! Checks values against a model's plain definitions, with no propagator involved.

use super::{Constraint, Model};
use crate::vars::IntVar;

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
    /// solution, pass `|x| solution.value(x)`.
    pub fn check(&self, mut value_of: impl FnMut(IntVar) -> i64) -> Result<(), Violation> {
        let mut values = vec![0; self.vars.len()];
        self.declared_vars().for_each(|x| values[x.index()] = value_of(x));
        let is_misused = |it: &Constraint| it.scope().iter().any(|&x| self.admit(x).is_err());
        match self.constraints.iter().position(is_misused) {
            Some(place) => Err(Violation(self.constraints[place].describe(place + 1))),
            None => Checker::default().check(self, &values),
        }
    }
}

/// Checks one assignment after another. A constraint whose values are as they were in the latest
/// one that passed is not evaluated again.
#[derive(Clone, Default)]
pub(crate) struct Checker {
    passed: Vec<i64>,
    scope: Vec<i64>,
}

impl Checker {
    /// `values` are by variable. The model has no mistakes, and is the same in each call.
    pub(crate) fn check(&mut self, model: &Model, values: &[i64]) -> Result<(), Violation> {
        let is_first = self.passed.is_empty();
        let is_new = |x: &IntVar| self.passed.get(x.index()) != Some(&values[x.index()]);
        let is_outside = |x: &IntVar| !model.domain_of(*x).contains(values[x.index()]);
        if let Some(x) = model.declared_vars().filter(is_new).find(is_outside) {
            return Err(Violation(format!("the domain of {}", model.describe(x))));
        }
        for (constraint, number) in model.constraints.iter().zip(1..) {
            let scope = constraint.scope();
            if is_first || scope.iter().any(is_new) {
                self.scope.clear();
                self.scope.extend(scope.iter().map(|x| values[x.index()] + x.offset));
                if !constraint.definition.holds(&self.scope) {
                    return Err(Violation(constraint.describe(number)));
                }
            }
        }
        values.clone_into(&mut self.passed);
        Ok(())
    }
}
