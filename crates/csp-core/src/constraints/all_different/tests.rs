use super::*;
use crate::audit::{Case, Sets};
use crate::constraints::support::trials::{assert_domain_consistent, assert_sound};
use crate::{Model, Strategy};

/// Whether each of `sets` can have a value of its own, with those in `used` gone.
fn has_distinct_values(sets: &[Vec<i64>], used: &mut Vec<i64>) -> bool {
    let Some((first, rest)) = sets.split_first() else { return true };
    first.iter().any(|value| {
        !used.contains(value) && {
            used.push(*value);
            let found = has_distinct_values(rest, used);
            used.pop();
            found
        }
    })
}

/// Whether a level's definition lets `place` keep `value`.
fn keeps(strength: Strength, sets: &Sets, place: usize, value: i64) -> bool {
    let others =
        || sets.iter().enumerate().filter(|(other, _)| *other != place).map(|(_, set)| set);
    let supported = |candidates: Vec<Vec<i64>>| has_distinct_values(&candidates, &mut vec![value]);
    let clashes = others().any(|set| set.len() == 1 && set.contains(&value));
    let is_bound = [sets[place].first(), sets[place].last()].contains(&Some(&value));
    // More values than there are variables add nothing to a range.
    let range = |set: &std::collections::BTreeSet<i64>| {
        (*set.first().unwrap()..=*set.last().unwrap()).take(sets.len()).collect()
    };
    match strength {
        Strength::Check => !clashes || sets[place].len() > 1,
        Strength::Value => !clashes,
        Strength::Bounds => !clashes && (!is_bound || supported(others().map(range).collect())),
        _ => supported(others().map(|set| set.iter().copied().collect()).collect()),
    }
}

fn filter_by_definition(strength: Strength, mut sets: Sets) -> Option<Sets> {
    loop {
        let mut values = sets
            .iter()
            .enumerate()
            .flat_map(|(place, set)| set.iter().map(move |&value| (place, value)));
        let Some((place, value)) =
            values.find(|&(place, value)| !keeps(strength, &sets, place, value))
        else {
            return Some(sets);
        };
        sets[place].remove(&value);
        sets[place].first()?;
    }
}

#[test]
fn each_level_prunes_exactly_what_its_definition_says() {
    for seed in 0..2500 {
        let mut case = Case::new(seed, 7);
        let scope: Vec<IntVar> = case.vars.iter().map(|&x| x + case.rng.i64(0..=1)).collect();
        case.model.require(all_different(&scope));
        for strength in [Strength::Check, Strength::Value, Strength::Bounds, Strength::Domain] {
            case.assert_filtering(strength, &scope, |sets| filter_by_definition(strength, sets));
        }
    }
}

#[test]
fn each_level_finds_the_solutions_of_brute_force_with_repeated_variables() {
    for seed in 0..800 {
        let mut case = Case::new(seed, 5);
        let mut constraint = || {
            let scope: Vec<IntVar> = (0..case.rng.usize(..=5)).map(|_| case.view()).collect();
            all_different(scope)
        };
        let (first, second) = (constraint(), constraint());
        case.model.require(first);
        case.assert_sound(second);
    }
}

#[test]
fn a_scope_that_fills_a_word_or_overflows_it_needs_no_search() {
    for n in [63, 64, 65] {
        for strength in [Strength::Bounds, Strength::Domain] {
            let nodes_and_count = |model: &Model| {
                let count = model.solver_with(&Strategy::new().strength(strength)).unwrap().count();
                (count.statistics.nodes, count.exact())
            };
            let mut pairs = Model::new();
            let mut vars = pairs.int_vars(2, n - 2..n);
            vars.extend((0..n - 2).map(|first| pairs.int_var(first..n)));
            pairs.require(all_different(&vars));
            assert_eq!(nodes_and_count(&pairs), (3, Some(2)));

            let mut pigeons = Model::new();
            let vars = pigeons.int_vars(n, 1..n);
            pigeons.require(all_different(&vars));
            assert_eq!(nodes_and_count(&pigeons), (1, Some(0)));
        }
    }
}

#[test]
fn a_wide_domain_loses_a_hall_set_without_being_listed() {
    let mut model = Model::new();
    let wide = model.int_var(-1_000_000_000..=1_000_000_000);
    let pair = model.int_vars(2, [-1_000_000_000, -999_999_999]);
    model.require(all_different([wide, pair[0], pair[1]]));
    for strength in [Strength::Bounds, Strength::Domain] {
        let strategy = Strategy::new().strength(strength).var_order(crate::VarOrder::Input);
        let outcome = model.solver_with(&strategy).unwrap().solve();
        assert_eq!(outcome.solution.unwrap().value(wide), -999_999_998);
        assert_eq!(outcome.statistics.failures, 0);
    }
}

#[test]
fn all_different_except_0_agrees_with_brute_force() {
    assert_sound(200, |case| {
        let (count, first) = (case.rng.usize(..=6), case.rng.i64(-1..=1));
        all_different_except_0(case.operands(count, first..=first + 2))
    });
}

#[test]
fn all_different_except_0_is_domain_consistent() {
    assert_domain_consistent(400, |case| {
        let var = |_| {
            let first = case.rng.i64(0..=2);
            case.var(first..=3)
        };
        all_different_except_0([0; 5].map(var))
    });
}
