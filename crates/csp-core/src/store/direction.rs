//! Views that let one piece of code serve both bounds of a variable.

use super::Domains;
use crate::vars::{Atom, IntVar};

/// Which way values are read. Backward, `x` is seen as `−x`, so a rule that raises minima lowers
/// maxima.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Direction {
    Forward,
    Backward,
}

impl Direction {
    /// For code that is compiled once for each direction.
    pub(crate) const fn forward_if(is_forward: bool) -> Self {
        if is_forward { Direction::Forward } else { Direction::Backward }
    }

    #[inline(always)]
    pub(crate) fn min(self, x: IntVar, domains: &Domains) -> i64 {
        if self == Direction::Forward { domains.min(x) } else { -domains.max(x) }
    }

    #[inline(always)]
    pub(crate) fn max(self, x: IntVar, domains: &Domains) -> i64 {
        if self == Direction::Forward { domains.max(x) } else { -domains.min(x) }
    }

    /// A value as it is seen, or a seen value as it is.
    #[inline(always)]
    pub(crate) fn mirror(self, value: i64) -> i64 {
        if self == Direction::Forward { value } else { value.saturating_neg() }
    }

    #[inline(always)]
    pub(crate) fn ge(self, x: IntVar, value: i64) -> Atom {
        if self == Direction::Forward { x.ge(value) } else { x.le(self.mirror(value)) }
    }

    #[inline(always)]
    pub(crate) fn le(self, x: IntVar, value: i64) -> Atom {
        if self == Direction::Forward { x.le(value) } else { x.ge(self.mirror(value)) }
    }
}
