//! Clauses that stand in for a propagator under learning.
//!
//! A lookup or an automaton explains itself only at length. As clauses it has short reasons, and
//! their own variables give the nogoods words for rows and states, which the model lacks.

use std::ops::Deref;
use std::sync::Arc;

use crate::learn::ClauseList;
use crate::store::Domains;
use crate::vars::{Atom, IntVar};

/// The most atoms for all of a model's propagators. Those beyond stay as they are.
const MOST_ATOMS: usize = 2_000_000;

/// Writes clauses with the same solutions as a propagator, unless [`ClauseWriter::allows`] says
/// no. Once the constraint's variables are fixed, unit propagation alone must decide them.
pub(crate) type ClauseForm = Arc<dyn Fn(&mut ClauseWriter) + Send + Sync>;

/// It dereferences to the domains at the root.
pub(crate) struct ClauseWriter<'a> {
    domains: &'a mut Domains,
    clauses: &'a mut ClauseList,
    room: usize,
    most_each: usize,
    is_allowed: bool,
}

impl<'a> ClauseWriter<'a> {
    pub(crate) fn new(
        domains: &'a mut Domains,
        clauses: &'a mut ClauseList,
        most_each: usize,
    ) -> Self {
        Self { domains, clauses, room: MOST_ATOMS, most_each, is_allowed: false }
    }

    /// Returns whether the form has written its clauses.
    pub(crate) fn write(&mut self, form: &ClauseForm) -> bool {
        form(self);
        std::mem::take(&mut self.is_allowed)
    }

    /// Whether there is room for about this many atoms. If so, the clauses must be written.
    pub(crate) fn allows(&mut self, atoms: usize) -> bool {
        self.is_allowed = atoms <= self.room.min(self.most_each);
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
