//! Tasks, and the resources that they share.

mod cumulative;
mod disjunctive;
mod energy;
mod grouping;
mod profile;
mod reservoir;
mod setups;
mod task;
mod theta_tree;
mod time;
mod time_table;
mod time_table_reason;
mod unary;
mod unary_reason;

pub use cumulative::cumulative;
pub use disjunctive::disjunctive;
pub use grouping::{alternative, span};
pub use reservoir::reservoir;
pub use setups::disjunctive_with_setups;
pub use task::Task;

#[cfg(test)]
mod tests;
