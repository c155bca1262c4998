//! The one condition that a comparison's propagator respects by itself.
//!
//! Any propagator can run under conditions: the engine tries it out, and refutes a condition if
//! it fails. Comparisons are implied so often that they test for that directly, which is quicker
//! and gives a shorter reason.

use crate::store::WordVar;
use crate::{Atom, Cell, Conflict, Context, Domains, Past, Post, Propagator, Reason, Setup};

/// An atom whose truth is quick to read.
#[derive(Clone, Copy)]
pub(crate) struct Condition {
    pub(crate) atom: Atom,
    /// The bits of its variable's word for which the atom is true. Zero for a large domain.
    mask: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum GuardState {
    /// The constraint applies.
    Holds,
    /// The constraint may remove nothing, but refutes the guard if it cannot be satisfied.
    Open,
    Refuted,
}

impl Condition {
    pub(crate) fn new(atom: Atom, domains: &Domains) -> Self {
        Self { atom, mask: domains.word_mask(atom).unwrap_or(0) }
    }

    #[inline(always)]
    pub(crate) fn state(&self, domains: &Domains) -> GuardState {
        let bits = domains.bits(WordVar { var: self.atom.var.index, shift: 0 });
        let (can_hold, can_fail) = (bits & self.mask != 0, bits & !self.mask != 0);
        match (can_hold, can_fail) {
            (true, false) => GuardState::Holds,
            (true, true) => GuardState::Open,
            _ if self.mask != 0 || domains.is_false(self.atom) => GuardState::Refuted,
            _ if domains.is_true(self.atom) => GuardState::Holds,
            _ => GuardState::Open,
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Guard {
    /// Without a condition, an atom that is always true.
    condition: Condition,
    off_switch: Cell,
}

impl Guard {
    /// Takes the condition if there is just one. Returns those that are left to the engine.
    pub(crate) fn among<'a>(guards: &'a [Atom], domains: &Domains) -> (Self, &'a [Atom]) {
        let (atom, rest) =
            if let [only] = *guards { (only, &[][..]) } else { (!Atom::FALSE, guards) };
        (Self { condition: Condition::new(atom, domains), off_switch: Cell::default() }, rest)
    }

    /// Adds a propagator, and hands it the current condition.
    pub(crate) fn add<P: Propagator>(post: &mut Post, propagator: impl FnOnce(Guard) -> P) {
        let (guard, is_taken) =
            post.unguarded(|post, guards| (Self::among(guards, post).0, guards.len() == 1));
        match is_taken {
            true => post.unguarded(|post, _| post.add(propagator(guard))),
            false => post.add(propagator(guard)),
        }
    }

    pub(crate) fn attach(&mut self, setup: &mut Setup) {
        let atom = self.condition.atom;
        setup.watch(atom.var(), atom.event_that_makes_true());
        self.off_switch = setup.off_switch();
    }

    #[inline(always)]
    pub(crate) fn state(&self, domains: &Domains) -> GuardState {
        self.condition.state(domains)
    }

    /// Ends a run, and all others below this node: the guard is refuted, or the constraint is sure.
    #[inline(always)]
    pub(crate) fn retire(&self, cx: &mut impl Context) -> Result<(), Conflict> {
        cx.set(self.off_switch, 1);
        Ok(())
    }

    /// Reports that the constraint cannot be satisfied, which is a conflict if the guard holds.
    /// The reason leaves the guard out, and may be given later.
    #[inline(always)]
    pub(crate) fn refute(
        &self,
        cx: &mut impl Context,
        reason: impl FnOnce(&mut Reason),
    ) -> Result<(), Conflict> {
        cx.enforce(!self.condition.atom, reason)?;
        self.retire(cx)
    }

    /// The reason that consists of the guard and `atom`.
    #[inline(always)]
    pub(crate) fn and(&self, atom: Atom) -> impl FnOnce(&mut Reason) {
        move |why| {
            why.push(atom);
            self.cite(why);
        }
    }

    pub(crate) fn cite(&self, why: &mut Reason) {
        self.cited().into_iter().for_each(|atom| why.push(atom));
    }

    pub(crate) fn cite_late(&self, past: &mut Past) {
        self.cited().into_iter().for_each(|atom| past.push(atom));
    }

    fn cited(&self) -> Option<Atom> {
        Some(self.condition.atom).filter(|&atom| atom != !Atom::FALSE)
    }
}
