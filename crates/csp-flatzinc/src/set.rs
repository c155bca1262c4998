//! Sets of integers over the whole of `i64`, as FlatZinc writes them.

use csp_core::IntSet;
use smallvec::SmallVec;

/// (first, last) of each run, in increasing order, with a gap between neighbours. An end at the
/// limit of `i64` stands for no bound.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Set(SmallVec<[(i64, i64); 1]>);

impl Set {
    pub(crate) fn range(first: i64, last: i64) -> Self {
        Self((first <= last).then_some((first, last)).into_iter().collect())
    }

    pub(crate) fn of(mut values: Vec<i64>) -> Self {
        values.sort_unstable();
        let runs = values.chunk_by(|&a, &b| b <= a.saturating_add(1));
        Self(runs.map(|run| (run[0], run[run.len() - 1])).collect())
    }

    /// The union of ranges, which may be empty, overlap, and come in any order.
    pub(crate) fn of_ranges(mut ranges: Vec<(i64, i64)>) -> Self {
        ranges.sort_unstable();
        let mut set = Self::default();
        for (first, last) in ranges.into_iter().filter(|(first, last)| first <= last) {
            match set.0.last_mut() {
                Some(run) if first <= run.1.saturating_add(1) => run.1 = run.1.max(last),
                _ => set.0.push((first, last)),
            }
        }
        set
    }

    pub(crate) fn runs(&self) -> &[(i64, i64)] {
        &self.0
    }

    pub(crate) fn bounds(&self) -> Option<(i64, i64)> {
        Some((self.0.first()?.0, self.0.last()?.1))
    }

    pub(crate) fn values(&self) -> impl Iterator<Item = i64> + '_ {
        self.0.iter().flat_map(|&(first, last)| first..=last)
    }

    pub(crate) fn size(&self) -> u128 {
        self.0.iter().map(|&(first, last)| u128::from(last.abs_diff(first)) + 1).sum()
    }

    pub(crate) fn contains(&self, value: i64) -> bool {
        self.0.get(self.0.partition_point(|run| run.1 < value)).is_some_and(|run| run.0 <= value)
    }

    pub(crate) fn intersection(&self, other: &Set) -> Set {
        let overlaps = self.0.iter().flat_map(|&(first, last)| {
            let from = &other.0[other.0.partition_point(|run| run.1 < first)..];
            let touching = from.iter().take_while(move |run| run.0 <= last);
            touching.map(move |run| (run.0.max(first), run.1.min(last)))
        });
        Self(overlaps.collect())
    }

    /// The set with `offset` added to each value. The caller rules out an overflow.
    pub(crate) fn shifted(&self, offset: i64) -> Set {
        Self(self.0.iter().map(|&(first, last)| (first + offset, last + offset)).collect())
    }
}

impl From<&Set> for IntSet {
    fn from(set: &Set) -> Self {
        set.0.iter().map(|&(first, last)| first..=last).collect()
    }
}
