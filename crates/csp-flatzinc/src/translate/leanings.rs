//! Values to try first where the model does not say how to search.

use crate::syntax::{Call, Direction, Solve, Value, Variable};

/// For each variable that shares a linear constraint with the objective, the end of its domain
/// that lets the objective be best. From the other end, each solution may gain only one.
pub(super) fn towards_objective(
    solve: &Solve,
    calls: &[Call],
    variables: &[Variable],
) -> Vec<(usize, i64)> {
    let Some((direction, Value::Var(objective))) = solve.objective else { return Vec::new() };
    let mut leanings = Vec::new();
    for call in calls {
        let ("int_lin_le" | "int_lin_eq", [Value::Array(weights), Value::Array(items), _]) =
            (call.predicate, &call.arguments[..])
        else {
            continue;
        };
        let terms = weights.iter().zip(items.iter()).filter_map(|term| match term {
            (&Value::Int(weight), &Value::Var(var)) => Some((weight, var)),
            _ => None,
        });
        let Some((own, _)) = terms.clone().find(|term| term.1 == objective) else { continue };
        let needs_less = (own > 0) == (direction == Direction::Maximize);
        if needs_less || call.predicate == "int_lin_eq" {
            for (weight, var) in terms.filter(|term| term.1 != objective) {
                let ends = variables[var].domain.bounds();
                let is_low = (weight > 0) == needs_less;
                leanings.extend(ends.map(|(min, max)| (var, if is_low { min } else { max })));
            }
        }
    }
    leanings
}
