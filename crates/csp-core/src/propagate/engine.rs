//! Runs propagators until none has anything left to remove.

use smallvec::SmallVec;

use super::queue::Queue;
use super::{AnyPropagator, Priority};
use crate::model::IntVar;
use crate::search::{Budget, Stop};
use crate::store::{Atom, Conflict, Events, Store};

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
    pub(super) queue: Queue,
    /// Set if a constraint was found false while it was posted.
    pub(super) refuted: bool,
    /// The propagator that found the latest conflict.
    pub(super) culprit: Option<usize>,
    pub(crate) propagations: u64,
}

#[derive(Clone)]
pub(super) struct Attached {
    pub(super) propagator: Box<dyn AnyPropagator>,
    pub(super) watched: SmallVec<[IntVar; 2]>,
    pub(super) idempotent: bool,
    /// A rough count of the steps in one run, which decides how often limits are checked.
    pub(super) work: u32,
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
    pub(super) events: Events,
    pub(super) priority: Priority,
}

impl Engine {
    /// Propagates at the root, before any decision.
    pub(crate) fn start(&mut self, budget: &mut Budget) -> Result<(), Halt> {
        if self.refuted { Err(Halt::Conflict) } else { self.fixpoint(budget) }
    }

    /// Makes `atom` true, and propagates what follows.
    #[inline]
    pub(crate) fn assume(&mut self, atom: Atom, budget: &mut Budget) -> Result<(), Halt> {
        self.culprit = None;
        self.store.domains.enforce(atom).map_err(|_| Halt::Conflict)?;
        self.fixpoint(budget)
    }

    fn fixpoint(&mut self, budget: &mut Budget) -> Result<(), Halt> {
        self.fixpoint_by(budget, |attached, store| attached.propagator.run(store))
    }

    #[inline(always)]
    fn fixpoint_by(
        &mut self,
        budget: &mut Budget,
        mut run: impl FnMut(&mut Attached, &mut Store) -> Result<(), Conflict>,
    ) -> Result<(), Halt> {
        self.wake_watchers();
        while let Some(id) = self.queue.pop() {
            let attached = &mut self.propagators[id];
            let (idempotent, work) = (attached.idempotent, attached.work);
            self.propagations += 1;
            if run(attached, &mut self.store).is_err() {
                self.culprit = Some(id);
                self.queue.release(id);
                self.queue.clear();
                return Err(Halt::Conflict);
            }
            // A propagator that still counts as waiting is not woken by its own changes.
            if !idempotent {
                self.queue.release(id);
            }
            self.wake_watchers();
            if idempotent {
                self.queue.release(id);
            }
            budget.spend(work).map_err(Halt::Stopped)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn wake_watchers(&mut self) {
        self.store.domains.announce_changes(|var, events| {
            let watchers = &self.watchers[var];
            if watchers.interest.meets(events) {
                for watch in &watchers.list {
                    if watch.events.meets(events) {
                        self.queue.push(watch.propagator, watch.priority);
                    }
                }
            }
        });
    }

    /// The variables that had a part in the latest conflict, by index.
    pub(crate) fn conflicting_vars(&self) -> impl Iterator<Item = usize> {
        let watched = self.culprit.map_or(&[][..], |id| &self.propagators[id].watched);
        let emptied = self.store.last_emptied as usize;
        watched.iter().map(|x| x.index()).filter(move |&var| var != emptied).chain([emptied])
    }

    /// Propagates as [`start`](Self::start) does, and has every reason checked.
    #[cfg(test)]
    pub(crate) fn audit(&mut self, solutions: &[Vec<i64>]) -> Result<(), Halt> {
        if self.refuted {
            return Err(Halt::Conflict);
        }
        self.fixpoint_by(&mut Budget::default(), |attached, store| {
            let mut auditor =
                crate::audit::Auditor { store, watched: &attached.watched, solutions };
            attached.propagator.run_audited(&mut auditor)
        })
    }
}
