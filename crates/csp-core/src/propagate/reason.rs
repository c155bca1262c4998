//! Why a propagator removed a value.

use std::ops::Deref;

use super::attached::Details;
use crate::store::{Domains, History};
use crate::vars::{Atom, IntVar};

/// A list of atoms, all true now, that together with the constraint imply a change.
///
/// It dereferences to the [`Domains`] as they are just before the change.
///
/// ```
/// use csp_core::{Conflict, Context, IntVar};
///
/// // x + y ≤ total
/// fn raise_total(x: IntVar, y: IntVar, total: IntVar, cx: &mut impl Context) -> Result<(), Conflict> {
///     cx.raise_min(total, cx.min(x).saturating_add(cx.min(y)), |why| {
///         why.min_of(x);
///         why.min_of(y);
///     })
/// }
/// ```
pub struct Reason<'a> {
    pub(crate) domains: &'a Domains,
    pub(crate) history: &'a History,
    pub(crate) atoms: &'a mut Vec<Atom>,
    /// Where this reason begins among `atoms`.
    pub(crate) start: usize,
    pub(crate) details: &'a Details,
    pub(crate) later: Option<u32>,
}

impl Reason<'_> {
    /// Adds an atom, which must be true.
    #[inline]
    pub fn push(&mut self, atom: Atom) {
        self.atoms.push(atom);
    }

    /// Adds that `x` is at least its current minimum.
    #[inline]
    pub fn min_of(&mut self, x: IntVar) {
        self.push(x.ge(self.min(x)));
    }

    /// Adds that `x` is at most its current maximum.
    #[inline]
    pub fn max_of(&mut self, x: IntVar) {
        self.push(x.le(self.max(x)));
    }

    /// Adds that `x` lies between its current bounds.
    #[inline]
    pub fn bounds_of(&mut self, x: IntVar) {
        self.min_of(x);
        self.max_of(x);
    }

    /// Adds that `x` takes a value of its current domain.
    pub fn domain_of(&mut self, x: IntVar) {
        if let Some(value) = self.value(x) {
            return self.push(x.is(value));
        }
        self.bounds_of(x);
        // Holes that were there at the root go without saying, and there may be billions.
        let inside = self.min(x) - x.offset..self.max(x) - x.offset;
        let holes = self.history.holes(x).map(|(_, step)| step.atom());
        self.atoms.extend(holes.filter(|hole| inside.contains(&hole.value)));
    }

    /// Lists nothing now. If a conflict needs this reason,
    /// [`Propagator::explain`](crate::Propagator::explain) is called with `hint`. That suits long
    /// reasons. Where a hint is too little, let it index a [`TrailedVec`](crate::TrailedVec).
    #[inline]
    pub fn later(&mut self, hint: u32) {
        self.later = Some(hint);
    }
}

impl Deref for Reason<'_> {
    type Target = Domains;

    #[inline]
    fn deref(&self) -> &Domains {
        self.domains
    }
}

/// The reason that is always right: the domains of all the variables that the propagator
/// watches or that its constraint is about.
///
/// ```
/// use csp_core::{Conflict, Context, IntVar, unexplained};
///
/// fn first_experiment(x: IntVar, y: IntVar, cx: &mut impl Context) -> Result<(), Conflict> {
///     cx.lower_max(x, cx.max(y), unexplained)
/// }
/// ```
pub fn unexplained(why: &mut Reason) {
    for x in why.details.concerned() {
        why.domain_of(x);
    }
}
