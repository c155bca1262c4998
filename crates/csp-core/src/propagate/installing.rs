//! How propagators join an engine, and how the optional ones come and go.

use smallvec::SmallVec;

use super::attached::{Attached, Details, Special};
use super::optional::Tallied;
use super::watchers::{Switch, Tracker, Watch};
use super::{AnyPropagator, Engine, Origin, Priority, Setup};
use crate::store::{Cell, Events};
use crate::tuning::FilterTuning;
use crate::vars::IntVar;

impl Engine {
    /// Adds a propagator at the root, to wait for its first run. Returns its number.
    pub(crate) fn attach(&mut self, propagator: Box<dyn AnyPropagator>, origin: Origin) -> u32 {
        let id = self.install(propagator, origin);
        self.wake(id);
        self.check_for_sole_network();
        id
    }

    /// Adds a filter at the root that rests until a search finds the time to try it.
    pub(crate) fn attach_optional(&mut self, propagator: Box<dyn AnyPropagator>, origin: Origin) {
        let tally = self.state.tallies.len();
        self.state.tallies.push(Default::default());
        let origin = Origin { is_optional: true, ..origin };
        let id = self.install(Box::new(Tallied { propagator, tally }), origin);
        let watched = self.details[id as usize].watched.iter();
        let watches = watched.map(|x| (x.index(), self.watchers.remove(x.index(), id))).collect();
        self.optional.add(id, self.propagators[id as usize].work.into(), watches);
        if self.optional.are_resting() {
            self.watchers.drop_passing_interest();
        }
        self.check_for_sole_network();
    }

    fn install(&mut self, mut propagator: Box<dyn AnyPropagator>, origin: Origin) -> u32 {
        let id = self.propagators.len() as u32;
        let first_list = self.state.changes.len();
        let mut setup = Setup::new(&mut self.state);
        propagator.attach(&mut setup);
        origin.guards.iter().for_each(|it| setup.watch(it.int_var(), it.event_that_makes_true()));
        let is_unlisted = setup.is_network
            || !origin.is_optional && !origin.is_foreign && setup.watches_everything();
        let Setup {
            watches,
            switched,
            tracked,
            mut idempotent,
            off_switch,
            is_slow,
            work,
            blames,
            ..
        } = setup;
        let is_expensive = setup.priority == Priority::Expensive;
        let moves_only = setup.needs_moves_only;
        let is_network = setup.is_network;
        let priority = self.queue.add(setup.priority);
        let off_switch = Switch::whole(off_switch.unwrap_or(Cell::ZERO));

        let mut watched = SmallVec::<[IntVar; 2]>::new();
        let plain = watches.into_iter().map(|(x, event)| (x, event, off_switch, None));
        let switched = switched.into_iter().map(|(x, event, switch)| (x, event, switch, None));
        let tracked = tracked
            .into_iter()
            .map(|(x, event, list, at)| (x, event, off_switch, Some((list, at))));
        let all = plain.chain(switched).chain(tracked);
        for (x, event, off_switch, listed) in all.filter(|it| !self.state.is_fixed(it.0)) {
            let is_repeat = self.watchers.ends_with(x.index(), id);
            idempotent &= !is_repeat && listed.is_none();
            watched.extend((!is_repeat).then_some(x));
            let events = if moves_only { Events::from(event).moves_only() } else { event.into() };
            let watch = Watch { propagator: id, off_switch, events, priority };
            match listed {
                None if is_unlisted => self.watchers.add_unlisted(x.index(), watch),
                None if origin.is_optional => self.watchers.add_passing(x.index(), watch),
                None => self.watchers.add(x.index(), watch),
                Some((changes, place)) => {
                    self.watchers.add_tracker(x.index(), Tracker { watch, changes, place })
                }
            }
        }

        self.watchers.has_network |= is_network;
        self.begins_with_network |= id == 0 && is_network && idempotent;
        let steps =
            watched.len().saturating_mul(if is_expensive { watched.len().min(12) } else { 1 });
        let is_covered = |&x: &IntVar| self.is_fixed(x) || self.watchers.ends_with(x.index(), id);
        let change_lists = first_list..self.state.changes.len();
        let is_slow = is_slow || origin.is_foreign;
        let special = || Box::new(Special { guards: origin.guards.into(), change_lists, is_slow });
        let special = (is_slow || !origin.guards.is_empty()).then(special);
        let wider = origin.scope.filter(|scope| !scope.iter().all(is_covered)).cloned();
        let work = work.unwrap_or(steps.min(1 << 30) as u32) + 8;
        self.propagators.push(Attached {
            propagator,
            work,
            priority,
            idempotent,
            is_special: special.is_some(),
        });
        self.details.push(Details { special, source: origin.source, blames, watched, wider });
        id
    }

    /// `worth` is how many leaves the success of an optional filter is taken to save.
    pub(crate) fn value_filters(&mut self, worth: f64, tuning: FilterTuning) {
        self.optional.worth = worth;
        self.optional.tuning = tuning;
    }

    /// Has all the optional filters run in the next fixpoint, and then for as long as they pay.
    pub(crate) fn wake_filters(&mut self) {
        self.optional.wake_all(&mut self.watchers);
        for id in self.optional.ids() {
            self.queue.push(id, self.propagators[id as usize].priority);
        }
        self.check_for_sole_network();
    }

    /// Has the optional filters begin anew, so that what came before has no say in the next tree.
    pub(crate) fn reset_filters(&mut self) {
        self.optional.reset(&mut self.state, &mut self.watchers);
        self.check_for_sole_network();
    }

    /// Hears from a search of a failure or a solution.
    #[inline(always)]
    pub(crate) fn note_leaf(&mut self) {
        if self.optional.count_leaf() {
            self.review_filters();
        }
    }

    #[cold]
    fn review_filters(&mut self) {
        self.optional.review(&mut self.state, &mut self.watchers);
        self.check_for_sole_network();
    }

    fn check_for_sole_network(&mut self) {
        self.has_sole_network = self.begins_with_network
            && self.propagators.len() == 1 + self.optional.len()
            && self.optional.are_resting();
    }
}
