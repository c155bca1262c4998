//! What some variables have of the values of another, found from their bounds where that is enough.

use crate::{Domains, IntVar};

#[derive(Clone, Copy)]
pub(super) struct Offer {
    pub(super) taker: IntVar,
    min: i64,
    max: i64,
    has_holes: bool,
    /// The least and the greatest value within the taker's bounds that a giver has.
    pub(super) first: i64,
    pub(super) last: i64,
    /// A run of values that are all on offer.
    run: Option<(i64, i64)>,
}

impl Offer {
    #[inline(always)]
    pub(super) fn to(taker: IntVar, domains: &Domains) -> Self {
        let (min, max) = (domains.min(taker), domains.max(taker));
        let has_holes = domains.size(taker) <= max.abs_diff(min);
        Self { taker, min, max, has_holes, first: max + 1, last: min - 1, run: None }
    }

    /// Returns whether `giver` shares a value with the taker. If not, it adds nothing.
    #[inline(always)]
    pub(super) fn add(&mut self, giver: IntVar, domains: &Domains) -> bool {
        let (min, max) = (domains.min(giver), domains.max(giver));
        let (mut first, mut last) = (min.max(self.min), max.min(self.max));
        if first > last {
            return false;
        }
        let has_holes = domains.size(giver) <= max.abs_diff(min);
        if (has_holes || self.has_holes) && !share_a_value(giver, self.taker, domains) {
            return false;
        }
        if has_holes {
            first = domains.value_above(giver, first - 1).unwrap_or(first);
            last = domains.value_below(giver, last + 1).unwrap_or(last);
        } else {
            self.extend_run(first, last);
        }
        self.first = self.first.min(first);
        self.last = self.last.max(last);
        true
    }

    #[inline(always)]
    fn extend_run(&mut self, first: i64, last: i64) {
        let (start, end) = self.run.get_or_insert((first, last));
        if first <= *end + 1 && *start <= last + 1 {
            *start = first.min(*start);
            *end = last.max(*end);
        }
    }

    /// Whether all from the first value to the last are surely on offer.
    pub(super) fn is_unbroken(&self) -> bool {
        self.first == self.last || self.run == Some((self.first, self.last))
    }
}

/// Each domain in turn leaps to the other's next value, and they are compared a word at a time.
fn share_a_value(x: IntVar, y: IntVar, domains: &Domains) -> bool {
    let mut start = domains.min(x).max(domains.min(y));
    let end = domains.max(x).min(domains.max(y));
    while start <= end {
        if domains.word_from(x, start) & domains.word_from(y, start) != 0 {
            return true;
        }
        let next = |x| domains.value_above(x, start + 63).unwrap_or(i64::MAX);
        start = next(x).max(next(y));
    }
    false
}
