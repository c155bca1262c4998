//! Which propagators wait for which changes.

use super::changes::ChangeLists;
use super::queue::Queue;
use super::{Changes, Priority, State};
use crate::store::{Cell, Cells, Events, Store};

/// By variable, the propagators that watch it.
#[derive(Clone, Default)]
pub(super) struct Watchers {
    /// All that any of them waits for, so that most changes read no list.
    interests: Vec<Interest>,
    /// It ends at the last variable that has any.
    lists: Vec<Vec<Watch>>,
    /// Those that are also told that it was this variable. It ends at the last that has any.
    trackers: Vec<Vec<Tracker>>,
    /// Those that find the changes by themselves. They are woken together.
    networks: Vec<Watch>,
    /// All that is waited for on any variable.
    interest: Events,
}

#[derive(Clone, Copy, Default)]
struct Interest {
    of_watches: Events,
    of_trackers: Events,
    of_networks: Events,
}

#[derive(Clone, Copy)]
pub(super) struct Watch {
    pub(super) propagator: u32,
    pub(super) off_switch: Switch,
    pub(super) events: Events,
    pub(super) priority: Priority,
}

/// Some bits of a cell. While any is set, a watch wakes nobody.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(C, packed(2))]
pub(super) struct Switch {
    cell: Cell,
    /// The shifts, to the right and then to the left, that drop all other bits.
    shifts: [u8; 2],
}

impl Switch {
    pub(super) fn whole(cell: Cell) -> Self {
        Self { cell, shifts: [0, 0] }
    }

    pub(super) fn bit(cell: Cell, bit: usize) -> Self {
        Self { cell, shifts: [bit as u8, 63] }
    }

    #[inline(always)]
    fn is_clear(self, cells: &Cells) -> bool {
        let bits = cells.get(self.cell);
        bits == 0
            || bits.wrapping_shr(self.shifts[0].into()).wrapping_shl(self.shifts[1].into()) == 0
    }
}

#[derive(Clone, Copy)]
pub(super) struct Tracker {
    pub(super) watch: Watch,
    pub(super) changes: Changes,
    pub(super) place: u32,
}

impl Watchers {
    pub(super) fn make_room_for(&mut self, vars: usize) {
        self.interests.resize(vars, Interest::default());
    }

    /// Whether the latest to watch the variable is this propagator.
    pub(super) fn ends_with(&self, var: usize, propagator: u32) -> bool {
        let tracker = self.trackers.get(var).and_then(|list| Some(&list.last()?.watch));
        let watch = self.lists.get(var).and_then(|list| list.last());
        watch.into_iter().chain(tracker).any(|watch| watch.propagator == propagator)
    }

    pub(super) fn add(&mut self, var: usize, watch: Watch) {
        self.interest.add(watch.events);
        self.interests[var].of_watches.add(watch.events);
        self.lists.resize(self.lists.len().max(var + 1), Vec::new());
        match self.lists[var].last_mut() {
            Some(last)
                if (last.propagator, last.off_switch) == (watch.propagator, watch.off_switch) =>
            {
                last.events.add(watch.events)
            }
            _ => self.lists[var].push(watch),
        }
    }

    pub(super) fn add_network(&mut self, var: usize, watch: Watch) {
        self.interest.add(watch.events);
        self.interests[var].of_networks.add(watch.events);
        if self.networks.last().is_none_or(|last| last.propagator != watch.propagator) {
            self.networks.push(watch);
        }
    }

    pub(super) fn add_tracker(&mut self, var: usize, tracker: Tracker) {
        self.interest.add(tracker.watch.events);
        self.interests[var].of_trackers.add(tracker.watch.events);
        self.trackers.resize(self.trackers.len().max(var + 1), Vec::new());
        self.trackers[var].push(tracker);
    }

    pub(super) fn retain(&mut self, stays: impl Fn(u32) -> bool) {
        self.trackers.iter_mut().for_each(|list| list.retain(|it| stays(it.watch.propagator)));
        for (list, interest) in self.lists.iter_mut().zip(&mut self.interests) {
            list.retain(|watch| stays(watch.propagator));
            interest.of_watches = Events::default();
            list.iter().for_each(|watch| interest.of_watches.add(watch.events));
        }
    }

    pub(super) fn has_trackers(&self) -> bool {
        !self.trackers.is_empty()
    }

    /// Wakes those that wait for the changes since the last call.
    #[inline(always)]
    pub(super) fn wake<const TRACKS: bool>(&self, state: &mut State, queue: &mut Queue) {
        let Store { domains, cells, .. } = &mut state.store;
        let mut wakes_networks = false;
        domains.announce_changes(
            self.interest,
            #[inline(always)]
            |var, events| {
                wakes_networks |= self.interests[var].of_networks.meets(events);
                self.wake_list(var, events, queue, cells);
                if TRACKS && self.interests[var].of_trackers.meets(events) {
                    self.tell_trackers(var, events, queue, cells, &mut state.changes);
                }
            },
        );
        if wakes_networks {
            self.networks.iter().for_each(|watch| queue.push(watch.propagator, watch.priority));
        }
    }

    #[inline(always)]
    fn wake_list(&self, var: usize, events: Events, queue: &mut Queue, cells: &Cells) {
        if self.interests[var].of_watches.meets(events) {
            for watch in &self.lists[var] {
                if watch.events.meets(events)
                    && !queue.is_waiting(watch.propagator)
                    && watch.off_switch.is_clear(cells)
                {
                    queue.push(watch.propagator, watch.priority);
                }
            }
        }
    }

    #[inline(never)]
    fn tell_trackers(
        &self,
        var: usize,
        events: Events,
        queue: &mut Queue,
        cells: &Cells,
        changes: &mut ChangeLists,
    ) {
        for Tracker { watch, changes: list, place } in &self.trackers[var] {
            if watch.events.meets(events) && watch.off_switch.is_clear(cells) {
                changes.note(*list, *place);
                queue.push(watch.propagator, watch.priority);
            }
        }
    }
}
