use crate::audit::Case;
use crate::constraints::support::trials::{assert_domain_consistent, assert_sound};
use crate::{Automaton, Learning, MAX_VALUE, Model, Strategy, regular};

/// A few states that matter. Idle ones between them often spread them over several words.
fn automaton(case: &mut Case, origin: i64) -> Automaton {
    let rng = &mut case.rng;
    let (count, spread) = (rng.usize(1..=5), [1, 1, 37][rng.usize(..3)]);
    let idle = (0..count * spread).filter(|state| state % spread != 0);
    let mut transitions: Vec<_> = idle.map(|state| (state, origin, state)).collect();
    for _ in 0..count * rng.usize(2..=3) {
        let [from, to] = [(); 2].map(|()| rng.usize(..count) * spread);
        transitions.push((from, origin + rng.i64(0..3), to));
    }
    let accepting = [(); 2].map(|()| rng.usize(..count) * spread);
    Automaton::new(rng.usize(..count) * spread, transitions, accepting)
}

#[test]
fn regular_agrees_with_brute_force() {
    assert_sound(400, |case| {
        let (origin, count) = (case.origin(), case.rng.usize(..=5));
        regular(case.operands(count, origin..=origin + 3), &automaton(case, origin))
    });
}

#[test]
fn regular_is_domain_consistent() {
    assert_domain_consistent(600, |case| {
        let (origin, count) = (case.origin(), case.rng.usize(1..=5));
        regular(case.fresh_vars(count, origin..=origin + 3), &automaton(case, origin))
    });
}

#[test]
fn far_symbols_and_states_cost_nothing_for_the_gaps_between_them() {
    let (far, last) = (MAX_VALUE, usize::MAX);
    let arcs = [(7, -far, last), (7, 5, last), (last, far, 7), (last, 0, 7), (7, i64::MIN, 7)];
    let mut model = Model::new();
    let vars = model.int_vars(4, -far..=far);
    model.require(regular(&vars, &Automaton::new(7, arcs, [7, 99])));
    for learning in [Learning::Off, Learning::On] {
        let solver = model.solver_with(&Strategy::new().learning(learning)).unwrap();
        assert_eq!(solver.count().exact(), Some(16));
    }
}
