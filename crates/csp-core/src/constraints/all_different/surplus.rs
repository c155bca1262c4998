//! A greedy matching on words, which often shows at a glance that there is no Hall set.
//!
//! The variables take values one by one. If each has two or more to choose from, then any k of them
//! have over k values: the last has two beside those that the others took.

use crate::sorting::SortByRank;
use crate::store::Window;
use crate::{Domains, IntVar};

#[derive(Clone, Copy, Default)]
pub(super) struct Greedy {
    pub(super) used: u64,
    /// All the values of the variables so far.
    pub(super) offered: u64,
    /// Whether one of them had less than two to choose from.
    pub(super) is_short: bool,
}

impl Greedy {
    /// Gives a variable the `preferred` value or else the least that is left, if it has any. One
    /// that is fixed is passed over.
    #[inline(always)]
    pub(super) fn take(&mut self, domain: u64, preferred: u64) -> u64 {
        let is_open = domain & domain.wrapping_sub(1) != 0;
        let domain = if is_open { domain } else { 0 };
        let available = domain & !self.used;
        let kept = preferred & available;
        let value = if kept != 0 { kept } else { available & available.wrapping_neg() };
        self.used |= value;
        self.offered |= domain;
        self.is_short |= is_open & (available == value);
        value
    }
}

/// The variables by their minima, so that the least value of each is the least missed by the next.
pub(super) fn in_greedy_order(
    vars: &[IntVar],
    window: Window,
    root: &Domains,
) -> (Vec<IntVar>, Window) {
    let mut places: Vec<usize> = (0..vars.len()).collect();
    places.sort_by_rank(|&place| root.min(vars[place]));
    let words = places.iter().map(|&place| window.words[place]).collect();
    (places.iter().map(|&place| vars[place]).collect(), Window { words, ..window })
}
