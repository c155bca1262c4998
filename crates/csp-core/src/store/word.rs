//! Direct access to one-word domains, for propagators that work on masks of values.

use super::Domains;
use crate::vars::{Atom, IntVar, Relation};

/// A variable with a one-word domain, seen through a [`Window`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WordVar {
    pub(crate) var: u32,
    /// The rotation that takes the variable's own bits to the window's.
    pub(crate) shift: u32,
}

/// Variables whose values all lie among 64 neighbouring ones: bit `i` stands for `origin + i`.
///
/// A propagator reads a whole domain with [`Domains::bits`], and narrows it with
/// [`Context::keep_bits`](crate::Context::keep_bits).
///
/// ```
/// use csp_core::{Conflict, Context, Window};
///
/// // The second variable takes only values that the first still has.
/// fn follow(window: &Window, x: csp_core::IntVar, cx: &mut impl Context) -> Result<(), Conflict> {
///     let (first, second) = (window.words()[0], window.words()[1]);
///     cx.keep_bits(second, cx.bits(first), |why, bit| why.push(x.is_not(window.value(bit))))
/// }
/// ```
#[derive(Clone, Debug)]
pub struct Window {
    pub(crate) origin: i64,
    pub(crate) words: Vec<WordVar>,
}

impl Window {
    /// The variables, in the order in which they were given.
    #[inline]
    pub fn words(&self) -> &[WordVar] {
        &self.words
    }

    /// The value that a bit stands for.
    #[inline]
    pub fn value(&self, bit: usize) -> i64 {
        self.origin + bit as i64
    }
}

impl Domains {
    /// The value that bit 0 of the variable's own word stands for, if it has a one-word domain.
    #[inline]
    pub(crate) fn word_origin(&self, x: IntVar) -> Option<i64> {
        let slot = self.slot(x);
        slot.large.is_none().then_some(slot.low + x.offset)
    }

    /// The bits of its variable's own word for which `atom` is true, if that has a one-word
    /// domain and the atom's value lies within the word.
    pub(crate) fn word_mask(&self, atom: Atom) -> Option<u64> {
        let slot = Some(self.slot(atom.var())).filter(|slot| slot.large.is_none())?;
        let bit = Some(slot.bit(atom.value)).filter(|&bit| bit != 0)?;
        Some(match atom.relation {
            Relation::AtLeast => bit.wrapping_neg(),
            Relation::AtMost => bit | (bit - 1),
            Relation::Is => bit,
            Relation::IsNot => !bit,
        })
    }

    /// A window on `vars`, unless there are none, one was declared with a range of over 64
    /// values, or they lie too far apart. Take it at the root, in `post` or `attach`.
    pub fn window(&self, vars: &[IntVar]) -> Option<Window> {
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

    /// A one-word domain, in its own bits.
    #[inline(always)]
    pub(crate) fn word(&self, var: u32) -> u64 {
        self.slots[var as usize].bits
    }

    /// The values left, as bits of the variable's window.
    #[inline(always)]
    pub fn bits(&self, x: WordVar) -> u64 {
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
