//! Constraints on how often values occur.

mod count;
mod cut;
mod flow;
mod global;
mod network;
mod nvalue;
mod occurrences;
mod sums;

pub use count::count;
pub use global::{global_cardinality, global_cardinality_closed};
pub use nvalue::nvalue;
pub use sums::{among, at_most_one, exactly_one, sliding_sum};

#[cfg(test)]
mod tests;
