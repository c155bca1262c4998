//! All the model's unconditional `x + c ≤ y`, as one network.
//!
//! A variable has one propagator that passes its minimum on to all that follow it, and one that
//! passes its maximum back. So a bound that moves costs one run, however many constraints it is in.

use crate::{Conflict, Context, Event, IntVar, Past, Post, Priority, Propagator, Setup};

/// The most neighbours of one propagator, so that no run takes long.
pub(super) const LARGEST_FAN: usize = 128;

/// Pairs of views, of which the first is at most the second.
#[derive(Default)]
pub(crate) struct Precedences(Vec<[IntVar; 2]>);

impl Precedences {
    pub(crate) fn add(&mut self, x: IntVar, y: IntVar) {
        self.0.push([x, y]);
    }

    pub(crate) fn post(mut self, post: &mut Post) {
        self.post_fans::<true>(post);
        self.0.iter_mut().for_each(|pair| pair.reverse());
        self.post_fans::<false>(post);
    }

    fn post_fans<const IS_FORWARD: bool>(&mut self, post: &mut Post) {
        self.0.sort_by_key(|pair| pair[0].index());
        let by_source = self.0.chunk_by(|a, b| a[0].id == b[0].id);
        for pairs in by_source.flat_map(|pairs| pairs.chunks(LARGEST_FAN)) {
            let source = IntVar { offset: 0, ..pairs[0][0] };
            let neighbours = pairs.iter().map(|&[from, to]| (from.offset, to)).collect();
            post.add(Fan::<IS_FORWARD> { source, neighbours });
        }
    }
}

#[derive(Clone)]
struct Fan<const IS_FORWARD: bool> {
    source: IntVar,
    /// (what is added to the source, the view that this is compared with).
    neighbours: Box<[(i64, IntVar)]>,
}

impl<const IS_FORWARD: bool> Propagator for Fan<IS_FORWARD> {
    fn attach(&mut self, setup: &mut Setup) {
        setup.watch(self.source, if IS_FORWARD { Event::Min } else { Event::Max });
        setup.priority(Priority::Cheap);
    }

    fn propagate(&mut self, cx: &mut impl Context) -> Result<(), Conflict> {
        let bound = if IS_FORWARD { cx.min(self.source) } else { cx.max(self.source) };
        for (&(offset, x), place) in self.neighbours.iter().zip(0..) {
            let atom = if IS_FORWARD { x.ge(bound + offset) } else { x.le(bound + offset) };
            cx.enforce(atom, |why| why.later(place))?;
        }
        Ok(())
    }

    fn explain(&self, place: u32, past: &mut Past) {
        let (offset, x) = self.neighbours[place as usize];
        let (source, needed) = (self.source + offset, past.needed(x));
        past.push(if IS_FORWARD { source.ge(needed) } else { source.le(needed) });
    }
}
