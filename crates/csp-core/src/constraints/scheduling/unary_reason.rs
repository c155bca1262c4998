//! Why the other tasks on a [`unary`](super::unary) resource leave one no room. A reason names a
//! window of time and the tasks confined to it, not their present bounds.

use super::time::{Span, Time};
use crate::Reason;
use crate::constraints::support::claims::Claims;
use crate::constraints::support::moment::Moment;
use crate::store::Direction;

#[derive(Clone)]
pub(super) struct Reasons<T> {
    pub(super) claims: Claims<Claim<T>>,
    /// With more tasks than this a reason is put off. Fewer are quicker to cite than to read again.
    pub(super) most_cited: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Claim<T> {
    pub(super) task: u32,
    pub(super) direction: Direction,
    pub(super) crowd: Crowd<T>,
}

impl<T: Time> Reasons<T> {
    /// Ends a reason with a crowd that concerns the task at `place`.
    #[inline]
    pub(super) fn give(
        &mut self,
        crowd: Crowd<T>,
        place: usize,
        spans: &[Span<T>],
        why: &mut Reason,
    ) {
        if spans.len() <= self.most_cited {
            return crowd.cite(place, spans, why);
        }
        let Span { task, direction, .. } = spans[place];
        self.claims.defer(why, Claim { task: task.id, direction, crowd });
    }
}

#[derive(Clone, Copy)]
pub(super) enum Crowd<T> {
    /// The others that must start by `limit` cannot all be done before `end`.
    Starting { limit: T, end: T },
    /// Those due by the deadline cannot meet it.
    Overdue { deadline: T },
    /// Those due by the deadline cannot meet it together with the task. Without it they are done at
    /// `done` at the earliest, which matters unless the task is due too.
    Edge { deadline: T, done: T },
}

impl<T: Time> Crowd<T> {
    /// `spans` are in order of earliest start, and the crowd concerns the one at `place`.
    pub(super) fn cite(self, place: usize, spans: &[Span<T>], why: &mut impl Moment) {
        match self {
            Crowd::Starting { limit, end } => {
                let is_member =
                    |other: usize| other != place && spans[other].must_start_before(limit + T::ONE);
                cite_busy_until(end, spans, is_member, |_| limit, why);
            }
            Crowd::Overdue { deadline } => cite_due(deadline, deadline + T::ONE, spans, why),
            Crowd::Edge { deadline, done } => {
                let with_late = |other: usize| other == place || spans[other].must_end_by(deadline);
                let (first, from) = busy_stretch(deadline + T::ONE, spans, with_late);
                spans[place].cite(Some(from), None, why);
                for span in spans[first..].iter().filter(|span| span.must_end_by(deadline)) {
                    span.cite(Some(from), Some(deadline - span.length), why);
                }
                if spans[place].latest_end > deadline {
                    cite_due(deadline, done, spans, why);
                }
            }
        }
    }
}

fn cite_due<T: Time>(deadline: T, end: T, spans: &[Span<T>], why: &mut impl Moment) {
    let is_due = |place: usize| spans[place].must_end_by(deadline);
    cite_busy_until(end, spans, is_due, |span| deadline - span.length, why);
}

/// The fewest members, from some place on, that cannot all be done before `end`. Returns that
/// place, and the earliest time from which they would still not be.
fn busy_stretch<T: Time>(
    end: T,
    spans: &[Span<T>],
    is_member: impl Fn(usize) -> bool,
) -> (usize, T) {
    let mut from = end;
    let first = (0..spans.len()).rev().filter(|&place| is_member(place)).find(|&place| {
        from = from - spans[place].length;
        spans[place].earliest_start >= from
    });
    (first.expect("a tree found that the members last until then"), from)
}

/// Cites members that cannot all be done before `end`, each with a time by which it starts.
fn cite_busy_until<T: Time>(
    end: T,
    spans: &[Span<T>],
    is_member: impl Fn(usize) -> bool,
    starts_by: impl Fn(&Span<T>) -> T,
    why: &mut impl Moment,
) {
    let (first, from) = busy_stretch(end, spans, &is_member);
    for place in (first..spans.len()).filter(|&place| is_member(place)) {
        spans[place].cite(Some(from), Some(starts_by(&spans[place])), why);
    }
}
