use crate::audit::Case;
use crate::constraints::support::trials::{assert_count, assert_domain_consistent, assert_sound};
use crate::*;

#[test]
fn count_agrees_with_brute_force() {
    assert_sound(300, |case| {
        let (origin, len) = (case.origin(), case.rng.usize(..=4));
        let (vars, value) =
            (case.operands(len, origin..=origin + 2), case.operand(origin..=origin + 2));
        let total = case.rng.i64(-1..=2);
        count(vars, value, case.operand(total..=total + 2))
    });
}

#[test]
fn count_of_a_known_value_is_domain_consistent() {
    assert_domain_consistent(300, |case| {
        let (origin, total) = (case.origin(), case.rng.i64(-1..=4));
        count(case.fresh_vars(5, origin..=origin + 1), origin, case.fresh(total..=total + 2))
    });
}

fn open_or_closed(
    case: &mut Case,
    vars: &[IntVar],
    values: Vec<i64>,
    counts: &[IntVar],
) -> Constraint {
    match case.rng.bool() {
        true => global_cardinality(vars, values, counts),
        false => global_cardinality_closed(vars, values, counts),
    }
}

#[test]
fn global_cardinality_agrees_with_brute_force() {
    assert_sound(150, |case| {
        let (origin, len, counted) = (case.origin(), case.rng.usize(..=4), case.rng.usize(..=3));
        let vars = case.operands(len, origin..=origin + 2);
        let values = (0..counted).map(|_| origin + case.rng.i64(0..=3)).collect();
        let first = case.rng.i64(-1..=0);
        let counts = case.operands(counted, first..=2);
        open_or_closed(case, &vars, values, &counts)
    });
}

/// Global cardinality with counts that nothing else sees, so that they keep no holes.
struct WithinRanges {
    vars: Vec<IntVar>,
    /// For the values from zero up.
    ranges: Vec<std::ops::RangeInclusive<i64>>,
}

impl Definition for WithinRanges {
    fn kind(&self) -> &'static str {
        "within_ranges"
    }

    fn scope(&self) -> &[IntVar] {
        &self.vars
    }

    fn holds(&self, values: &[i64]) -> bool {
        let occurrences = |value| values.iter().filter(|&&other| other == value).count() as i64;
        self.ranges.iter().zip(0..).all(|(range, value)| range.contains(&occurrences(value)))
    }

    fn post(&self, post: &mut Post) {
        let counts: Vec<_> = self.ranges.iter().map(|range| post.int_var(range.clone())).collect();
        post.require(&global_cardinality(&self.vars, 0..counts.len() as i64, counts));
    }
}

/// Variables with up to three of the first `values` each, which makes for tight groups of values.
fn sparse_vars(case: &mut Case, len: usize, values: i64) -> Vec<IntVar> {
    let var = |_| case.model.int_var([(); 3].map(|()| case.rng.i64(0..values)));
    case.vars = (0..len).map(var).collect();
    case.vars.clone()
}

#[test]
fn the_flow_is_domain_consistent_with_the_bounds_of_the_counts() {
    assert_domain_consistent(300, |case| {
        let (vars, counted) = (sparse_vars(case, 6, 5), case.rng.usize(3..=5));
        let range = |_| {
            let least = case.rng.i64(0..=4) / 2;
            least..=least.max(1) + case.rng.i64(0..=1)
        };
        Constraint::new(WithinRanges { vars, ranges: (0..counted).map(range).collect() })
    });
}

#[test]
fn the_flow_cites_the_counts_that_it_relies_on() {
    assert_sound(80, |case| {
        let vars = sparse_vars(case, 4, 4);
        let counts = [0..=1, 1..=2, 0..=1, 0..=1].map(|range| case.var(range));
        let counted = case.rng.usize(3..=4);
        open_or_closed(case, &vars, (0..counted as i64).collect(), &counts[..counted])
    });
}

#[test]
fn wide_domains_are_never_listed() {
    let (far, mut model) = (MAX_VALUE, Model::new());
    let vars = model.int_vars(3, -far..=far);
    let mut closed = model.clone();
    closed.require(global_cardinality_closed(&vars, [far, -far, i64::MAX], [1, 2, 0]));
    assert_count(&closed, 3);

    model.require(global_cardinality(&vars, [far, 5], [1, 2]).strength(Strength::Domain));
    assert_count(&model, 3);

    let mut model = Model::new();
    let (value, ends) = (model.int_var(-far..=far), model.int_var([-far, 0, far]));
    model.require(count([ends, 0.into()], value, 1));
    assert_count(&model, 4);
}

#[test]
fn nvalue_agrees_with_brute_force() {
    assert_sound(250, |case| {
        let (origin, len) = (case.origin(), case.rng.usize(..=4));
        let (vars, least) = (case.operands(len, origin..=origin + 2), case.rng.i64(0..=3));
        crate::nvalue(vars, case.operand(least..=least + 1))
    });
}

#[test]
fn nvalue_agrees_with_brute_force_on_domains_too_wide_to_list() {
    assert_sound(30, |case| {
        let vars = [case.var(0..=70), case.operand(0..=2)];
        crate::nvalue(vars, case.rng.i64(1..=3))
    });
}

#[test]
fn nvalue_sees_disjoint_ranges_and_repeats_without_search() {
    let refuted_at_once = |ranges: &[std::ops::Range<i64>], total: i64| {
        let mut model = Model::new();
        let vars: Vec<_> = ranges.iter().map(|range| model.int_var(range.clone())).collect();
        model.require(crate::nvalue(vars, total));
        let count = model.solver().unwrap().count();
        (count.exact(), count.statistics.nodes) == (Some(0), 1)
    };
    assert!(refuted_at_once(&[0..3, 3..6, 6..9], 2));
    assert!(refuted_at_once(&[1..2, 1..2, 0..9, 0..9], 4));
}

#[test]
fn the_counting_rows_agree_with_brute_force() {
    assert_sound(240, |case| {
        let len = case.rng.usize(..=4);
        let (low, window) = (case.rng.i64(0..=3), case.rng.usize(1..=3));
        match case.rng.u8(..4) {
            0 => crate::exactly_one((0..len).map(|_| case.switch())),
            1 => crate::at_most_one((0..len).map(|_| case.switch())),
            2 => crate::among(case.operands(len, 0..=3), [0, 2], case.operand(low..=low + 1)),
            _ => crate::sliding_sum(case.operands(len, -1..=2), window, low..=case.rng.i64(1..=4)),
        }
    });
}

#[test]
fn a_sliding_sum_with_a_long_window_agrees_with_brute_force() {
    assert_sound(60, |case| {
        let ends = [(); 2].map(|()| case.operands(2, -1..=2));
        let vars = [&ends[0][..], &[1.into(); 34], &ends[1]].concat();
        let least = case.rng.i64(33..=38);
        crate::sliding_sum(vars, 35, least..=least + case.rng.i64(0..=2))
    });
}
