//! Propagation and decisions by hand.

use std::fmt;
use std::sync::Arc;

use super::Solver;
use crate::compile::Compiled;
use crate::limits::{Allowance, Limits, Stop};
use crate::propagate::{Engine, Halt};
use crate::search::probe;
use crate::store::Domains;
use crate::vars::{Atom, IntVar, VarId};

/// A solver that does nothing until it is told to: propagate, decide, undo.
///
/// A decision that follows a successful [`propagate`](Self::propagate) costs as little as one of
/// the engine's own, so a whole search can be written on this. Any other keeps a copy of the solver.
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
    pub(crate) engine: Engine,
    node: Node,
    /// For each decision: the engine and its node before it, unless undoing a level restores those.
    earlier: Vec<Option<Box<(Engine, Node)>>>,
    vars: Arc<[VarId]>,
    probed: Vec<IntVar>,
    limits: Limits,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Node {
    Unpropagated,
    Fixpoint,
    Conflict,
    /// A limit struck while the solver was being built.
    Unbuilt(Stop),
}

impl Solver {
    /// Hands over control. Nothing has been propagated yet.
    pub fn by_hand(self) -> Stepper {
        let (options, unlimited) =
            (&self.strategy.options, Allowance::starting_now(&Limits::default()));
        let blank = Compiled::plain(options, &unlimited);
        let built =
            self.program.clone().and_then(|program| blank.clone().update(&program, &self.vars));
        let mut node =
            built.as_ref().map_or_else(|&stop| Node::Unbuilt(stop), |_| Node::Unpropagated);
        let mut engine = built.unwrap_or(blank).engine;
        engine.add_vars(|domains| domains.add_vars(&self.model.domains()));
        let mut assumptions = self.strategy.assumptions.iter();
        if engine.refuted || assumptions.any(|&it| engine.state.store.domains.enforce(it).is_err())
        {
            node = Node::Conflict;
        }
        let probed = self.probed_vars();
        Stepper {
            engine,
            node,
            earlier: Vec::new(),
            vars: self.vars,
            probed,
            limits: self.strategy.limits,
        }
    }
}

impl Stepper {
    /// The values that are left. After a conflict, those at the time when it was found.
    pub fn domains(&self) -> &Domains {
        &self.engine
    }

    /// Propagates until nothing changes, and returns false at a conflict. The strategy's time
    /// limit applies to each call; after a stop, another call goes on from there.
    pub fn propagate(&mut self) -> Result<bool, Stop> {
        if self.node == Node::Unpropagated {
            self.engine.state.budget.restart_clock(&self.limits);
            let outcome = self.engine.fixpoint();
            self.node = match outcome
                .and_then(|()| probe(&self.probed, &mut self.engine, Engine::assume))
            {
                Ok(()) => Node::Fixpoint,
                Err(Halt::Conflict) => Node::Conflict,
                Err(Halt::Interrupted(interrupt)) => return Err(interrupt.into_stop()),
            };
        }
        if let Node::Unbuilt(stop) = self.node {
            Err(stop)
        } else {
            Ok(self.node == Node::Fixpoint)
        }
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
        if self.node == Node::Fixpoint {
            self.earlier.push(None);
            self.engine.state.store.push_level();
            self.node = Node::Unpropagated;
        } else {
            self.earlier.push(Some(Box::new((self.engine.clone(), self.node))));
        }
        if self.engine.enforce(atom).is_err() {
            self.node = Node::Conflict;
        }
    }

    /// Takes back the latest decision and all that followed. Returns false if there is none.
    pub fn undo(&mut self) -> bool {
        match self.earlier.pop() {
            None => return false,
            Some(Some(copy)) => (self.engine, self.node) = *copy,
            Some(None) => {
                self.engine.return_to(self.engine.level - 1);
                self.node = Node::Fixpoint;
            }
        }
        true
    }
}

impl fmt::Debug for Stepper {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Stepper").field("decisions", &self.earlier.len()).finish_non_exhaustive()
    }
}
