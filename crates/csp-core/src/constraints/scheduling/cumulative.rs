//! Cumulative: tasks share a resource of limited capacity.
//!
//! The filtering is [`time_table`](super::time_table). Tasks that each need more than half of the
//! resource also form a disjunctive. From the `bounds` level on, [`energy`](super::energy) is added.
//! Where no level is chosen, that runs while it pays.

use super::energy::Energy;
use crate::model::{
    Arguments, Kind, Outline, Parameter, Slot, arguments, presence_vars, present, slots_of,
};

use super::time::{Activity, fits_i64, horizon};
use super::time_table::TimeTable;
use super::{Task, disjunctive};

use crate::constraints::support::malformed::unequal_lists;
use crate::constraints::support::violation::total_excess;
use crate::vars::int_vars;
use crate::{Constraint, Definition, IntVar, Model, Post, Role, RowWriter, Strength};

pub(in crate::constraints) const KINDS: &[Kind] =
    &[Kind { name: "cumulative", build: |it| Ok(cumulative(it.tasks()?, it.vars()?, it.var()?)) }];

/// Beyond this, edge finding runs only where it is asked for.
const MOST_TASKS_FOR_ENERGY: usize = 150;

/// The constraint that the `demands` of the `tasks` that run at any one time add up to at most
/// `capacity`. There is one demand for each task. No duration, demand or capacity is negative.
///
/// It filters by the time-table of the parts that are sure to run, and applies [`disjunctive`] to
/// the tasks that need more than half of the capacity. From [`Strength::Bounds`] on, and by default
/// while it pays, it adds time-table edge finding. An [optional](Task::only_if) task that fits nowhere in the time-table
/// is absent.
///
/// ```
/// use csp_core::{Model, Task, cumulative};
///
/// // Three workers. The job that takes all three runs before the other two, or after them.
/// let mut model = Model::new();
/// let jobs = [(); 3].map(|()| Task::new(model.int_var(0..=2), 2));
/// model.require(cumulative(jobs, [3, 2, 1], 3));
/// assert_eq!(model.solver()?.count().exact(), Some(2));
/// # Ok::<(), csp_core::ModelError>(())
/// ```
pub fn cumulative(
    tasks: impl IntoIterator<Item: Into<Task>>,
    demands: impl IntoIterator<Item: Into<IntVar>>,
    capacity: impl Into<IntVar>,
) -> Constraint {
    let tasks: Vec<Task> = tasks.into_iter().map(Into::into).collect();
    let demands = int_vars(demands);
    if tasks.len() != demands.len() {
        return unequal_lists("cumulative", [("tasks", tasks.len()), ("demands", demands.len())]);
    }
    let parts =
        tasks.iter().zip(&demands).flat_map(|(task, &demand)| [task.start, task.duration, demand]);
    let scope = [capacity.into()].into_iter().chain(parts).chain(presence_vars(&tasks)).collect();
    Constraint::built_in(Cumulative { tasks, demands, scope })
}

struct Cumulative {
    tasks: Vec<Task>,
    demands: Vec<IntVar>,
    /// The capacity, then the start, the duration and the demand of each task in turn, and then
    /// what says which take place.
    scope: Vec<IntVar>,
}

impl Definition for Cumulative {
    fn kind(&self) -> &'static str {
        "cumulative"
    }

    fn scope(&self) -> &[IntVar] {
        &self.scope
    }

    fn holds(&self, values: &[i64]) -> bool {
        let (capacity, mut steps) = (i128::from(values[0]), Vec::new());
        for (_, task) in present::<3>(&self.tasks, &values[1..]) {
            let [start, duration, demand] = task.map(i128::from);
            if duration < 0 || demand < 0 {
                return false;
            }
            steps.extend([(start, demand), (start + duration, -demand)]);
        }
        // At any one time the falls come before the rises.
        steps.sort_unstable();
        let mut load = 0;
        capacity >= 0
            && steps.iter().all(|&(_, step)| {
                load += step;
                load <= capacity
            })
    }

    fn violation(&self, values: &[i64]) -> u64 {
        // The area above the capacity, and whatever is negative.
        let (capacity, mut steps) = (i128::from(values[0]), Vec::new());
        let mut amounts = vec![-capacity];
        for (_, task) in present::<3>(&self.tasks, &values[1..]) {
            let [start, duration, demand] = task.map(i128::from);
            if duration < 0 || demand < 0 {
                amounts.push(-duration.min(demand));
            } else {
                steps.extend([(start, demand), (start + duration, -demand)]);
            }
        }
        steps.sort_unstable();
        let mut load = 0;
        total_excess(amounts.into_iter().chain(steps.windows(2).map(|pair| {
            load += pair[0].1;
            (load - capacity).saturating_mul(pair[1].0 - pair[0].0)
        })))
    }

    fn show(&self, model: &Model) -> String {
        let demands = model.show_vars(&self.demands);
        let tasks = model.show_tasks(&self.tasks);
        let capacity = model.show_var(self.scope[0]);
        format!("cumulative([{tasks}], [{demands}], {capacity})")
    }

    fn post(&self, post: &mut Post) {
        let capacity = self.scope[0];
        post.enforce(capacity.ge(0));
        let mut users = Vec::new();
        for (id, (&task, &demand)) in self.tasks.iter().zip(&self.demands).enumerate() {
            post.clause([!task.presence, task.duration.ge(0)]);
            post.clause([!task.presence, demand.ge(0)]);
            let user = Activity::of(id, task, post).filter(|_| post.max(demand) > 0);
            users.extend(user.map(|task| (task, demand)));
        }
        let capacity =
            super::capacity::usable(&users, capacity, post).map_or(capacity, IntVar::from);
        let tasks: Vec<Activity> = users.iter().map(|&(task, _)| task).collect();
        let amounts = users.iter().map(|&(_, demand)| demand).chain([capacity]);
        let total: i128 = amounts.map(|x| i128::from(post.max(x).abs())).sum();
        let horizon = horizon(&tasks, post);
        match fits_i64(horizon.max(total)) {
            true => post.add(TimeTable::<i64>::new(&users, capacity)),
            false => post.add(TimeTable::<i128>::new(&users, capacity)),
        }
        if post.strength() == Some(Strength::Value) {
            return;
        }
        let is_large =
            |&&(_, demand): &&(Activity, IntVar)| post.min(demand) > post.max(capacity) / 2;
        let large: Vec<Task> = users
            .iter()
            .filter(is_large)
            .map(|(it, _)| Task::new(it.start, it.duration).only_if(it.presence))
            .collect();
        // For two tasks the time-table finds nearly as much.
        if large.len() > 2 {
            post.require(&disjunctive(large));
        }
        let is_affordable = post.strength().is_some() || users.len() <= MOST_TASKS_FOR_ENERGY;
        if is_affordable && fits_i64(horizon.saturating_mul(total)) {
            post.add_filter(Strength::Bounds, Energy::new(&users, capacity));
        }
    }

    fn rows(&self, out: &mut RowWriter) {
        let users: Vec<_> = self.tasks.iter().copied().zip(self.demands.iter().copied()).collect();
        super::rows::offer_energy(&users, self.scope[0], out);
    }

    fn role(&self) -> Role<'_> {
        Role::Resource { tasks: &self.tasks, demands: &self.demands, capacity: self.scope[0] }
    }

    fn outline(&self) -> Option<Outline> {
        let user = |(&task, &demand): (&Task, &IntVar)| slots_of((task, demand).argument());
        let users =
            Outline::default().with_each("task", self.tasks.iter().zip(&self.demands).map(user));
        Some(users.with("capacity", [Slot::Amount(self.scope[0])]))
    }

    fn arguments(&self) -> Option<Arguments> {
        arguments!(self.tasks, self.demands, self.scope[0])
    }
}
