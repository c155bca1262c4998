//! Learning from conflicts (lazy clause generation: Ohrimenko, Stuckey and Codish, 2009).
//!
//! Propagators run on a [`Recorder`], which writes each change and its reason to the [`History`].
//! A conflict is traced back through it to a *nogood*: atoms that cannot all be true. The nogood
//! says how far to jump back, and propagates from then on as a clause of their opposites.

mod agenda;
mod analysis;
mod clauses;
mod history;
mod learner;
mod literals;
mod minimise;
mod past;
mod polarities;
mod premises;
mod recorder;
mod removals;

pub use past::Past;

pub(crate) use history::{Cause, History};
pub(crate) use learner::Learner;
pub(crate) use recorder::Recorder;

use clauses::Clauses;
use literals::Literal;
