//! The one condition that a comparison's propagator respects by itself.
//!
//! Any propagator can run under conditions: the engine tries it out, and refutes a condition if
//! it fails. Comparisons are implied so often that they test for that directly, which is quicker
//! and gives a shorter reason.

use crate::{Atom, Conflict, Context, Domains, IntVar, Past, Post, Propagator, Reason, Setup};

#[derive(Clone, Copy)]
pub(super) struct Guard(Option<Atom>);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Standing {
    /// The constraint applies.
    Holds,
    /// The constraint may remove nothing, but refutes the guard if it cannot be satisfied.
    Open,
    Refuted,
}

impl Guard {
    /// Adds a propagator, and hands it the current condition. Several are left to the engine.
    pub(super) fn add<P: Propagator>(post: &mut Post, propagator: impl FnOnce(Guard) -> P) {
        match post.unguarded(|_, guards| <[Atom; 1]>::try_from(guards)) {
            Ok([guard]) => post.unguarded(|post, _| post.add(propagator(Guard(Some(guard))))),
            Err(_) => post.add(propagator(Guard(None))),
        }
    }

    pub(super) fn watch(self, setup: &mut Setup) {
        if let Some(atom) = self.0 {
            setup.watch(atom.int_var(), atom.event_that_makes_true());
        }
    }

    #[inline(always)]
    pub(super) fn standing(self, domains: &Domains) -> Standing {
        match self.0 {
            Some(atom) if domains.is_false(atom) => Standing::Refuted,
            Some(atom) if !domains.is_true(atom) => Standing::Open,
            _ => Standing::Holds,
        }
    }

    /// Reports that the constraint cannot be satisfied, which is a conflict if the guard holds.
    /// The reason leaves the guard out, and may be given later.
    #[inline(always)]
    pub(super) fn refute(
        self,
        cx: &mut impl Context,
        reason: impl FnOnce(&mut Reason),
    ) -> Result<(), Conflict> {
        cx.enforce(self.0.map_or_else(impossible, |atom| !atom), reason)
    }

    /// The reason that consists of the guard and `atom`.
    #[inline(always)]
    pub(super) fn and(self, atom: Atom) -> impl FnOnce(&mut Reason) {
        move |why| {
            why.push(atom);
            self.cite(why);
        }
    }

    pub(super) fn cite(self, why: &mut Reason) {
        self.0.into_iter().for_each(|atom| why.push(atom));
    }

    pub(super) fn cite_late(self, past: &mut Past) {
        self.0.into_iter().for_each(|atom| past.push(atom));
    }
}

/// An atom that is false in every model. To enforce it is to fail with a reason that can wait.
#[inline(always)]
pub(super) fn impossible() -> Atom {
    IntVar::from(0).ge(1)
}

/// Whether what is posted now applies only under some condition.
pub(super) fn is_guarded(post: &mut Post) -> bool {
    post.unguarded(|_, guards| !guards.is_empty())
}
