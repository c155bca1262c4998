use std::collections::BTreeSet;

use crate::audit::Case;
use crate::constraints::support::trials::assert_sound;
use crate::*;

fn any_set(case: &mut Case, size: usize) -> SetVar {
    (0..size).map(|_| (case.rng.i64(0..4), case.switch())).collect()
}

#[test]
fn set_constraints_and_their_opposites_agree_with_brute_force() {
    assert_sound(400, |case| {
        let [a, b] = [(); 2].map(|()| {
            let size = case.rng.usize(..=3);
            any_set(case, size)
        });
        let constraint = match case.rng.u8(..10) {
            0 => a.equals(&b),
            1 => a.is_subset_of(&b),
            2 => a.is_disjoint_from(&b),
            3 => any_set(case, 3).is_union_of(&a, &b),
            4 => any_set(case, 1).is_intersection_of(&a, &b),
            5 => any_set(case, 2).is_difference_of(&a, &b),
            6 => any_set(case, 2).is_symmetric_difference_of(&a, &b),
            7 => a.less_than(&b),
            8 => a.at_most(&b),
            _ => a.includes(case.operand(-1..=3)),
        };
        if case.rng.bool() { constraint } else { !constraint }
    });
}

#[test]
fn set_constraints_mean_what_they_do_for_the_standard_library() {
    let mut model = Model::new();
    let [a, b, c] = [0..3, 1..4, 0..4].map(|universe| model.set_var(universe));
    let x = model.int_var([0, 3]);
    for solution in model.solver().unwrap().solutions() {
        let [p, q, r] = [&a, &b, &c].map(|set| BTreeSet::from_iter(solution.set(set)));
        let meanings = [
            (a.equals(&b), p == q),
            (a.is_subset_of(&b), p.is_subset(&q)),
            (a.is_disjoint_from(&b), p.is_disjoint(&q)),
            (c.is_union_of(&a, &b), r == &p | &q),
            (c.is_intersection_of(&a, &b), r == &p & &q),
            (c.is_difference_of(&a, &b), r == &p - &q),
            (c.is_symmetric_difference_of(&a, &b), r == &p ^ &q),
            (c.less_than(&b), r < q),
            (c.at_most(&b), r <= q),
            (a.includes(x), p.contains(&solution.value(x))),
            (a.size().equals(2), p.len() == 2),
        ];
        for (constraint, is_meant) in meanings {
            let found = (solution.satisfies(&constraint), solution.satisfies(!&constraint));
            assert_eq!(found, (is_meant, !is_meant), "{constraint:?}: {p:?}, {q:?}, {r:?}");
        }
    }
}

#[test]
fn a_universe_too_large_to_list_is_a_mistake() {
    let mut model = Model::new();
    model.set_var(0..=MAX_VALUE);
    assert!(matches!(model.solver(), Err(ModelError::TooLarge { .. })));
}
