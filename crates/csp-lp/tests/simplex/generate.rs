//! Seeded programs. Their numbers are exact in floating point, so ties are true ties.

use fastrand::Rng;

use crate::program::{Constraint, Program, Variable};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    General,
    /// Coefficients of ±1, with every row tight at one vertex of the unit cube.
    Degenerate,
    OftenInfeasible,
    BadlyScaled,
    /// Bounds of up to ±1e9.
    Wide,
}

pub(crate) const KINDS: [Kind; 5] =
    [Kind::General, Kind::Degenerate, Kind::OftenInfeasible, Kind::BadlyScaled, Kind::Wide];

pub(crate) fn integer(random: &mut Rng, least: i32, most: i32) -> f64 {
    random.i32(least..=most).into()
}

/// A random column, and a value within its bounds.
pub(crate) fn column(random: &mut Rng, kind: Kind) -> (Variable, f64) {
    if kind == Kind::Degenerate {
        let cost = integer(random, -1, 1);
        return (Variable { lower: 0.0, upper: 1.0, cost }, integer(random, 0, 1));
    }
    let value = integer(random, -5, 5);
    let widen = if kind == Kind::Wide && random.bool() { 1e8 } else { 1.0 };
    let lower = value - widen * integer(random, 0, 9);
    let upper = value + widen * integer(random, 0, 9);
    (Variable { lower, upper, cost: integer(random, -9, 9) }, value)
}

/// A random row, which `point` satisfies unless the kind says otherwise. Columns may repeat.
pub(crate) fn row(random: &mut Rng, kind: Kind, point: &[f64]) -> Constraint {
    let (largest, room) = if kind == Kind::Degenerate { (1, 0) } else { (9, 4) };
    let terms: Vec<_> = (0..random.usize(1..=7))
        .map(|_| (random.usize(..point.len()), integer(random, -largest, largest)))
        .collect();
    let mut activity = terms.iter().map(|&(j, a)| a * point[j]).sum::<f64>();
    if kind == Kind::OftenInfeasible && random.bool() {
        activity += integer(random, -40, 40);
    }
    let (lower, upper) = (activity - integer(random, 0, room), activity + integer(random, 0, room));
    let (lower, upper) = match random.u8(..6) {
        0 => (activity, activity),
        1 => (lower, upper),
        2 | 3 => (lower, f64::INFINITY),
        _ => (f64::NEG_INFINITY, upper),
    };
    Constraint { lower, upper, terms }
}

/// A program of at most `size` rows and columns, and the point that its rows were built around.
pub(crate) fn program(random: &mut Rng, kind: Kind, size: usize) -> (Program, Vec<f64>) {
    let (columns, mut point): (_, Vec<_>) =
        (0..random.usize(1..=size)).map(|_| column(random, kind)).unzip();
    let rows = (0..random.usize(0..=size)).map(|_| row(random, kind, &point)).collect();
    let mut program = Program { columns, rows };
    if kind == Kind::BadlyScaled {
        scale_badly(random, &mut program, &mut point);
    }
    (program, point)
}

fn scale_badly(random: &mut Rng, program: &mut Program, point: &mut [f64]) {
    let factors: Vec<_> = point.iter().map(|_| f64::from(1 << random.u8(..=20)) / 1024.0).collect();
    for ((column, value), factor) in program.columns.iter_mut().zip(point).zip(&factors) {
        (column.lower, column.upper) = (column.lower / factor, column.upper / factor);
        (column.cost, *value) = (column.cost * factor, *value / factor);
    }
    for row in &mut program.rows {
        let factor = f64::from(10_u32.pow(random.u32(..=8))) / 4096.0;
        (row.lower, row.upper) = (row.lower * factor, row.upper * factor);
        row.terms.iter_mut().for_each(|(j, a)| *a *= factor * factors[*j]);
    }
}

/// The relaxation of a Latin square: no costs, dependent equations, and every vertex degenerate.
pub(crate) fn latin_square(n: usize) -> Program {
    let mut rows = Vec::new();
    for (a, b) in (0..n * n).map(|pair| (pair / n, pair % n)) {
        for [x, y, z] in [[n * n, n, 1], [n, 1, n * n], [1, n * n, n]] {
            let terms = (0..n).map(|c| (a * x + b * y + c * z, 1.0)).collect();
            rows.push(Constraint { lower: 1.0, upper: 1.0, terms });
        }
    }
    Program { columns: vec![Variable { lower: 0.0, upper: 1.0, cost: 0.0 }; n * n * n], rows }
}

/// Facility location with as many sites as customers. The first columns open the sites.
pub(crate) fn facility_location(random: &mut Rng, n: usize) -> Program {
    let cost = |j| if j < n { integer(random, 1000, 2000) } else { integer(random, 100, 1000) };
    let columns =
        (0..n + n * n).map(cost).map(|cost| Variable { lower: 0.0, upper: 1.0, cost }).collect();
    let mut rows = Vec::new();
    for first in (1..=n).map(|customer| customer * n) {
        let terms = (0..n).map(|site| (first + site, 1.0)).collect();
        rows.push(Constraint { lower: 1.0, upper: 1.0, terms });
        rows.extend((0..n).map(|site| Constraint {
            lower: f64::NEG_INFINITY,
            upper: 0.0,
            terms: vec![(first + site, 1.0), (site, -1.0)],
        }));
    }
    Program { columns, rows }
}
