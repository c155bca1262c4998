//! Constraints on how often values occur.

mod count;
mod flow;
mod global;
mod network;
mod occurrences;

pub use count::count;
pub use global::{global_cardinality, global_cardinality_closed};

#[cfg(test)]
mod tests;
