//! Propagators in Python, the test kit, comparisons and traces.

pub(crate) mod audit;
pub(crate) mod custom;
pub(crate) mod domains;
pub(crate) mod layout;
mod loan;
pub(crate) mod trials;
