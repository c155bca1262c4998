//! The rules of a resource that runs one task at a time, each O(n log n) (Vilím, 2004).
//!
//! A reason names a window of time and the tasks confined to it, not their present bounds.

use super::theta_tree::{Load, Loads, Summary, Tree};
use super::time::{Activity, Span, Time};
use crate::store::Direction;
use crate::{Conflict, Context, Domains, Priority, Propagator, Reason, Setup};

#[derive(Clone)]
pub(super) struct OneAtATime<T> {
    /// Every task in each direction, kept in order of earliest start so that sorting is quick.
    sides: [Vec<Span<T>>; 2],
    /// The tasks of the present direction that can meet another, in the same order.
    spans: Vec<Span<T>>,
    /// Places in `spans`, each after the time by which it is sorted. The first has no optional task.
    by_latest_start: Vec<(T, usize)>,
    by_end: Vec<(T, usize)>,
    theta: Tree<Load<T>>,
    theta_lambda: Tree<Loads<T>>,
}

impl<T: Time> OneAtATime<T> {
    pub(super) fn new(tasks: &[Activity], domains: &Domains) -> Self {
        let side = |way| tasks.iter().map(|&task| Span::read(task, way, domains)).collect();
        Self {
            sides: [Direction::Forward, Direction::Backward].map(side),
            spans: Vec::new(),
            by_latest_start: Vec::new(),
            by_end: Vec::new(),
            theta: Tree::new(),
            theta_lambda: Tree::new(),
        }
    }

    /// Leaves out the tasks that may take no time, and those whose span meets no other. Deep in
    /// a search those are the most.
    fn gather_contenders(&mut self, side: usize, domains: &Domains) {
        let all = &mut self.sides[side];
        all.iter_mut().for_each(|span| span.refresh(domains));
        all.sort_unstable_by_key(|span| span.earliest_start);
        self.spans.clear();
        let (mut horizon, mut last_is_alone) = (T::LONG_AGO, false);
        for span in all.iter().filter(|span| span.length > T::ZERO) {
            let is_apart = span.earliest_start >= horizon;
            if is_apart && last_is_alone {
                self.spans.pop();
            }
            self.spans.push(*span);
            (horizon, last_is_alone) = (horizon.max(span.latest_end), is_apart);
        }
        if last_is_alone {
            self.spans.pop();
        }
        sort(&mut self.by_latest_start, &self.spans, Span::latest_start);
        self.by_latest_start.retain(|&(_, place)| !self.spans[place].is_optional);
    }

    /// A task comes after all those that must start before it can end.
    fn detect_precedences(&mut self, cx: &mut impl Context) -> Result<(), Conflict> {
        let spans = &self.spans[..];
        sort(&mut self.by_end, spans, Span::earliest_end);
        self.theta.clear(spans.len());
        let mut waiting = self.by_latest_start.iter().peekable();
        for &(end, place) in &self.by_end {
            while let Some(&(_, other)) = waiting.next_if(|&&(start, _)| start < end) {
                self.theta.set(other, Load::of(&spans[other]));
            }
            let span = &spans[place];
            if self.theta.all().end > span.earliest_start && !cx.should_stop(spans.len()) {
                let is_before =
                    |other: usize| other != place && spans[other].must_start_before(end);
                let start = self.theta.all_but(place).end.max(span.earliest_start);
                span.conclude(span.starts_from(start), cx, |why| {
                    span.cite(Some(span.earliest_start), None, why);
                    cite_busy_until(start, spans, is_before, |_| end - T::ONE, why);
                })?;
            }
        }
        Ok(())
    }

    /// A task that must start before some others can all be done ends before one of them starts.
    fn rule_out_last(&mut self, cx: &mut impl Context) -> Result<(), Conflict> {
        let spans = &self.spans[..];
        self.theta.clear(spans.len());
        let mut added = 0;
        for &(end, place) in &self.by_end {
            while let Some(&(_, other)) = self.by_latest_start.get(added).filter(|it| it.0 < end) {
                self.theta.set(other, Load::of(&spans[other]));
                added += 1;
            }
            let (span, start) = (&spans[place], spans[place].latest_start());
            if self.theta.all().end > start
                && self.theta.all_but(place).end > start
                && !cx.should_stop(spans.len())
            {
                let mut others = self.by_latest_start[..added].iter().filter(|it| it.1 != place);
                let &(limit, _) = others.next_back().expect("some other task ends late");
                let is_rival = |other: usize| other != place && spans[other].must_start_before(end);
                span.conclude(span.starts_by(limit - span.length), cx, |why| {
                    span.cite(None, Some(start), why);
                    cite_busy_until(start + T::ONE, spans, is_rival, |_| limit, why);
                })?;
            }
        }
        Ok(())
    }

    /// Fails if the tasks due by some deadline cannot meet it. A task that would make them miss
    /// it comes after them all.
    fn find_edges(&mut self, cx: &mut impl Context) -> Result<(), Conflict> {
        let (spans, tree) = (&self.spans[..], &mut self.theta_lambda);
        tree.fill(
            spans
                .iter()
                .map(|it| if it.is_optional { Loads::candidate(it) } else { Loads::member(it) }),
        );
        for &(deadline, last) in self.by_end.iter().rev() {
            let is_due = |other: usize| {
                !spans[other].is_optional && (spans[other].latest_end, other) <= (deadline, last)
            };
            let by_deadline = |span: &Span<T>| deadline - span.length;
            let done = tree.all().members.end;
            if done > deadline {
                return Err(cx.fail(|why| {
                    cite_busy_until(deadline + T::ONE, spans, is_due, by_deadline, why)
                }));
            }
            while tree.all().with_candidate.end > deadline {
                if cx.should_stop(spans.len()) {
                    return Ok(());
                }
                let late = tree.worst_candidate();
                // Only an optional task can be a candidate and still be due itself.
                let overloads = spans[late].is_optional && spans[late].latest_end <= deadline;
                let start = if overloads { by_deadline(&spans[late]) + T::ONE } else { done };
                spans[late].conclude(spans[late].starts_from(start), cx, |why| {
                    let with_late = |other: usize| other == late || is_due(other);
                    let (first, from) = busy_stretch(deadline + T::ONE, spans, with_late);
                    spans[late].cite(Some(from), None, why);
                    for other in (first..spans.len()).filter(|&other| is_due(other)) {
                        spans[other].cite(Some(from), Some(by_deadline(&spans[other])), why);
                    }
                    if !overloads {
                        cite_busy_until(done, spans, is_due, by_deadline, why);
                    }
                })?;
                tree.set(late, Loads::EMPTY);
            }
            if !spans[last].is_optional {
                tree.set(last, Loads::candidate(&spans[last]));
            }
        }
        Ok(())
    }
}

impl<T: Time> Propagator for OneAtATime<T> {
    fn attach(&mut self, setup: &mut Setup) {
        self.sides[0].iter().for_each(|span| span.task.watch(setup));
        setup.priority(Priority::Expensive);
    }

    fn propagate(&mut self, cx: &mut impl Context) -> Result<(), Conflict> {
        for side in 0..2 {
            self.gather_contenders(side, cx);
            if self.spans.is_empty() {
                break;
            }
            self.detect_precedences(cx)?;
            sort(&mut self.by_end, &self.spans, |span| span.latest_end);
            self.find_edges(cx)?;
            self.rule_out_last(cx)?;
        }
        Ok(())
    }
}

fn sort<T: Time>(order: &mut Vec<(T, usize)>, spans: &[Span<T>], key: impl Fn(&Span<T>) -> T) {
    order.clear();
    order.extend(spans.iter().map(key).zip(0..));
    order.sort_unstable();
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
    why: &mut Reason,
) {
    let (first, from) = busy_stretch(end, spans, &is_member);
    for place in (first..spans.len()).filter(|&place| is_member(place)) {
        spans[place].cite(Some(from), Some(starts_by(&spans[place])), why);
    }
}
