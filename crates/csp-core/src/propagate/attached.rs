//! A propagator in an engine, with the conditions under which it applies.
//!
//! This is where every constraint gets its half-reified form. While one guard is still open, the
//! propagator runs on a level of the store that is thrown away, and a conflict there refutes the
//! guard. So no propagator needs to know about guards.

use std::ops::Range;
use std::sync::Arc;

use smallvec::SmallVec;

use super::recorder::Recorder;
use super::{Changes, Context, Past, Priority, Propagator, Setup, State, unexplained};
use crate::store::{Conflict, Domains, History, Store};
use crate::vars::{Atom, IntVar};

/// The variables of a constraint.
pub(crate) type Scope = Arc<[IntVar]>;

/// Where a propagator comes from.
#[derive(Clone, Copy, Default)]
pub(crate) struct Origin<'a> {
    /// Its constraint's place in the model.
    pub(crate) constraint: u32,
    pub(crate) guards: &'a [Atom],
    /// The variables that it may read without watching them.
    pub(crate) scope: Option<&'a Scope>,
    /// Whether it runs a user's code, of whose cost nothing is known.
    pub(crate) is_foreign: bool,
}

#[derive(Clone)]
pub(super) struct Attached {
    pub(super) propagator: Box<dyn AnyPropagator>,
    pub(super) special: Option<Box<Special>>,
    pub(super) priority: Priority,
    pub(super) constraint: u32,
    pub(super) idempotent: bool,
    pub(super) blames: bool,
    /// A rough count of the steps in one run.
    pub(super) work: u32,
    pub(super) watched: SmallVec<[IntVar; 2]>,
    /// Its constraint's variables, if it does not watch them all.
    pub(super) wider: Option<Scope>,
}

/// What most propagators do without.
#[derive(Clone)]
pub(super) struct Special {
    pub(super) guards: Box<[Atom]>,
    /// The numbers of its lists of changes.
    pub(super) change_lists: Range<u32>,
    /// Whether the limits are checked after each run.
    pub(super) is_slow: bool,
}

/// The variables on which a propagator's conclusions can depend: those it watches, and a scope.
pub(super) type Concerned<'a> = [&'a [IntVar]; 2];

fn concerned<'a>(watched: &'a [IntVar], wider: &'a Option<Scope>) -> Concerned<'a> {
    [watched, wider.as_deref().unwrap_or_default()]
}

fn guards(special: &Option<Box<Special>>) -> &[Atom] {
    special.as_ref().map_or(&[], |special| &special.guards)
}

/// What the guards leave to do.
enum Duty {
    Run,
    Refute(Atom),
    Nothing,
}

impl Attached {
    pub(super) fn guards(&self) -> &[Atom] {
        guards(&self.special)
    }

    #[inline(always)]
    pub(super) fn run(&mut self, state: &mut State) -> Result<(), Conflict> {
        match self.duty(state, |_| ()) {
            Duty::Run => self.propagator.run(state),
            Duty::Refute(guard) => state.enforce(!guard, unexplained),
            Duty::Nothing => Ok(()),
        }
    }

    #[inline(always)]
    pub(super) fn run_recorded(
        &mut self,
        id: u32,
        state: &mut State,
        history: &mut History,
    ) -> Result<(), Conflict> {
        let mut narrowed = Vec::new();
        let duty = self.duty(state, |failed| {
            narrowed.extend(failed.changed_at_this_level().chain([failed.last_emptied as usize]));
        });
        let mut cx = Recorder {
            state,
            history,
            propagator: id,
            concerned: concerned(&self.watched, &self.wider),
            guards: guards(&self.special),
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
            self.explain(hint, goal, history.steps.len() as u32, history, state, &mut conflict);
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
        let concerned = concerned(&self.watched, &self.wider);
        let mut past = Past { history, domains, position, goal, concerned, atoms };
        self.propagator.explain(hint, &mut past);
        atoms.extend(self.guards());
    }

    /// `inspect` sees the store in which a trial run failed.
    #[inline(always)]
    fn duty(&mut self, state: &mut State, inspect: impl FnOnce(&Store)) -> Duty {
        match &self.special {
            None => Duty::Run,
            Some(special) => special.duty(&mut *self.propagator, state, inspect),
        }
    }
}

impl Special {
    fn duty(
        &self,
        propagator: &mut dyn AnyPropagator,
        state: &mut State,
        inspect: impl FnOnce(&Store),
    ) -> Duty {
        if self.is_slow {
            state.budget.hurry();
        }
        let mut open = self.guards.iter().filter(|&&guard| !state.is_true(guard));
        let guard = match (open.next(), open.next()) {
            (None, _) => None,
            (Some(&guard), None) if !state.is_false(guard) => Some(guard),
            _ => return Duty::Nothing,
        };
        // A trial run, or a run that was left out, has lost what changed before it.
        if !self.guards.is_empty() {
            self.change_lists.clone().for_each(|list| state.changes.note_all(Changes(list)));
        }
        let Some(guard) = guard else { return Duty::Run };
        state.store.push_level();
        let outcome = state.store.domains.enforce(guard).and_then(|()| propagator.run(state));
        if outcome.is_err() {
            inspect(&state.store);
        }
        state.store.pop_level();
        if outcome.is_err() { Duty::Refute(guard) } else { Duty::Nothing }
    }
}

/// [`Propagator`] as a trait object: one entry for each kind of context, each fully inlined.
pub(crate) trait AnyPropagator: Send + Sync {
    fn attach(&mut self, setup: &mut Setup);
    fn run(&mut self, state: &mut State) -> Result<(), Conflict>;
    fn run_recorded(&mut self, cx: &mut Recorder) -> Result<(), Conflict>;
    fn explain(&self, hint: u32, past: &mut Past);
    fn boxed_clone(&self) -> Box<dyn AnyPropagator>;
}

impl<P: Propagator> AnyPropagator for P {
    fn attach(&mut self, setup: &mut Setup) {
        Propagator::attach(self, setup);
    }

    fn run(&mut self, state: &mut State) -> Result<(), Conflict> {
        self.propagate(state)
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
