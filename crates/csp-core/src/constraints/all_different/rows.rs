//! The rows of all-different.

use std::collections::BTreeMap;

use crate::model::{CutKind, Cuts};
use crate::sorting::SortByRank;
use crate::{IntVar, RowWriter};

/// With more values for each variable, rows on the values cost more than they tell.
const SPARSEST: u64 = 4;
/// The most variables for which the holes of the domains are looked at.
const MOST_WITH_HOLES: usize = 200;
const WORK_PER_VALUE: usize = 30;

/// Each value but an exempt one is taken at most once.
pub(super) fn write(vars: &[IntVar], exempt: Option<i64>, out: &mut RowWriter) {
    let is_dense = |x: &IntVar| out.size(*x) <= SPARSEST * vars.len() as u64;
    let mut dense: Vec<IntVar> = vars.iter().copied().filter(is_dense).collect();
    if !out.has_room_for_values_of(&dense) {
        dense.clear();
    }
    let mut takers: BTreeMap<i64, Vec<_>> = BTreeMap::new();
    for &x in &dense {
        out.values(x).for_each(|value| takers.entry(value).or_default().push((1, x.is(value))));
    }
    let is_permutation =
        exempt.is_none() && takers.len() == vars.len() && dense.len() == vars.len();
    takers.retain(|&value, _| Some(value) != exempt);
    for terms in takers.into_values() {
        if is_permutation { out.equal(terms, 1) } else { out.at_most(terms, 1) }
    }
    if exempt.is_none() && dense.len() < vars.len() {
        let sides = [1, -1].map(|sign| Sums::new(vars, sign, out));
        let factors = vars.iter().map(|&x| x.into()).collect();
        out.offer_cuts(factors, move |values, out| {
            sides.iter().for_each(|it| it.separate(values, out))
        });
    }
}

/// Any `k` of the variables add up to at least `k` least values (Williams and Yan, 2001). With the
/// sign −1 all are negated, which gives the greatest.
struct Sums {
    sign: i64,
    /// By variable.
    least: Vec<i64>,
    /// The least values that any of them has, in order. It may be empty.
    values: Vec<i64>,
}

impl Sums {
    fn new(vars: &[IntVar], sign: i64, out: &RowWriter) -> Self {
        let end = |x: IntVar| if sign > 0 { out.min(x) } else { out.max(x) };
        let mut values = Vec::new();
        for &x in vars.iter().filter(|_| vars.len() <= MOST_WITH_HOLES) {
            let next =
                |&it: &i64| if sign > 0 { out.value_above(x, it) } else { out.value_below(x, it) };
            values.extend(
                std::iter::successors(Some(end(x)), next).take(vars.len()).map(|it| sign * it),
            );
        }
        values.sort_unstable();
        values.dedup();
        values.truncate(vars.len());
        Self { sign, least: vars.iter().map(|&x| sign * end(x)).collect(), values }
    }

    /// For each `k`, the variables with the least values are those most likely to fall short.
    fn separate(&self, values: &[f64], out: &mut Cuts) {
        let value = |place: usize| self.sign as f64 * values[place];
        let mut order: Vec<usize> = (0..values.len()).collect();
        order.sort_by_rank(|&place| value(place));
        out.work += WORK_PER_VALUE * values.len();
        let (mut sum, mut least, mut listed) = (0.0, i64::MAX, Some(0));
        let (mut best, mut deepest) = (None, Cuts::LEAST_EXCESS);
        for (before, &place) in order.iter().enumerate() {
            let count = before as i128 + 1;
            sum += value(place);
            least = least.min(self.least[place]);
            listed = listed.zip(self.values.get(before)).map(|(sum, &next)| sum + i128::from(next));
            let consecutive = count * i128::from(least) + count * (count - 1) / 2;
            let total = consecutive.max(listed.unwrap_or(consecutive));
            let depth = (total as f64 - sum) / (count as f64).sqrt();
            if depth > deepest {
                (best, deepest) = (Some((&order[..=before], total)), depth);
            }
        }
        if let Some((places, total)) = best {
            out.at_most(CutKind::DistinctSum, places.iter().map(|&it| (-self.sign, it)), -total);
        }
    }
}
