//! Backtracking search, and what steers and limits it.

mod branching;
mod depth_first;
mod limits;
mod orders;
mod outcome;
mod restarts;
mod singleton;
mod solution;
mod solver;
mod strategy;

pub use limits::{Cancel, Stop};
pub use orders::{ValueOrder, VarOrder};
pub use outcome::{Count, Outcome, Statistics, Status, Verdict};
pub use restarts::Restarts;
pub use solution::Solution;
pub use solver::{Solutions, Solver};
pub use strategy::Strategy;

pub(crate) use limits::Budget;

#[cfg(test)]
mod tests;
