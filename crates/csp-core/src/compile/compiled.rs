//! An engine, and its learner if it has one, kept in step with a program that may grow.

use super::cycles::Cycles;
use super::handover::Handover;
use super::statements::Compiler;
use crate::learn::{ClauseList, Learner};
use crate::limits::{Allowance, Budget, Stop};
use crate::model::{Options, Posted, Program, Roster, Statement};
use crate::propagate::{Engine, Halt, ObserverLink, Origin};
use crate::store::Domains;
use crate::tuning::FilterTuning;

#[derive(Clone)]
pub(crate) struct Compiled {
    pub(crate) engine: Engine,
    /// It has no variables until the root has been propagated once.
    pub(crate) learner: Option<Box<Learner>>,
    /// What the learner has yet to take over. `None` if the engine runs the clauses itself.
    handover: Option<Handover>,
    pub(crate) options: Options,
    /// How many of the program's items and late units it holds.
    items: usize,
    late_units: usize,
}

impl Compiled {
    /// With nothing compiled yet, for plain search.
    pub(crate) fn plain(options: &Options, allowance: &Allowance) -> Self {
        let mut engine = Engine::new(options.queue_order, Budget::new(allowance));
        engine.value_filters(options.tuning.filters.worth, options.tuning.filters);
        let options = options.clone();
        Self { engine, learner: None, handover: None, options, items: 0, late_units: 0 }
    }

    /// The same for a search that learns. If it `probes`, it also propagates without the learner,
    /// and so needs the clauses in the engine. An observer is to see which constraint each is from.
    pub(crate) fn learning(options: &Options, allowance: &Allowance, probes: bool) -> Self {
        let learner = Box::new(Learner::new(&Domains::empty(), &options.tuning));
        let handover = (!probes && options.observer.is_none()).then(Handover::default);
        let mut compiled =
            Self { learner: Some(learner), handover, ..Self::plain(options, allowance) };
        let filters = options.tuning.filters;
        let first_leaves = filters.first_leaves_with_learning;
        compiled
            .engine
            .value_filters(filters.worth_with_learning, FilterTuning { first_leaves, ..filters });
        compiled
    }

    /// Returns to the root, and compiles what `program` has gained. `vars` are the model's.
    pub(crate) fn update(mut self, program: &Program, vars: &Roster) -> Result<Self, Stop> {
        let Self { engine, learner, handover, options, items, late_units } = &mut self;
        let has_networks = learner.is_none() && !options.needs_reasons;
        let mut learner = learner.as_mut().filter(|learner| !learner.is_blank());
        match &mut learner {
            Some(learner) => learner.jump_back_to(0, engine),
            None => engine.return_to(0),
        }
        for &unit in &program.late_units[*late_units..] {
            match &mut learner {
                _ if unit.int_var().index() >= engine.var_count() => {}
                Some(learner) => learner.add_unit(unit, engine),
                None => engine.refuted |= engine.state.store.domains.enforce(unit).is_err(),
            }
        }
        engine.add_vars(|domains| domains.add_vars(&program.domains));
        engine.refuted |= program.is_refuted;
        let link = |observer| Box::new(ObserverLink::new(observer, vars.ids.clone()));
        engine.observer = options.observer.clone().map(link);
        engine.state.budget.relent();
        let mut compiler = Compiler::new(engine, options, handover.as_mut());
        if has_networks {
            compiler.allow_networks();
        }
        compiler.compile(&program.items[*items..])?;
        for Posted { statement, source, .. } in &program.items[*items..] {
            if let Statement::Redundant(opaque) = statement {
                let origin = Origin { source: *source, ..Origin::default() };
                engine.attach_optional(opaque.propagator.clone(), origin);
            }
        }
        if program.items.len() > *items && options.observer.is_none() {
            Cycles::among(&program.items, engine).attach_to(engine);
        }
        *items = program.items.len();
        *late_units = program.late_units.len();
        Ok(self)
    }

    /// For a search that is to prove a bound, where the optional filters count for more.
    pub(crate) fn favour_filters(&mut self) {
        let filters = self.options.tuning.filters;
        self.engine.value_filters(filters.worth_for_bounds, filters);
        self.engine.wake_filters();
    }

    /// Adds a statement that is not the program's, at the root.
    pub(crate) fn add(&mut self, statement: Statement) {
        let Self { engine, handover, options, .. } = self;
        Compiler::new(engine, options, handover.as_mut()).add_alone(statement);
    }

    #[inline(always)]
    pub(crate) fn learning_parts(&mut self) -> (&mut Learner, &mut Engine) {
        (self.learner.as_mut().expect("a search that learns has a learner"), &mut self.engine)
    }

    /// Propagates at level 0. That is work only where something has been added.
    pub(crate) fn propagate_root(&mut self) -> Result<(), Halt> {
        let Self { engine, learner, handover, options, .. } = self;
        let Some(learner) = learner else { return plain_root(engine) };
        // Starting from the root's fixpoint, the learner knows which atoms need no literal.
        if learner.is_blank() && engine.observer.is_none() {
            plain_root(engine)?;
        }
        learner.add_vars(engine);
        let Some(handover) = handover else {
            learner.adopt(&ClauseList::default(), engine);
            return learner.fixpoint(engine);
        };
        loop {
            learner.fixpoint(engine)?;
            let clauses = handover.take_batch(engine, &options.tuning.capacities);
            learner.add_vars(engine);
            learner.adopt(&clauses, engine);
            if handover.is_done() {
                return learner.fixpoint(engine);
            }
            engine
                .state
                .budget
                .spend(clauses.atom_count())
                .map_err(|stop| Halt::Interrupted(stop.into()))?;
        }
    }
}

fn plain_root(engine: &mut Engine) -> Result<(), Halt> {
    let outcome = if engine.refuted { Err(Halt::Conflict) } else { engine.fixpoint() };
    engine.refuted = outcome == Err(Halt::Conflict);
    outcome
}
