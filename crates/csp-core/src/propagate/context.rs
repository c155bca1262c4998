//! What a propagator can do while it runs.

use std::ops::Deref;

use super::Reason;
use crate::model::IntVar;
use crate::store::{Atom, Cell, Conflict, Domains, Store, WordVar};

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

    /// Reads a cell.
    #[inline(always)]
    fn get(&mut self, cell: Cell) -> u64 {
        self.store().cells.get(cell)
    }

    /// Writes a cell, until the search backtracks past this node.
    #[inline(always)]
    fn set(&mut self, cell: Cell, value: u64) {
        let store = self.store();
        store.cells.set(cell, value, store.domains.level);
    }
}

/// The part of a context that only this crate uses. It also seals [`Context`].
pub trait Internal {
    #[doc(hidden)]
    fn store(&mut self) -> &mut Store;

    /// Intersects a domain with a mask. `reason` explains one lost value, given its bit's position.
    #[doc(hidden)]
    fn keep_bits(
        &mut self,
        x: WordVar,
        keep: u64,
        reason: impl Fn(&mut Reason, usize),
    ) -> Result<(), Conflict>;
}

/// Plain search narrows the store directly, and never asks why.
impl Context for Store {
    #[inline(always)]
    fn enforce(&mut self, atom: Atom, _: impl FnOnce(&mut Reason)) -> Result<(), Conflict> {
        self.domains.enforce(atom)
    }

    #[inline(always)]
    fn fail(&mut self, _: impl FnOnce(&mut Reason)) -> Conflict {
        self.domains.last_emptied = 0;
        Conflict(())
    }
}

impl Internal for Store {
    #[inline(always)]
    fn store(&mut self) -> &mut Store {
        self
    }

    #[inline(always)]
    fn keep_bits(
        &mut self,
        x: WordVar,
        keep: u64,
        _: impl Fn(&mut Reason, usize),
    ) -> Result<(), Conflict> {
        self.domains.keep_bits(x.var, keep.rotate_right(x.shift))
    }
}
