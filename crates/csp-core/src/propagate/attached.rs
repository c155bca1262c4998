//! A propagator in an engine, with the conditions under which it applies.
//!
//! This is where every constraint gets its half-reified form. While one guard is still open, the
//! propagator runs on a level of the store that is thrown away, and a conflict there refutes the
//! guard. So no propagator needs to know about guards.

use std::ops::Range;
use std::sync::Arc;

use smallvec::SmallVec;

use super::recorder::Recorder;
use super::{Changes, Context, Past, Priority, Propagator, Setup, SourceId, State, unexplained};
use crate::store::{Conflict, History, Store};
use crate::vars::{Atom, IntVar};

/// The variables of a constraint.
pub(crate) type Scope = Arc<[IntVar]>;

/// Where a propagator comes from.
#[derive(Clone, Copy, Default)]
pub(crate) struct Origin<'a> {
    pub(crate) source: SourceId,
    pub(crate) guards: &'a [Atom],
    /// The variables that it may read without watching them.
    pub(crate) scope: Option<&'a Scope>,
    /// Whether it runs a user's code, of whose cost nothing is known.
    pub(crate) is_foreign: bool,
    /// Whether its constraint can do without it.
    pub(crate) is_optional: bool,
}

/// What each run needs. It is small, so that many fit in the cache.
#[derive(Clone)]
pub(super) struct Attached {
    pub(super) propagator: Box<dyn AnyPropagator>,
    /// A rough count of the steps in one run.
    pub(super) work: u32,
    pub(super) priority: Priority,
    pub(super) idempotent: bool,
    pub(super) is_special: bool,
}

/// The rest of what is known about a propagator.
#[derive(Clone)]
pub(crate) struct Details {
    pub(super) special: Option<Box<Special>>,
    pub(super) source: SourceId,
    pub(super) blames: bool,
    pub(super) watched: SmallVec<[IntVar; 2]>,
    /// Its constraint's variables, if it does not watch them all.
    pub(super) wider: Option<Scope>,
}

impl Details {
    /// The variables on which the propagator's conclusions can depend.
    pub(super) fn concerned(&self) -> impl Iterator<Item = IntVar> {
        self.watched.iter().chain(self.wider.as_deref().unwrap_or_default()).copied()
    }

    pub(super) fn guards(&self) -> &[Atom] {
        self.special.as_ref().map_or(&[], |special| &special.guards)
    }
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

/// What the guards leave to do.
enum Duty {
    Run,
    Refute(Atom),
    Nothing,
}

impl Attached {
    #[inline(never)]
    pub(super) fn run(&mut self, details: &Details, state: &mut State) -> Result<(), Conflict> {
        match self.duty(details, state, |_| ()) {
            Duty::Run => self.propagator.run(state),
            Duty::Refute(guard) => state.enforce(!guard, unexplained),
            Duty::Nothing => Ok(()),
        }
    }

    #[inline(always)]
    pub(super) fn run_recorded(
        &mut self,
        id: u32,
        details: &Details,
        state: &mut State,
        history: &mut History,
    ) -> Result<(), Conflict> {
        let mut narrowed = Vec::new();
        let duty = self.duty(details, state, |failed| {
            narrowed.extend(failed.changed_at_this_level().chain([failed.last_emptied as usize]));
        });
        let mut cx = Recorder {
            state,
            history,
            propagator: id,
            details,
            guards: if self.is_special { details.guards() } else { &[] },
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
            let (position, atoms) = (history.steps.len() as u32, &mut conflict);
            self.explain(hint, Past { history, domains: state, position, goal, details, atoms });
            history.conflict = conflict;
        }
        outcome
    }

    #[inline]
    pub(super) fn explain(&self, hint: u32, mut past: Past) {
        self.propagator.explain(hint, &mut past);
        if self.is_special {
            past.atoms.extend(past.details.guards());
        }
    }

    /// `inspect` sees the store in which a trial run failed.
    #[inline(always)]
    fn duty(&mut self, details: &Details, state: &mut State, inspect: impl FnOnce(&Store)) -> Duty {
        match if self.is_special { &details.special } else { &None } {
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
