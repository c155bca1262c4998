use crate::audit::Case;
use crate::constraints::support::trials::{assert_count, assert_domain_consistent, assert_sound};
use crate::{IntVar, MAX_VALUE, Model, element};

fn constants(case: &mut Case, origin: i64) -> Vec<i64> {
    (0..case.rng.usize(..=6)).map(|_| origin + [0, 1, 2, 4, 100][case.rng.usize(..5)]).collect()
}

fn items(case: &mut Case, origin: i64, make: fn(&mut Case, i64) -> IntVar) -> Vec<IntVar> {
    let item = |_| {
        let first = origin + case.rng.i64(0..=4);
        make(case, first)
    };
    [0; 3].map(item).to_vec()
}

#[test]
fn element_of_constants_agrees_with_brute_force() {
    assert_sound(400, |case| {
        let origin = case.origin();
        element(constants(case, origin), case.operand(-1..=5), case.operand(origin..=origin + 4))
    });
}

#[test]
fn element_of_constants_is_domain_consistent() {
    assert_domain_consistent(400, |case| {
        let origin = case.origin();
        element(constants(case, origin), case.fresh(-1..=5), case.fresh(origin..=origin + 4))
    });
}

#[test]
fn element_of_variables_agrees_with_brute_force() {
    assert_sound(300, |case| {
        let origin = case.origin();
        let array = items(case, origin, |case, first| case.operand(first..=first + 2));
        element(array, case.operand(-1..=3), case.operand(origin + 1..=origin + 3))
    });
}

#[test]
fn element_of_variables_is_domain_consistent() {
    assert_domain_consistent(400, |case| {
        let origin = case.origin();
        let array = items(case, origin, |case, first| case.fresh(first..=first + 2));
        element(array, case.fresh(-1..=2), case.fresh(origin + 1..=origin + 3))
    });
}

#[test]
fn a_wide_result_skips_the_gaps_between_far_items() {
    let (far, mut model) = (MAX_VALUE, Model::new());
    let (result, index) = (model.int_var(-far..=far), model.int_var(-far..=far));
    let mut with_constants = model.clone();
    with_constants.require(element([-far, 7, far, 7], index, result));
    assert_count(&with_constants, 4);

    let ends = model.int_var([-far, 1 << 40, far]);
    model.require(element([ends, 7.into()], index, result));
    assert_count(&model, 6);
}

fn matrix(case: &mut Case, make: fn(&mut Case) -> IntVar) -> Vec<Vec<IntVar>> {
    let (height, width) = (case.rng.usize(..=4).min(2), case.rng.usize(..=5).min(3));
    (0..height).map(|_| (0..width).map(|_| make(case)).collect()).collect()
}

#[test]
fn element_in_two_dimensions_agrees_with_brute_force() {
    assert_sound(150, |case| {
        let rows = matrix(case, |case| match case.rng.u8(..4) {
            0 => case.operand(0..=2),
            _ => case.rng.i64(0..=3).into(),
        });
        crate::element_2d(rows, case.operand(-1..=1), case.operand(0..=3), case.operand(0..=2))
    });
}

#[test]
fn element_in_two_dimensions_is_domain_consistent() {
    assert_domain_consistent(150, |case| {
        let rows = matrix(case, |case| case.rng.i64(0..=4).into());
        crate::element_2d(rows, case.fresh(-1..=1), case.fresh(0..=3), case.fresh(0..=3))
    });
}
