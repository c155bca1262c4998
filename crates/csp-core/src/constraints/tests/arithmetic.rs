use std::time::Duration;

use super::plain::*;
use crate::audit::Case;
use crate::*;

fn random_expr(case: &mut Case, depth: u32) -> Number {
    if depth == 0 {
        return Number::of(if case.rng.u8(..4) == 0 {
            case.rng.i64(-3..=3).into()
        } else {
            case.view()
        });
    }
    let left = random_expr(case, depth - 1);
    let right_depth = case.rng.u32(..depth);
    let right = random_expr(case, right_depth);
    match case.rng.usize(..10) {
        8 => left.apply(POWER, Number::of(case.rng.i64(-2..=3))),
        9 => left.compare(COMPARISONS[case.rng.usize(..6)], right).counted(),
        choice => left.apply(OPERATIONS[choice], right),
    }
}

#[test]
fn each_operation_agrees_with_plain_arithmetic() {
    for seed in 0..100 {
        for operation in OPERATIONS[2..].iter().copied().chain([POWER]) {
            let mut case = small_case(seed, 3);
            let [x, y, z] = [(); 3].map(|()| Number::of(case.view()));
            let comparison = if seed % 2 == 0 { EQUALS } else { COMPARISONS[case.rng.usize(..6)] };
            x.apply(operation, y).compare(comparison, z).assert_sound(case);
        }
    }
}

#[test]
fn each_operation_gives_true_reasons_over_wider_domains() {
    for seed in 0..12 {
        for operation in OPERATIONS[2..].iter().copied().chain([POWER]) {
            let mut case = Case::empty(seed);
            let [x, y, z] = [-9..=12, -3..=5, -9..=16].map(|range| Number::of(case.var(range)));
            case.model.require(x.apply(operation, y).compare(EQUALS, z).constraint);
            case.assert_model_sound();
        }
    }
}

#[test]
fn nested_expressions_agree_with_plain_arithmetic() {
    for seed in 0..400 {
        let mut case = small_case(seed, 3);
        let depth = case.rng.u32(2..=3);
        random_expr(&mut case, depth).compare_at_random(&mut case).assert_sound(case);
    }
}

#[test]
fn intermediate_values_beyond_the_range_are_exact() {
    for seed in 0..150 {
        let mut case = extreme_case(seed, 3);
        let depth = case.rng.u32(1..=2);
        let left = random_expr(&mut case, depth);
        let claim = match case.rng.bool() {
            true => left.compare(EQUALS, Number::of(case.view())),
            false => left.compare_at_random(&mut case),
        };
        claim.assert_sound(case);
    }
}

#[test]
fn the_least_and_greatest_of_many_agree_with_plain_arithmetic() {
    for seed in 0..300 {
        let mut case = if seed % 2 == 0 { small_case(seed, 4) } else { Case::new(seed, 4) };
        let (result, is_least) = (case.view(), case.rng.bool());
        let operands: Vec<_> = (0..case.rng.usize(..=4)).map(|_| case.view()).collect();
        let extreme = if is_least { min_of(&operands) } else { max_of(&operands) };
        let holds = move |values: &[i64]| {
            let value = |x: &IntVar| values[x.index()] + x.offset;
            let all = operands.iter().map(value);
            (if is_least { all.min() } else { all.max() }) == Some(value(&result))
        };
        Claim::new(extreme.equals(result), holds).assert_sound(case);
    }
}

#[test]
fn a_defined_variable_follows_its_expression_and_adds_no_solutions() {
    for seed in 0..300 {
        let mut case = small_case(seed, 3);
        let number = random_expr(&mut case, 2);
        let all = case.brute_force();
        let mut expected: Vec<_> = all.iter().filter_map(|values| (number.value)(values)).collect();
        let result = case.model.define(number.expr);
        let solutions = case.model.solver().unwrap().solutions();
        let mut found: Vec<_> = solutions.map(|solution| solution.value(result).into()).collect();
        [&mut expected, &mut found].into_iter().for_each(|values| values.sort());
        assert_eq!(found, expected, "seed {seed}");
    }
}

#[test]
fn a_division_by_zero_falsifies_only_the_nearest_comparison() {
    let count = |build: fn(Expr) -> Constraint| {
        let mut model = Model::new();
        let divisor = model.int_var(0..=2);
        model.require(build(2 / divisor));
        model.solver().unwrap().count().exact().unwrap()
    };
    assert_eq!(count(|quotient| quotient.differs_from(1)), 1);
    assert_eq!(count(|quotient| !quotient.equals(1)), 2);
    assert_eq!(count(|quotient| (quotient * IntVar::from(0)).equals(0)), 2);
    assert_eq!(count(|quotient| Expr::from(quotient.at_least(0)).equals(0)), 1);
}

#[test]
fn unbounded_variables_are_narrowed_without_search() {
    let solve = |build: fn(IntVar) -> Constraint| {
        let mut model = Model::new();
        let x = model.int_var(1..=MAX_VALUE);
        model.require(build(x));
        let solutions = model.solver_with(&Strategy::new().node_limit(9)).unwrap().solutions();
        solutions.map(|solution| solution.value(x)).collect::<Vec<_>>()
    };
    assert_eq!(solve(|x| (x * x).equals(MAX_VALUE)), [1 << 31]);
    assert_eq!(solve(|x| Expr::from(3).pow(x).equals(3_i64.pow(39))), [39]);
    assert_eq!(solve(|x| Expr::from(2).pow(x).at_most(2)), [1]);
    assert_eq!(solve(|x| (x * x * x).equals(Expr::from(10).pow(51))), [10_i64.pow(17)]);
}

#[test]
fn a_power_too_large_to_compute_is_refused_only_if_its_digits_matter() {
    for strength in [Strength::Check, Strength::Bounds] {
        let mut model = Model::new();
        let (x, y) = (model.int_var(5000..=5001), model.int_var(2..=3));
        model.require(y.pow(x).greater_than(x).strength(strength));
        assert_eq!(model.solver().unwrap().count().exact(), Some(4));
        model.require((x.is(0) | (y.pow(x) % 7).equals(1)).named("residue").strength(strength));
        assert_eq!(
            model.solver().unwrap_err().to_string(),
            "constraint `residue` has a power that can pass 2^4096; narrow its base or its exponent"
        );
    }
}

#[test]
fn a_defined_variable_beyond_the_range_is_refused_and_never_clipped() {
    let mut model = Model::new();
    let x = model.int_var(0..=MAX_VALUE);
    model.maximize(2 * x);
    let mistake = model.solver().unwrap_err().to_string();
    assert!(mistake.starts_with("the objective has a value beyond ±2^62"), "{mistake}");
}

#[test]
fn a_time_limit_interrupts_bounds_that_creep_through_big_integers() {
    let mut model = Model::new();
    let (x, y) = (model.int_var(2..=MAX_VALUE), model.int_var(2..=MAX_VALUE));
    model.require(x.pow(60).less_than(y.pow(60)) & y.pow(60).less_than(x.pow(60)));
    let strategy = Strategy::new().time_limit(Duration::from_millis(20));
    let outcome = model.solver_with(&strategy).unwrap().solve();
    assert_eq!(outcome.verdict, Verdict::Unknown);
    assert!(outcome.statistics.propagations < 1000);
}
