//! Checks what a solve reports, using only the program and the documented signs.

use csp_lp::{Column, Outcome, Row, Simplex};
use num_rational::BigRational;
use num_traits::{Signed, ToPrimitive};

use crate::exact::rational;
use crate::program::Program;

#[track_caller]
pub(crate) fn assert_close(a: f64, b: f64) {
    assert!((a - b).abs() <= 1e-6 * (1.0 + b.abs()), "{a} is not {b}");
}

/// The exact bound that the multipliers prove for these costs, and the reduced costs.
fn proven_bound(
    program: &Program,
    costs: impl Iterator<Item = f64>,
    multipliers: impl Iterator<Item = (Row, f64)>,
) -> (f64, Vec<BigRational>) {
    let mut reduced: Vec<_> = costs.map(rational).collect();
    let mut bound = rational(0.0);
    for (row, multiplier) in multipliers {
        let (row, y) = (&program.rows[row.index()], rational(multiplier));
        bound += &y * rational(if multiplier > 0.0 { row.lower } else { row.upper });
        row.terms.iter().for_each(|&(j, a)| reduced[j] -= &y * rational(a));
    }
    for (d, column) in reduced.iter().zip(&program.columns) {
        bound += d * rational(if d.is_positive() { column.lower } else { column.upper });
    }
    (bound.to_f64().unwrap(), reduced)
}

pub(crate) fn check(program: &Program, lp: &Simplex, outcome: Outcome) {
    assert_ne!(outcome, Outcome::GaveUp);
    if outcome == Outcome::Infeasible {
        let no_costs = program.columns.iter().map(|_| 0.0);
        let (bound, _) = proven_bound(program, no_costs, lp.farkas_ray().iter().copied());
        assert!(bound > 0.0, "the ray proves only 0 ≥ {bound}");
        return;
    }
    assert!(lp.farkas_ray().is_empty());
    check_duals(program, lp);
    if outcome == Outcome::Optimal {
        check_values(program, lp);
    }
}

fn check_duals(program: &Program, lp: &Simplex) {
    let (bound, reduced) =
        proven_bound(program, program.columns.iter().map(|c| c.cost), lp.duals());
    // The rounding error of a reduced cost counts times the width of its column.
    let widest = program.columns.iter().map(|c| c.upper - c.lower).fold(0.0, f64::max);
    let tolerance = 1e-6 * (1.0 + bound.abs()) + 1e-11 * widest;
    assert!(bound >= lp.objective() - tolerance, "{bound} is below {}", lp.objective());
    for (j, d) in reduced.iter().enumerate() {
        assert_close(lp.reduced_cost(Column::new(j)), d.to_f64().unwrap());
    }
    assert!(lp.duals().all(|(row, dual)| dual == lp.dual(row) && !lp.is_slack_basic(row)));
}

fn check_values(program: &Program, lp: &Simplex) {
    let value = |j| lp.value(Column::new(j));
    for (j, column) in program.columns.iter().enumerate() {
        assert_close(value(j), value(j).clamp(column.lower, column.upper));
        assert!(lp.is_basic(Column::new(j)) || [column.lower, column.upper].contains(&value(j)));
    }
    for (i, row) in program.rows.iter().enumerate() {
        let activity: f64 = row.terms.iter().map(|&(j, a)| a * value(j)).sum();
        let size: f64 = row.terms.iter().map(|&(j, a)| a.abs() * (1.0 + value(j).abs())).sum();
        assert!((activity - activity.clamp(row.lower, row.upper)).abs() <= 1e-6 * size);
        assert!((activity - lp.activity(Row::new(i))).abs() <= 1e-6 * (1.0 + size));
    }
    let objective = program.columns.iter().enumerate().map(|(j, column)| column.cost * value(j));
    assert_close(lp.objective(), objective.sum());
}

pub(crate) fn check_inverse_rows(program: &Program, lp: &mut Simplex) {
    let columns = || (0..program.columns.len()).map(Column::new);
    for column in columns() {
        let multipliers: Option<Vec<_>> = lp.inverse_row(column).map(Iterator::collect);
        assert_eq!(multipliers.is_some(), lp.is_basic(column));
        let Some(multipliers) = multipliers else { continue };
        let mut terms = vec![Vec::new(); program.columns.len()];
        for (row, multiplier) in multipliers {
            assert!(!lp.is_slack_basic(row));
            program.rows[row.index()]
                .terms
                .iter()
                .for_each(|&(j, a)| terms[j].push(multiplier * a));
        }
        for other in columns().filter(|&other| lp.is_basic(other)) {
            let terms = &terms[other.index()];
            let error = terms.iter().sum::<f64>() - f64::from(other == column);
            let size: f64 = terms.iter().map(|term| term.abs()).sum();
            assert!(error.abs() <= 1e-6 * (1.0 + size), "a coefficient is off by {error}");
        }
    }
}
