//! What a declaration means, in text and in JSON alike. An error here is a cause without its line.

use super::{Program, Value, Variable};
use crate::Kind;
use crate::set::Set;

/// The type of a single value, or of each item of an array.
pub(super) enum Type {
    Discrete(Kind, Set),
    Float,
    /// With the values that it may hold.
    Set(Set),
}

impl Type {
    pub(super) fn bool() -> Self {
        Type::Discrete(Kind::Bool, Set::range(0, 1))
    }

    pub(super) fn int() -> Self {
        Type::Discrete(Kind::Int, Set::range(i64::MIN, i64::MAX))
    }

    pub(super) fn check_for_variable(&self) -> Result<(), &'static str> {
        match self {
            Type::Discrete(..) | Type::Set(_) => Ok(()),
            Type::Float => Err("float variables are not supported; scale the model to integers"),
        }
    }
}

impl<'a> Program<'a> {
    pub(super) fn declare(
        &mut self,
        name: &'a str,
        line: usize,
        kind: Kind,
        domain: Set,
    ) -> Value<'a> {
        self.variables.push(Variable { name, line, kind, domain });
        Value::Var(self.variables.len() - 1)
    }

    /// Applies the domain that `name` is declared with to `item`, which is its value.
    pub(super) fn restrict(
        &mut self,
        item: &Value<'a>,
        declared: &Type,
        name: &'a str,
        line: usize,
    ) -> Result<(), &'static str> {
        match (declared, item) {
            (Type::Discrete(kind, domain), &Value::Var(var))
                if self.variables[var].kind == *kind =>
            {
                let variable = &mut self.variables[var];
                variable.domain = variable.domain.intersection(domain);
            }
            (Type::Discrete(Kind::Int, domain), &Value::Int(value)) => {
                if !domain.contains(value) {
                    self.declare(name, line, Kind::Int, Set::default());
                }
            }
            (Type::Set(universe), Value::Set(set)) => {
                if universe.intersection(set) != **set {
                    self.declare(name, line, Kind::Int, Set::default());
                }
            }
            (Type::Set(universe), Value::SetVar(set)) => self.restrict_set(set, universe)?,
            (Type::Discrete(Kind::Bool, _), Value::Bool(_))
            | (Type::Float, Value::Float(_) | Value::Int(_)) => {}
            _ => return Err("the value does not have the declared type"),
        }
        Ok(())
    }
}

/// The ranges of an `output_array`, which must span the `items`.
pub(super) fn index_sets(sets: &Value, items: &[Value]) -> Result<Vec<(i64, i64)>, &'static str> {
    const MISFIT: &str = "the ranges of `output_array` do not fit the array";
    let (mut ranges, mut spanned) = (Vec::new(), 1u128);
    for set in sets.as_array().ok_or(MISFIT)? {
        let Value::Set(set) = set else { return Err(MISFIT) };
        spanned = spanned.saturating_mul(set.size());
        ranges.push(match set.runs() {
            [] => (1, 0),
            &[run] => run,
            _ => return Err(MISFIT),
        });
    }
    (spanned == items.len() as u128 && !ranges.is_empty()).then_some(ranges).ok_or(MISFIT)
}
