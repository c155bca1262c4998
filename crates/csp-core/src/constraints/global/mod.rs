//! The global constraints other than all-different.

mod cardinality;
mod circuit;
mod element;
mod inverse;
mod lexicographic;
mod listed;
mod malformed;
mod moment;
mod regular;
mod scheduling;
mod shrinking_set;
mod table;

pub use cardinality::{count, global_cardinality, global_cardinality_closed};
pub use circuit::circuit;
pub use element::element;
pub use inverse::inverse;
pub use lexicographic::{lex_at_most, lex_less_than};
pub use regular::{Automaton, regular};
pub use scheduling::{Task, cumulative, disjunctive};
pub use table::{forbidden_table, table};

#[cfg(test)]
pub(super) mod trials;
