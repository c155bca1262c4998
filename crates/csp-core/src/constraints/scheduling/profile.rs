//! The load that is sure to be on a resource. A task whose latest start comes before its earliest
//! end must run between the two: that is its *compulsory part*.

use super::time::{Activity, Span, Time};
use crate::constraints::support::moment::Moment;
use crate::store::{Direction, ones};
use crate::vars::VarId;
use crate::{Domains, IntVar, Past};

const BUCKETS: usize = 512;
/// Fewer steps are quicker to sort by comparing them.
const FEWEST_BUCKETED: usize = if cfg!(test) { 4 } else { 10 };

/// A task at its least duration and its least demand.
#[derive(Clone, Copy)]
pub(super) struct Usage<T> {
    pub(super) span: Span<T>,
    pub(super) demand: IntVar,
    pub(super) height: T,
}

impl<T: Time> Usage<T> {
    #[inline(always)]
    pub(super) fn read(
        (task, demand): (Activity, IntVar),
        way: Direction,
        domains: &Domains,
    ) -> Self {
        Self { span: Span::read(task, way, domains), demand, height: domains.min(demand).into() }
    }

    /// What [`read`](Self::read) gave then.
    pub(super) fn recall((task, demand): (Activity, IntVar), way: Direction, past: &Past) -> Self {
        Self { span: Span::recall(task, way, past), demand, height: past.min(demand).into() }
    }

    /// Whether it is sure to load the resource throughout a stretch.
    #[inline(always)]
    pub(super) fn covers(&self, stretch: &Stretch<T>) -> bool {
        self.height > T::ZERO
            && !self.span.is_optional
            && self.span.latest_start() <= stretch.start
            && stretch.end <= self.span.earliest_end()
    }

    /// Adds to a reason that the task is this large, and starts from `first` and by `last`.
    pub(super) fn cite(&self, first: Option<T>, last: Option<T>, why: &mut impl Moment) {
        self.span.cite(first, last, why);
        self.cite_height(why);
    }

    pub(super) fn cite_height(&self, why: &mut impl Moment) {
        if self.demand.id != VarId::ZERO {
            why.cite(self.demand.ge(self.height.clamped()));
        }
    }
}

/// A time during which no compulsory part begins or ends, and the sum of those that cover it.
#[derive(Clone, Copy)]
pub(super) struct Stretch<T> {
    pub(super) start: T,
    pub(super) end: T,
    pub(super) height: T,
}

impl<T: Time> Stretch<T> {
    /// One moment of it.
    pub(super) fn moment(&self, time: T) -> Self {
        Self { start: time, end: time + T::ONE, height: self.height }
    }
}

#[derive(Clone)]
pub(super) struct Profile<T> {
    /// Those that have a load, in order of time.
    pub(super) stretches: Vec<Stretch<T>>,
    /// As (time, change of height).
    steps: Vec<(T, T)>,
    /// By time from the first step on, its change of height. All zero between two builds.
    buckets: Vec<T>,
}

impl<T: Time> Profile<T> {
    pub(super) fn new() -> Self {
        Self { stretches: Vec::new(), steps: Vec::new(), buckets: Vec::new() }
    }

    pub(super) fn build(&mut self, usages: &[Usage<T>]) {
        self.steps.clear();
        for &Usage { ref span, height, .. } in usages {
            if height > T::ZERO && span.must_start_before(span.earliest_end()) {
                self.steps.extend([(span.latest_start(), height), (span.earliest_end(), -height)]);
            }
        }
        self.sort_steps();
        self.stretches.clear();
        let mut height = T::ZERO;
        for pair in self.steps.windows(2) {
            let ((start, step), (end, _)) = (pair[0], pair[1]);
            height = height + step;
            if start < end && height > T::ZERO {
                self.stretches.push(Stretch { start, end, height });
            }
        }
    }

    /// Steps that lie close together are sorted by their times, with no comparison to mispredict.
    fn sort_steps(&mut self) {
        let times = self.steps.iter().map(|&(time, _)| time);
        let (Some(first), Some(last)) = (times.clone().min(), times.max()) else { return };
        if self.steps.len() < FEWEST_BUCKETED || last - first >= T::from(BUCKETS as i64) {
            return self.steps.sort_unstable_by_key(|&(time, _)| time);
        }
        self.buckets.resize(BUCKETS, T::ZERO);
        let mut is_filled = [0u64; BUCKETS / 64];
        for (time, change) in self.steps.drain(..) {
            let bucket = (time - first).clamped() as usize % BUCKETS;
            self.buckets[bucket] = self.buckets[bucket] + change;
            is_filled[bucket / 64] |= 1 << (bucket % 64);
        }
        for (word, bits) in is_filled.into_iter().enumerate() {
            for bucket in ones(bits).map(|bit| 64 * word + bit) {
                let change = std::mem::replace(&mut self.buckets[bucket], T::ZERO);
                self.steps.push((first + T::from(bucket as i64), change));
            }
        }
    }

    /// What a task meets that has no room for it, as it moves on from its earliest start past each.
    #[inline(always)]
    pub(super) fn obstacles(&self, usage: &Usage<T>, room: T) -> impl Iterator<Item = Stretch<T>> {
        let mut end = usage.span.earliest_end();
        let mut stretches = self.after(usage.span.earliest_start).iter();
        std::iter::from_fn(move || {
            let mut met = stretches.by_ref().take_while(|stretch| stretch.start < end);
            let full = met.find(|stretch| stretch.height > room && !usage.covers(stretch))?;
            let start = end.min(full.end) - T::ONE;
            end = full.end + usage.span.length;
            Some(Stretch { start, ..*full })
        })
    }

    /// The stretches that end after `time`.
    #[inline(always)]
    pub(super) fn after(&self, time: T) -> &[Stretch<T>] {
        &self.stretches[self.stretches.partition_point(|stretch| stretch.end <= time)..]
    }

    /// The stretches that start before `time`.
    #[inline(always)]
    pub(super) fn before(&self, time: T) -> &[Stretch<T>] {
        &self.stretches[..self.stretches.partition_point(|stretch| stretch.start < time)]
    }
}
