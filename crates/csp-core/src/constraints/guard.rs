//! The one condition that a comparison's propagator respects by itself.
//!
//! Any propagator can run under conditions: the engine tries it out, and refutes a condition if
//! it fails. Comparisons are implied so often that they test for that directly, which is quicker
//! and gives a shorter reason.

use crate::store::WordVar;
use crate::{
    Atom, Cell, Conflict, Context, Domains, IntVar, Past, Post, Propagator, Reason, Setup,
};

#[derive(Clone, Copy)]
pub(super) struct Guard {
    /// Without a condition, an atom that is always true.
    atom: Atom,
    /// The bits of its variable's word for which the atom is true. Zero for a large domain.
    mask: u64,
    off_switch: Cell,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Standing {
    /// The constraint applies.
    Holds,
    /// The constraint may remove nothing, but refutes the guard if it cannot be satisfied.
    Open,
    Refuted,
}

impl Standing {
    #[inline(always)]
    fn new(can_hold: bool, can_fail: bool) -> Self {
        match (can_hold, can_fail) {
            (false, _) => Standing::Refuted,
            (true, false) => Standing::Holds,
            (true, true) => Standing::Open,
        }
    }

    /// For a guard that is true on the bits `mask` of a one-word domain.
    #[inline(always)]
    pub(super) fn in_word(var: u32, mask: u64, domains: &Domains) -> Self {
        let bits = domains.bits(WordVar { var, shift: 0 });
        Self::new(bits & mask != 0, bits & !mask != 0)
    }
}

impl Guard {
    /// Adds a propagator, and hands it the current condition. Several are left to the engine.
    pub(super) fn add<P: Propagator>(post: &mut Post, propagator: impl FnOnce(Guard) -> P) {
        match post.unguarded(|_, guards| <[Atom; 1]>::try_from(guards)) {
            Ok([atom]) => post.unguarded(|post, _| post.add(propagator(Guard::new(atom, post)))),
            Err(_) => post.add(propagator(Guard::new(!impossible(), post))),
        }
    }

    fn new(atom: Atom, domains: &Domains) -> Self {
        Self { atom, mask: domains.word_mask(atom).unwrap_or(0), off_switch: Cell::default() }
    }

    pub(super) fn attach(&mut self, setup: &mut Setup) {
        setup.watch(self.atom.var(), self.atom.event_that_makes_true());
        self.off_switch = setup.off_switch();
    }

    #[inline(always)]
    pub(super) fn standing(&self, domains: &Domains) -> Standing {
        match self.mask {
            0 => Standing::new(!domains.is_false(self.atom), !domains.is_true(self.atom)),
            mask => Standing::in_word(self.atom.var.index, mask, domains),
        }
    }

    /// Ends a run, and all others below this node: the guard is refuted, or the constraint is sure.
    #[inline(always)]
    pub(super) fn retire(&self, cx: &mut impl Context) -> Result<(), Conflict> {
        cx.set(self.off_switch, 1);
        Ok(())
    }

    /// Reports that the constraint cannot be satisfied, which is a conflict if the guard holds.
    /// The reason leaves the guard out, and may be given later.
    #[inline(always)]
    pub(super) fn refute(
        &self,
        cx: &mut impl Context,
        reason: impl FnOnce(&mut Reason),
    ) -> Result<(), Conflict> {
        cx.enforce(!self.atom, reason)?;
        self.retire(cx)
    }

    /// The reason that consists of the guard and `atom`.
    #[inline(always)]
    pub(super) fn and(&self, atom: Atom) -> impl FnOnce(&mut Reason) {
        move |why| {
            why.push(atom);
            self.cite(why);
        }
    }

    pub(super) fn cite(&self, why: &mut Reason) {
        self.condition().into_iter().for_each(|atom| why.push(atom));
    }

    pub(super) fn cite_late(&self, past: &mut Past) {
        self.condition().into_iter().for_each(|atom| past.push(atom));
    }

    fn condition(&self) -> Option<Atom> {
        Some(self.atom).filter(|&atom| atom != !impossible())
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
