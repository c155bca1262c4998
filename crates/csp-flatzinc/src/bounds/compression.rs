//! The small-model property of difference constraints (Pnueli and others, 2002).
//!
//! Say that each constraint only compares the n unbounded variables with each other or with zero,
//! give or take less than g. Sort their values in a solution, leave those within ±g alone, and
//! shrink each gap between the others to at most g. Every comparison comes out as before. So there
//! is a solution within ±(n + 1)·g, with the same values for all the other variables.

use super::{ASSUMED, Doubt};
use crate::set::Set;
use crate::syntax::{Call, Program, Value};

/// Whether each solution compresses to one within the assumed bounds.
pub(crate) fn applies(program: &Program, doubt: &Doubt) -> bool {
    let variables = program.variables.iter().zip(&doubt.excesses);
    let unbounded = variables.filter(|(_, excess)| excess.is_possible()).map(|it| it.0);
    let domains = unbounded.clone().map(|variable| Some(extent_of_set(&variable.domain)));
    let calls = program.calls.iter().filter(|call| doubt.concerns(&call.arguments));
    let gap = domains
        .chain(calls.map(|call| doubt.gap(call)))
        .try_fold(0, |most, gap| Some(gap?.max(most)));
    gap.is_some_and(|gap| gap.saturating_mul(unbounded.count() as u128 + 1) <= ASSUMED as u128)
}

/// More than the magnitude of each end of a run that is not infinite.
fn extent_of_set(set: &Set) -> u128 {
    let firsts = set.runs().iter().map(|run| run.0).filter(|&first| first != i64::MIN);
    let lasts = set.runs().iter().map(|run| run.1).filter(|&last| last != i64::MAX);
    1 + firsts.chain(lasts).map(|end| u128::from(end.unsigned_abs())).max().unwrap_or(0)
}

impl Doubt {
    /// A width such that the constraint cannot tell wider gaps apart, if there is one.
    fn gap(&self, call: &Call) -> Option<u128> {
        let (name, arguments, _) = call.without_control();
        match (name, arguments) {
            ("int_lin_eq" | "int_lin_ne" | "int_lin_le", [weights, items, total]) => {
                let weights: Option<Vec<_>> =
                    weights.as_array()?.iter().map(Value::as_int).collect();
                self.gap_of_sum(weights?.into_iter().zip(items.as_array()?).chain([(-1, total)]))
            }
            ("int_plus", [x, y, z]) => self.gap_of_sum([(1, x), (1, y), (-1, z)].into_iter()),
            // Starts are compared give or take a size, so the sizes have to be bounded.
            (
                "csp_disjunctive" | "csp_cumulative" | "csp_disjunctive_opt" | "csp_cumulative_opt",
                [_, sizes @ ..],
            )
            | ("csp_diffn", [_, _, sizes @ ..]) => {
                (!self.concerns(sizes)).then(|| self.extent(arguments))
            }
            (
                "int_eq"
                | "int_ne"
                | "int_le"
                | "int_lt"
                | "int_ge"
                | "int_gt"
                | "set_in"
                | "int_min"
                | "int_max"
                | "array_int_minimum"
                | "array_int_maximum"
                | "array_int_element"
                | "array_var_int_element"
                | "csp_all_different"
                | "csp_all_different_except_0"
                | "csp_count"
                | "csp_cardinality"
                | "csp_table"
                | "csp_lex_less"
                | "csp_lex_lesseq"
                | "csp_value_precedence",
                _,
            ) => Some(self.extent(arguments)),
            _ => None,
        }
    }

    fn gap_of_sum<'v>(&self, terms: impl Iterator<Item = (i64, &'v Value<'v>)>) -> Option<u128> {
        let (mut gap, mut unbounded_weights) = (1u128, Vec::new());
        for (weight, item) in terms {
            let item = std::slice::from_ref(item);
            if self.concerns(item) {
                unbounded_weights.push(i128::from(weight));
            } else {
                gap = gap
                    .saturating_add(self.extent(item).saturating_mul(weight.unsigned_abs().into()));
            }
        }
        match unbounded_weights[..] {
            [_] => Some(gap),
            [first, second] if first == -second => Some(gap),
            _ => None,
        }
    }

    /// More than the number of the values, and than any sum of those that are bounded.
    fn extent(&self, values: &[Value]) -> u128 {
        let extents = values.iter().map(|value| match *value {
            Value::Int(value) => 1 + u128::from(value.unsigned_abs()),
            Value::Var(var) if !self.excesses[var].is_possible() => {
                let range = self.ranges[var];
                1 + u128::from(range.min.unsigned_abs().max(range.max.unsigned_abs()))
            }
            Value::Set(ref set) => extent_of_set(set),
            Value::SetVar(ref set) => extent_of_set(set.universe()),
            Value::Array(ref items) => self.extent(items),
            _ => 2,
        });
        extents.fold(1, u128::saturating_add)
    }
}
