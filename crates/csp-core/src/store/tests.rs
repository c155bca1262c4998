use std::collections::BTreeSet;

use fastrand::Rng;

use super::*;
use crate::vars::{Atom, IntSet};
use crate::{IntVar, MAX_VALUE, Model};

fn store_of(set: IntSet) -> (Store, IntVar) {
    let mut model = Model::new();
    let x = model.int_var(set);
    (Store::new(model.domains()), x)
}

fn assert_same(store: &Store, x: IntVar, expected: &BTreeSet<i64>, probe: i64) {
    assert!(store.values(x).eq(expected.iter().copied()));
    assert_eq!(store.min(x), *expected.first().unwrap());
    assert_eq!(store.max(x), *expected.last().unwrap());
    assert_eq!(store.size(x), expected.len() as u64);
    assert_eq!(store.is_fixed(x), expected.len() == 1);
    assert_eq!(store.contains(x, probe), expected.contains(&probe));
    assert_eq!(store.value_above(x, probe), expected.iter().copied().find(|&v| v > probe));
    assert_eq!(store.value_below(x, probe), expected.iter().copied().rfind(|&v| v < probe));
    let bit = |bit: i64| {
        u64::from(probe.checked_add(bit).is_some_and(|it| expected.contains(&it))) << bit
    };
    assert_eq!(store.word_from(x, probe), (0..64).map(bit).sum::<u64>());
    let neighbours = expected.iter().zip(expected.iter().skip(1));
    let gaps = neighbours.filter(|(a, b)| **a + 1 < **b).map(|(a, b)| (a + 1, b - 1));
    let first_gap = store.gap_above(x, store.min(x));
    assert!(std::iter::successors(first_gap, |gap| store.gap_above(x, gap.1)).eq(gaps));
}

fn random_values(rng: &mut Rng) -> BTreeSet<i64> {
    let span = [1, 9, 63, 64, 65, 130, 300][rng.usize(..7)];
    let origin = [0, -40, 1 << 40, 1000 - MAX_VALUE, MAX_VALUE - 1000][rng.usize(..5)];
    let density = [0.05, 0.7, 1.0][rng.usize(..3)];
    let mut values: BTreeSet<i64> =
        (origin..origin + span).filter(|_| rng.f64() < density).collect();
    values.insert(origin);
    if rng.u8(..4) == 0 {
        values.insert(if origin > 0 { -7_000_000 } else { 7_000_000 });
    }
    values
}

#[test]
fn every_kind_of_domain_behaves_as_a_set_through_changes_and_backtracking() {
    for seed in 0..1500 {
        let rng = &mut Rng::with_seed(seed);
        let declared = random_values(rng);
        let (mut store, x) = store_of(declared.iter().copied().collect());
        let offset = rng.i64(-99..99);
        let x = x + offset;
        let all: Vec<i64> = declared.iter().map(|value| value + offset).collect();
        let mut expected: BTreeSet<i64> = all.iter().copied().collect();
        let mut saved = Vec::new();
        for _ in 0..60 {
            let near = all[rng.usize(..all.len())] + rng.i64(-1..=1);
            let value = [i64::MIN, i64::MAX, near + 64, near - 64]
                .get(rng.usize(..30))
                .copied()
                .unwrap_or(near);
            match rng.u8(..12) {
                0 | 1 => {
                    store.push_level();
                    saved.push(expected.clone());
                }
                2 | 3 if !saved.is_empty() => {
                    store.pop_level();
                    expected = saved.pop().unwrap();
                }
                4 => narrow(&mut store, x.ge(value), &mut expected, |v| v >= value),
                5 => narrow(&mut store, x.le(value), &mut expected, |v| v <= value),
                6 if !saved.is_empty() => {
                    narrow(&mut store, x.is(value), &mut expected, |v| v == value)
                }
                7 if value.abs_diff(near) < 99 => {
                    narrow_in_bulk(&mut store, x, value, &mut expected, rng)
                }
                _ => narrow(&mut store, x.is_not(value), &mut expected, |v| v != value),
            }
            assert_same(&store, x, &expected, value);
        }
    }
}

/// Keeps a range from `first`, or removes some of the 64 values from there.
fn narrow_in_bulk(
    store: &mut Store,
    x: IntVar,
    first: i64,
    expected: &mut BTreeSet<i64>,
    rng: &mut Rng,
) {
    let (mut trial, mut kept) = (store.clone(), expected.clone());
    let outcome = if rng.bool() {
        let last = first + rng.i64(-1..200);
        kept.retain(|value| (first..=last).contains(value));
        trial.domains.keep_between(x, first, last)
    } else {
        let lost = store.word_from(x, first) & rng.u64(..);
        ones(lost).for_each(|bit| assert!(kept.remove(&(first + bit as i64))));
        trial.domains.remove_word(x, first, lost)
    };
    assert_eq!(outcome.is_err(), kept.is_empty());
    if outcome.is_ok() {
        trial.domains.skip_announcements();
        (*store, *expected) = (trial, kept);
    }
}

#[test]
fn a_wide_range_keeps_its_holes_when_they_become_many() {
    let (mut store, x) = store_of((-150_000..150_000).into());
    let mut expected: BTreeSet<i64> = (-150_000..150_000).collect();
    let mut saved = Vec::new();
    for level in 0..4 {
        store.push_level();
        saved.push(expected.clone());
        for value in (level - 149_000..149_000).step_by(1499) {
            store.domains.enforce(x.is_not(value)).unwrap();
            expected.remove(&value);
        }
        assert_same(&store, x, &expected, level - 149_000);
    }
    while let Some(expected) = saved.pop() {
        store.pop_level();
        assert_same(&store, x, &expected, -149_001);
    }
}

/// Enforces the atom on both sides, and checks the outcome and the events.
fn narrow(store: &mut Store, atom: Atom, expected: &mut BTreeSet<i64>, keep: impl Fn(i64) -> bool) {
    let kept: BTreeSet<i64> = expected.iter().copied().filter(|&value| keep(value)).collect();
    assert_eq!(store.is_true(atom), kept == *expected);
    assert_eq!(store.is_false(atom), kept.is_empty());
    assert_eq!(store.domains.enforce(atom).is_err(), kept.is_empty());
    let mut events = Events::default();
    store.domains.announce_changes(Event::Domain.into(), |_, new| events.add(new));
    let changed = !kept.is_empty() && kept != *expected;
    let fixed = changed && kept.len() == 1;
    assert_eq!(events.meets(Event::Domain.into()), changed);
    assert_eq!(events.meets(Event::Fixed.into()), fixed);
    assert_eq!(
        events.meets(Event::Min.into()),
        fixed || changed && kept.first() != expected.first()
    );
    assert_eq!(events.meets(Event::Max.into()), fixed || changed && kept.last() != expected.last());
    if changed {
        *expected = kept;
    }
}

#[test]
fn the_widest_domain_keeps_its_holes_and_its_size() {
    let (mut store, x) = store_of((-MAX_VALUE..=MAX_VALUE).into());
    store.push_level();
    for atom in [x.is_not(5), x.is_not(6), x.is_not(-9), x.ge(5)] {
        store.domains.enforce(atom).unwrap();
    }
    assert_eq!((store.min(x), store.size(x)), (7, (1 << 62) - 6));
    store.pop_level();
    assert_eq!(store.size(x), (1 << 63) + 1);
    assert!(store.contains(x, 5));
}

#[test]
fn a_creeping_bound_is_saved_once_a_level() {
    let (mut store, x) = store_of((0..1_000_000_000).into());
    store.push_level();
    for value in 1..1000 {
        store.push_level();
        store.domains.enforce(x.is(value)).unwrap();
        store.pop_level();
        store.domains.enforce(x.ge(value + 1)).unwrap();
    }
    let trails = store.domains.large.mark();
    assert_eq!((trails.saves, trails.losses), (1, 0));
}

#[test]
fn a_level_lists_a_large_domain_once_whatever_it_does_to_it() {
    let (mut store, x) = store_of((0..100_000).into());
    let changes = [x.is_not(0), x.is_not(70), x.is_not(90_000), x.is_not(99_999), x.ge(9)];
    for (first, second) in changes.iter().flat_map(|&it| changes.map(|other| (it, other))) {
        store.push_level();
        store.domains.enforce(first).unwrap();
        store.push_level();
        store.domains.enforce(x.is_not(50)).unwrap();
        store.pop_level();
        store.domains.enforce(second).unwrap();
        assert_eq!(Vec::from_iter(store.changed_at_this_level()), [x.index()]);
        store.pop_level();
        assert_eq!((store.min(x), store.max(x), store.size(x)), (0, 99_999, 100_000));
        assert_eq!(store.gap_above(x, 0), None);
    }
}
