//! From a program to an engine, and to the other forms that searches work on.

mod cliques;
mod cluster;
mod compiled;
mod cost;
mod cycles;
mod dataflow;
mod differences;
mod disequalities;
mod equivalences;
mod networks;
mod presolve;
mod relaxation;
mod statements;

pub(crate) use compiled::Compiled;
pub(crate) use cost::Cost;
pub(crate) use dataflow::{Dataflow, Values};
pub(crate) use presolve::presolve;
pub(crate) use relaxation::{Guide, Relaxation, Subject};
