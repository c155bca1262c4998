//! Lists the solutions of a small equation. MiniZinc computes the index into a matrix by one, and
//! asks for `domain` there because bounds alone would lose the holes. A table filters it faster
//! than the equation does, but takes memory.

use crate::set::Set;

/// The most combinations of values that are tried for one equation, and for a whole model.
const MOST_ROWS: u128 = 1 << 12;
pub(super) const MOST_ROWS_IN_ALL: u128 = 1 << 20;

/// Each way to make the (weight, domain) `terms` add up to `total`, unless there may be too many.
pub(super) fn solutions(
    terms: &[(i64, Set)],
    total: i64,
    allowance: &mut u128,
) -> Option<Vec<Vec<i64>>> {
    // The term with the most values follows from the others.
    let last = (0..terms.len()).max_by_key(|&place| terms[place].1.size())?;
    let others = || terms.iter().enumerate().filter(|&(place, _)| place != last);
    let combinations = others().try_fold(1, |all, (_, term)| term.1.size().checked_mul(all))?;
    if terms[last].0 == 0 || combinations > MOST_ROWS {
        return None;
    }
    *allowance = allowance.checked_sub(combinations)?;
    let mut rows = vec![(vec![0; terms.len()], i128::from(total))];
    for (place, (weight, domain)) in others() {
        for (start, rest) in std::mem::take(&mut rows) {
            for value in domain.values() {
                let mut row = start.clone();
                row[place] = value;
                rows.push((row, rest.checked_sub(i128::from(*weight) * i128::from(value))?));
            }
        }
    }
    let (weight, domain) = (i128::from(terms[last].0), &terms[last].1);
    let complete = |(mut row, rest): (Vec<i64>, i128)| {
        row[last] = rest.checked_div(weight)?.try_into().ok()?;
        (rest % weight == 0 && domain.contains(row[last])).then_some(row)
    };
    Some(rows.into_iter().filter_map(complete).collect())
}
