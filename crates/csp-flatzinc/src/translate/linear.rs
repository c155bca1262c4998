//! Weighted sums.

use csp_core::{Atom, Constraint, Expr, MAX_VALUE, Relation, Strength, count, table};

use super::Cause;
use super::operands::{Operands, array, constant, same_length};
use crate::syntax::Value;

/// The most rows that an equation may be listed as.
const MOST_ROWS: u128 = 1 << 12;

/// The fewest terms that are worth a counter.
const FEWEST_COUNTED: usize = 4;

/// The sum less its right-hand side.
pub(super) fn difference(
    weights: &Value,
    items: &Value,
    total: &Value,
    of: &mut Operands,
) -> Result<Expr, Cause> {
    let (weights, items) = (array(weights)?, array(items)?);
    same_length(&[weights.len(), items.len()])?;
    let mut sum = -operand(total, of)?;
    let mut equalities = Vec::new();
    for (weight, item) in weights.iter().zip(items) {
        match (constant(weight)?, equality(item, of)) {
            (weight, Some(atom)) => equalities.push((weight, atom, item)),
            (weight, None) => sum += operand(item, of)? * weight,
        }
    }
    // A sum of `x = c` for one `c` is a count, which needs no boolean for each term.
    equalities.sort_by_key(|&(weight, atom, _)| (weight, atom.value()));
    for alike in equalities.chunk_by(|a, b| (a.0, a.1.value()) == (b.0, b.1.value())) {
        let (weight, atom, _) = alike[0];
        if alike.len() >= FEWEST_COUNTED {
            let counter = of.model.int_var(0..=alike.len());
            of.model.require(count(alike.iter().map(|term| term.1.var()), atom.value(), counter));
            sum += counter * weight;
        } else {
            for (_, _, item) in alike {
                sum += operand(item, of)? * weight;
            }
        }
    }
    Ok(sum)
}

/// Unlike a variable, a constant in a sum may lie beyond ±2^62.
fn operand(item: &Value, of: &mut Operands) -> Result<Expr, Cause> {
    item.as_int().map_or_else(|| of.int(item).map(Expr::from), |value| Ok(value.into()))
}

/// The atom `x = c` that an item stands for.
fn equality(item: &Value, of: &mut Operands) -> Option<Atom> {
    let &Value::Var(var) = item else { return None };
    let is_countable = |atom: &Atom| atom.relation() == Relation::Is && atom.value().abs() <= MAX_VALUE;
    of.condition(var).filter(is_countable)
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
