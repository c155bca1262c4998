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
