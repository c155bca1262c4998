//! The global constraints other than all-different.

mod listed;
mod moment;
mod regular;
mod scheduling;

pub use regular::{Automaton, regular};
pub use scheduling::{Task, disjunctive};

#[cfg(test)]
mod trials;
