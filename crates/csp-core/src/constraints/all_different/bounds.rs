//! All-different, bounds consistent, for any domains. A Hall interval holds as many variables as
//! it has values, so no other variable's bound can lie in it (Puget, 1998; López-Ortiz, Quimper,
//! Tromp and van Beek, 2003). O(n log n) a run.
//!
//! Taken in the order of their maxima, the variables each get the least free value from their
//! minimum up. When that uses up a variable's maximum, the run of used values that ends there is
//! a Hall interval. The maxima are then filtered the same way, in a mirror.

use crate::{Atom, Conflict, Context, Domains, Event, IntVar, Priority, Propagator, Reason, Setup};

#[derive(Clone)]
pub(super) struct HallIntervals {
    vars: Vec<IntVar>,
    spans: Vec<Span>,
    /// One block for each distinct minimum, reaching up to the next.
    blocks: Vec<Block>,
    /// The greatest Hall intervals found so far, in increasing order and not touching.
    halls: Vec<(i64, i64)>,
}

/// A variable's bounds, as the current side sees them.
#[derive(Clone, Copy)]
struct Span {
    var: IntVar,
    min: i64,
    max: i64,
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

/// Which bound is being filtered. For the maxima, all values are negated.
#[derive(Clone, Copy)]
enum Side {
    Minima,
    Maxima,
}

impl Side {
    fn span(self, var: IntVar, domains: &Domains) -> Span {
        match self {
            Side::Minima => Span { var, min: domains.min(var), max: domains.max(var) },
            Side::Maxima => Span { var, min: -domains.max(var), max: -domains.min(var) },
        }
    }

    fn ge(self, x: IntVar, value: i64) -> Atom {
        match self {
            Side::Minima => x.ge(value),
            Side::Maxima => x.le(-value),
        }
    }

    fn explain_interval(self, why: &mut Reason, spans: &[Span], (first, last): (i64, i64)) {
        for span in spans.iter().filter(|span| first <= span.min && span.max <= last) {
            why.push(self.ge(span.var, first));
            why.push(!self.ge(span.var, last + 1));
        }
    }
}

impl HallIntervals {
    pub(super) fn new(vars: &[IntVar]) -> Self {
        Self { vars: vars.to_vec(), spans: Vec::new(), blocks: Vec::new(), halls: Vec::new() }
    }

    fn filter(&mut self, side: Side, cx: &mut impl Context) -> Result<(), Conflict> {
        self.prepare(side, cx);
        for place in 0..self.spans.len() {
            let Span { var, min, max } = self.spans[place];
            let (run_start, value) = self.use_least_free_value(min);
            if value > max {
                return Err(cx.fail(|why| {
                    side.explain_interval(why, &self.spans[..=place], (run_start, max))
                }));
            }
            if let Some(hall) = self.hall_around(min) {
                cx.enforce(side.ge(var, hall.1 + 1), |why| {
                    why.push(side.ge(var, hall.0));
                    side.explain_interval(why, &self.spans[..place], hall);
                })?;
            }
            // The value may have closed the gap to a later run, which then ends the interval.
            let open = self.block_with_room(min);
            if self.blocks[open].next_free > max {
                let earlier = self.halls.partition_point(|hall| hall.0 < run_start);
                self.halls.truncate(earlier);
                self.halls.push((run_start, max));
            }
        }
        Ok(())
    }

    fn prepare(&mut self, side: Side, domains: &Domains) {
        self.spans.clear();
        self.spans.extend(self.vars.iter().map(|&var| side.span(var, domains)));
        self.spans.sort_unstable_by_key(|span| span.min);
        self.blocks.clear();
        for (overflow, same_min) in self.spans.chunk_by(|a, b| a.min == b.min).enumerate() {
            let first = same_min[0].min;
            self.blocks.push(Block { first, next_free: first, overflow, run_start: first });
        }
        self.spans.sort_unstable_by_key(|span| span.max);
        self.halls.clear();
    }

    /// Returns where the value's run of used values begins, and the value.
    fn use_least_free_value(&mut self, min: i64) -> (i64, i64) {
        let open = self.block_with_room(min);
        let Block { next_free: value, run_start, .. } = self.blocks[open];
        self.blocks[open].next_free += 1;
        if self.blocks.get(open + 1).is_some_and(|next| next.first == value + 1) {
            self.blocks[open].overflow = open + 1;
            let joined = self.block_with_room(min);
            self.blocks[joined].run_start = run_start;
        }
        (run_start, value)
    }

    fn block_with_room(&mut self, min: i64) -> usize {
        let mut block = self.blocks.partition_point(|block| block.first < min);
        while self.blocks[block].overflow != block {
            let skip = self.blocks[self.blocks[block].overflow].overflow;
            self.blocks[block].overflow = skip;
            block = skip;
        }
        block
    }

    fn hall_around(&self, value: i64) -> Option<(i64, i64)> {
        let candidate = self.halls.get(self.halls.partition_point(|hall| hall.1 < value));
        candidate.copied().filter(|hall| hall.0 <= value)
    }
}

impl Propagator for HallIntervals {
    fn attach(&mut self, setup: &mut Setup) {
        setup.watch_all(&self.vars, Event::Bounds);
        setup.priority(Priority::Expensive);
    }

    fn propagate(&mut self, cx: &mut impl Context) -> Result<(), Conflict> {
        self.filter(Side::Minima, cx)?;
        self.filter(Side::Maxima, cx)
    }
}
