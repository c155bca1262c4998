//! Disjunctive: no two tasks overlap.
//!
//! The starts are filtered by the rules in [`unary`](super::unary), which see each task at its
//! least duration. A variable duration is cut so that its task ends before those that follow it,
//! at O(n) for each such task.

use super::Task;
use super::time::{Span, Time, fits_i64, horizon};
use super::unary::OneAtATime;
use crate::constraints::support::violation::total_excess;
use crate::store::Direction;
use crate::{Conflict, Constraint, Context, Definition, Event, IntVar, Post, Propagator, Setup};

/// The constraint that no two of `tasks` run at the same time. One of duration zero may lie
/// anywhere, even inside another.
///
/// It applies overload checking, detectable precedences, edge finding and not-first/not-last, in
/// O(n log n) a run.
///
/// ```
/// use csp_core::{Model, Task, disjunctive};
///
/// // Six hours of work in six hours: only the order is free.
/// let mut model = Model::new();
/// let jobs = [1, 2, 3].map(|hours| Task::new(model.int_var(0..=6 - hours), hours));
/// model.require(disjunctive(jobs));
/// assert_eq!(model.solver()?.count().exact(), Some(6));
/// # Ok::<(), csp_core::ModelError>(())
/// ```
pub fn disjunctive(tasks: impl IntoIterator<Item: Into<Task>>) -> Constraint {
    let parts = tasks.into_iter().map(Into::into).flat_map(|task| [task.start, task.duration]);
    Constraint::built_in(Disjunctive(parts.collect()))
}

/// The start and the duration of each task in turn.
struct Disjunctive(Vec<IntVar>);

impl Definition for Disjunctive {
    fn kind(&self) -> &'static str {
        "disjunctive"
    }

    fn scope(&self) -> &[IntVar] {
        &self.0
    }

    fn holds(&self, values: &[i64]) -> bool {
        let mut busy: Vec<&[i64]> = values.chunks(2).filter(|task| task[1] != 0).collect();
        busy.sort_unstable();
        busy.iter().all(|task| task[1] > 0)
            && busy.windows(2).all(|pair| pair[1][0].abs_diff(pair[0][0]) >= pair[0][1] as u64)
    }

    fn violation(&self, values: &[i64]) -> u64 {
        // How long each task overlaps those that start before it, or how negative it is.
        let mut tasks = values.as_chunks::<2>().0.to_vec();
        tasks.sort_unstable();
        let mut busy_until = i128::from(i64::MIN);
        total_excess(tasks.iter().map(|task| {
            let [start, duration] = task.map(i128::from);
            let overlap = (busy_until - start).min(duration);
            busy_until = busy_until.max(start + duration);
            overlap.max(-duration)
        }))
    }

    fn post(&self, post: &mut Post) {
        let mut tasks: Vec<Task> = self.0.chunks(2).map(|it| Task::new(it[0], it[1])).collect();
        tasks.iter().for_each(|task| post.enforce(task.duration.ge(0)));
        tasks.retain(|task| post.max(task.duration) > 0);
        if tasks.len() < 2 {
            return;
        }
        match fits_i64(horizon(&tasks, post)) {
            true => post.add(OneAtATime::<i64>::new(&tasks, post)),
            false => post.add(OneAtATime::<i128>::new(&tasks, post)),
        }
        if tasks.iter().any(|task| !post.is_fixed(task.duration)) {
            post.add(RoomToRun(tasks));
        }
    }
}

#[derive(Clone)]
struct RoomToRun(Vec<Task>);

impl Propagator for RoomToRun {
    fn attach(&mut self, setup: &mut Setup) {
        for task in &self.0 {
            setup.watch(task.start, Event::Bounds);
            setup.watch(task.duration, Event::Min);
        }
    }

    fn propagate(&mut self, cx: &mut impl Context) -> Result<(), Conflict> {
        for (place, &task) in self.0.iter().enumerate() {
            if cx.is_fixed(task.duration) || cx.should_stop(self.0.len()) {
                continue;
            }
            let last_start = i128::from(cx.max(task.start));
            let others = self.0.iter().enumerate().filter(|&(other, _)| other != place);
            let followers = others
                .map(|(_, &other)| Span::<i128>::read(other, Direction::Forward, cx))
                .filter(|other| other.length > 0 && other.earliest_end() > last_start);
            if let Some(next) = followers.min_by_key(Span::latest_start) {
                let room = (next.latest_start() - i128::from(cx.min(task.start))).max(0);
                cx.lower_max(task.duration, room.clamped(), |why| {
                    why.bounds_of(task.start);
                    next.cite(Some(last_start + 1 - next.length), Some(next.latest_start()), why);
                })?;
            }
        }
        Ok(())
    }
}
