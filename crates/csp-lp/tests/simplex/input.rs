//! Empty, invalid and extreme input.

use csp_lp::{Column, Error, Limits, Outcome, Simplex};
use fastrand::Rng;

#[test]
fn the_empty_program_is_optimal_at_zero() {
    let mut lp = Simplex::new();
    assert_eq!((lp.solve(Limits::default()), lp.objective()), (Outcome::Optimal, 0.0));
}

#[test]
fn a_row_without_terms_must_allow_zero() {
    let mut lp = Simplex::new();
    lp.add_row(f64::NEG_INFINITY, f64::INFINITY, []).unwrap();
    lp.add_row(0.0, 0.0, []).unwrap();
    assert_eq!(lp.solve(Limits::default()), Outcome::Optimal);
    let row = lp.add_row(1.0, 2.0, []).unwrap();
    assert_eq!(lp.solve(Limits::default()), Outcome::Infeasible);
    assert_eq!(lp.farkas_ray(), [(row, 1.0)]);
}

#[test]
fn invalid_numbers_are_refused_and_change_nothing() {
    let mut lp = Simplex::new();
    let x = lp.add_column(1.0, 2.0).unwrap();
    lp.set_cost(x, 3.0).unwrap();
    for bad in [f64::NAN, f64::INFINITY, 1e51] {
        assert_eq!(lp.add_column(0.0, bad), Err(Error::OutOfRange));
        assert_eq!(lp.set_bounds(x, -bad, 0.0), Err(Error::OutOfRange));
        assert_eq!(lp.set_cost(x, bad), Err(Error::OutOfRange));
        assert_eq!(lp.add_row(bad, f64::INFINITY, [(x, 1.0)]), Err(Error::OutOfRange));
        assert_eq!(lp.add_row(0.0, 0.0, [(x, 1.0), (x, bad)]), Err(Error::OutOfRange));
    }
    assert_eq!(lp.set_bounds(x, 1.0, 0.0), Err(Error::CrossedBounds));
    assert_eq!(lp.add_row(1.0, 0.0, [(x, 1.0)]), Err(Error::CrossedBounds));
    assert_eq!((lp.column_count(), lp.row_count()), (1, 0));
    assert_eq!((lp.solve(Limits::default()), lp.objective()), (Outcome::Optimal, 3.0));
}

#[test]
fn a_solve_ends_whatever_the_magnitudes() {
    for seed in 0..1000 {
        let mut random = Rng::with_seed(seed);
        let least = [-5, -50, -320][seed as usize % 3];
        let mut number = || f64::from(random.i8(-9..=9)) * 10_f64.powi(random.i32(least..49));
        let mut lp = Simplex::new();
        for _ in 0..8 {
            let column = lp.add_column(-number().abs(), number().abs()).unwrap();
            lp.set_cost(column, number()).unwrap();
        }
        for i in 0..8 {
            let terms = [0, 1, 3].map(|offset| (Column::new((i + offset) % 8), number()));
            lp.add_row(number(), f64::INFINITY, terms).unwrap();
            let outcome = lp.solve(Limits::default().work(100_000_000));
            assert_ne!(outcome, Outcome::OutOfWork, "seed {seed}");
        }
    }
}
