//! The domains as they were, for a reason that is given late.

use super::History;
use crate::model::IntVar;
use crate::propagate::Concerned;
use crate::store::{Atom, Domains, Relation};

/// Passed to [`Propagator::explain`](crate::Propagator::explain): the domains as they were just
/// before a change, and the list that takes its reason.
///
/// ```
/// use csp_core::{IntVar, Past};
///
/// // x ≤ y raised y's minimum. The conflict may need less of that than was deduced.
/// fn explain(x: IntVar, y: IntVar, past: &mut Past) {
///     past.push(x.ge(past.needed(y)));
/// }
/// ```
pub struct Past<'a> {
    pub(crate) history: &'a History,
    pub(crate) domains: &'a Domains,
    /// The steps from this one on have not happened yet.
    pub(crate) position: usize,
    pub(crate) goal: Atom,
    pub(crate) concerned: Concerned<'a>,
    pub(crate) atoms: &'a mut Vec<Atom>,
}

impl Past<'_> {
    /// The minimum that `x` had.
    pub fn min(&self, x: IntVar) -> i64 {
        self.bound(x, Relation::AtLeast).unwrap_or_else(|| self.domains.min(x))
    }

    /// The maximum that `x` had.
    pub fn max(&self, x: IntVar) -> i64 {
        self.bound(x, Relation::AtMost).unwrap_or_else(|| self.domains.max(x))
    }

    /// Whether `x` could still take `value`.
    pub fn contains(&self, x: IntVar, value: i64) -> bool {
        let removal = || self.history.origin(x.is_not(value), self.domains);
        self.domains.contains(x, value)
            || removal().is_some_and(|(at, _)| at >= self.position)
                && (self.min(x)..=self.max(x)).contains(&value)
    }

    /// The value in the atom to be explained, in terms of `x`, the view that was changed.
    /// For a bound it can be weaker than the one that the propagator set.
    pub fn needed(&self, x: IntVar) -> i64 {
        self.goal.value.saturating_add(x.offset)
    }

    /// Adds an atom to the reason. It must have been true then.
    pub fn push(&mut self, atom: Atom) {
        self.atoms.push(atom);
    }

    pub(crate) fn push_all_domains(&mut self) {
        for &x in self.concerned.into_iter().flatten() {
            let (min, max) = (self.min(x), self.max(x));
            self.atoms.extend([x.ge(min), x.le(max)]);
            let holes =
                self.history.chain(x, Relation::IsNot).filter(|&(at, _)| at < self.position);
            self.atoms.extend(holes.map(|(_, step)| step.atom));
        }
    }

    fn bound(&self, x: IntVar, relation: Relation) -> Option<i64> {
        let later = self.history.chain(x, relation).take_while(|&(at, _)| at >= self.position);
        later.last().map(|(_, step)| step.before + x.offset)
    }
}
