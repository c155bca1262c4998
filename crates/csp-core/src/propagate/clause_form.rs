//! Clauses that stand in for a propagator under learning.
//!
//! A lookup or an automaton explains itself only at length. As clauses it has short reasons, and
//! their own variables give the nogoods words for rows and states, which the model lacks.

use std::ops::Deref;
use std::sync::Arc;

use super::Engine;
use super::engine::Watchers;
use crate::constraints::ClauseList;
use crate::model::IntVar;
use crate::store::{Atom, Domains, Events};

/// The most atoms for one propagator, and for all of a model's. Beyond that it stays as it is.
const MOST_ATOMS_EACH: usize = if cfg!(test) { 200 } else { 100_000 };
const MOST_ATOMS: usize = 2_000_000;

/// Writes clauses with the same solutions as a propagator, unless [`ClauseWriter::allows`] says
/// no. Once the constraint's variables are fixed, unit propagation alone must decide them.
pub(crate) type ClauseForm = Arc<dyn Fn(&mut ClauseWriter) + Send + Sync>;

/// It dereferences to the domains at the root.
pub(crate) struct ClauseWriter<'a> {
    domains: &'a mut Domains,
    clauses: ClauseList,
    room: usize,
    is_allowed: bool,
}

impl ClauseWriter<'_> {
    /// Whether there is room for about this many atoms. If so, the clauses must be written.
    pub(crate) fn allows(&mut self, atoms: usize) -> bool {
        self.is_allowed = atoms <= self.room.min(MOST_ATOMS_EACH);
        self.room -= if self.is_allowed { atoms } else { 0 };
        self.is_allowed
    }

    /// An atom on a new variable, which the search may leave open.
    pub(crate) fn fresh(&mut self) -> Atom {
        IntVar::at(self.domains.add(&(0..=1).into())).ge(1)
    }

    pub(crate) fn clause(&mut self, atoms: impl IntoIterator<Item = Atom>) {
        self.clauses.push(atoms);
    }

    /// Writes that `condition` implies one of `options`.
    pub(crate) fn implies(&mut self, condition: Atom, options: impl IntoIterator<Item = Atom>) {
        self.clause(options.into_iter().chain([!condition]));
    }
}

impl Deref for ClauseWriter<'_> {
    type Target = Domains;

    fn deref(&self) -> &Domains {
        self.domains
    }
}

impl Engine {
    /// Hands over all that can be put as clauses, at the root's fixpoint. The propagators that
    /// this replaces are never woken again.
    pub(crate) fn surrender_clauses(&mut self) -> ClauseList {
        let mut writer = ClauseWriter {
            domains: &mut self.store.domains,
            clauses: Arc::unwrap_or_clone(std::mem::take(&mut self.clauses)),
            room: MOST_ATOMS,
            is_allowed: false,
        };
        for (id, write) in self.clause_forms.drain(..) {
            write(&mut writer);
            self.propagators[id].is_clause = std::mem::take(&mut writer.is_allowed);
        }
        self.watchers.resize(writer.var_count(), Watchers::default());
        for watchers in &mut self.watchers {
            watchers.list.retain(|watch| !self.propagators[watch.propagator as usize].is_clause);
            watchers.interest = Events::default();
            watchers.list.iter().for_each(|watch| watchers.interest.add(watch.events));
        }
        writer.clauses
    }
}
