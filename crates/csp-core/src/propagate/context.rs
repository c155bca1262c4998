//! What a propagator can do while it runs.

use std::ops::Deref;

use super::{Changes, Reason, State};
use crate::store::{Cell, Conflict, Domains, WordVar, ones};
use crate::vars::{Atom, IntVar};

/// A propagator's access to the search: it reads the [`Domains`] through it, and narrows them.
///
/// Each change takes a closure that lists its [`Reason`]. The closure runs before the change or
/// not at all; plain search never calls it, so it costs nothing there. A change that is already
/// true does nothing, and one that would empty a domain returns a [`Conflict`].
///
/// ```
/// use csp_core::{Conflict, Context, IntVar};
///
/// fn keep_apart(x: IntVar, y: IntVar, cx: &mut impl Context) -> Result<(), Conflict> {
///     match cx.value(x) {
///         Some(value) => cx.remove(y, value, |why| why.push(x.is(value))),
///         None => Ok(()),
///     }
/// }
/// ```
pub trait Context: Deref<Target = Domains> + Internal {
    /// Makes `atom` true.
    fn enforce(&mut self, atom: Atom, reason: impl FnOnce(&mut Reason)) -> Result<(), Conflict>;

    /// Reports that no solution satisfies all the atoms of `reason`.
    fn fail(&mut self, reason: impl FnOnce(&mut Reason)) -> Conflict;

    /// Removes the values of `x` below `min`.
    #[inline(always)]
    fn raise_min(
        &mut self,
        x: IntVar,
        min: i64,
        reason: impl FnOnce(&mut Reason),
    ) -> Result<(), Conflict> {
        self.enforce(x.ge(min), reason)
    }

    /// Removes the values of `x` above `max`.
    #[inline(always)]
    fn lower_max(
        &mut self,
        x: IntVar,
        max: i64,
        reason: impl FnOnce(&mut Reason),
    ) -> Result<(), Conflict> {
        self.enforce(x.le(max), reason)
    }

    /// Removes one value of `x`.
    #[inline(always)]
    fn remove(
        &mut self,
        x: IntVar,
        value: i64,
        reason: impl FnOnce(&mut Reason),
    ) -> Result<(), Conflict> {
        self.enforce(x.is_not(value), reason)
    }

    /// Removes all values of `x` but one.
    #[inline(always)]
    fn assign(
        &mut self,
        x: IntVar,
        value: i64,
        reason: impl FnOnce(&mut Reason),
    ) -> Result<(), Conflict> {
        self.enforce(x.is(value), reason)
    }

    /// Intersects a domain with a mask, in the bits of the variable's [`Window`](crate::Window).
    /// `reason` explains the loss of one value, given its bit.
    fn keep_bits(
        &mut self,
        x: WordVar,
        keep: u64,
        reason: impl Fn(&mut Reason, usize),
    ) -> Result<(), Conflict>;

    /// Reads a cell.
    #[inline(always)]
    fn get(&mut self, cell: Cell) -> u64 {
        self.state(Private(())).store.cells.get(cell)
    }

    /// Writes a cell, until the search backtracks past this node.
    #[inline(always)]
    fn set(&mut self, cell: Cell, value: u64) {
        let store = &mut self.state(Private(())).store;
        store.cells.set(cell, value, store.domains.level);
    }

    /// Takes the place of a variable off a list of [`Changes`].
    #[inline(always)]
    fn next_change(&mut self, changes: Changes) -> Option<usize> {
        self.state(Private(())).changes.take(changes)
    }

    /// Counts about this many elementary steps, and says whether a limit has struck. A run that
    /// can take long asks now and then. If the answer is yes, it returns `Ok(())` at once, with
    /// its own state in order, and it runs again if the search is resumed.
    #[inline(always)]
    fn should_stop(&mut self, steps: usize) -> bool {
        let state = self.state(Private(()));
        state.is_cut_short |= state.budget.spend(steps).is_err();
        state.is_cut_short
    }
}

/// The part of a context that only this crate uses. It also seals [`Context`].
pub trait Internal {
    /// Whether reasons are asked for.
    #[doc(hidden)]
    const EXPLAINS: bool;

    #[doc(hidden)]
    fn state(&mut self, _: Private) -> &mut State;

    /// The steps of the history so far. Plain search has none.
    #[doc(hidden)]
    fn history_len(&self, _: Private) -> u32 {
        0
    }
}

/// Only this crate can make one. Narrowing the state directly would bypass the history.
///
/// ```compile_fail
/// fn bypass(cx: &mut impl csp_core::Context) {
///     cx.state(Default::default());
/// }
/// ```
pub struct Private(pub(crate) ());

/// Plain search narrows the store directly, and never asks why.
impl Context for State {
    #[inline(always)]
    fn enforce(&mut self, atom: Atom, _: impl FnOnce(&mut Reason)) -> Result<(), Conflict> {
        self.store.domains.enforce(atom)
    }

    #[inline(always)]
    fn fail(&mut self, _: impl FnOnce(&mut Reason)) -> Conflict {
        self.store.domains.last_emptied = 0;
        Conflict(())
    }

    #[inline(always)]
    fn keep_bits(
        &mut self,
        x: WordVar,
        keep: u64,
        _: impl Fn(&mut Reason, usize),
    ) -> Result<(), Conflict> {
        self.store.domains.keep_bits(x.var, keep.rotate_right(x.shift))
    }
}

impl Internal for State {
    const EXPLAINS: bool = false;

    #[inline(always)]
    fn state(&mut self, _: Private) -> &mut State {
        self
    }
}

/// What built-in propagators can do beyond a [`Context`]: changes of many values at once, which
/// plain search makes in one step.
pub(crate) trait Bulk: Context {
    /// Whether reasons are asked for.
    #[inline(always)]
    fn explains(&self) -> bool {
        Self::EXPLAINS
    }

    /// The state to narrow directly, for a propagator that only plain search has.
    #[inline(always)]
    fn plain_state(&mut self) -> &mut State {
        assert!(!Self::EXPLAINS, "a propagator without reasons is in a search that needs them");
        self.state(Private(()))
    }

    /// Keeps `x` within `min..=max`. `reason` is told whether it is for the minimum.
    #[inline(always)]
    fn keep_between(
        &mut self,
        x: IntVar,
        (min, max): (i64, i64),
        reason: impl Fn(&mut Reason, bool),
    ) -> Result<(), Conflict> {
        if !Self::EXPLAINS {
            return self.state(Private(())).store.domains.keep_between(x, min, max);
        }
        self.raise_min(x, min, |why| reason(why, true))?;
        self.lower_max(x, max, |why| reason(why, false))
    }

    /// Removes `first + i` for each bit `i` of `lost`, which are all present. `reason` explains
    /// the loss of one value.
    #[inline(always)]
    fn remove_word(
        &mut self,
        x: IntVar,
        (first, lost): (i64, u64),
        reason: impl Fn(&mut Reason, i64),
    ) -> Result<(), Conflict> {
        if !Self::EXPLAINS && lost != 0 {
            return self.state(Private(())).store.domains.remove_word(x, first, lost);
        }
        let mut values = ones(lost).map(|bit| first + bit as i64);
        values.try_for_each(|value| self.remove(x, value, |why| reason(why, value)))
    }
}

impl<C: Context> Bulk for C {}
