//! The built-in constraints, each with its definition, its filtering and its reasons.
//!
//! A new constraint is one file or folder here, and its lines in this list.

mod all_different;
mod arg_extremum;
mod arithmetic;
mod cardinality;
mod circuit;
mod clause;

mod custom;

mod element;
mod equal;
mod extremum;

mod graph;
mod increasing;
mod inverse;
mod lexicographic;
mod linear;

mod member;
mod not_equal;
mod packing;
mod parity;
mod regular;

mod scheduling;
mod sets;

mod support;
mod table;
mod value_precedence;

pub use all_different::{all_different, all_different_except_0};
pub use arg_extremum::{arg_max, arg_min};
pub use cardinality::{
    among, at_most_one, count, exactly_one, global_cardinality, global_cardinality_closed, nvalue,
    sliding_sum,
};
pub use circuit::{Fleet, Routes, circuit, subcircuit};

pub use custom::{Binary, Narrower, custom};
pub use element::{element, element_2d};
pub use graph::{GraphVar, acyclic, connected, forest, path, tour, tree};
pub use increasing::increasing;
pub use inverse::inverse;
pub use lexicographic::{lex_at_most, lex_less_than};

pub use packing::{bin_packing, diffn};
pub use regular::{Automaton, regular};
pub use scheduling::{
    alternative, cumulative, disjunctive, disjunctive_with_setups, reservoir, span,
};
pub use sets::SetVar;

pub use table::{forbidden_table, table};
pub use value_precedence::value_precedence;

pub(crate) use all_different::FixedValues;
pub(crate) use arithmetic::{operation_rows, post_operation};
pub(crate) use clause::Clause;
pub(crate) use equal::Equal;

pub(crate) use linear::{row_propagators, row_supports};
pub(crate) use not_equal::NotEqual;
pub(crate) use parity::Parity;
pub(crate) use scheduling::disjunctive::offer_machine;
pub(crate) use support::components::Components;
pub(crate) use support::guard::{Condition, Guard, GuardState};
pub(crate) use support::supports::{Supports, reaches_domain_level};
pub(crate) use support::union_find::UnionFind;

use crate::model::Kind;

/// Each kind of global constraint that a model can be saved with. The tests try them all.
#[cfg_attr(not(feature = "serde"), allow(dead_code))]
pub(crate) const KINDS: &[&[Kind]] = &[
    all_different::KINDS,
    all_different::except_0::KINDS,
    arg_extremum::KINDS,
    cardinality::count::KINDS,
    cardinality::global::KINDS,
    cardinality::nvalue::KINDS,
    cardinality::sums::KINDS,
    circuit::KINDS,
    circuit::fleet::rules::KINDS,
    circuit::routes::KINDS,
    circuit::routes::accumulate::KINDS,
    circuit::subcircuit::KINDS,
    custom::binary::KINDS,
    element::KINDS,
    element::matrix::KINDS,
    graph::KINDS,
    increasing::KINDS,
    inverse::KINDS,
    lexicographic::KINDS,
    member::KINDS,
    packing::bin_packing::KINDS,
    packing::diffn::KINDS,
    regular::KINDS,
    scheduling::cumulative::KINDS,
    scheduling::disjunctive::KINDS,
    scheduling::grouping::KINDS,
    scheduling::reservoir::KINDS,
    scheduling::setups::KINDS,
    sets::KINDS,
    table::KINDS,
    value_precedence::KINDS,
];

#[cfg(test)]
mod tests;
