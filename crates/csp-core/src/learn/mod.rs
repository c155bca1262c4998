//! Learning from conflicts (lazy clause generation: Ohrimenko, Stuckey and Codish, 2009).
//!
//! Propagators run on a [`Recorder`], which writes each change and its reason to the [`History`].
//! A conflict is traced back through it to a *nogood*: atoms that cannot all be true. The nogood
//! says how far to jump back, and propagates from then on.

mod analysis;
mod history;
mod nogoods;
mod past;
mod recorder;

pub use past::Past;

pub(crate) use analysis::{Analysis, Lesson, explain};
pub(crate) use history::{Cause, History};
pub(crate) use nogoods::Nogoods;
pub(crate) use recorder::Recorder;

use crate::propagate::{Engine, Halt};
use crate::search::Budget;
use crate::store::{Atom, Domains};

/// What an [`Engine`] needs beside it in order to learn.
#[derive(Clone)]
pub(crate) struct Learner {
    pub(crate) history: History,
    pub(crate) nogoods: Nogoods,
    pub(crate) analysis: Analysis,
}

impl Learner {
    pub(crate) fn new(root: &Domains) -> Self {
        Self {
            history: History::new(root),
            nogoods: Nogoods::new(root.var_count()),
            analysis: Analysis::default(),
        }
    }

    /// Makes `atom` true for `cause`, and propagates what follows.
    pub(crate) fn assume(
        &mut self,
        atom: Atom,
        cause: Cause,
        engine: &mut Engine,
        budget: &mut Budget,
    ) -> Result<(), Halt> {
        let outcome = if engine.store.is_false(atom) {
            let decisions = self.history.decisions().filter(|_| cause != Cause::Fact);
            self.history.conflict = decisions.chain([!atom]).collect();
            Err(Halt::Conflict)
        } else {
            self.history.apply(atom, cause, &mut engine.store.domains);
            engine.recorded_fixpoint(self, budget, |_, _| ())
        };
        // No backtracking repairs the root, so no later search may start from it.
        engine.refuted |= outcome == Err(Halt::Conflict) && engine.store.level == 0;
        outcome
    }

    pub(crate) fn jump_back_to(&mut self, level: u32, engine: &mut Engine) {
        while engine.store.level > level {
            engine.store.pop_level();
        }
        self.history.undo_above(level);
        self.nogoods.rewind(self.history.steps.len());
    }
}
