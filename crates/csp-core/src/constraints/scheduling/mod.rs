//! Tasks that share a resource.

mod cumulative;
mod disjunctive;
mod energy;
mod profile;
mod theta_tree;
mod time;
mod time_table;
mod unary;

pub use cumulative::cumulative;
pub use disjunctive::disjunctive;

use crate::IntVar;

/// Work that runs without a break, from its start up to but not including `start + duration`.
///
/// ```
/// # let mut model = csp_core::Model::new();
/// let (start, length) = (model.int_var(0..10), model.int_var(2..=4));
/// let fixed = csp_core::Task::new(start, 3);
/// let elastic = csp_core::Task::new(start, length);
/// assert_eq!(fixed.start, elastic.start);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Task {
    /// The first moment at which it runs.
    pub start: IntVar,
    /// How long it runs. A constraint on tasks rules out a negative duration.
    pub duration: IntVar,
}

impl Task {
    /// A task from variables or constants.
    pub fn new(start: impl Into<IntVar>, duration: impl Into<IntVar>) -> Self {
        Self { start: start.into(), duration: duration.into() }
    }
}

impl From<&Task> for Task {
    fn from(task: &Task) -> Self {
        *task
    }
}

#[cfg(test)]
mod tests;
