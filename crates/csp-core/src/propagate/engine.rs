//! Runs propagators until none has anything left to remove.

use std::sync::Arc;

use smallvec::SmallVec;

use super::Priority;
use super::attached::Attached;
use super::clause_form::ClauseForm;
use super::queue::Queue;
use crate::constraints::ClauseList;
use crate::learn::{History, Learner};
use crate::observe::{Source, Spy};
use crate::search::{Budget, Stop};
use crate::store::{Atom, Cell, Conflict, Events, Store};

/// Why propagation ended short of a fixpoint. A stop says nothing about the problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    Conflict,
    Stopped(Stop),
}

#[derive(Clone)]
pub(crate) struct Engine {
    pub(crate) store: Store,
    pub(super) propagators: Vec<Attached>,
    pub(super) watchers: Vec<Watchers>,
    /// All that any propagator waits for.
    pub(super) interest: Events,
    pub(super) queue: Queue,
    /// Set once the root is known to have no solution.
    pub(crate) refuted: bool,
    /// The model's clauses once more, for a learner to take over.
    pub(super) clauses: Arc<ClauseList>,
    /// The propagators that clauses can replace, each with the way to write those.
    pub(super) clause_forms: Vec<(usize, ClauseForm)>,
    /// The propagator that stands for all clauses. It names the variables of a conflict itself.
    pub(super) clause_network: Option<usize>,
    /// The propagator that found the latest conflict.
    pub(super) culprit: Option<usize>,
    pub(crate) propagations: u64,
    pub(crate) spy: Option<Box<Spy>>,
}

/// The propagators that watch one variable.
#[derive(Clone, Default)]
pub(super) struct Watchers {
    /// All that any of them waits for, so that most changes skip the list.
    pub(super) interest: Events,
    pub(super) list: SmallVec<[Watch; 4]>,
}

#[derive(Clone, Copy)]
pub(super) struct Watch {
    pub(super) propagator: u32,
    pub(super) off_switch: Cell,
    pub(super) events: Events,
    pub(super) priority: Priority,
}

impl Engine {
    /// Makes `atom` true, and propagates what follows.
    #[inline]
    pub(crate) fn assume(&mut self, atom: Atom, budget: &mut Budget) -> Result<(), Halt> {
        self.culprit = None;
        self.store.domains.enforce(atom).map_err(|_| Halt::Conflict)?;
        self.fixpoint(budget)
    }

    pub(crate) fn fixpoint(&mut self, budget: &mut Budget) -> Result<(), Halt> {
        if self.spy.is_some() {
            return self.observed_fixpoint(budget);
        }
        self.wake_watchers();
        while let Some(id) = self.queue.pop() {
            if self.propagators[id].run(&mut self.store).is_err() {
                return Err(self.give_up(Some(id)));
            }
            self.follow_up(id, budget)?;
        }
        Ok(())
    }

    /// The fixpoint of the propagators and the nogoods, with every change recorded. `observe`
    /// sees the history after each run of a propagator.
    pub(crate) fn recorded_fixpoint(
        &mut self,
        learner: &mut Learner,
        budget: &mut Budget,
        mut observe: impl FnMut(&Self, &Learner),
    ) -> Result<(), Halt> {
        loop {
            if learner.has_news() && self.run_clauses(learner).is_err() {
                return Err(self.give_up(None));
            }
            self.wake_watchers();
            let Some(id) = self.queue.pop() else { return Ok(()) };
            let outcome = self.run_recorded(id, &mut learner.history);
            observe(self, learner);
            if outcome.is_err() {
                return Err(self.give_up(Some(id)));
            }
            self.follow_up(id, budget)?;
        }
    }

    #[cold]
    fn observed_fixpoint(&mut self, budget: &mut Budget) -> Result<(), Halt> {
        let mut history = History::disabled();
        self.wake_watchers();
        while let Some(id) = self.queue.pop() {
            if self.run_recorded(id, &mut history).is_err() {
                return Err(self.give_up(Some(id)));
            }
            self.follow_up(id, budget)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn run_clauses(&mut self, learner: &mut Learner) -> Result<(), Conflict> {
        let Some(spy) = &self.spy else { return learner.propagate(&mut self.store.domains) };
        let began = Spy::begin(&mut learner.history);
        let outcome = learner.propagate(&mut self.store.domains);
        spy.report(Source::Nogoods, began, &outcome, &mut learner.history, &self.store);
        outcome
    }

    #[inline(always)]
    fn run_recorded(&mut self, id: usize, history: &mut History) -> Result<(), Conflict> {
        let began = self.spy.is_some().then(|| Spy::begin(history));
        let attached = &mut self.propagators[id];
        let outcome = attached.run_recorded(id as u32, &mut self.store, history);
        if let (Some(spy), Some(began)) = (&self.spy, began) {
            let source = Source::Constraint(attached.constraint as usize);
            spy.report(source, began, &outcome, history, &self.store);
        }
        outcome
    }

    /// Tells any observer that `source` is about to make `atom` true.
    pub(crate) fn announce(&self, source: Source, atom: Atom) {
        if let Some(spy) = &self.spy {
            spy.announce(source, atom, &self.store);
        }
    }

    /// Wakes the propagators that have no open guard. The others only try their luck at refuting
    /// one, and may succeed at some times and not at others.
    pub(crate) fn wake_unconditional(&mut self) {
        for (id, attached) in (0..).zip(&self.propagators) {
            if attached.guards.iter().all(|&guard| self.store.is_true(guard)) {
                self.queue.push(id, attached.priority);
            }
        }
    }

    pub(super) fn wake_all(&mut self) {
        for (id, attached) in (0..).zip(&self.propagators) {
            self.queue.push(id, attached.priority);
        }
    }

    /// Wakes the propagators that wait for what `id` has just done.
    #[inline(always)]
    fn follow_up(&mut self, id: usize, budget: &mut Budget) -> Result<(), Halt> {
        let Attached { idempotent, work, .. } = self.propagators[id];
        self.propagations += 1;
        // A propagator that still counts as waiting is not woken by its own changes.
        if !idempotent {
            self.queue.release(id);
        }
        self.wake_watchers();
        if idempotent {
            self.queue.release(id);
        }
        budget.spend(work).map_err(Halt::Stopped)
    }

    #[inline(always)]
    fn give_up(&mut self, culprit: Option<usize>) -> Halt {
        self.culprit = culprit;
        if let Some(id) = culprit {
            self.propagations += 1;
            self.queue.release(id);
        }
        self.queue.clear();
        Halt::Conflict
    }

    #[inline(always)]
    fn wake_watchers(&mut self) {
        self.store.domains.announce_changes(
            self.interest,
            #[inline(always)]
            |var, events| {
                let watchers = &self.watchers[var];
                if watchers.interest.meets(events) {
                    for watch in &watchers.list {
                        if watch.events.meets(events)
                            && !self.queue.is_waiting(watch.propagator)
                            && self.store.cells.get(watch.off_switch) == 0
                        {
                            self.queue.push(watch.propagator, watch.priority);
                        }
                    }
                }
            },
        );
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
        self.propagators[propagator as usize].explain(
            hint,
            goal,
            position,
            history,
            &self.store,
            reason,
        );
    }

    /// The variables that had a part in the latest conflict, by index.
    pub(crate) fn conflicting_vars(&self) -> impl Iterator<Item = usize> {
        let (watched, blamed) = match self.culprit {
            Some(id) if Some(id) == self.clause_network => (&[][..], &self.store.blamed[..]),
            Some(id) => (&self.propagators[id].watched[..], &[][..]),
            None => Default::default(),
        };
        let named = watched.iter().map(|x| x.index()).chain(blamed.iter().map(|&var| var as usize));
        let emptied = self.store.last_emptied as usize;
        named.filter(move |&var| var != emptied).chain([emptied])
    }
}
