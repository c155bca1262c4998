//! Sets of integers, as users declare domains.

use std::ops::{Range, RangeInclusive};

use smallvec::SmallVec;

use super::MAX_VALUE;

/// A set of integers, stored as runs, so that a wide range takes no more room than a narrow one.
///
/// Ranges, arrays, slices and vectors convert into one.
///
/// ```
/// use csp_core::{IntSet, Model};
///
/// let mut model = Model::new();
/// model.int_var(1..=9);
/// model.int_var([2, 3, 5, 7]);
/// model.int_var((0..10).map(|k| k * k).collect::<IntSet>());
/// model.int_var([-1_000_000_000..=-1, 1..=1_000_000_000].into_iter().collect::<IntSet>());
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct IntSet {
    /// (first, last) of each run, in increasing order, with a gap between neighbours.
    runs: SmallVec<[(i64, i64); 1]>,
}

impl IntSet {
    pub(crate) fn runs(&self) -> &[(i64, i64)] {
        &self.runs
    }

    /// Whether `value` is in the set.
    pub fn contains(&self, value: i64) -> bool {
        let run = self.runs.get(self.runs.partition_point(|run| run.1 < value));
        run.is_some_and(|run| run.0 <= value)
    }

    /// The values, in increasing order.
    pub(crate) fn values(&self) -> impl Iterator<Item = i64> {
        self.runs.iter().flat_map(|&(first, last)| first..=last)
    }

    /// The number of values, or `u64::MAX` if there are more.
    pub(crate) fn size(&self) -> u64 {
        let sizes = self.runs.iter().map(|run| run.1.abs_diff(run.0).saturating_add(1));
        sizes.fold(0, u64::saturating_add)
    }

    pub(crate) fn bounds(&self) -> Option<(i64, i64)> {
        Some((self.runs.first()?.0, self.runs.last()?.1))
    }

    /// (first, last) of each gap between two runs.
    pub(crate) fn gaps(&self) -> impl Iterator<Item = (i64, i64)> {
        self.runs.windows(2).map(|pair| (pair[0].1 + 1, pair[1].0 - 1))
    }

    /// (first, last) of the run of missing values that `value` lies in, if it is missing. The two
    /// outermost end at ±[`MAX_VALUE`].
    pub(crate) fn gap_around(&self, value: i64) -> Option<(i64, i64)> {
        let (below, above) = self.runs.split_at(self.runs.partition_point(|run| run.1 < value));
        let last = match above.first() {
            Some(run) if run.0 <= value => return None,
            Some(run) => run.0 - 1,
            None => MAX_VALUE,
        };
        Some((below.last().map_or(-MAX_VALUE, |run| run.1 + 1), last))
    }

    /// The values from `min` to `max` that are in the set.
    pub(crate) fn within(&self, min: i64, max: i64) -> IntSet {
        self.runs.iter().map(|&(first, last)| first.max(min)..=last.min(max)).collect()
    }

    /// The values from `min` to `max` that are not in the set. Both are within ±[`MAX_VALUE`].
    pub(crate) fn missing_within(&self, min: i64, max: i64) -> IntSet {
        let present = self.within(min, max);
        let Some((least, greatest)) = present.bounds() else { return (min..=max).into() };
        let inner = present.gaps().map(|(first, last)| first..=last);
        inner.chain([min..=least - 1, greatest + 1..=max]).collect()
    }
}

impl FromIterator<RangeInclusive<i64>> for IntSet {
    fn from_iter<I: IntoIterator<Item = RangeInclusive<i64>>>(ranges: I) -> Self {
        let filled = ranges.into_iter().filter(|range| !range.is_empty());
        let mut runs: SmallVec<[(i64, i64); 1]> = filled.map(RangeInclusive::into_inner).collect();
        runs.sort_unstable();
        runs.dedup_by(|next, run| {
            let touches = next.0 <= run.1.saturating_add(1);
            if touches {
                run.1 = run.1.max(next.1);
            }
            touches
        });
        Self { runs }
    }
}

impl FromIterator<i64> for IntSet {
    fn from_iter<I: IntoIterator<Item = i64>>(values: I) -> Self {
        values.into_iter().map(|value| value..=value).collect()
    }
}

impl<const N: usize> From<[i64; N]> for IntSet {
    fn from(values: [i64; N]) -> Self {
        values.into_iter().collect()
    }
}

impl From<&IntSet> for IntSet {
    fn from(set: &IntSet) -> Self {
        set.clone()
    }
}

impl From<&[i64]> for IntSet {
    fn from(values: &[i64]) -> Self {
        values.iter().copied().collect()
    }
}

impl From<Vec<i64>> for IntSet {
    fn from(values: Vec<i64>) -> Self {
        values.into_iter().collect()
    }
}

macro_rules! from_ranges_of {
    ($($integer:ty),*) => {$(
        impl From<RangeInclusive<$integer>> for IntSet {
            fn from(range: RangeInclusive<$integer>) -> Self {
                // What does not fit is past `MAX_VALUE` either way, and the model refuses it.
                let widen = |value: &$integer| i64::try_from(*value).unwrap_or(i64::MAX);
                let run = (!range.is_empty()).then(|| widen(range.start())..=widen(range.end()));
                run.into_iter().collect()
            }
        }

        impl From<Range<$integer>> for IntSet {
            fn from(range: Range<$integer>) -> Self {
                if range.is_empty() { Self::default() } else { (range.start..=range.end - 1).into() }
            }
        }
    )*};
}

from_ranges_of!(i32, i64, u32, usize);
