//! All the model's `x ≠ y + c` over one-word domains, as one network, whether they come from `≠`
//! or from the `value` level of an all-different.
//!
//! Each variable gets one propagator, which runs when it is fixed. For each neighbour it holds
//! one pattern of all the forbidden differences, so a shift and a mask remove every value that
//! any number of constraints rule out. O(neighbours) a run, with no branch but the one on failure.
//! In plain search, a few variables that constrain each other much form a [`cluster`](super::cluster).

use super::cluster::attach_clusters;
use crate::limits::Stop;
use crate::propagate::{Engine, Origin, Private};
use crate::store::WordVar;
use crate::{Conflict, Context, Domains, Event, IntVar, Priority, Propagator, Setup};

/// A group of `n` takes `n²` room here, so larger ones keep a propagator of their own.
const LARGEST_GROUP: usize = 64;

#[derive(Default)]
pub(super) struct Disequalities {
    /// Each group's members must differ. The number beside each is its word's origin.
    groups: Vec<Vec<(IntVar, i64)>>,
}

impl Disequalities {
    pub(super) fn try_add(&mut self, vars: &[IntVar], domains: &Domains) -> bool {
        let group: Option<Vec<_>> =
            vars.iter().map(|&x| Some((x, domains.word_origin(x)?))).collect();
        let fitting = group.filter(|group| group.len() <= LARGEST_GROUP);
        fitting.map(|group| self.groups.push(group)).is_some()
    }

    pub(super) fn attach_to(self, engine: &mut Engine, has_clusters: bool) -> Result<(), Stop> {
        let mut memberships: Vec<(usize, usize, usize)> = Vec::new();
        for (group, members) in self.groups.iter().enumerate() {
            memberships.extend(
                members.iter().enumerate().map(|(place, (x, _))| (x.index(), group, place)),
            );
        }
        memberships.sort_unstable();

        let mut patterns = vec![0u128; if memberships.is_empty() { 0 } else { engine.var_count() }];
        let mut excludes = Vec::new();
        for of_one_var in memberships.chunk_by(|a, b| a.0 == b.0) {
            let mut targets = Vec::new();
            for &(_, group, place) in of_one_var {
                for (target, bit) in self.forbidden_by(group, place, engine) {
                    if patterns[target] == 0 {
                        targets.push(target);
                    }
                    patterns[target] |= bit;
                }
            }
            let neighbour = |var: usize| Neighbour {
                var: var as u32,
                allowed: !std::mem::take(&mut patterns[var]),
            };
            let (_, group, place) = of_one_var[0];
            let source = self.groups[group][place].0.base();
            let neighbours: Vec<_> = targets.into_iter().map(neighbour).collect();
            engine.state.budget.spend(16 * neighbours.len())?;
            excludes.push(Exclude { source, neighbours });
        }
        if has_clusters {
            excludes = attach_clusters(excludes, engine);
        }
        excludes.into_iter().for_each(|it| _ = engine.attach(Box::new(it), Origin::default()));
        Ok(())
    }

    /// The other members of a group, each with the pattern bit that one member forbids it.
    fn forbidden_by(
        &self,
        group: usize,
        place: usize,
        domains: &Domains,
    ) -> impl Iterator<Item = (usize, u128)> {
        let (source, source_origin) = self.groups[group][place];
        let others =
            self.groups[group].iter().enumerate().filter(move |&(other, _)| other != place);
        others.filter_map(move |(_, &(target, target_origin))| {
            // A fixed target takes its value from the source before the search begins.
            let needless = domains.is_fixed(target) && !domains.is_fixed(source);
            let distance = source_origin.saturating_sub(target_origin);
            (!needless && (-63..64).contains(&distance))
                .then(|| (target.index(), 1 << (64 + distance)))
        })
    }
}

#[derive(Clone)]
pub(super) struct Exclude {
    pub(super) source: IntVar,
    pub(super) neighbours: Vec<Neighbour>,
}

#[derive(Clone)]
pub(super) struct Neighbour {
    pub(super) var: u32,
    /// Bit `64 + d` says that the source's bit `i` allows this variable's bit `i + d`.
    pub(super) allowed: u128,
}

impl Neighbour {
    /// The bits that it keeps once the source has the value at `position`.
    #[inline(always)]
    pub(super) fn allowed_by(&self, position: u32) -> u64 {
        ((self.allowed << position) >> 64) as u64
    }
}

impl Propagator for Exclude {
    fn attach(&mut self, setup: &mut Setup) {
        setup.watch(self.source, Event::Fixed);
        setup.priority(Priority::Cheap);
        setup.work = Some(self.neighbours.len() as u32);
    }

    fn propagate(&mut self, cx: &mut impl Context) -> Result<(), Conflict> {
        let bits = cx.bits(WordVar { var: self.source.id.index, shift: 0 });
        if bits & bits.wrapping_sub(1) != 0 {
            return Ok(());
        }
        self.exclude(bits.trailing_zeros() % 64, cx)
    }
}

impl Exclude {
    #[inline(always)]
    fn exclude<C: Context>(&self, position: u32, cx: &mut C) -> Result<(), Conflict> {
        let mask = |it: &Neighbour| (it.var, it.allowed_by(position));
        let mut masks = self.neighbours.iter().map(mask);
        if !C::EXPLAINS {
            return cx.state(Private(())).store.domains.keep_bits_of_each(masks);
        }
        masks.try_for_each(|(var, keep)| {
            cx.keep_bits(WordVar { var, shift: 0 }, keep, |why, _| why.domain_of(self.source))
        })
    }
}
