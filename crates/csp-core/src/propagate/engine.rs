//! Runs propagators until none has anything left to remove.

use std::ops::{Deref, Range};

use super::attached::{Attached, Details};
use super::optional::OptionalFilters;
use super::queue::Queue;
use super::watchers::Watchers;
use super::{Changes, ObservedRun, ObserverLink, Past, QueueOrder, Source, State};
use crate::limits::{Budget, Interrupt};
use crate::store::{Conflict, Domains, History};
use crate::vars::Atom;

/// Why propagation ended short of a fixpoint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    Conflict,
    /// The queue stays as it is, so the next fixpoint goes on from there.
    Interrupted(Interrupt),
}

/// How the fixpoint runs a propagator, and what else it runs in between.
pub(crate) trait Runner {
    fn run(&mut self, engine: &mut Engine, id: usize) -> Result<(), Conflict>;

    /// Propagates what lies outside the engine. Returns whether there was anything to do.
    #[inline(always)]
    fn catch_up(&mut self, _: &mut Engine) -> Result<bool, Conflict> {
        Ok(false)
    }
}

struct Plain;

impl Runner for Plain {
    #[inline(always)]
    fn run(&mut self, engine: &mut Engine, id: usize) -> Result<(), Conflict> {
        match &mut engine.propagators[id] {
            Attached { is_special: false, propagator, .. } => propagator.run(&mut engine.state),
            special => special.run(&engine.details[id], &mut engine.state),
        }
    }
}

/// Propagators that were attached in a row, and can run without the others.
#[derive(Clone)]
pub(crate) struct Section {
    propagators: Range<usize>,
    change_lists: Range<u32>,
}

impl Runner for Section {
    fn run(&mut self, engine: &mut Engine, id: usize) -> Result<(), Conflict> {
        if self.propagators.contains(&id) { Plain.run(engine, id) } else { Ok(()) }
    }
}

impl Runner for History {
    fn run(&mut self, engine: &mut Engine, id: usize) -> Result<(), Conflict> {
        self.forget_overflow();
        engine.run_recorded(id, self)
    }
}

/// A propagator that watches nothing, and runs when a fixpoint has taken `patience` runs. With a
/// patience of zero there is none.
#[derive(Clone, Copy)]
pub(crate) struct Watchdog {
    pub(crate) id: u32,
    pub(crate) patience: u64,
    /// The count of runs at which it makes its next round, however short the fixpoints are.
    pub(crate) next_round: u64,
}

impl Watchdog {
    const NONE: Self = Self { id: 0, patience: 0, next_round: u64::MAX };
    /// The runs between two rounds are one in this many of all so far.
    const RUNS_PER_WAIT: u64 = 8;
    /// But at least this many times its patience, since a round costs more than that many runs.
    const SHORTEST_WAIT: u64 = if cfg!(test) { 1 } else { 16 };
}

/// It dereferences to its [`State`].
#[derive(Clone)]
pub(crate) struct Engine {
    pub(crate) state: State,
    pub(super) propagators: Vec<Attached>,
    pub(super) details: Vec<Details>,
    pub(super) watchers: Watchers,
    pub(super) queue: Queue,
    pub(super) optional: OptionalFilters,
    /// Whether the first propagator finds the changes by itself, and whether it is also the only one
    /// that is awake.
    pub(super) begins_with_network: bool,
    pub(super) has_sole_network: bool,
    /// Set once the root is known to have no solution.
    pub(crate) refuted: bool,
    /// The propagator that found the latest conflict.
    culprit: Option<usize>,
    pub(crate) propagations: u64,
    pub(crate) watchdog: Watchdog,
    pub(crate) observer: Option<Box<ObserverLink>>,
}

impl Engine {
    pub(crate) fn new(order: QueueOrder, budget: Budget) -> Self {
        Self {
            state: State::new(Domains::empty(), budget),
            propagators: Vec::new(),
            details: Vec::new(),
            watchers: Watchers::default(),
            queue: Queue::new(order),
            optional: OptionalFilters::new(),
            begins_with_network: false,
            has_sole_network: false,
            refuted: false,
            culprit: None,
            propagations: 0,
            watchdog: Watchdog::NONE,
            observer: None,
        }
    }

    /// Begins the statistics anew, for another search.
    pub(crate) fn reset_counts(&mut self) {
        self.propagations = 0;
        self.state.checks = 0;
        if self.watchdog.next_round != u64::MAX {
            self.watchdog.next_round = self.watchdog.patience;
        }
    }

    /// Takes on the variables that `add` adds at the root.
    pub(crate) fn add_vars(&mut self, add: impl FnOnce(&mut Domains)) {
        add(&mut self.state.store.domains);
        self.watchers.make_room_for(self.state.var_count());
    }

    /// Gathers the propagators that `attach` adds.
    pub(crate) fn section(&mut self, attach: impl FnOnce(&mut Self)) -> Section {
        let (first, first_list) = (self.propagators.len(), self.changes.len());
        attach(self);
        Section {
            propagators: first..self.propagators.len(),
            change_lists: first_list..self.changes.len(),
        }
    }

    /// The fixpoint of one section, as if it had never run. The others miss what happens, so it
    /// must be on a level that is then undone.
    pub(crate) fn fixpoint_of(&mut self, section: &Section) -> Result<(), Halt> {
        self.state.store.domains.skip_announcements();
        section.change_lists.clone().for_each(|list| self.state.changes.note_all(Changes(list)));
        for id in section.propagators.clone() {
            self.queue.push(id as u32, self.propagators[id].priority);
        }
        self.run_queue::<true>(&mut section.clone())
    }

    /// Has nothing wake these propagators again. `ids` is sorted.
    pub(crate) fn retire(&mut self, ids: &[u32]) {
        if !ids.is_empty() {
            self.watchers.retain(|id| ids.binary_search(&id).is_err());
        }
    }

    /// Makes `atom` true, and propagates what follows.
    #[inline(always)]
    pub(crate) fn assume(&mut self, atom: Atom) -> Result<(), Halt> {
        if self.enforce(atom).is_err() {
            return Err(self.give_up(None));
        }
        self.fixpoint()
    }

    /// Makes `atom` true in a plain search, without propagating.
    #[inline(always)]
    pub(crate) fn enforce(&mut self, atom: Atom) -> Result<(), Conflict> {
        match &mut self.observer {
            None => self.state.store.domains.enforce(atom),
            Some(observer) => observer.enforce(atom, &mut self.state.store.domains),
        }
    }

    #[inline(always)]
    pub(crate) fn fixpoint(&mut self) -> Result<(), Halt> {
        if self.observer.is_some() {
            self.observed_fixpoint()
        } else if self.has_sole_network {
            self.run_sole_network()
        } else {
            self.fixpoint_by(&mut Plain)
        }
    }

    /// With nobody else to wake, the queue is left out.
    #[inline(always)]
    fn run_sole_network(&mut self) -> Result<(), Halt> {
        self.propagations += 1;
        let Attached { propagator, work, .. } = &mut self.propagators[0];
        let outcome = propagator.run(&mut self.state);
        self.state.store.domains.skip_announcements();
        self.state.budget.add(*work as usize);
        self.culprit = Some(0);
        self.state.is_cut_short = false;
        outcome.map_err(|_| Halt::Conflict)?;
        self.state.budget.poll().map_err(Halt::Interrupted)
    }

    #[cold]
    fn observed_fixpoint(&mut self) -> Result<(), Halt> {
        let observer = self.observer.as_mut().expect("the search is observed");
        let mut history = observer.lend_history(&self.state);
        let outcome = self.fixpoint_by(&mut *history);
        self.observer.as_mut().expect("it still is").keep_history(history);
        outcome
    }

    /// Most models have no tracker, and get a loop that never looks for one.
    #[inline(always)]
    pub(crate) fn fixpoint_by(&mut self, runner: &mut impl Runner) -> Result<(), Halt> {
        if self.watchers.has_trackers() {
            self.run_queue::<true>(runner)
        } else {
            self.run_queue::<false>(runner)
        }
    }

    #[inline(never)]
    fn run_queue<const TRACKS: bool>(&mut self, runner: &mut impl Runner) -> Result<(), Halt> {
        runner.catch_up(self).map_err(|_| self.give_up(None))?;
        self.wake_watchers::<TRACKS>();
        let mut alarm = (self.propagations + self.watchdog.patience).min(self.watchdog.next_round);
        while let Some(id) = self.queue.pop() {
            self.propagations += 1;
            if self.propagations == alarm {
                alarm += self.wake_watchdog();
            }
            let Attached { idempotent, work, .. } = self.propagators[id];
            runner.run(self, id).map_err(|_| self.give_up(Some(id)))?;
            self.state.budget.add(work as usize);
            self.follow_up::<TRACKS>(id, idempotent);
            if runner.catch_up(self).map_err(|_| self.give_up(None))? {
                self.wake_watchers::<TRACKS>();
            }
            self.state.budget.poll().map_err(|interrupt| self.put_down(id, interrupt))?;
        }
        Ok(())
    }

    #[inline(always)]
    pub(crate) fn run_recorded(
        &mut self,
        id: usize,
        history: &mut History,
    ) -> Result<(), Conflict> {
        let began = self.observer.is_some().then(|| ObservedRun::begin(history));
        let details = &self.details[id];
        let outcome =
            self.propagators[id].run_recorded(id as u32, details, &mut self.state, history);
        if let (Some(observer), Some(began)) = (&self.observer, began) {
            let source = details.source.source();
            observer.report(source, began.end(&outcome, history), history, self, &|_, _, _| ());
        }
        outcome
    }

    /// Undoes the levels above `level`, with any work that was left undone there.
    pub(crate) fn return_to(&mut self, level: u32) {
        if self.level > level {
            self.drop_waiting_work();
        }
        while self.level > level {
            self.state.store.pop_level();
        }
    }

    /// Tells any observer that `source` is about to make `atom` true.
    pub(crate) fn announce(&self, source: Source, atom: Atom) {
        if let Some(observer) = &self.observer {
            observer.announce(source, atom, &self.state);
        }
    }

    /// Has a propagator run in the next fixpoint.
    pub(crate) fn wake(&mut self, id: u32) {
        self.queue.push(id, self.propagators[id as usize].priority);
    }

    /// Wakes the propagators that have no open guard. The others only try their luck at refuting
    /// one, and may succeed at some times and not at others.
    pub(crate) fn wake_unconditional(&mut self) {
        (0..self.changes.len()).for_each(|list| self.state.changes.note_all(Changes(list)));
        let mut optional = self.optional.ids().peekable();
        for (id, attached) in (0..).zip(&self.propagators) {
            let guards = self.details[id as usize].guards();
            if optional.next_if_eq(&id).is_none() && guards.iter().all(|&it| self.state.is_true(it))
            {
                self.queue.push(id, attached.priority);
            }
        }
    }

    /// Wakes the propagators that wait for what `id` has just done.
    #[inline(always)]
    fn follow_up<const TRACKS: bool>(&mut self, id: usize, idempotent: bool) {
        // A propagator that still counts as waiting is not woken by its own changes.
        if !idempotent {
            self.queue.release(id);
        }
        self.wake_watchers::<TRACKS>();
        if idempotent {
            self.queue.release(id);
        }
    }

    /// Returns the runs until the next time.
    #[cold]
    fn wake_watchdog(&mut self) -> u64 {
        let Watchdog { id, patience, next_round } = self.watchdog;
        // Further off than any alarm, so that none is passed.
        let wait = self.propagations / Watchdog::RUNS_PER_WAIT + Watchdog::SHORTEST_WAIT * patience;
        self.watchdog.next_round = next_round.max(self.propagations + wait);
        self.wake(id);
        patience
    }

    #[cold]
    fn put_down(&mut self, latest: usize, interrupt: Interrupt) -> Halt {
        if std::mem::take(&mut self.state.is_cut_short) {
            self.queue.push(latest as u32, self.propagators[latest].priority);
        }
        Halt::Interrupted(interrupt)
    }

    #[inline(always)]
    fn give_up(&mut self, culprit: Option<usize>) -> Halt {
        self.culprit = culprit;
        culprit.into_iter().for_each(|id| self.queue.release(id));
        self.drop_waiting_work();
        Halt::Conflict
    }

    #[inline(always)]
    fn drop_waiting_work(&mut self) {
        self.queue.clear();
        self.state.changes.clear();
        self.state.is_cut_short = false;
    }

    #[inline(always)]
    fn wake_watchers<const TRACKS: bool>(&mut self) {
        self.watchers.wake::<TRACKS>(&mut self.state, &mut self.queue);
    }

    /// About the work of one run of a propagator, or of one of its reasons.
    pub(crate) fn work_of(&self, propagator: u32) -> usize {
        self.propagators[propagator as usize].work as usize
    }

    /// Asks a propagator for a reason that it put off at `position` of the history.
    pub(crate) fn explain(
        &self,
        propagator: u32,
        hint: u32,
        goal: Atom,
        position: u32,
        history: &History,
        reason: &mut Vec<Atom>,
    ) {
        let (id, domains) = (propagator as usize, &self.store.domains);
        let past =
            Past { history, domains, position, goal, details: &self.details[id], atoms: reason };
        self.propagators[id].explain(hint, past);
    }

    /// The variables that had a part in the latest conflict, by index.
    pub(crate) fn conflicting_vars(&self) -> impl Iterator<Item = usize> {
        let (watched, blamed) = match self.culprit.map(|id| &self.details[id]) {
            Some(culprit) if culprit.blames => (&[][..], &self.blamed[..]),
            Some(culprit) => (&culprit.watched[..], &[][..]),
            None => Default::default(),
        };
        let named = watched.iter().map(|x| x.index()).chain(blamed.iter().map(|&var| var as usize));
        let emptied = self.last_emptied as usize;
        named.filter(move |&var| var != emptied).chain([emptied])
    }
}

impl Deref for Engine {
    type Target = State;

    #[inline(always)]
    fn deref(&self) -> &State {
        &self.state
    }
}
