//! What makes one solution better than another.

use crate::store::{Direction, Domains};
use crate::vars::{Atom, IntVar};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Objective {
    pub(crate) var: IntVar,
    /// 1 to minimise and -1 to maximise, so that a lower cost is always better.
    pub(crate) sign: i64,
}

impl Objective {
    pub(crate) fn cost(self, value: i64) -> i64 {
        self.sign * value
    }

    pub(crate) fn least_cost(self, domains: &Domains) -> i64 {
        Direction::forward_if(self.is_minimized()).min(self.var, domains)
    }

    pub(crate) fn greatest_cost(self, domains: &Domains) -> i64 {
        Direction::forward_if(self.is_minimized()).max(self.var, domains)
    }

    pub(crate) fn is_minimized(self) -> bool {
        self.sign > 0
    }

    pub(crate) fn cheaper_than(self, cost: i64) -> Atom {
        if self.is_minimized() { !self.var.ge(cost) } else { !self.var.le(-cost) }
    }
}
