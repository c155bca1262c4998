//! Which propagators wait for which changes.

use smallvec::SmallVec;

use super::changes::ChangeLists;
use super::queue::Queue;
use super::{Changes, Priority};
use crate::store::{Cell, Cells, Events};

/// The propagators that watch one variable.
#[derive(Clone, Default)]
pub(super) struct Watchers {
    /// All that any of them waits for, so that most changes skip the list.
    pub(super) interest: Events,
    pub(super) list: SmallVec<[Watch; 2]>,
    /// Those that are also told that it was this variable.
    pub(super) trackers: Vec<Tracker>,
}

#[derive(Clone, Copy)]
pub(super) struct Watch {
    pub(super) propagator: u32,
    pub(super) off_switch: Cell,
    pub(super) events: Events,
    pub(super) priority: Priority,
}

#[derive(Clone, Copy)]
pub(super) struct Tracker {
    pub(super) watch: Watch,
    pub(super) changes: Changes,
    pub(super) place: u32,
}

impl Watchers {
    /// Whether the latest to watch is this propagator.
    pub(super) fn ends_with(&self, propagator: u32) -> bool {
        let tracker = self.trackers.last().map(|tracker| &tracker.watch);
        self.list.last().into_iter().chain(tracker).any(|watch| watch.propagator == propagator)
    }

    pub(super) fn add(&mut self, watch: Watch) {
        self.interest.add(watch.events);
        match self.list.last_mut() {
            Some(last) if last.propagator == watch.propagator => last.events.add(watch.events),
            _ => self.list.push(watch),
        }
    }

    pub(super) fn add_tracker(&mut self, tracker: Tracker) {
        self.interest.add(tracker.watch.events);
        self.trackers.push(tracker);
    }

    pub(super) fn retain(&mut self, stays: impl Fn(u32) -> bool) {
        self.list.retain(|watch| stays(watch.propagator));
        self.trackers.retain(|tracker| stays(tracker.watch.propagator));
        self.interest = Events::default();
        let watches = self.list.iter().chain(self.trackers.iter().map(|tracker| &tracker.watch));
        watches.for_each(|watch| self.interest.add(watch.events));
    }

    #[inline(always)]
    pub(super) fn wake(
        &self,
        events: Events,
        queue: &mut Queue,
        cells: &Cells,
        changes: &mut ChangeLists,
    ) {
        if !self.interest.meets(events) {
            return;
        }
        for watch in &self.list {
            if watch.events.meets(events)
                && !queue.is_waiting(watch.propagator)
                && cells.get(watch.off_switch) == 0
            {
                queue.push(watch.propagator, watch.priority);
            }
        }
        for Tracker { watch, changes: list, place } in &self.trackers {
            if watch.events.meets(events) && cells.get(watch.off_switch) == 0 {
                changes.note(*list, *place);
                queue.push(watch.propagator, watch.priority);
            }
        }
    }
}
