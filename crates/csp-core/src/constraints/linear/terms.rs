//! The terms of a sum that is read anew in each run.

use super::{Accumulator, widen};
use crate::{Cell, Context, Domains, IntVar, Setup, SparseSet};

#[derive(Clone, Copy)]
pub(super) struct LiveTerm {
    pub(super) weight: i64,
    pub(super) var: u32,
    /// Its place in the row.
    pub(super) place: u32,
}

/// The least and the greatest sum of some terms, and the most that one of them can vary.
pub(super) struct Extent<N> {
    pub(super) least: N,
    pub(super) most: N,
    pub(super) widest: N,
}

pub(super) trait Terms<N>: Clone + Send + Sync + 'static {
    fn of(terms: Vec<LiveTerm>) -> Self;

    fn attach(&mut self, _: &mut Setup) {}

    /// The extent of all the terms, and a list that has those that are not fixed.
    fn read(&mut self, cx: &mut impl Context) -> (Extent<N>, &[LiveTerm]);
}

impl LiveTerm {
    #[inline(always)]
    pub(super) fn var(self) -> IntVar {
        IntVar::at(self.var)
    }

    #[inline(always)]
    fn range<N: Accumulator>(self, domains: &Domains) -> (N, N) {
        let at_min = widen::<N>(self.weight) * widen(domains.min(self.var()));
        let at_max = widen::<N>(self.weight) * widen(domains.max(self.var()));
        (at_min.min(at_max), at_min.max(at_max))
    }
}

impl<N: Accumulator> Extent<N> {
    #[inline(always)]
    fn of(terms: &[LiveTerm], domains: &Domains) -> Self {
        let mut extent = Self { least: N::zero(), most: N::zero(), widest: N::zero() };
        terms.iter().for_each(|term| extent.add(term.range(domains)));
        extent
    }

    #[inline(always)]
    fn add(&mut self, (low, high): (N, N)) {
        let Self { least, most, widest } = *self;
        *self = Self { least: least + low, most: most + high, widest: widest.max(high - low) };
    }
}

impl<const LEN: usize> Terms<i64> for [LiveTerm; LEN] {
    fn of(terms: Vec<LiveTerm>) -> Self {
        std::array::from_fn(|place| terms[place])
    }

    #[inline(always)]
    fn read(&mut self, cx: &mut impl Context) -> (Extent<i64>, &[LiveTerm]) {
        (Extent::of(self, cx), self)
    }
}

impl Terms<i128> for Box<[LiveTerm]> {
    fn of(terms: Vec<LiveTerm>) -> Self {
        terms.into()
    }

    fn read(&mut self, cx: &mut impl Context) -> (Extent<i128>, &[LiveTerm]) {
        (Extent::of(self, cx), self)
    }
}

/// Terms that are set aside once they are fixed.
#[derive(Clone)]
pub(super) struct OpenTerms {
    open: SparseSet<LiveTerm>,
    /// What the others add up to.
    fixed_sum: Cell,
}

impl Terms<i64> for OpenTerms {
    fn of(terms: Vec<LiveTerm>) -> Self {
        Self { open: SparseSet::new(terms), fixed_sum: Cell::default() }
    }

    fn attach(&mut self, setup: &mut Setup) {
        self.open.attach(setup);
        self.fixed_sum = setup.cell(0);
    }

    #[inline(always)]
    fn read(&mut self, cx: &mut impl Context) -> (Extent<i64>, &[LiveTerm]) {
        let mut fixed_sum = cx.get(self.fixed_sum) as i64;
        let mut extent = Extent { least: fixed_sum, most: fixed_sum, widest: 0 };
        let (open, newly_fixed) = self.open.retain(
            cx,
            #[inline(always)]
            |term, cx| {
                let (low, high) = term.range::<i64>(cx);
                extent.add((low, high));
                fixed_sum += if low == high { low } else { 0 };
                low != high
            },
        );
        if !newly_fixed.is_empty() {
            cx.set(self.fixed_sum, fixed_sum as u64);
        }
        (extent, open)
    }
}
