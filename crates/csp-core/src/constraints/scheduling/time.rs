//! Moments in time, and the part of a task that is sure to be run.

use std::ops::{Add, Neg, Sub};

use super::Task;
use crate::constraints::support::moment::Moment;
use crate::store::Direction;
use crate::vars::VarId;
use crate::{Atom, Conflict, Context, Domains, Event, IntVar, Past, Reason, Setup};

/// A number that holds any sum that a propagator makes: `i64` where that is enough, or `i128`.
pub(super) trait Time:
    Copy
    + Ord
    + From<i64>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Neg<Output = Self>
    + Send
    + Sync
    + 'static
{
    const ZERO: Self;
    const ONE: Self;
    /// Before every start, even with all the durations added to it.
    const LONG_AGO: Self;

    /// The nearest `i64`. Where that is another number, both lie outside every domain.
    fn clamped(self) -> i64;
}

impl Time for i64 {
    const ZERO: Self = 0;
    const ONE: Self = 1;
    const LONG_AGO: Self = i64::MIN / 2;

    #[inline(always)]
    fn clamped(self) -> i64 {
        self
    }
}

impl Time for i128 {
    const ZERO: Self = 0;
    const ONE: Self = 1;
    const LONG_AGO: Self = i128::MIN / 2;

    fn clamped(self) -> i64 {
        self.clamp(i64::MIN.into(), i64::MAX.into()) as i64
    }
}

/// What a propagator needs of a task.
#[derive(Clone, Copy)]
pub(super) struct Activity {
    pub(super) start: IntVar,
    pub(super) duration: IntVar,
    pub(super) presence: Atom,
    /// Its place among the tasks of the constraint, which tells it from an equal one.
    pub(super) id: u32,
}

impl Activity {
    /// `None` for a task that is sure to take no time.
    pub(super) fn of(id: usize, task: Task, root: &Domains) -> Option<Self> {
        let Task { start, duration, presence, .. } = task;
        let presence = if root.is_true(presence) { Atom::TRUE } else { presence };
        let activity = Self { start, duration, presence, id: id as u32 };
        (root.max(duration) > 0 && !root.is_false(presence)).then_some(activity)
    }

    #[inline(always)]
    pub(super) fn is_mandatory(&self) -> bool {
        self.presence.var == VarId::ZERO
    }

    pub(super) fn watch(&self, setup: &mut Setup) {
        setup.watch(self.start, Event::Bounds);
        setup.watch(self.duration, Event::Min);
        setup.watch(self.presence.var(), self.presence.event_that_makes_true());
    }

    pub(super) fn cite_presence(&self, why: &mut impl Moment) {
        if !self.is_mandatory() {
            why.cite(self.presence);
        }
    }
}

/// A bound on how far from zero these tasks can reach, even if they run one after another.
pub(super) fn horizon(tasks: &[Activity], domains: &Domains) -> i128 {
    let reach = |task: &Activity| domains.min(task.start).abs().max(domains.max(task.start).abs());
    let work: i128 = tasks.iter().map(|task| i128::from(domains.max(task.duration).max(0))).sum();
    work + i128::from(tasks.iter().map(reach).max().unwrap_or(0))
}

/// Whether `i64` can serve as the [`Time`] of sums of a few numbers of this size.
pub(super) fn fits_i64(size: i128) -> bool {
    size < 1 << 59
}

/// A task cut to its least duration, and the times between which that part must run.
#[derive(Clone, Copy)]
pub(super) struct Span<T> {
    pub(super) earliest_start: T,
    pub(super) latest_end: T,
    pub(super) length: T,
    pub(super) task: Activity,
    pub(super) direction: Direction,
    /// Whether it is not sure to take place. If it is sure not to, its length is zero.
    pub(super) is_optional: bool,
}

impl<T: Time> Span<T> {
    #[inline(always)]
    pub(super) fn read(task: Activity, direction: Direction, domains: &Domains) -> Self {
        let is_optional = !task.is_mandatory() && !domains.is_true(task.presence);
        let is_absent = is_optional && domains.is_false(task.presence);
        let length = if is_absent { 0 } else { domains.min(task.duration) };
        let starts = (domains.min(task.start), domains.max(task.start));
        Self::new(task, direction, starts, length.into(), is_optional)
    }

    /// What [`read`](Self::read) gave then.
    pub(super) fn recall(task: Activity, direction: Direction, past: &Past) -> Self {
        let is_optional = !task.is_mandatory() && !past.was_true(task.presence);
        let is_absent = is_optional && past.was_true(!task.presence);
        let length = if is_absent { 0 } else { past.min(task.duration) };
        Self::new(task, direction, past.bounds(task.start), length.into(), is_optional)
    }

    #[inline(always)]
    fn new(
        task: Activity,
        direction: Direction,
        (first, last): (i64, i64),
        length: T,
        is_optional: bool,
    ) -> Self {
        let (start, end) = (T::from(first), T::from(last) + length);
        let (earliest_start, latest_end) = match direction {
            Direction::Forward => (start, end),
            Direction::Backward => (-end, -start),
        };
        Self { earliest_start, latest_end, length, task, direction, is_optional }
    }

    #[inline(always)]
    pub(super) fn refresh(&mut self, domains: &Domains) {
        *self = Self::read(self.task, self.direction, domains);
    }

    #[inline(always)]
    pub(super) fn earliest_end(&self) -> T {
        self.earliest_start + self.length
    }

    #[inline(always)]
    pub(super) fn latest_start(&self) -> T {
        self.latest_end - self.length
    }

    #[inline(always)]
    pub(super) fn must_start_before(&self, time: T) -> bool {
        !self.is_optional && self.latest_start() < time
    }

    pub(super) fn must_end_by(&self, time: T) -> bool {
        !self.is_optional && self.latest_end <= time
    }

    /// The atom that it starts at `time` or later.
    #[inline(always)]
    pub(super) fn starts_from(&self, time: T) -> Atom {
        match self.direction {
            Direction::Forward => self.task.start.ge(time.clamped()),
            Direction::Backward => self.task.start.le((-time - self.length).clamped()),
        }
    }

    /// The atom that it starts at `time` or earlier.
    #[inline(always)]
    pub(super) fn starts_by(&self, time: T) -> Atom {
        !self.starts_from(time + T::ONE)
    }

    /// Draws a conclusion that holds if the task takes place. An optional task may lose no value by
    /// that, and is left out once the conclusion is false (Vilím, Barták and Čepek, 2005).
    #[inline(always)]
    pub(super) fn conclude(
        &self,
        atom: Atom,
        cx: &mut impl Context,
        reason: impl FnOnce(&mut Reason),
    ) -> Result<(), Conflict> {
        if self.is_optional && !cx.is_false(atom) {
            return Ok(());
        }
        cx.enforce(if self.is_optional { !self.task.presence } else { atom }, |why| {
            if self.is_optional {
                why.push(!atom);
            }
            reason(why);
        })
    }

    /// Adds to a reason that the task lasts this long, and starts from `first` and by `last`.
    pub(super) fn cite(&self, first: Option<T>, last: Option<T>, why: &mut impl Moment) {
        first.into_iter().for_each(|time| why.cite(self.starts_from(time)));
        last.into_iter().for_each(|time| why.cite(self.starts_by(time)));
        if self.task.duration.id != VarId::ZERO {
            why.cite(self.task.duration.ge(self.length.clamped()));
        }
        if !self.is_optional {
            self.task.cite_presence(why);
        }
    }
}
