//! A propagator in an engine, with the conditions under which it applies.
//!
//! This is where every constraint gets its half-reified form. While one guard is still open, the
//! propagator runs on a level of the store that is thrown away, and a conflict there refutes the
//! guard. So no propagator needs to know about guards.

use std::sync::Arc;

use smallvec::SmallVec;

use super::{Context, Priority, Propagator, unexplained};
use crate::learn::{History, Past, Recorder};
use crate::model::{Definition, IntVar};
use crate::store::{Atom, Conflict, Domains, Store};

#[derive(Clone)]
pub(super) struct Attached {
    pub(super) propagator: Box<dyn AnyPropagator>,
    pub(super) guards: Box<[Atom]>,
    pub(super) priority: Priority,
    /// Its constraint's place in the model.
    pub(super) constraint: u32,
    pub(super) idempotent: bool,
    /// Whether a learner that takes over the model's clauses makes it needless.
    pub(super) is_clause: bool,
    /// A rough count of the steps in one run, which decides how often limits are checked.
    pub(super) work: u32,
    pub(super) watched: SmallVec<[IntVar; 2]>,
    /// Its constraint, if that has variables which it does not watch but may well read.
    pub(super) wider: Option<Arc<dyn Definition>>,
}

/// The variables on which a propagator's conclusions can depend: those it watches, and a scope.
pub(crate) type Concerned<'a> = [&'a [IntVar]; 2];

fn concerned<'a>(watched: &'a [IntVar], wider: &'a Option<Arc<dyn Definition>>) -> Concerned<'a> {
    [watched, wider.as_ref().map_or(&[], |definition| definition.scope())]
}

/// What the guards leave to do.
enum Duty {
    Run,
    Refute(Atom),
    Nothing,
}

impl Attached {
    #[inline(always)]
    pub(super) fn run(&mut self, store: &mut Store) -> Result<(), Conflict> {
        match if self.guards.is_empty() { Duty::Run } else { self.duty(store, |_| ()) } {
            Duty::Run => self.propagator.run(store),
            Duty::Refute(guard) => store.enforce(!guard, unexplained),
            Duty::Nothing => Ok(()),
        }
    }

    #[inline(always)]
    pub(super) fn run_recorded(
        &mut self,
        id: u32,
        store: &mut Store,
        history: &mut History,
    ) -> Result<(), Conflict> {
        let mut narrowed = Vec::new();
        let inspect = |failed: &Store| {
            narrowed.extend(failed.changed_at_this_level().chain([failed.last_emptied as usize]));
        };
        let duty = if self.guards.is_empty() { Duty::Run } else { self.duty(store, inspect) };
        let (concerned, guards) = (concerned(&self.watched, &self.wider), &self.guards[..]);
        let mut cx = Recorder {
            store,
            history,
            propagator: id,
            concerned,
            guards,
            unexplained_conflict: None,
        };
        let outcome = match duty {
            Duty::Run => self.propagator.run_recorded(&mut cx),
            Duty::Refute(guard) => {
                // The guards' variables are watched too, so the reason covers the true ones.
                cx.guards = &[];
                cx.enforce(!guard, |why| {
                    unexplained(why);
                    for index in narrowed {
                        why.domain_of(IntVar::at(index as u32));
                    }
                })
            }
            Duty::Nothing => Ok(()),
        };
        if let Some((goal, hint)) = cx.unexplained_conflict {
            let mut conflict = std::mem::take(&mut history.conflict);
            self.explain(hint, goal, history.steps.len() as u32, history, store, &mut conflict);
            history.conflict = conflict;
        }
        outcome
    }

    pub(super) fn explain(
        &self,
        hint: u32,
        goal: Atom,
        position: u32,
        history: &History,
        domains: &Domains,
        atoms: &mut Vec<Atom>,
    ) {
        let mut past = Past {
            history,
            domains,
            position,
            goal,
            concerned: concerned(&self.watched, &self.wider),
            atoms,
        };
        self.propagator.explain(hint, &mut past);
        atoms.extend(&self.guards);
    }

    /// `inspect` sees the store in which a trial run failed.
    fn duty(&mut self, store: &mut Store, inspect: impl FnOnce(&Store)) -> Duty {
        let mut open = self.guards.iter().filter(|&&guard| !store.is_true(guard));
        let guard = match (open.next(), open.next()) {
            (None, _) => return Duty::Run,
            (Some(&guard), None) if !store.is_false(guard) => guard,
            _ => return Duty::Nothing,
        };
        store.push_level();
        let outcome = store.domains.enforce(guard).and_then(|()| self.propagator.run(store));
        if outcome.is_err() {
            inspect(store);
        }
        store.pop_level();
        if outcome.is_err() { Duty::Refute(guard) } else { Duty::Nothing }
    }
}

/// [`Propagator`] as a trait object: one entry for each kind of context, each fully inlined.
pub(super) trait AnyPropagator: Send + Sync {
    fn run(&mut self, store: &mut Store) -> Result<(), Conflict>;
    fn run_recorded(&mut self, cx: &mut Recorder) -> Result<(), Conflict>;
    fn explain(&self, hint: u32, past: &mut Past);
    fn boxed_clone(&self) -> Box<dyn AnyPropagator>;
}

impl<P: Propagator> AnyPropagator for P {
    fn run(&mut self, store: &mut Store) -> Result<(), Conflict> {
        self.propagate(store)
    }

    fn run_recorded(&mut self, cx: &mut Recorder) -> Result<(), Conflict> {
        self.propagate(cx)
    }

    fn explain(&self, hint: u32, past: &mut Past) {
        Propagator::explain(self, hint, past);
    }

    fn boxed_clone(&self) -> Box<dyn AnyPropagator> {
        Box::new(self.clone())
    }
}

impl Clone for Box<dyn AnyPropagator> {
    fn clone(&self) -> Self {
        self.boxed_clone()
    }
}
