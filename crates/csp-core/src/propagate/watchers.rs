//! Which propagators wait for which changes.

use super::changes::ChangeLists;
use super::queue::Queue;
use super::{Changes, Priority, State};
use crate::store::{Cell, Cells, Events, Store};

const WORK_PER_TRACKER: usize = 2;

/// By variable, the propagators that watch it.
#[derive(Clone, Default)]
pub(super) struct Watchers {
    /// All that any of them waits for, so that most changes read no list.
    interests: Vec<Interest>,
    /// It ends at the last variable that has any.
    lists: Vec<Vec<Watch>>,
    /// Those that are also told that it was this variable. It ends at the last that has any.
    trackers: Vec<Vec<Tracker>>,
    /// Those that watch so much that they are in no list. They are woken together.
    unlisted: Vec<Watch>,
    /// All that is waited for on any variable, and the same without the passing watches.
    interest: Events,
    lasting_interest: Events,
    /// How many watches the lists and the trackers have in all, or had before some were retired.
    listed: usize,
    /// Whether a network is among those that are in no list.
    pub(super) has_network: bool,
}

#[derive(Clone, Copy, Default)]
struct Interest {
    of_watches: Events,
    of_trackers: Events,
    of_unlisted: Events,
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
        self.lasting_interest.add(watch.events);
        self.add_passing(var, watch);
    }

    /// Adds a watch that can be removed again, at any node.
    pub(super) fn add_passing(&mut self, var: usize, watch: Watch) {
        self.interest.add(watch.events);
        self.interests[var].of_watches.add(watch.events);
        self.lists.resize(self.lists.len().max(var + 1), Vec::new());
        match self.lists[var].last_mut() {
            Some(last)
                if (last.propagator, last.off_switch) == (watch.propagator, watch.off_switch) =>
            {
                last.events.add(watch.events)
            }
            _ => {
                self.lists[var].push(watch);
                self.listed += 1;
            }
        }
    }

    /// Takes out a passing watch.
    pub(super) fn remove(&mut self, var: usize, propagator: u32) -> Watch {
        let list = &mut self.lists[var];
        let place = list.iter().rposition(|watch| watch.propagator == propagator);
        let watch = list.remove(place.expect("the propagator watches the variable"));
        self.interests[var].of_watches = events_of(list);
        self.listed -= 1;
        watch
    }

    /// To be called when no passing watch is left.
    pub(super) fn drop_passing_interest(&mut self) {
        self.interest = self.lasting_interest;
    }

    pub(super) fn add_unlisted(&mut self, var: usize, watch: Watch) {
        self.lasting_interest.add(watch.events);
        self.interest.add(watch.events);
        self.interests[var].of_unlisted.add(watch.events);
        match self.unlisted.last_mut().filter(|last| last.propagator == watch.propagator) {
            Some(last) => last.events.add(watch.events),
            None => self.unlisted.push(watch),
        }
    }

    pub(super) fn add_tracker(&mut self, var: usize, tracker: Tracker) {
        self.lasting_interest.add(tracker.watch.events);
        self.interest.add(tracker.watch.events);
        self.interests[var].of_trackers.add(tracker.watch.events);
        self.trackers.resize(self.trackers.len().max(var + 1), Vec::new());
        self.trackers[var].push(tracker);
        self.listed += 1;
    }

    pub(super) fn retain(&mut self, stays: impl Fn(u32) -> bool) {
        self.trackers.iter_mut().for_each(|list| list.retain(|it| stays(it.watch.propagator)));
        self.unlisted.retain(|watch| stays(watch.propagator));
        for (list, interest) in self.lists.iter_mut().zip(&mut self.interests) {
            list.retain(|watch| stays(watch.propagator));
            interest.of_watches = events_of(list);
        }
    }

    pub(super) fn has_trackers(&self) -> bool {
        !self.trackers.is_empty()
    }

    /// Wakes those that wait for the changes since the last call.
    #[inline(always)]
    pub(super) fn wake<const TRACKS: bool>(&self, state: &mut State, queue: &mut Queue) {
        let Store { domains, cells, .. } = &mut state.store;
        // A network's changes are news to nearly all the others, so it is quicker not to look.
        if !TRACKS && self.listed == 0 && self.has_network {
            if domains.unannounced() > 0 {
                domains.skip_announcements();
                self.unlisted.iter().for_each(|watch| queue.push(watch.propagator, watch.priority));
            }
            return;
        }
        let mut news = Events::default();
        domains.announce_changes(
            self.interest,
            #[inline(always)]
            |var, events| {
                let interest = self.interests[var];
                news.add(interest.of_unlisted.among(events));
                if interest.of_watches.meets(events) {
                    wake_list(&self.lists[var], events, queue, cells);
                }
                if TRACKS && interest.of_trackers.meets(events) {
                    self.tell_trackers(var, events, queue, cells, &mut state.changes);
                    state.budget.add(WORK_PER_TRACKER * self.trackers[var].len());
                }
            },
        );
        if news != Events::default() {
            for watch in self.unlisted.iter().filter(|it| it.events.meets(news)) {
                queue.push(watch.propagator, watch.priority);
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

fn events_of(list: &[Watch]) -> Events {
    let mut events = Events::default();
    list.iter().for_each(|watch| events.add(watch.events));
    events
}

#[inline(always)]
fn wake_list(list: &[Watch], events: Events, queue: &mut Queue, cells: &Cells) {
    for watch in list {
        if watch.events.meets(events)
            && !queue.is_waiting(watch.propagator)
            && watch.off_switch.is_clear(cells)
        {
            queue.push(watch.propagator, watch.priority);
        }
    }
}
