use super::plain::Claim;
use crate::audit::Case;
use crate::*;

#[test]
fn membership_agrees_with_the_ranges_that_were_given() {
    for seed in 0..500 {
        let mut case = Case::new(seed, 2);
        let x = case.view();
        let store = case.model.domains();
        let range = |_| {
            let start = [store.min(x), store.max(x)][case.rng.usize(..2)] + case.rng.i64(-4..=4);
            let ranges = [start..=start, start..=start + 1, i64::MIN..=start, start..=i64::MAX];
            ranges[[0, 0, 0, 0, 1, 1, 2, 3][case.rng.usize(..8)]].clone()
        };
        let ranges: Vec<_> = (0..seed % 5).map(range).collect();
        let constraint = x.is_in(ranges.iter().cloned().collect::<IntSet>());
        let holds = move |values: &[i64]| {
            ranges.iter().any(|range| range.contains(&(values[x.index()] + x.offset)))
        };
        Claim::new(constraint, holds).assert_sound(case);
    }
}

#[test]
fn a_wide_gap_is_jumped_and_never_walked() {
    for learning in [Learning::Off, Learning::On] {
        let mut model = Model::new();
        let x = model.int_var(-MAX_VALUE..=MAX_VALUE);
        let is_inner = model.reify(x.is_in(2 - MAX_VALUE..=MAX_VALUE - 3));
        model.require(x.is_in([-MAX_VALUE, 1 - MAX_VALUE, 0, MAX_VALUE]) | !is_inner);
        let strategy = Strategy::new().learning(learning).node_limit(1000);
        assert_eq!(model.solver_with(&strategy).unwrap().count().exact(), Some(6));
    }
}
