//! The reference: a textbook dual simplex on a dense rational tableau, with Bland's rule.

use num_rational::BigRational;
use num_traits::{Signed, ToPrimitive, Zero};

use crate::program::Program;

pub(crate) fn rational(number: f64) -> BigRational {
    BigRational::from_float(number).expect("the number is finite")
}

/// The optimum, or `None` if the program is infeasible.
pub(crate) fn optimum(program: &Program) -> Option<f64> {
    let Program { columns, rows } = program;
    let (n, total) = (columns.len(), columns.len() + rows.len());
    let bounds =
        columns.iter().map(|c| [c.lower, c.upper]).chain(rows.iter().map(|r| [r.lower, r.upper]));
    let bounds: Vec<_> = bounds.map(|pair| pair.map(BigRational::from_float)).collect();

    // Row i of the tableau times the values is zero. Variable n + i is the activity of row i.
    let mut tableau = vec![vec![BigRational::zero(); total]; rows.len()];
    let mut basis: Vec<_> = (n..total).collect();
    let mut costs: Vec<_> = columns.iter().map(|column| rational(column.cost)).collect();
    costs.resize(total, BigRational::zero());
    let start = columns.iter().map(|c| rational(if c.cost < 0.0 { c.upper } else { c.lower }));
    let mut values: Vec<_> = start.collect();
    for (i, row) in rows.iter().enumerate() {
        tableau[i][n + i] = rational(1.0);
        row.terms.iter().for_each(|&(j, a)| tableau[i][j] -= rational(a));
        values.push(row.terms.iter().map(|&(j, a)| rational(a) * &values[j]).sum());
    }

    loop {
        let violated = basis.iter().enumerate().filter_map(|(i, &j)| match &bounds[j] {
            [Some(lower), _] if values[j] < *lower => Some((j, i, &values[j] - lower)),
            [_, Some(upper)] if values[j] > *upper => Some((j, i, &values[j] - upper)),
            _ => None,
        });
        let Some((leaving, i, excess)) = violated.min() else {
            let objective: BigRational =
                columns.iter().zip(&values).map(|(c, x)| rational(c.cost) * x).sum();
            return objective.to_f64();
        };
        let can_help = |&j: &usize| {
            let must_rise = tableau[i][j].is_positive() == excess.is_positive();
            let is_blocked = bounds[j][usize::from(must_rise)].as_ref() == Some(&values[j]);
            j != leaving && !tableau[i][j].is_zero() && !is_blocked
        };
        let entering =
            (0..total).filter(can_help).min_by_key(|&j| (&costs[j] / &tableau[i][j]).abs())?;

        let step = excess / &tableau[i][entering];
        basis.iter().zip(&tableau).for_each(|(&j, row)| values[j] -= &row[entering] * &step);
        values[entering] += step;
        let pivot_row: Vec<_> = tableau[i].iter().map(|a| a / &tableau[i][entering]).collect();
        for row in tableau.iter_mut().chain([&mut costs]).filter(|row| !row[entering].is_zero()) {
            let factor = row[entering].clone();
            row.iter_mut().zip(&pivot_row).for_each(|(a, b)| *a -= &factor * b);
        }
        (tableau[i], basis[i]) = (pivot_row, entering);
    }
}
