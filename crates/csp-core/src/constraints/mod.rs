//! The built-in constraints, each with its definition, its filtering and its reasons.
//!
//! A new constraint is one file or folder here, and its lines in this list.

mod all_different;
mod arg_extremum;
mod arithmetic;
mod cardinality;
mod circuit;
mod clause;
mod comparison;
mod custom;
mod derived;
mod element;
mod equal;
mod extremum;
mod form;
mod graph;
mod inverse;
mod lexicographic;
mod linear;
mod logic;
mod member;
mod not_equal;
mod packing;
mod regular;
mod row_forms;
mod scheduling;
mod sets;
mod soft;
mod support;
mod table;
mod value_precedence;

pub use all_different::{all_different, all_different_except_0};
pub use arg_extremum::{arg_max, arg_min};
pub use cardinality::{
    among, at_most_one, count, exactly_one, global_cardinality, global_cardinality_closed, nvalue,
    sliding_sum,
};
pub use circuit::{Routes, circuit, subcircuit};
pub use clause::clause;
pub use custom::{Binary, Narrower, custom};
pub use element::{element, element_2d};
pub use graph::{GraphVar, acyclic, connected, forest, path, tour, tree};
pub use inverse::inverse;
pub use lexicographic::{lex_at_most, lex_less_than};
pub use logic::{all_of, any_of};
pub use packing::{Rectangle, bin_packing, diffn};
pub use regular::{Automaton, regular};
pub use scheduling::{
    Task, alternative, cumulative, disjunctive, disjunctive_with_setups, reservoir, span,
};
pub use sets::SetVar;
pub use soft::SoftConstraints;
pub use table::{forbidden_table, table};
pub use value_precedence::value_precedence;

pub(crate) use all_different::FixedValues;
pub(crate) use clause::Clause;
pub(crate) use equal::Equal;
pub(crate) use form::Form;
pub(crate) use linear::{row_propagators, row_supports};
pub(crate) use not_equal::NotEqual;
pub(crate) use row_forms::write_distinct;
pub(crate) use support::guard::{Condition, Guard, GuardState};
pub(crate) use support::union_find::UnionFind;
pub(crate) use table::table_size;

#[cfg(test)]
mod tests;
