//! Global constraints on expressions.

use crate::audit::Case;
use crate::constraints::support::trials::assert_sound;
use crate::*;

fn any_expression(case: &mut Case) -> Expr {
    let x = case.operand(-1..=2);
    match case.rng.u8(..6) {
        0 => x.into(),
        1 => (x + 1) % 2,
        2 => 4 / x,
        3 => x * x - x,
        4 => case.switch().into(),
        _ => x + case.operand(0..=1),
    }
}

#[test]
fn globals_on_expressions_agree_with_brute_force() {
    assert_sound(240, |case| {
        let [a, b, c] = [(); 3].map(|()| any_expression(case));
        match case.rng.u8(..6) {
            0 => all_different([a, b, c]),
            1 => !all_different_except_0([&a, &b, &c]),
            2 => element([a, 1.into()], b, c),
            3 => count([a, b], 1, c),
            4 => nvalue([a, b], c),
            _ => arg_max([a, b], c),
        }
    });
}

#[test]
fn a_function_of_one_variable_passes_its_holes_on() {
    let mut model = Model::new();
    let x = model.int_var(0..9);
    model.require(all_different([x % 3, 0.into(), 2.into()]));
    let count = model.solver().unwrap().count();
    assert_eq!((count.exact(), count.statistics.failures), (Some(3), 0));
}

#[test]
fn an_expression_that_no_variable_could_hold_is_refused() {
    let mut model = Model::new();
    let x = model.int_var(0..=MAX_VALUE);
    let mut negated = model.clone();
    model.require(all_different([x * 4, x * 3]));
    negated.require(!all_different([x * 4, x * 3]));
    assert!(matches!(model.solver(), Err(ModelError::Overflow { .. })));
    assert!(negated.solver().is_err());
}
