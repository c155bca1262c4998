//! The algorithm of [`bounds`](super::bounds) on machine words: the used values are one mask, and
//! a carry finds the least free one.
//!
//! Fixed variables only mark their values as used. The `value` level keeps those out of the others.

use super::surplus::{Greedy, in_greedy_order};
use crate::store::{Window, ones};
use crate::{Cell, Conflict, Context, Domains, Event, IntVar, Priority, Propagator, Reason, Setup};

#[derive(Clone)]
pub(super) struct WordHallIntervals {
    vars: Vec<IntVar>,
    window: Window,
    /// The variables that are not fixed.
    spans: Box<[Span; 64]>,
    /// The places of those that were not at the last run, and the values of the others.
    open: Cell,
    taken: Cell,
}

/// A variable's place in the scope, and the positions of its bounds.
#[derive(Clone, Copy, Default)]
#[repr(align(4))]
struct Span {
    place: u8,
    min: u8,
    max: u8,
}

impl Span {
    fn mirrored(self) -> Span {
        Span { place: self.place, min: 63 - self.max, max: 63 - self.min }
    }
}

impl WordHallIntervals {
    pub(super) fn new(vars: &[IntVar], window: Window, root: &Domains) -> Self {
        let (vars, window) = in_greedy_order(vars, window, root);
        let spans = Box::new([Span::default(); 64]);
        let open = Cell::default();
        let taken = Cell::default();
        Self { vars, window, spans, open, taken }
    }

    /// Filters the minima of the first `open` spans, which are the maxima if `MIRRORED`.
    /// Returns whether a span ends inside a Hall interval and begins before it, so that the other
    /// side has work to do.
    #[inline(always)]
    fn filter<const MIRRORED: bool>(
        &mut self,
        open: usize,
        taken: u64,
        cx: &mut impl Context,
    ) -> Result<bool, Conflict> {
        let real = |mask: u64| if MIRRORED { mask.reverse_bits() } else { mask };
        sort_by_max(&mut self.spans, open);
        let (mut used, mut halls) = (real(taken), 0u64);
        // The values that some span has passed in looking for a free one, and those above a minimum.
        let (mut passed, mut straddled) = (used, 0u64);
        let mut straddled_starts = 0;
        for span in &self.spans[..open] {
            let (min, max) = (1u64 << span.min, 1u64 << span.max);
            let value = used.wrapping_add(min) & !used;
            if value.wrapping_sub(1) >= max {
                return Err(
                    cx.fail(|why| self.explain_interval(why, real(run_ending_at(used, max))))
                );
            }
            if halls & min != 0 {
                let free = halls.wrapping_add(min) & !halls;
                let hall = real(run_ending_at(halls, free >> 1));
                let place = usize::from(span.place);
                cx.keep_bits(self.window.words[place], real(free.wrapping_neg()), |why, _| {
                    self.explain_interval(why, hall)
                })?;
            }
            used |= value;
            passed |= (value - min) << 1;
            straddled |= (max - min) << 1;
            if used & max != 0 {
                // Each of its values that no span has passed to is the start of a Hall interval.
                let run = run_ending_at(used, max);
                halls |= run;
                straddled_starts |= run & !passed & straddled;
            }
        }
        Ok(straddled_starts != 0)
    }

    /// Names the variables that lie within a run of values.
    fn explain_interval(&self, why: &mut Reason, run: u64) {
        let first = self.window.origin + ones(run).next().unwrap_or(0) as i64;
        let last = first + i64::from(run.count_ones()) - 1;
        for &x in &self.vars {
            if first <= why.min(x) && why.max(x) <= last {
                why.push(x.ge(first));
                why.push(x.le(last));
            }
        }
    }
}

/// Sorts the first `count` spans. A few are ranked by vector instructions, with no branch to miss.
#[inline(always)]
fn sort_by_max(spans: &mut [Span; 64], count: usize) {
    const FEW: usize = 8;
    if count > FEW {
        return spans[..count].sort_unstable_by_key(|span| span.max);
    }
    let few: [Span; FEW] = std::array::from_fn(|at| spans[at]);
    let keys: [i16; FEW] = std::array::from_fn(|at| {
        let max = if at < count { i16::from(few[at].max) } else { 64 };
        max * FEW as i16 + at as i16
    });
    let mut ranks = [0i16; FEW];
    for key in keys {
        ranks.iter_mut().zip(keys).for_each(|(rank, own)| *rank += i16::from(key < own));
    }
    ranks.into_iter().zip(few).for_each(|(rank, span)| spans[rank as usize % FEW] = span);
}

/// The run of set bits in `mask` that ends at the set bit `end`.
#[inline(always)]
fn run_ending_at(mask: u64, end: u64) -> u64 {
    let up_to_end = end | end.wrapping_sub(1);
    let gaps = !mask & up_to_end;
    up_to_end & !gaps.checked_ilog2().map_or(0, |last_gap| u64::MAX >> (63 - last_gap))
}

impl Propagator for WordHallIntervals {
    fn attach(&mut self, setup: &mut Setup) {
        setup.watch_all(&self.vars, Event::Bounds);
        setup.priority(Priority::Expensive);
        self.open = setup.cell((0..self.vars.len()).map(|place| 1 << place).sum());
        self.taken = setup.cell(0);
    }

    fn propagate(&mut self, cx: &mut impl Context) -> Result<(), Conflict> {
        let (before, mut taken) = (cx.get(self.open), cx.get(self.taken));
        let (mut open, mut places) = (0, 0);
        let mut greedy = Greedy::default();
        for place in ones(before) {
            let bits = cx.bits(self.window.words[place]);
            let fixed = bits & bits.wrapping_sub(1) == 0;
            taken |= if fixed { bits } else { 0 };
            greedy.take(bits, 0);
            self.spans[open % 64] = Span {
                place: place as u8,
                min: bits.trailing_zeros() as u8,
                max: (bits | 1).ilog2() as u8,
            };
            open += usize::from(!fixed);
            places |= u64::from(!fixed) << place;
        }
        if places != before {
            cx.set(self.open, places);
            cx.set(self.taken, taken);
        }
        let has_surplus = !greedy.is_short && greedy.offered & taken == 0;
        // Two variables with two values each can always differ.
        if !has_surplus && open > 2 && self.filter::<false>(open, taken, cx)? {
            self.spans[..open].iter_mut().for_each(|span| *span = span.mirrored());
            self.filter::<true>(open, taken, cx)?;
        }
        Ok(())
    }
}
