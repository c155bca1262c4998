//! All the model's `x + c ≤ y` that an atom on a small domain implies, as one network. They are
//! the bulk of a scheduling model.
//!
//! Each bound of a variable, and each guard, has one propagator that walks its edges. That is
//! several times quicker than waking a propagator for each edge. O(edges) a run.

use super::guard::Standing;
use super::precedences::LARGEST_FAN;
use crate::{
    Atom, Conflict, Context, Domains, Event, IntVar, Past, Post, Priority, Propagator, Setup,
};

#[derive(Default)]
pub(crate) struct ImpliedPrecedences {
    edges: Vec<Edge>,
}

/// `x ≤ y` where the guard is true.
#[derive(Clone, Copy)]
struct Edge {
    /// The bits of its variable's word for which the guard is true.
    mask: u64,
    x: IntVar,
    y: IntVar,
    guard: Atom,
}

/// What the edges of one propagator have in common.
const SAME_X: u8 = 0;
const SAME_Y: u8 = 1;
const SAME_GUARD: u8 = 2;

impl ImpliedPrecedences {
    /// Takes `x ≤ y` under `guard`, unless that is on a large domain.
    pub(crate) fn try_add(&mut self, x: IntVar, y: IntVar, guard: Atom, root: &Domains) -> bool {
        let Some(mask) = root.word_mask(guard) else { return false };
        self.edges.push(Edge { mask, x, y, guard });
        true
    }

    pub(crate) fn post(mut self, post: &mut Post) {
        self.post_groups::<SAME_X>(|edge| edge.x.id.index, post);
        self.post_groups::<SAME_Y>(|edge| edge.y.id.index, post);
        self.edges.retain(|edge| edge.standing(post) == Standing::Open);
        self.post_groups::<SAME_GUARD>(|edge| edge.guard.var.index, post);
    }

    fn post_groups<const SHARED: u8>(&mut self, key: impl Fn(&Edge) -> u32, post: &mut Post) {
        self.edges.sort_by_key(&key);
        let groups = self.edges.chunk_by(|a, b| key(a) == key(b));
        for edges in groups.flat_map(|edges| edges.chunks(LARGEST_FAN)) {
            post.add(Fan::<SHARED>(edges.into()));
        }
    }
}

impl Edge {
    #[inline(always)]
    fn standing(&self, domains: &Domains) -> Standing {
        Standing::in_word(self.guard.var.index, self.mask, domains)
    }
}

#[derive(Clone)]
struct Fan<const SHARED: u8>(Box<[Edge]>);

impl<const SHARED: u8> Propagator for Fan<SHARED> {
    fn attach(&mut self, setup: &mut Setup) {
        match SHARED {
            SAME_X => setup.watch(self.0[0].x, Event::Min),
            SAME_Y => setup.watch(self.0[0].y, Event::Max),
            _ => self
                .0
                .iter()
                .for_each(|edge| setup.watch(edge.guard.var(), edge.guard.event_that_makes_true())),
        }
        setup.priority(Priority::Cheap);
    }

    fn propagate(&mut self, cx: &mut impl Context) -> Result<(), Conflict> {
        for (edge, hint) in self.0.iter().zip((0..).step_by(2)) {
            let &Edge { x, y, guard, .. } = edge;
            match edge.standing(cx) {
                Standing::Holds => {
                    if SHARED != SAME_Y {
                        cx.raise_min(y, cx.min(x), |why| why.later(hint))?;
                    }
                    if SHARED != SAME_X {
                        cx.lower_max(x, cx.max(y), |why| why.later(hint + 1))?;
                    }
                }
                Standing::Open if cx.min(x) > cx.max(y) => cx.enforce(!guard, |why| {
                    // The bound that has just moved is the one to weaken.
                    let limit = if SHARED == SAME_Y { why.min(x) - 1 } else { why.max(y) };
                    why.push(x.ge(limit + 1));
                    why.push(y.le(limit));
                })?,
                _ => {}
            }
        }
        Ok(())
    }

    fn explain(&self, hint: u32, past: &mut Past) {
        let Edge { x, y, guard, .. } = self.0[hint as usize / 2];
        past.push(if hint.is_multiple_of(2) { x.ge(past.needed(y)) } else { y.le(past.needed(x)) });
        past.push(guard);
    }
}
