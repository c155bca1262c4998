//! Propagation and decisions by hand.

use std::fmt;

use super::limits::Limits;
use super::{Budget, Solver, Stop, singleton};
use crate::model::{IntVar, VarId};
use crate::propagate::{Engine, Halt};
use crate::store::{Atom, Domains};

/// A solver that does nothing until it is told to: propagate, decide, undo.
///
/// Each decision keeps a copy of the solver, which suits a walk by hand but not a long search.
///
/// ```
/// use csp_core::{Model, all_different};
///
/// let mut model = Model::new();
/// let x = model.int_vars(3, 1..=3);
/// model.require(all_different(&x));
/// model.require(x[0].less_than(x[1]));
///
/// let mut hand = model.solver()?.by_hand();
/// assert_eq!(hand.propagate(), Ok(true));
/// assert!(hand.domains().values(x[1]).eq([2, 3]));
///
/// hand.decide(x[2].is(2));
/// assert_eq!(hand.propagate(), Ok(true));
/// assert_eq!(hand.domains().value(x[1]), Some(3));
///
/// hand.decide(x[0].is(2));
/// assert_eq!(hand.propagate(), Ok(false));
/// hand.undo();
/// hand.undo();
/// assert_eq!(hand.domains().size(x[2]), 3);
/// # Ok::<(), csp_core::ModelError>(())
/// ```
#[derive(Clone)]
pub struct Stepper {
    engine: Engine,
    /// The engine as it was before each decision.
    earlier: Vec<Engine>,
    vars: std::sync::Arc<[VarId]>,
    probed: Vec<IntVar>,
    limits: Limits,
}

impl Solver {
    /// Hands over control. Nothing has been propagated yet.
    pub fn by_hand(self) -> Stepper {
        let Solver { mut engine, strategy, vars, probed, .. } = self;
        for atom in strategy.assumptions {
            engine.refuted |= engine.store.domains.enforce(atom).is_err();
        }
        Stepper { engine, earlier: Vec::new(), vars, probed, limits: strategy.limits }
    }
}

impl Stepper {
    /// The values that are left. After a conflict, those at the time when it was found.
    pub fn domains(&self) -> &Domains {
        &self.engine.store
    }

    /// Propagates until nothing changes, and returns false at a conflict. The strategy's time
    /// limit applies to each call; after a stop, another call goes on from there.
    pub fn propagate(&mut self) -> Result<bool, Stop> {
        if !self.engine.refuted {
            // A stop can leave a probe half done, so the work is done on a copy.
            let (mut engine, mut budget) =
                (self.engine.clone(), Budget::starting_now(&self.limits));
            let mut outcome = engine.fixpoint(&mut budget);
            self.engine = engine.clone();
            outcome = outcome.and_then(|()| {
                singleton::probe(&self.probed, &mut engine, &mut budget, Engine::assume)
            });
            if let Err(Halt::Stopped(stop)) = outcome {
                return Err(stop);
            }
            engine.refuted = outcome.is_err();
            self.engine = engine;
        }
        Ok(!self.engine.refuted)
    }

    /// Makes `atom` true, without propagating. If it is false, that is a conflict.
    ///
    /// # Panics
    /// If its variable is not one of the model's.
    #[track_caller]
    pub fn decide(&mut self, atom: impl Into<Atom>) {
        let atom = atom.into();
        assert!(
            self.vars.get(atom.var.index as usize) == Some(&atom.var),
            "the decision uses a variable of another model"
        );
        self.earlier.push(self.engine.clone());
        self.engine.refuted |= self.engine.store.domains.enforce(atom).is_err();
    }

    /// Takes back the latest decision and all that followed. Returns false if there is none.
    pub fn undo(&mut self) -> bool {
        self.earlier.pop().map(|engine| self.engine = engine).is_some()
    }
}

impl fmt::Debug for Stepper {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Stepper").field("decisions", &self.earlier.len()).finish_non_exhaustive()
    }
}
