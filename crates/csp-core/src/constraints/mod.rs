//! The built-in constraints, each with its definition, its filtering and its reasons.

mod all_different;
mod arithmetic;
mod atom;
mod check;
mod clause;
mod clause_network;
mod comparison;
mod components;
mod custom;
mod disequalities;
mod equal;
mod extremum;
mod global;
mod guard;
mod implied_precedences;
mod less_equal;
mod linear;
mod logic;
mod member;
mod not_equal;
mod precedences;

pub use all_different::{all_different, all_different_except_0};
pub use clause::clause;
pub use custom::{Binary, Encoding, Narrower, Revision, custom};
pub use global::*;
pub use logic::{all_of, any_of};

pub(crate) use check::Check;
pub(crate) use clause::{Clause, ClauseList};
pub(crate) use clause_network::ClauseNetwork;
pub(crate) use disequalities::Disequalities;
pub(crate) use implied_precedences::ImpliedPrecedences;
pub(crate) use precedences::Precedences;

#[cfg(test)]
mod tests;
