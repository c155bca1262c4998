//! All-different, domain consistent, for any domains: keeps a value only if some maximum matching
//! uses it (Régin, 1994). O(n·d) a run once a matching exists; the matching is kept between runs.
//!
//! A variable with at least `n` values always finds a free one, so it stays out of the graph and
//! its values are never listed. It only loses those that the others need. The same goes for one
//! that can take the exempt value, if there is one. Fixed variables are left to the `value` level.

use std::collections::HashMap;

use fixedbitset::FixedBitSet;

use crate::constraints::support::components::Components;
use crate::propagate::Bulk;
use crate::{
    Conflict, Context, Domains, Event, IntVar, Past, Post, Priority, Propagator, Reason, Setup,
    Strength, TrailedVec,
};

/// A larger graph is built only where a level asks for it.
const MOST_BYTES_UNASKED: usize = 1 << 20;

#[derive(Clone)]
pub(super) struct Matching {
    vars: Vec<IntVar>,
    /// A value that any number of variables may take.
    exempt: Option<i64>,
    /// Each variable's value in the latest matching. It may since have been removed.
    matched: Vec<Option<i64>>,
    owners: Owners,
    /// For each variable, the variables that are matched to its other values.
    rivals: Vec<Vec<usize>>,
    components: Components,
    search: Search,
    /// The Hall sets behind the removals on the way to this node, for their reasons.
    halls: TrailedVec<Box<[u32]>>,
}

/// The variable that each value is matched to.
#[derive(Clone)]
enum Owners {
    Dense { origin: i64, places: Vec<Option<u32>> },
    Sparse(HashMap<i64, usize>),
}

impl Owners {
    fn new(vars: &[IntVar], domains: &Domains) -> Self {
        let origin = vars.iter().map(|&x| domains.min(x)).min().unwrap_or(0);
        let span = vars.iter().map(|&x| domains.max(x).abs_diff(origin)).max().unwrap_or(0);
        if span < 64 * vars.len() as u64 {
            Owners::Dense { origin, places: vec![None; span as usize + 1] }
        } else {
            Owners::Sparse(HashMap::new())
        }
    }

    fn get(&self, value: i64) -> Option<usize> {
        match self {
            Owners::Dense { origin, places } => {
                places[(value - origin) as usize].map(|place| place as usize)
            }
            Owners::Sparse(places) => places.get(&value).copied(),
        }
    }

    fn set(&mut self, value: i64, owner: Option<usize>) {
        match (self, owner) {
            (Owners::Dense { origin, places }, _) => {
                places[(value - *origin) as usize] = owner.map(|place| place as u32)
            }
            (Owners::Sparse(places), Some(place)) => _ = places.insert(value, place),
            (Owners::Sparse(places), None) => _ = places.remove(&value),
        }
    }
}

impl Matching {
    pub(super) fn post(vars: &[IntVar], exempt: Option<i64>, post: &mut Post) {
        let sizes = vars.iter().map(|&x| post.size(x)).filter(|&size| size <= vars.len() as u64);
        let bytes = size_of::<usize>() * sizes.sum::<u64>() as usize;
        if post.strength().is_none() && bytes > MOST_BYTES_UNASKED || !post.has_room_for(bytes) {
            return;
        }
        post.add_filter(
            Strength::Bounds,
            Self {
                vars: vars.to_vec(),
                exempt,
                matched: vec![None; vars.len()],
                owners: Owners::Sparse(HashMap::new()),
                rivals: vec![Vec::new(); vars.len()],
                components: Components::default(),
                search: Search { seen: vec![false; vars.len()], reached: Vec::new() },
                halls: TrailedVec::default(),
            },
        );
    }

    fn is_tight(&self, place: usize, domains: &Domains) -> bool {
        let x = self.vars[place];
        (2..self.vars.len() as u64).contains(&domains.size(x))
            && !self.exempt.is_some_and(|value| domains.contains(x, value))
    }

    fn repair_matching(&mut self, cx: &mut impl Context) -> Result<(), Conflict> {
        for place in 0..self.vars.len() {
            if let Some(value) = self.matched[place]
                && !(self.is_tight(place, cx) && cx.contains(self.vars[place], value))
            {
                self.owners.set(value, None);
                self.matched[place] = None;
            }
        }
        for place in 0..self.vars.len() {
            if self.matched[place].is_some() || !self.is_tight(place, cx) {
                continue;
            }
            if !self.augment(place, cx) {
                return Err(cx.fail(|why| self.search.explain_hall_set(&self.vars, why)));
            }
            if cx.should_stop(self.search.reached.len() * self.vars.len()) {
                break;
            }
        }
        Ok(())
    }

    /// Matches `start` along a shortest path to a free value, if there is one.
    fn augment(&mut self, start: usize, domains: &Domains) -> bool {
        let free = self.search.run(start, &self.vars, &self.owners, domains);
        let (Some(mut value), reached) = (free, &self.search.reached) else { return false };
        let mut step = reached.len() - 1;
        loop {
            let Step { place, parent } = reached[step];
            self.owners.set(value, Some(place));
            match self.matched[place].replace(value) {
                Some(released) => (value, step) = (released, parent),
                None => return true,
            }
        }
    }

    /// Links each variable to those it could displace. One with a free value needs no links:
    /// it gets a link to an extra node instead, which stands for all free values.
    fn list_rivals(&mut self, cx: &mut impl Context) {
        let free = self.vars.len();
        for (place, rivals) in self.rivals.iter_mut().enumerate().take(free) {
            if cx.should_stop(free) {
                return;
            }
            rivals.clear();
            let owners = cx.values(self.vars[place]).map(|value| self.owners.get(value));
            if self.matched[place].is_none()
                || !owners.into_iter().all(|owner| owner.map(|owner| rivals.push(owner)).is_some())
            {
                rivals.clear();
                rivals.push(free);
            }
        }
    }

    /// A variable that cannot reach a free value is in a Hall set. Its value leaves every
    /// variable outside its component.
    fn remove_crossing_edges(&mut self, cx: &mut impl Context) -> Result<(), Conflict> {
        let Self { vars, matched, rivals, components: Components { of, .. }, halls, .. } = self;
        let free = vars.len();
        let bound: Vec<usize> = (0..free).filter(|&place| of[place] != of[free]).collect();
        // By component, the hint for its Hall set, once that is needed.
        let mut hints = vec![None; if cx.explains() && !bound.is_empty() { free } else { 0 }];
        for (place, &x) in vars.iter().enumerate().filter(|_| !bound.is_empty()) {
            let owners = if rivals[place] == [free] { &bound } else { &rivals[place] };
            if cx.is_fixed(x) || cx.should_stop(owners.len()) {
                continue;
            }
            for &owner in owners.iter().filter(|&&owner| of[owner] != of[place]) {
                let value = matched[owner].expect("a rival has its value");
                let mut hint = 0;
                if cx.explains() && cx.contains(x, value) {
                    hint = *hints[of[owner]].get_or_insert_with(|| {
                        let hall = reachable(owner, rivals, cx);
                        halls.push(cx, hall)
                    });
                }
                cx.remove(x, value, |why| why.later(hint))?;
            }
        }
        Ok(())
    }
}

/// The variables that `start` could displace, one by another, and itself.
fn reachable(start: usize, rivals: &[Vec<usize>], cx: &mut impl Context) -> Box<[u32]> {
    let mut found = vec![start as u32];
    let mut seen = FixedBitSet::with_capacity(rivals.len());
    seen.insert(start);
    let mut next = 0;
    while let Some(rivals) = found.get(next).map(|&place| &rivals[place as usize]) {
        found.extend(rivals.iter().filter(|&&rival| !seen.put(rival)).map(|&rival| rival as u32));
        cx.should_stop(rivals.len());
        next += 1;
    }
    found.into()
}

/// A breadth-first search through the variables that one could displace.
#[derive(Clone)]
struct Search {
    seen: Vec<bool>,
    reached: Vec<Step>,
}

impl Search {
    /// Ends early, with a free value, if the last variable reached has one.
    fn run(
        &mut self,
        start: usize,
        vars: &[IntVar],
        owners: &Owners,
        domains: &Domains,
    ) -> Option<i64> {
        let Self { seen, reached } = self;
        seen.fill(false);
        seen[start] = true;
        reached.clear();
        reached.push(Step { place: start, parent: 0 });
        let mut step = 0;
        while let Some(&Step { place, .. }) = reached.get(step) {
            for value in domains.values(vars[place]) {
                let Some(owner) = owners.get(value) else {
                    reached.truncate(step + 1);
                    return Some(value);
                };
                if !std::mem::replace(&mut seen[owner], true) {
                    reached.push(Step { place: owner, parent: step });
                }
            }
            step += 1;
        }
        None
    }

    /// Names the domains of the variables reached by a search that found no free value.
    fn explain_hall_set(&self, vars: &[IntVar], why: &mut Reason) {
        self.reached.iter().for_each(|step| why.domain_of(vars[step.place]));
    }
}

#[derive(Clone, Copy)]
struct Step {
    place: usize,
    /// The earlier step whose variable wants this one's value.
    parent: usize,
}

impl Propagator for Matching {
    fn attach(&mut self, setup: &mut Setup) {
        setup.watch_all(&self.vars, Event::Domain);
        setup.priority(Priority::Expensive);
        setup.idempotent();
        self.owners = Owners::new(&self.vars, setup);
        self.halls.attach(setup);
        // The node of the free values links to every variable, so all that reach it share its component.
        self.rivals.push((0..self.vars.len()).collect());
    }

    fn propagate(&mut self, cx: &mut impl Context) -> Result<(), Conflict> {
        self.repair_matching(cx)?;
        self.list_rivals(cx);
        if cx.should_stop(0) || !self.components.find(&self.rivals, cx) {
            return Ok(());
        }
        self.remove_crossing_edges(cx)
    }

    fn explain(&self, hall: u32, past: &mut Past) {
        self.halls[hall].iter().for_each(|&place| past.push_domain_of(self.vars[place as usize]));
    }
}
