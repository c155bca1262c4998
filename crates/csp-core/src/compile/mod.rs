//! From a program to an engine: chooses a propagator or a shared network for each statement.

mod clause_network;
mod compiled;
mod differences;
mod disequalities;
mod statements;

pub(crate) use compiled::Compiled;
