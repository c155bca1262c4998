//! A set variable is read as one boolean variable for each value that it may hold.

use std::rc::Rc;

use super::{Call, Program, Value};
use crate::Kind;
use crate::set::Set;

/// The most values of a set that has to be listed.
const LARGEST: u128 = 1 << 22;

pub(crate) struct SetVariable {
    pub(crate) universe: Set,
    /// The place in [`Program::variables`] of the boolean for its least value. The others follow.
    first: usize,
}

impl SetVariable {
    /// Each of its values that is among `wanted`, with the place of its boolean.
    fn members(&self, wanted: &Set) -> Vec<(i64, usize)> {
        let (mut members, mut place) = (Vec::new(), self.first);
        for &(first, last) in self.universe.runs() {
            let values = Set::range(first, last).intersection(wanted);
            members.extend(values.values().map(|value| (value, place + (value - first) as usize)));
            place += (last - first) as usize + 1;
        }
        members
    }
}

fn check_size(set: &Set) -> Result<(), &'static str> {
    (set.size() <= LARGEST).then_some(()).ok_or("a set may range over at most 2^22 values")
}

impl<'a> Program<'a> {
    pub(super) fn declare_set(
        &mut self,
        name: &'a str,
        line: usize,
        universe: Set,
    ) -> Result<Value<'a>, &'static str> {
        check_size(&universe)?;
        let first = self.variables.len();
        for _ in 0..universe.size() {
            self.declare(name, line, Kind::Bool, Set::range(0, 1));
        }
        Ok(Value::SetVar(Rc::new(SetVariable { universe, first })))
    }

    /// Takes the values outside `universe` from the set.
    pub(super) fn restrict_set(&mut self, set: &SetVariable, universe: &Set) {
        if universe.intersection(&set.universe) != set.universe {
            let outside =
                set.members(&set.universe).into_iter().filter(|it| !universe.contains(it.0));
            outside.for_each(|(_, var)| self.variables[var].domain = Set::range(0, 0));
        }
    }
}

impl<'a> Value<'a> {
    /// The values that a set, constant or variable, may hold.
    pub(crate) fn as_universe(&self) -> Option<&Set> {
        match self {
            Value::Set(set) => Some(set),
            Value::SetVar(set) => Some(&set.universe),
            _ => None,
        }
    }

    /// Those of them that are among `wanted`, each with the boolean that the set holds it.
    pub(crate) fn members(&self, wanted: &Set) -> Result<Vec<(i64, Value<'a>)>, &'static str> {
        if let Value::SetVar(set) = self {
            return Ok(set
                .members(wanted)
                .into_iter()
                .map(|it| (it.0, Value::Var(it.1)))
                .collect());
        }
        let values = self.as_universe().ok_or("expected a set")?.intersection(wanted);
        check_size(&values)?;
        Ok(values.values().map(|value| (value, Value::Bool(true))).collect())
    }

    pub(crate) fn all_members(&self) -> Result<Vec<(i64, Value<'a>)>, &'static str> {
        self.members(&Set::range(i64::MIN, i64::MAX))
    }
}

impl Call<'_> {
    /// Whether a set variable holds a constant is one of its booleans, and needs no other.
    pub(crate) fn simplify_membership(&mut self) {
        if let ("set_in_reif", [Value::Int(value), Value::SetVar(set), truth]) =
            (self.predicate, &self.arguments[..])
            && let [(_, member)] = set.members(&Set::range(*value, *value))[..]
        {
            (self.predicate, self.arguments) =
                ("bool_eq", [Value::Var(member), truth.clone()].into());
        }
    }
}
