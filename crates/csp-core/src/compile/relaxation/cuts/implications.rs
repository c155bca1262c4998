//! Cuts from what a choice implies: a bound on another column, or that of some choices at most one
//! is made (Achterberg, 2007).

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};

use super::super::rows::{Bounds, IntRow, Sum};
use super::super::working::TOLERANCE;
use super::Round;
use super::probing::{Consequences, End, Probing};
use crate::model::CutKind;
use crate::sorting::SortByRank;

/// A column with a wider range is a quantity, which is not probed.
const WIDEST_PROBED: i64 = 32;
/// By how much the choices of a clique must add up to more than 1.
const LEAST_EXCESS: f64 = 0.02;
/// The most choices that are tried for a clique that is violated without them.
const MOST_LIFTED: usize = 30;
const WORK_PER_IMPLIED_BOUND: usize = 4;
const WORK_PER_CONFLICT: usize = 6;
const WORK_PER_CANDIDATE: usize = 8;

pub(super) fn find(probing: &mut Probing, round: &mut Round, allowance: usize) {
    let most_work = round.work + allowance;
    let is_narrow = |&column: &u32| probing.bounds[column as usize].span() <= WIDEST_PROBED;
    let ends = round
        .lp
        .fractional()
        .filter(is_narrow)
        .flat_map(|column| [false, true].map(|is_upper| End { column, is_upper }));
    let mut ends: Vec<End> = ends.filter(|&end| truth(end, probing, round) > 0.0).collect();
    ends.sort_by_rank(|&end| Reverse(truth(end, probing, round)));
    for &end in &ends {
        if round.work < most_work {
            implied_bounds(end, probing, round);
        }
    }
    ends.retain(|end| probing.bounds[end.column as usize].span() == 1);
    let most_work = round.work + allowance / 2;
    let mut covered = FxHashSet::default();
    let ranks: FxHashMap<End, usize> = ends.iter().copied().zip(0..).collect();
    for &seed in &ends {
        if round.work < most_work && !covered.contains(&seed) {
            covered.extend(clique(seed, &ranks, probing, round));
        }
    }
}

/// 1 where the column is at this end, and at most 0 elsewhere.
fn indicator(end: End, probing: &Probing) -> Sum {
    let sign = if end.is_upper { 1 } else { -1 };
    Sum { terms: vec![(end.column, sign)], constant: 1 - sign * i128::from(probing.value_at(end)) }
}

fn truth(end: End, probing: &Probing, round: &Round) -> f64 {
    1.0 - (round.lp.point[end.column as usize] - probing.value_at(end) as f64).abs()
}

fn bounds_among(consequences: &Consequences, column: u32) -> Option<Bounds> {
    let list = consequences.as_ref()?;
    list.binary_search_by_key(&column, |it| it.0).ok().map(|place| list[place].1)
}

/// A bound that holds at `end` gives way, with each step from there, to the one that holds elsewhere.
fn implied_bounds(end: End, probing: &mut Probing, round: &mut Round) {
    let Some(consequences) = probing.consequences(end, &mut round.work) else {
        return round.cuts.extend(IntRow::cut(indicator(end, probing), CutKind::ImpliedBound));
    };
    let is_choice = probing.bounds[end.column as usize].span() == 1;
    let other_end = End { is_upper: !end.is_upper, ..end };
    let otherwise = is_choice.then(|| probing.consequences(other_end, &mut round.work)).flatten();
    let (lp, truth) = (round.lp, truth(end, probing, round));
    round.work += WORK_PER_IMPLIED_BOUND * consequences.len();
    for &(column, here) in consequences.iter() {
        let (base, value) = (lp.base[column as usize], lp.point[column as usize]);
        if (here.min as f64 - TOLERANCE..=here.max as f64 + TOLERANCE).contains(&value) {
            continue;
        }
        let sign = if value > here.max as f64 { 1 } else { -1 };
        let elsewhere = bounds_among(&otherwise, column).unwrap_or(base);
        let (near, far) = (here.most(sign), elsewhere.most(sign).min(base.most(sign)));
        let allowed = far as f64 - (far - near) as f64 * truth;
        if far > near && sign as f64 * value > allowed + TOLERANCE {
            let mut cut = Sum { terms: vec![(column, sign)], constant: -far };
            cut.add(far - near, &indicator(end, probing));
            round.cuts.extend(IntRow::cut(cut, CutKind::ImpliedBound));
        }
    }
}

/// Grows a clique from `seed`, by the order of `ranks`. Returns it if the solution violates it.
fn clique(
    seed: End,
    ranks: &FxHashMap<End, usize>,
    probing: &mut Probing,
    round: &mut Round,
) -> Vec<End> {
    let consequences = probing.consequences(seed, &mut round.work).unwrap_or_default();
    round.work += WORK_PER_CONFLICT * consequences.len();
    let choices = consequences.iter().filter(|it| probing.bounds[it.0 as usize].span() == 1);
    let excluded = choices.map(|&(column, left)| End {
        column,
        is_upper: left.max < probing.bounds[column as usize].max,
    });
    let (mut rivals, mut idle): (Vec<End>, _) = excluded.partition(|it| ranks.contains_key(it));
    rivals.sort_by_rank(|it| ranks[it]);
    rivals.reverse();
    let mut members = vec![seed];
    let mut admit = |member: End, lists: &mut [&mut Vec<End>], round: &mut Round| {
        let consequences = probing.consequences(member, &mut round.work);
        let is_excluded = |other: &End| {
            let left = bounds_among(&consequences, other.column);
            left.is_some_and(|it| !(it.min..=it.max).contains(&probing.value_at(*other)))
        };
        for list in lists {
            round.work += WORK_PER_CANDIDATE * list.len();
            list.retain(is_excluded);
        }
        truth(member, probing, round)
    };
    let mut weight = admit(seed, &mut [], round);
    while let Some(member) = rivals.pop() {
        weight += admit(member, &mut [&mut rivals], round);
        members.push(member);
    }
    if weight <= 1.0 + LEAST_EXCESS || members.len() < 3 {
        return Vec::new();
    }
    members[1..].iter().for_each(|&member| _ = admit(member, &mut [&mut idle], round));
    let violated = members.clone();
    while let Some(member) = idle.pop().filter(|_| members.len() < violated.len() + MOST_LIFTED) {
        admit(member, &mut [&mut idle], round);
        members.push(member);
    }
    let mut cut = Sum { terms: Vec::new(), constant: -1 };
    members.iter().for_each(|&member| cut.add(1, &indicator(member, probing)));
    round.cuts.extend(IntRow::cut(cut, CutKind::Clique));
    violated
}
