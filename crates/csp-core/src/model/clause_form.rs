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
/// How many times the usual room a form may have whose propagator has slow reasons.
const MANY: usize = 10;

pub(crate) type ClauseForm = Arc<dyn Fn(&mut ClauseWriter) + Send + Sync>;

/// Takes the clauses that stand in for a propagator: see
/// [`Post::offer_clauses`](crate::Post::offer_clauses). It dereferences to the [`Domains`] at the
/// root.
///
/// ```
/// use csp_core::{ClauseWriter, IntVar};
///
/// /// For a propagator that keeps `x` and `y` apart.
/// fn write(x: IntVar, y: IntVar, out: &mut ClauseWriter) {
///     if out.allows(2 * out.size(x) as usize) {
///         for value in out.values(x).collect::<Vec<_>>() {
///             out.clause([x.is_not(value), y.is_not(value)]);
///         }
///     }
/// }
/// ```
pub struct ClauseWriter<'a> {
    domains: &'a mut Domains,
    clauses: &'a mut ClauseList,
    /// The atoms that the forms so far were allowed.
    pub(crate) used: usize,
    most_each: usize,
    is_allowed: bool,
}

impl<'a> ClauseWriter<'a> {
    pub(crate) fn new(
        domains: &'a mut Domains,
        clauses: &'a mut ClauseList,
        most_each: usize,
    ) -> Self {
        Self { domains, clauses, used: 0, most_each, is_allowed: false }
    }

    /// Returns whether the form has written its clauses.
    pub(crate) fn write(&mut self, form: &ClauseForm) -> bool {
        form(self);
        std::mem::take(&mut self.is_allowed)
    }

    /// Whether there is room for about this many atoms. If so, the clauses must be written.
    pub fn allows(&mut self, atoms: usize) -> bool {
        self.allows_up_to(atoms, self.most_each)
    }

    /// The same for a propagator whose every reason costs as much as reading its clauses.
    pub(crate) fn allows_many(&mut self, atoms: usize) -> bool {
        self.allows_up_to(atoms, MANY * self.most_each)
    }

    fn allows_up_to(&mut self, atoms: usize, most: usize) -> bool {
        self.is_allowed = atoms <= (MOST_ATOMS - self.used).min(most);
        self.used += if self.is_allowed { atoms } else { 0 };
        self.is_allowed
    }

    /// An atom on a new variable, which the search may leave open.
    pub fn fresh(&mut self) -> Atom {
        IntVar::at(self.domains.add(&(0..=1).into())).ge(1)
    }

    /// Writes that at least one of `atoms` is true.
    pub fn clause(&mut self, atoms: impl IntoIterator<Item = Atom>) {
        self.clauses.push(atoms);
    }

    /// Writes that `condition` implies one of `options`.
    pub fn implies(&mut self, condition: Atom, options: impl IntoIterator<Item = Atom>) {
        self.clause(options.into_iter().chain([!condition]));
    }
}

impl Deref for ClauseWriter<'_> {
    type Target = Domains;

    fn deref(&self) -> &Domains {
        self.domains
    }
}
