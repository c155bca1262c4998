//! Items that share a space.

mod bin_packing;
mod diffn;
mod subset_sums;

pub use bin_packing::bin_packing;
pub use diffn::{Rectangle, diffn};

#[cfg(test)]
mod tests;
