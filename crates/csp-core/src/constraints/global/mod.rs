//! The global constraints other than all-different.
