//! The number by which clauses know an atom.

use std::ops::Not;

/// Twice the number of a proposition, and one more for its opposite.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Literal(pub(crate) u32);

impl Literal {
    pub(crate) fn new(proposition: usize, is_affirmed: bool) -> Self {
        Literal(2 * proposition as u32 + u32::from(!is_affirmed))
    }

    #[inline(always)]
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }

    #[inline(always)]
    pub(crate) fn proposition(self) -> usize {
        self.index() / 2
    }

    #[inline(always)]
    pub(crate) fn is_affirmed(self) -> bool {
        self.0.is_multiple_of(2)
    }
}

impl Not for Literal {
    type Output = Literal;

    #[inline(always)]
    fn not(self) -> Literal {
        Literal(self.0 ^ 1)
    }
}
