//! Weighted sums.

use csp_core::{Constraint, Expr, Strength, table};

use super::Cause;
use super::operands::{Operands, array, constant, same_length};
use crate::syntax::Value;

/// The most rows that an equation may be listed as.
const MOST_ROWS: u128 = 1 << 12;

/// The sum less its right-hand side.
pub(super) fn difference(
    weights: &Value,
    items: &Value,
    total: &Value,
    of: &mut Operands,
) -> Result<Expr, Cause> {
    let (weights, items) = (array(weights)?, array(items)?);
    same_length(&[weights.len(), items.len()])?;
    let mut operand = |item: &Value| match item.as_int() {
        Some(value) => Ok(Expr::from(value)),
        None => of.int(item).map(Expr::from),
    };
    let mut sum = -operand(total)?;
    for (weight, item) in weights.iter().zip(items) {
        sum += operand(item)? * constant(weight)?;
    }
    Ok(sum)
}

pub(super) fn equation(
    weights: &Value,
    items: &Value,
    total: &Value,
    strength: Option<Strength>,
    of: &mut Operands,
) -> Result<Constraint, Cause> {
    let difference = difference(weights, items, total, of)?;
    if strength == Some(Strength::Domain)
        && let Some(rows) = solutions(weights, items, total, of)
    {
        return Ok(table(of.ints(items)?, rows));
    }
    Ok(difference.equals(0))
}

/// The solutions of a small equation in three variables. MiniZinc computes the index into a matrix
/// by one, and asks for `domain` there because bounds alone would lose the holes.
fn solutions(
    weights: &Value,
    items: &Value,
    total: &Value,
    of: &Operands,
) -> Option<Vec<[i64; 3]>> {
    use Value::{Int, Var};
    let (&[Int(a), Int(b), Int(c)], &[Var(x), Var(y), Var(z)]) =
        (weights.as_array()?, items.as_array()?)
    else {
        return None;
    };
    let (weights, domains) = ([a, b, c].map(i128::from), [x, y, z].map(|var| of.domain(var)));
    let mut order = [0, 1, 2];
    order.sort_by_key(|&place| domains[place].size());
    let [first, second, last] = order;
    if weights[last] == 0 || domains[first].size() * domains[second].size() > MOST_ROWS {
        return None;
    }
    let (total, mut rows) = (i128::from(total.as_int()?), Vec::new());
    for u in domains[first].values() {
        for v in domains[second].values() {
            let rest = total - weights[first] * i128::from(u) - weights[second] * i128::from(v);
            let w = i64::try_from(rest / weights[last]).ok();
            if let Some(w) = w.filter(|&w| rest % weights[last] == 0 && domains[last].contains(w)) {
                let mut row = [w; 3];
                (row[first], row[second]) = (u, v);
                rows.push(row);
            }
        }
    }
    Some(rows)
}
