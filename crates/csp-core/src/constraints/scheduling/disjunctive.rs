//! Disjunctive: no two tasks overlap.
//!
//! The starts are filtered by the rules in [`unary`](super::unary), which see each task at its
//! least duration. A variable duration is cut so that its task ends before those that follow it,
//! at O(n) for each such task.

use super::Task;
use crate::model::{
    Arguments, Kind, Outline, Parameter, arguments, presence_vars, present, slots_of,
};

use super::time::{Activity, Span, Time, fits_i64, horizon};
use super::unary::OneAtATime;
use crate::constraints::support::violation::total_excess;
use crate::store::Direction;
use crate::{
    Conflict, Constraint, Context, Definition, Expr, IntVar, Model, Post, Propagator, Role,
    RowWriter, Setup,
};

pub(in crate::constraints) const KINDS: &[Kind] =
    &[Kind { name: "disjunctive", build: |it| Ok(disjunctive(it.tasks()?)) }];

/// The constraint that no two of `tasks` run at the same time. One of duration zero may lie
/// anywhere, even inside another.
///
/// It applies overload checking, detectable precedences, edge finding and not-first/not-last, in
/// O(n log n) a run. An [optional](Task::only_if) task that these rules leave no place is absent.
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
    let tasks: Vec<Task> = tasks.into_iter().map(Into::into).collect();
    Constraint::built_in(Disjunctive { scope: scope_of(&tasks), tasks })
}

/// Offers the filtering of a machine for tasks that other constraints keep apart.
pub(crate) fn offer_machine(tasks: &[Task], post: &mut Post) {
    let tasks = tasks.iter().enumerate().filter_map(|(id, &task)| Activity::of(id, task, post));
    let tasks: Vec<Activity> = tasks.collect();
    if fits_i64(horizon(&tasks, post)) {
        post.offer_redundant(OneAtATime::<i64>::new(&tasks, post));
    }
}

/// The start and the duration of each task in turn, and then what says which take place.
pub(super) fn scope_of(tasks: &[Task]) -> Vec<IntVar> {
    tasks.iter().flat_map(|task| [task.start, task.duration]).chain(presence_vars(tasks)).collect()
}

struct Disjunctive {
    tasks: Vec<Task>,
    scope: Vec<IntVar>,
}

impl Disjunctive {
    /// The start and the duration of the tasks that take place, in order of time.
    fn schedule(&self, values: &[i64]) -> Vec<[i64; 2]> {
        let mut tasks: Vec<[i64; 2]> = present(&self.tasks, values).map(|task| task.1).collect();
        tasks.sort_unstable();
        tasks
    }
}

impl Definition for Disjunctive {
    fn kind(&self) -> &'static str {
        "disjunctive"
    }

    fn scope(&self) -> &[IntVar] {
        &self.scope
    }

    fn holds(&self, values: &[i64]) -> bool {
        let mut busy = self.schedule(values);
        busy.retain(|task| task[1] != 0);
        busy.iter().all(|task| task[1] > 0)
            && busy.windows(2).all(|pair| pair[1][0].abs_diff(pair[0][0]) >= pair[0][1] as u64)
    }

    fn violation(&self, values: &[i64]) -> u64 {
        // How long each task overlaps those that start before it, or how negative it is.
        let mut busy_until = i128::from(i64::MIN);
        total_excess(self.schedule(values).iter().map(|task| {
            let [start, duration] = task.map(i128::from);
            let overlap = (busy_until - start).min(duration);
            busy_until = busy_until.max(start + duration);
            overlap.max(-duration)
        }))
    }

    fn show(&self, model: &Model) -> String {
        format!("disjunctive({})", model.show_tasks(&self.tasks))
    }

    fn post(&self, post: &mut Post) {
        self.tasks.iter().for_each(|task| post.clause([!task.presence, task.duration.ge(0)]));
        let tasks = self.tasks.iter().enumerate();
        let tasks: Vec<_> = tasks.filter_map(|(id, &it)| Activity::of(id, it, post)).collect();
        if tasks.len() < 2 {
            return;
        }
        match fits_i64(horizon(&tasks, post)) {
            true => post.add(OneAtATime::<i64>::new(&tasks, post)),
            false => post.add(OneAtATime::<i128>::new(&tasks, post)),
        }
        if !tasks.iter().all(Activity::is_mandatory) {
            post_workload(&tasks, post);
        }
        if tasks.iter().any(|task| !post.is_fixed(task.duration)) {
            post.add(RoomToRun(tasks));
        }
    }

    fn rows(&self, out: &mut RowWriter) {
        let users: Vec<(Task, IntVar)> = self.tasks.iter().map(|&task| (task, 1.into())).collect();
        super::rows::offer_energy(&users, 1.into(), out);
        super::rows::write_workload(&self.tasks, out);
    }

    fn role(&self) -> Role<'_> {
        Role::Machine { tasks: &self.tasks, setups: None }
    }

    fn outline(&self) -> Option<Outline> {
        Some(
            Outline::default()
                .with_each("task", self.tasks.iter().map(|it| slots_of(it.argument()))),
        )
    }

    fn arguments(&self) -> Option<Arguments> {
        arguments!(self.tasks)
    }
}

/// The tasks that take place fit between the earliest start and the latest end. As a linear row,
/// that also bounds a sum of their presences.
fn post_workload(tasks: &[Activity], post: &mut Post) {
    let spans = tasks.iter().map(|&task| Span::<i128>::read(task, Direction::Forward, post));
    let spans: Vec<_> = spans.filter(|span| span.length > 0).collect();
    let first = spans.iter().map(|span| span.earliest_start).min().unwrap_or(0);
    let room = spans.iter().map(|span| span.latest_end - first).max().unwrap_or(0);
    if spans.iter().map(|span| span.length).sum::<i128>() > room && fits_i64(room) {
        let work: Expr = spans.iter().map(|span| span.length as i64 * span.task.presence).sum();
        post.require(&work.at_most(room as i64));
    }
}

#[derive(Clone)]
struct RoomToRun(Vec<Activity>);

impl Propagator for RoomToRun {
    fn attach(&mut self, setup: &mut Setup) {
        self.0.iter().for_each(|task| task.watch(setup));
    }

    fn propagate(&mut self, cx: &mut impl Context) -> Result<(), Conflict> {
        for (place, &task) in self.0.iter().enumerate() {
            if cx.is_fixed(task.duration)
                || !cx.is_true(task.presence)
                || cx.should_stop(self.0.len())
            {
                continue;
            }
            let last_start = i128::from(cx.max(task.start));
            let others = self.0.iter().enumerate().filter(|&(other, _)| other != place);
            let followers = others
                .map(|(_, &other)| Span::<i128>::read(other, Direction::Forward, cx))
                .filter(|other| {
                    !other.is_optional && other.length > 0 && other.earliest_end() > last_start
                });
            if let Some(next) = followers.min_by_key(Span::latest_start) {
                let room = (next.latest_start() - i128::from(cx.min(task.start))).max(0);
                cx.lower_max(task.duration, room.clamped(), |why| {
                    why.bounds_of(task.start);
                    task.cite_presence(why);
                    next.cite(Some(last_start + 1 - next.length), Some(next.latest_start()), why);
                })?;
            }
        }
        Ok(())
    }
}
