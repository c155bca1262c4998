//! The operations that remove values from a domain.

use super::Domains;
use crate::vars::{Atom, Relation};

/// The finding that the current domains hold no solution.
///
/// Only a [`Context`](crate::Context) makes one. A propagator passes it on with `?`.
///
/// ```
/// use csp_core::{Conflict, Context, IntVar};
///
/// fn forbid_zero(x: IntVar, cx: &mut impl Context) -> Result<(), Conflict> {
///     cx.remove(x, 0, |_| ())?;
///     Ok(())
/// }
/// ```
#[derive(Debug)]
#[must_use = "a conflict must be returned from `propagate`"]
pub struct Conflict(pub(crate) ());

impl Domains {
    /// Makes `atom` true. If that would empty the domain, changes nothing and fails.
    #[inline(always)]
    pub(crate) fn enforce(&mut self, atom: Atom) -> Result<(), Conflict> {
        let (var, value) = (atom.var.index, atom.value);
        let slot = &self.slots[var as usize];
        match (atom.relation, slot.large) {
            (Relation::AtLeast, _) if value <= slot.min() => Ok(()),
            (Relation::AtMost, _) if value >= slot.max() => Ok(()),
            (Relation::AtLeast, None) => self.keep_bits(var, slot.bit(value).wrapping_neg()),
            (Relation::AtMost, None) => {
                let bit = slot.bit(value);
                self.keep_bits(var, bit | bit.saturating_sub(1))
            }
            (Relation::Is, None) => self.keep_bits(var, slot.bit(value)),
            (Relation::IsNot, None) => self.keep_bits(var, !slot.bit(value)),
            (Relation::AtLeast, Some(_)) => self.keep_range(var, value, i64::MAX),
            (Relation::AtMost, Some(_)) => self.keep_range(var, i64::MIN, value),
            (Relation::Is, Some(_)) => self.keep_range(var, value, value),
            (Relation::IsNot, Some(_)) => self.remove_from_large(var, value),
        }
    }

    /// Intersects a one-word domain with `keep`.
    #[inline(always)]
    pub(crate) fn keep_bits(&mut self, var: u32, keep: u64) -> Result<(), Conflict> {
        let slot = &mut self.slots[var as usize];
        let (old, new) = (slot.bits, slot.bits & keep);
        if new == 0 {
            return Err(self.emptied(var));
        }
        slot.bits = new;
        // Written even when nothing changed: a mispredicted branch costs more than the store.
        match self.trail.get_mut(self.top) {
            Some(entry) => *entry = (var, old),
            None => self.lengthen_trail(var, old),
        }
        self.top += usize::from(new != old);
        Ok(())
    }

    /// [`keep_bits`](Self::keep_bits) for each (variable, mask), with the trail's end in a register.
    #[inline(always)]
    pub(crate) fn keep_bits_of_each(
        &mut self,
        masks: impl ExactSizeIterator<Item = (u32, u64)>,
    ) -> Result<(), Conflict> {
        if self.trail.len() < self.top + masks.len() {
            self.trail.resize(self.top + masks.len(), (0, 0));
        }
        let (slots, trail, mut top) = (&mut self.slots[..], &mut self.trail[..], self.top);
        for (var, keep) in masks {
            let bits = &mut slots[var as usize].bits;
            let (old, new) = (*bits, *bits & keep);
            if new == 0 {
                self.top = top;
                return Err(self.emptied(var));
            }
            (*bits, trail[top]) = (new, (var, old));
            top += usize::from(new != old);
        }
        self.top = top;
        Ok(())
    }

    #[cold]
    fn lengthen_trail(&mut self, var: u32, old: u64) {
        self.trail.push((var, old));
    }

    fn keep_range(&mut self, var: u32, from: i64, to: i64) -> Result<(), Conflict> {
        let slot = &mut self.slots[var as usize];
        let kept = self.large.keep_range(var, slot, (from, to), self.level);
        kept.ok_or_else(|| self.emptied(var))
    }

    #[inline]
    fn remove_from_large(&mut self, var: u32, value: i64) -> Result<(), Conflict> {
        let slot = &self.slots[var as usize];
        if slot.low < value && value < slot.high {
            self.large.make_hole(var, slot, value, self.level);
            Ok(())
        } else if value == slot.low {
            self.keep_range(var, value + 1, i64::MAX)
        } else if value == slot.high {
            self.keep_range(var, i64::MIN, value - 1)
        } else {
            Ok(())
        }
    }

    #[inline]
    fn emptied(&mut self, var: u32) -> Conflict {
        self.last_emptied = var;
        Conflict(())
    }
}
