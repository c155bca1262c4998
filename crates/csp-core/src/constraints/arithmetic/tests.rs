//! The narrowing rules alone, on far more intervals than whole searches reach.

use fastrand::Rng;

use super::*;
use crate::MAX_VALUE;

type Plain = fn(i128, i128) -> Option<i128>;

const OPERATORS: [(Operator, Plain); 5] = [
    (Operator::Product, i128::checked_mul),
    (Operator::Quotient, i128::checked_div),
    (Operator::Remainder, i128::checked_rem),
    (Operator::Power, power),
    (Operator::Abs, |x, _| Some(x.abs())),
];

fn power(base: i128, exponent: i128) -> Option<i128> {
    let times = if exponent.abs() > 200 { 200 + exponent.abs() % 2 } else { exponent.abs() };
    let whole = base.saturating_pow(times as u32);
    if exponent < 0 { 1_i128.checked_div(whole) } else { Some(whole) }
}

fn narrow(operator: Operator, bounds: Bounds) -> Option<Bounds> {
    Arithmetic { operator, vars: [0.into(); 3], roots: bounds, is_done: Cell::default() }
        .narrow(bounds)
}

/// Of any size, most often small.
fn random_value(rng: &mut Rng) -> i64 {
    let most = MAX_VALUE >> [rng.u32(..63), 0, 31, 57, 59, 60, 61][rng.usize(..7)];
    let size = if rng.u8(..4) == 0 { most } else { rng.i64(0..=most) };
    if rng.bool() { size } else { -size }
}

#[test]
fn no_rule_loses_a_solution_or_accepts_a_wrong_result() {
    let mut rng = Rng::with_seed(0);
    for (operator, plain) in OPERATORS.into_iter().cycle().take(500_000) {
        let (x, y) = (random_value(&mut rng), random_value(&mut rng));
        let z = plain(x.into(), y.into()).filter(|z| z.unsigned_abs() <= MAX_VALUE as u128);
        let z = z.map(|z| z as i64);
        let result = narrow(operator, [(x, x), (y, y), (-MAX_VALUE, MAX_VALUE)]);
        assert_eq!(result.map(|left| left[2]), z.map(|z| (z, z)), "{operator:?} of {x} and {y}");

        let Some(z) = z else { continue };
        let bounds = [x, y, z].map(|value| {
            let mut reach = || random_value(&mut rng).abs();
            let (min, max) = (value.saturating_sub(reach()), value.saturating_add(reach()));
            (min.max(-MAX_VALUE), max.min(MAX_VALUE))
        });
        let holds = |((min, max), value)| min <= value && value <= max;
        let is_kept =
            narrow(operator, bounds).is_some_and(|left| left.into_iter().zip([x, y, z]).all(holds));
        assert!(is_kept, "{operator:?} loses {:?} within {bounds:?}", [x, y, z]);
    }
}

#[test]
fn each_rule_narrows_its_operands_too() {
    let wide = (-100, 100);
    let cases = [
        (Operator::Product, [wide, (3, 4), (10, 12)], [(3, 4), (3, 4), (10, 12)]),
        (Operator::Quotient, [wide, (-5, -5), (2, 3)], [(-19, -10), (-5, -5), (2, 3)]),
        (Operator::Remainder, [wide, (7, 7), (3, 4)], [(3, 95), (7, 7), (3, 4)]),
        (Operator::Power, [wide, (3, 3), (-30, -2)], [(-3, -2), (3, 3), (-30, -2)]),
        (Operator::Power, [(2, 2), wide, (5, 40)], [(2, 2), (3, 5), (5, 40)]),
        (Operator::Abs, [(-1, 100), (0, 0), (2, 9)], [(2, 9), (0, 0), (2, 9)]),
    ];
    for (operator, before, after) in cases {
        assert_eq!(narrow(operator, before), Some(after), "{operator:?}");
    }
}

#[test]
fn a_remainder_by_a_constant_is_domain_consistent() {
    crate::constraints::support::trials::assert_domain_consistent(200, |case| {
        let (first, rest) = (case.rng.i64(-9..=5), case.rng.i64(-3..=2));
        let (x, z) = (case.var(first..=first + 6), case.var(rest..=rest + 2));
        (x % [-4, 2, 3, 5][case.rng.usize(..4)]).equals(z)
    });
}

#[test]
fn a_product_of_operands_with_two_values_agrees_with_brute_force() {
    crate::constraints::support::trials::assert_sound(300, |case| {
        let pairs = [[0, 1], [-1, 1], [-1, 0], [1, 2], [0, 2]];
        let [x, y] = [(); 2].map(|()| case.model.int_var(pairs[case.rng.usize(..5)]));
        case.vars.extend([x, y]);
        let first = case.rng.i64(-3..=2);
        (x * y).equals(case.operand(first..=first + 2))
    });
}
