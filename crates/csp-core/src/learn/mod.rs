//! Learning from conflicts (lazy clause generation: Ohrimenko, Stuckey and Codish, 2009).
//!
//! Propagators run on a context that writes each change and its reason to the history.
//! A conflict is traced back through it to a *nogood*: atoms that cannot all be true. The nogood
//! says how far to jump back, and propagates from then on as a clause of their opposites.

mod activity_heap;
mod analysis;
mod clause_list;
mod clauses;
mod ladder;
mod learner;
mod literals;
mod minimise;
mod polarities;
mod premises;
mod vivify;

pub(crate) use clause_list::ClauseList;
pub(crate) use learner::Learner;

#[cfg(test)]
mod tests;
