//! Backtracking search, and what steers and limits it.

mod backjumping;
mod branching;
mod depth_first;
mod improvements;
mod incumbent;
mod limits;
mod neighbourhoods;
mod orders;
mod outcome;
mod portfolio;
mod restarts;
mod run;
mod singleton;
mod solution;
mod solver;
mod split;
mod stepper;
mod strategy;
mod style;
mod team;
mod tree;
mod why;
mod worker;

pub use improvements::Improvements;
pub use limits::{Cancel, Stop};
pub use orders::{ValueOrder, VarOrder};
pub use outcome::{Count, Outcome, Statistics, Status, Verdict};
pub use restarts::Restarts;
pub use solution::Solution;
pub use solver::{Solutions, Solver};
pub use stepper::Stepper;
pub use strategy::{Learning, Strategy};
pub use why::Diagnosis;

pub(crate) use limits::Budget;

#[cfg(test)]
pub(crate) mod tests;
