//! The domains as they were, for a reason that is given late.

use std::ops::RangeInclusive;

use super::attached::Details;
use crate::store::{Domains, History, LOWER, UPPER};
use crate::vars::{Atom, IntVar};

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
    pub(crate) position: u32,
    pub(crate) goal: Atom,
    pub(crate) details: &'a Details,
    pub(crate) atoms: &'a mut Vec<Atom>,
}

impl Past<'_> {
    /// The minimum that `x` had.
    #[inline]
    pub fn min(&self, x: IntVar) -> i64 {
        self.history.bound_before(x, LOWER, self.position).unwrap_or_else(|| self.domains.min(x))
    }

    /// The maximum that `x` had.
    #[inline]
    pub fn max(&self, x: IntVar) -> i64 {
        self.history.bound_before(x, UPPER, self.position).unwrap_or_else(|| self.domains.max(x))
    }

    /// Whether `x` could still take `value`.
    pub fn contains(&self, x: IntVar, value: i64) -> bool {
        let removal = || self.history.step_that_made(x.is_not(value), self.domains);
        self.domains.contains(x, value) || removal().is_some_and(|(at, _)| at >= self.position)
    }

    /// The value in the atom to be explained, in terms of `x`, the view that was changed.
    /// For a bound it can be weaker than the one that the propagator set.
    pub fn needed(&self, x: IntVar) -> i64 {
        self.goal.value.saturating_add(x.offset)
    }

    /// Adds an atom to the reason. It must have been true then.
    #[inline]
    pub fn push(&mut self, atom: Atom) {
        self.atoms.push(atom);
    }

    /// The domains before any decision. What is true there need not be pushed.
    #[inline]
    pub(crate) fn root(&self) -> &Domains {
        &self.history.root
    }

    /// Whether an atom that is true needs no reason.
    pub(crate) fn is_given(&self, atom: Atom) -> bool {
        self.history.origin(atom, self.domains).is_none()
    }

    /// The levels whose changes a reason may have to cite.
    pub(crate) fn levels(&self) -> RangeInclusive<u32> {
        let step = self.history.steps.get(self.position as usize);
        self.history.given_levels + 1..=step.map_or(self.domains.level, |step| step.level)
    }

    pub(crate) fn push_domain_of(&mut self, x: IntVar) {
        let (min, max) = (self.min(x), self.max(x));
        self.atoms.extend([x.ge(min), x.le(max)]);
        let inside = min - x.offset..max - x.offset;
        let holes = self.history.holes(x).filter(|&(at, _)| at < self.position);
        self.atoms.extend(holes.map(|(_, it)| it.atom()).filter(|it| inside.contains(&it.value)));
    }

    pub(crate) fn push_all_domains(&mut self) {
        self.details.concerned().for_each(|x| self.push_domain_of(x));
    }
}
