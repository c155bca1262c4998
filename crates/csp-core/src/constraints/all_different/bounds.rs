//! All-different, bounds consistent, for any domains. A Hall interval holds as many variables as
//! it has values, so no other variable's bound can lie in it (Puget, 1998; López-Ortiz, Quimper,
//! Tromp and van Beek, 2003). O(n log n) a run.
//!
//! Taken in the order of their maxima, the variables each get the least free value from their
//! minimum up. When that uses up a variable's maximum, the run of used values that ends there is
//! a Hall interval. The maxima are then filtered the same way, in a mirror.

use crate::constraints::support::claims::Claims;
use crate::constraints::support::moment::Moment;
use crate::store::Direction;
use crate::{Conflict, Context, Domains, Event, IntVar, Past, Priority, Propagator, Setup};

#[derive(Clone)]
pub(super) struct HallIntervals {
    /// In the order of their maxima.
    spans: Vec<Span>,
    /// The bounds of each variable, by place.
    bounds: Vec<Span>,
    /// The places, in the order of their minima and of their maxima. Both are kept between runs,
    /// since few variables change places.
    orders: [Vec<usize>; 2],
    /// The side that `bounds` and `orders` are seen from.
    side: Direction,
    /// One block for each distinct minimum, reaching up to the next.
    blocks: Vec<Block>,
    /// The greatest Hall intervals found so far, in increasing order and not touching.
    halls: Vec<(i64, i64)>,
    /// Intervals that the variables within them fill, each as a side sees it.
    claims: Claims<(Direction, (i64, i64))>,
}

/// A variable's bounds, as the current side sees them.
#[derive(Clone, Copy)]
struct Span {
    var: IntVar,
    min: i64,
    max: i64,
    /// The block that begins at its minimum.
    block: usize,
}

#[derive(Clone, Copy)]
struct Block {
    first: i64,
    /// Values are used from `first` up, so this is all there is to know of them.
    next_free: i64,
    /// This block while it has room, else a later one: a union-find link.
    overflow: usize,
    /// Where the run of used values begins that reaches into this block.
    run_start: i64,
}

impl HallIntervals {
    pub(super) fn new(vars: &[IntVar]) -> Self {
        let bounds = vars.iter().map(|&var| Span { var, min: 0, max: 0, block: 0 }).collect();
        let orders = [(); 2].map(|()| (0..vars.len()).collect());
        let (spans, blocks, halls, claims) = Default::default();
        Self { spans, bounds, orders, side: Direction::Forward, blocks, halls, claims }
    }

    fn filter(&mut self, side: Direction, cx: &mut impl Context) -> Result<bool, Conflict> {
        self.claims.note_reading(cx);
        self.prepare(side, cx);
        let mut has_open_hall = false;
        for place in 0..self.spans.len() {
            let Span { var, min, max, block } = self.spans[place];
            let (run_start, value) = self.use_least_free_value(block);
            if value > max {
                return Err(cx.fail(|why| self.claims.defer(why, (side, (run_start, max)))));
            }
            if let Some(hall) = self.hall_around(min) {
                cx.enforce(side.ge(var, hall.1 + 1), |why| {
                    why.push(side.ge(var, hall.0));
                    self.claims.defer(why, (side, hall));
                })?;
            }
            // The value may have closed the gap to a later run, which then ends the interval.
            let open = self.block_with_room(block);
            if self.blocks[open].next_free > max {
                let earlier = self.halls.partition_point(|hall| hall.0 < run_start);
                self.halls.truncate(earlier);
                self.halls.push((run_start, max));
                has_open_hall |= min < max;
            }
        }
        Ok(has_open_hall)
    }

    fn prepare(&mut self, side: Direction, domains: &Domains) {
        let Self { spans, bounds, orders, blocks, halls, .. } = self;
        bounds.iter_mut().for_each(|span| {
            (span.min, span.max) = (side.min(span.var, domains), side.max(span.var, domains))
        });
        // In the mirror, the two orders change roles and run backwards.
        if std::mem::replace(&mut self.side, side) != side {
            orders.swap(0, 1);
            orders.iter_mut().for_each(|order| order.reverse());
        }
        restore_order(&mut orders[0], |place| bounds[place].min);
        restore_order(&mut orders[1], |place| bounds[place].max);
        blocks.clear();
        for &place in &orders[0] {
            let (first, overflow) = (bounds[place].min, blocks.len());
            if blocks.last().is_none_or(|last| last.first != first) {
                blocks.push(Block { first, next_free: first, overflow, run_start: first });
            }
            bounds[place].block = blocks.len() - 1;
        }
        spans.clear();
        spans.extend(orders[1].iter().map(|&place| bounds[place]));
        halls.clear();
    }

    /// Returns where the value's run of used values begins, and the value.
    fn use_least_free_value(&mut self, block: usize) -> (i64, i64) {
        let open = self.block_with_room(block);
        let Block { next_free: value, run_start, .. } = self.blocks[open];
        self.blocks[open].next_free += 1;
        if self.blocks.get(open + 1).is_some_and(|next| next.first == value + 1) {
            self.blocks[open].overflow = open + 1;
            let joined = self.block_with_room(open);
            self.blocks[joined].run_start = run_start;
        }
        (run_start, value)
    }

    fn block_with_room(&mut self, mut block: usize) -> usize {
        while self.blocks[block].overflow != block {
            let skip = self.blocks[self.blocks[block].overflow].overflow;
            self.blocks[block].overflow = skip;
            block = skip;
        }
        block
    }

    fn hall_around(&self, value: i64) -> Option<(i64, i64)> {
        self.halls.last().filter(|last| value <= last.1)?;
        let candidate = self.halls.get(self.halls.partition_point(|hall| hall.1 < value));
        candidate.copied().filter(|hall| hall.0 <= value)
    }
}

/// Sorts a list that is likely to be nearly sorted: by insertion, until that proves slow.
fn restore_order(places: &mut [usize], key: impl Fn(usize) -> i64) {
    let mut moves = 0;
    for end in 1..places.len() {
        let (place, mut hole) = (places[end], end);
        while hole > 0 && key(places[hole - 1]) > key(place) {
            places[hole] = places[hole - 1];
            hole -= 1;
        }
        places[hole] = place;
        moves += end - hole;
        if moves > 8 * places.len() {
            return places.sort_unstable_by_key(|&place| key(place));
        }
    }
}

impl Propagator for HallIntervals {
    fn attach(&mut self, setup: &mut Setup) {
        self.bounds.iter().for_each(|span| setup.watch(span.var, Event::Bounds));
        setup.priority(Priority::Expensive);
    }

    fn propagate(&mut self, cx: &mut impl Context) -> Result<(), Conflict> {
        // An interval of fixed variables is for the `value` level, on either side.
        if self.filter(Direction::Forward, cx)? {
            self.filter(Direction::Backward, cx)?;
        }
        Ok(())
    }

    fn explain(&self, hint: u32, past: &mut Past) {
        let &(side, (first, last)) = self.claims.recall(hint, past);
        for span in &self.bounds {
            let within = [side.ge(span.var, first), side.le(span.var, last)];
            if within.iter().all(|&atom| past.was_true(atom)) {
                past.atoms.extend(within);
            }
        }
    }
}
