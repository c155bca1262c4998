//! The global constraints other than all-different.

mod cardinality;
mod circuit;
mod element;
mod inverse;
mod lexicographic;
mod listed;
mod malformed;
mod moment;
mod packing;
mod precedence;
mod regular;
mod scheduling;
mod shrinking_set;
mod table;

pub use cardinality::{count, global_cardinality, global_cardinality_closed};
pub use circuit::{circuit, subcircuit};
pub use element::element;
pub use inverse::inverse;
pub use lexicographic::{lex_at_most, lex_less_than};
pub use packing::{Rectangle, bin_packing, diffn};
pub use precedence::value_precedence;
pub use regular::{Automaton, regular};
pub use scheduling::{Task, cumulative, disjunctive};
pub use table::{forbidden_table, table};

#[cfg(test)]
pub(super) mod trials;
