//! Long and deep constraints.

use crate::model::DEEPEST;
use crate::*;

const LONG: usize = 50_000;

fn count(model: &Model) -> Option<u128> {
    model.solver().unwrap().count().exact().map(Into::into)
}

#[test]
fn long_chains_stay_flat_and_take_linear_work_whichever_side_they_grow_on() {
    let mut model = Model::new();
    let bits = model.int_vars(LONG, 0..=1);
    let (mut sum, mut most) = (Expr::default(), Expr::from(0));
    let (mut all, mut any) = (all_of([bits[0].ge(0)]), any_of([bits[0].is(5)]));
    for (place, &x) in bits.iter().enumerate() {
        (sum, most, all, any) = match place % 2 {
            0 => (sum + x, most.max(x), all & x.ge(0), any | x.is(0)),
            _ => (x + sum, x.max(most), x.ge(0) & all, x.is(0) | any),
        };
    }
    for constraint in [sum.equals(0), most.equals(0), all, any] {
        model.require(constraint);
    }
    assert!(model.constraints.iter().all(|constraint| constraint.depth <= 2));
    let mut hand = model.solver().unwrap().by_hand();
    assert_eq!(hand.propagate(), Ok(true));
    assert!(bits.iter().all(|&x| hand.domains().value(x) == Some(0)));
    let work = hand.engine.budget.work();
    assert!(work < 100 * LONG as u64, "{work} steps");
}

#[test]
fn nesting_works_up_to_its_limit_and_is_refused_beyond() {
    type Step = fn(Constraint, IntVar) -> Constraint;
    let steps: [(Step, u16); 3] = [
        (|inner, x| (inner | x.is(7)) & x.ge(0), 2),
        (|inner, x| inner.iff(x.ge(0)), 1),
        (|inner, x| (Expr::from(inner) * (x + 1)).at_least(1), 3),
    ];
    for (step, levels) in steps {
        let nested = |times: u16| {
            let mut model = Model::new();
            let x = model.int_var(0..3);
            model.require(!(0..times).fold(x.is(1).into(), |inner, _| step(inner, x)));
            model
        };
        assert_eq!(count(&nested(DEEPEST / levels)), Some(2));
        for times in [DEEPEST / levels + 1, 10_000] {
            assert!(matches!(nested(times).solver(), Err(ModelError::TooDeep { .. })));
        }
    }
}
