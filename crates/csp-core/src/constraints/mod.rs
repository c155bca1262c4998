//! The built-in constraints, each with its definition, its filtering and its reasons.

mod all_different;
mod atom;
mod check;
mod components;
mod disequalities;
mod equal;
mod less_equal;
mod not_equal;

pub use all_different::all_different;

pub(crate) use check::Check;
pub(crate) use disequalities::Disequalities;

#[cfg(test)]
mod tests;
