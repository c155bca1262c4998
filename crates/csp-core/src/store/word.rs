//! Direct access to one-word domains, for propagators that work on masks of values.

use super::{Atom, Domains, Relation};
use crate::model::IntVar;

/// A variable with a one-word domain, seen through a [`Window`].
#[derive(Clone, Copy)]
pub struct WordVar {
    pub(crate) var: u32,
    /// The rotation that takes the variable's own bits to the window's.
    pub(crate) shift: u32,
}

/// Variables whose values all lie among 64 neighbouring ones: bit `i` stands for `origin + i`.
#[derive(Clone)]
pub(crate) struct Window {
    pub(crate) origin: i64,
    pub(crate) words: Vec<WordVar>,
}

impl Domains {
    /// The value that bit 0 of the variable's own word stands for, if it has a one-word domain.
    #[inline]
    pub(crate) fn word_origin(&self, x: IntVar) -> Option<i64> {
        let slot = self.slot(x);
        slot.large.is_none().then_some(slot.low + x.offset)
    }

    /// The bits of its variable's own word for which `atom` is true, if that has a one-word
    /// domain. The atom's value must lie within the word, as that of an open atom does.
    pub(crate) fn word_mask(&self, atom: Atom) -> Option<u64> {
        let bit = 1u64 << (atom.value - self.word_origin(atom.var())?);
        Some(match atom.relation {
            Relation::AtLeast => bit.wrapping_neg(),
            Relation::AtMost => bit | (bit - 1),
            Relation::Is => bit,
            Relation::IsNot => !bit,
        })
    }

    pub(crate) fn window(&self, vars: &[IntVar]) -> Option<Window> {
        let origin = vars.iter().map(|&x| self.min(x)).min()?;
        let word = |&x: &IntVar| {
            let shift = self.word_origin(x)?.wrapping_sub(origin).rem_euclid(64) as u32;
            (self.max(x).abs_diff(origin) < 64).then_some(WordVar { var: x.id.index, shift })
        };
        Some(Window { origin, words: vars.iter().map(word).collect::<Option<_>>()? })
    }

    /// The `number`th change to a one-word domain on the current path, as (variable, old word).
    #[inline(always)]
    pub(crate) fn word_change(&self, number: usize) -> Option<(u32, u64)> {
        (number < self.top).then(|| self.trail[number])
    }

    #[inline(always)]
    pub(crate) fn bits(&self, x: WordVar) -> u64 {
        self.slots[x.var as usize].bits.rotate_left(x.shift)
    }
}

/// The positions of the set bits, lowest first.
#[inline(always)]
pub(crate) fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let position = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        position
    })
}
