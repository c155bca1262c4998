//! Sparse containers. All keep their memory when cleared, so a warm solve does not allocate.

mod accumulator;
mod lists;

pub(crate) use accumulator::Accumulator;
pub(crate) use lists::Lists;

/// An index and its nonzero value.
pub(crate) type Entry = (u32, f64);

/// Stands for a missing index.
pub(crate) const NONE: u32 = u32::MAX;

/// A computed value of at most this size is taken for rounding error and dropped.
pub(crate) const TINY: f64 = 1e-14;
