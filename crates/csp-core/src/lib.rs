//! A finite-domain constraint solver: declare variables, state constraints, read solutions.
//!
//! ```
//! use csp_core::{Model, all_different};
//!
//! // Three talks in three slots: the keynote is before the demo, and the panel is not last.
//! let mut model = Model::new();
//! let [keynote, demo, panel] = [(); 3].map(|()| model.int_var(1..=3));
//! model.require(all_different([keynote, demo, panel]));
//! model.require(keynote.less_than(demo));
//! model.require(panel.differs_from(3));
//!
//! for solution in model.solver()?.solutions() {
//!     println!("{:?}", solution.values([keynote, demo, panel]));
//! }
//! # Ok::<(), csp_core::ModelError>(())
//! ```
//!
//! | to | start at |
//! |---|---|
//! | state a problem | [`Model`], [`IntVar`], [`all_different`] |
//! | solve, list or count | [`Solver`] |
//! | steer or limit the search | [`Strategy`], [`Strength`] |
//! | write a constraint of your own | [`custom`], [`Propagator`], [`audit`] |
//! | watch a search, or drive it by hand | [`Observer`], [`Stepper`] |

pub mod audit;
mod constraints;
mod learn;
mod model;
mod observe;
mod propagate;
mod search;
mod store;

pub use constraints::*;
pub use learn::Past;
pub use model::{
    BoolVar, Constraint, Definition, Expr, Grid, IntSet, IntVar, MAX_VALUE, Model, ModelError,
    Strength, Violation, max_of, min_of,
};
pub use observe::{Happening, Observer, Source};
pub use propagate::{Context, Post, Priority, Propagator, QueueOrder, Reason, Setup, unexplained};
pub use search::{
    Cancel, Count, Diagnosis, Improvements, Learning, Outcome, Restarts, Solution, Solutions,
    Solver, Statistics, Status, Stepper, Stop, Strategy, ValueOrder, VarOrder, Verdict,
};
pub use store::{Atom, Cell, Conflict, Domains, Event, Relation};

/// Compiles and runs the code in the README and the manual.
#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
#[doc = include_str!("../../../docs/tutorial.md")]
#[doc = include_str!("../../../docs/learning.md")]
struct Manual;
