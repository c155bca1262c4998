use super::plain::*;
use crate::audit::{Audit, Case, Sets};
use crate::*;

fn weighted_sum(case: &mut Case, coefficients: &[i64]) -> Number {
    (0..case.rng.usize(..=5)).fold(Number::of(0), |sum, _| {
        let coefficient = Number::of(coefficients[case.rng.usize(..coefficients.len())]);
        let term = coefficient.apply(PRODUCT, Number::of(case.view()));
        sum.apply(if case.rng.bool() { SUM } else { DIFFERENCE }, term)
    })
}

#[test]
fn sums_agree_with_plain_arithmetic() {
    for seed in 0..600 {
        let mut case = if seed % 2 == 0 { small_case(seed, 4) } else { Case::new(seed, 4) };
        let sum = weighted_sum(&mut case, &[0, 1, 1, 1, 2, 3, 4, 6]);
        sum.compare_at_random(&mut case).assert_sound(case);
    }
}

#[test]
fn long_sums_agree_with_plain_arithmetic() {
    for seed in 0..150 {
        let mut case = Case::empty(seed);
        let sum = (0..5).fold(Number::of(0), |sum, _| {
            let coefficient = Number::of([-7, -2, -1, 1, 1, 3][case.rng.usize(..6)]);
            sum.apply(SUM, coefficient.apply(PRODUCT, Number::of(case.var(-1..=2))))
        });
        sum.compare_at_random(&mut case).assert_sound(case);
    }
}

#[test]
fn equations_with_unit_weights_and_absolute_values_are_bounds_consistent() {
    let sum = |vars: &[IntVar]| vars[1..].iter().fold(Expr::from(1), |sum, &x| sum + x);
    let equation = Audit::new(3..=5, |vars| sum(vars).equals(vars[0]));
    equation.claims(Strength::Bounds).trials(200).run().unwrap();
    let absolute = Audit::new(2..=2, |vars| vars[0].abs().equals(vars[1])).values(-6..=6);
    absolute.claims(Strength::Bounds).run().unwrap();
}

#[test]
fn a_short_equation_is_domain_consistent_on_request() {
    for seed in 0..400 {
        let mut case = Case::empty(seed);
        let sum = (0..2 + seed % 3).fold(Expr::from(0), |sum, _| {
            sum + case.fresh(-2..=2) * [-5, -2, -1, 1, 2, 3][case.rng.usize(..6)]
        });
        let total = case.rng.i64(-4..=4);
        case.assert_domain_consistent(sum.equals(total));
    }
}

#[test]
fn precedences_that_share_variables_agree_with_brute_force() {
    for seed in 0..200 {
        let mut case = Case::new(seed, 4);
        for _ in 0..4 {
            let precedence = case.view().at_most(case.view() + 1);
            case.model.require(precedence);
        }
        case.assert_model_sound();
    }
}

#[test]
fn a_bound_reaches_every_one_of_many_neighbours() {
    let mut model = Model::new();
    let (first, last) = (model.int_var(0..1000), model.int_var(0..1000));
    for x in model.int_vars(300, 0..1000) {
        model.require(first.less_than(x) & x.less_than(last));
    }
    model.require((last - first).equals(2) & first.at_least(997));
    let count = model.solver().unwrap().count();
    assert_eq!((count.exact(), count.statistics.nodes), (Some(1), 1));
}

#[test]
fn sums_beyond_64_and_128_bits_are_exact() {
    for seed in 0..200 {
        let mut case = extreme_case(seed, 3);
        let sum = weighted_sum(&mut case, &[1, 1, 3, 1 << 31, 1 << 61, i64::MAX, i64::MIN]);
        sum.compare_at_random(&mut case).assert_sound(case);
    }
}

#[test]
fn inequalities_and_disequalities_keep_exactly_the_supported_values() {
    for seed in 0..400 {
        let mut case = Case::empty(seed);
        let scope = [(); 3].map(|()| case.var(-3..=3));
        let [a, b, c, total] = [(); 4].map(|()| case.rng.i64(-4..=4));
        let sum = a * scope[0] + b * scope[1] + c * scope[2];
        let is_inequality = seed % 2 == 0;
        case.model.require(if is_inequality {
            sum.at_most(total)
        } else {
            sum.differs_from(total)
        });
        case.assert_filtering(Strength::Domain, &scope, |sets| {
            let mut kept: Sets = vec![Default::default(); 3];
            for (x, y) in sets[0].iter().flat_map(|x| sets[1].iter().map(move |y| (x, y))) {
                for z in &sets[2] {
                    let sum = a * x + b * y + c * z;
                    if is_inequality && sum <= total || !is_inequality && sum != total {
                        kept.iter_mut()
                            .zip([x, y, z])
                            .for_each(|(set, &value)| _ = set.insert(value));
                    }
                }
            }
            (!kept[0].is_empty()).then_some(kept)
        });
    }
}

#[test]
fn a_common_factor_settles_parity_without_search() {
    let mut model = Model::new();
    let x = model.int_vars(3, -MAX_VALUE..=MAX_VALUE);
    model.require((2 * x[0] + 4 * x[1]).equals(6 * x[2] + 1));
    let count = model.solver().unwrap().count();
    assert_eq!((count.exact(), count.statistics.nodes), (Some(0), 1));
}

#[test]
fn a_difference_gets_the_strength_of_the_binary_propagator() {
    let mut case = Case::empty(0);
    let (x, y) = (case.model.int_var([1, 4, 9]), case.model.int_var(0..20));
    case.model.require((3 * y - 2 * x).equals(x + 6));
    case.assert_filtering(Strength::Domain, &[x, y], |sets| {
        let xs = sets[0].iter().filter(|&x| sets[1].contains(&(x + 2)));
        let kept: Sets = vec![xs.clone().copied().collect(), xs.map(|x| x + 2).collect()];
        (!kept[0].is_empty()).then_some(kept)
    });
}
