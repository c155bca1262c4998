//! Turns a model's constraints into an engine's propagators.

use std::ops::Deref;
use std::sync::Arc;

use smallvec::SmallVec;

use super::attached::Attached;
use super::clause_form::{ClauseForm, ClauseWriter};
use super::engine::{Watch, Watchers};
use super::queue::Queue;
use super::{Engine, Priority, Propagator, QueueOrder, Setup};
use crate::constraints::{
    Check, Clause, ClauseList, ClauseNetwork, Disequalities, Encoding, ImpliedPrecedences,
    Precedences,
};
use crate::model::{
    Constraint, Definition, IntSet, IntVar, MAX_VALUE, Misuse, Model, ModelError, Strength, VarId,
};
use crate::observe::{SharedObserver, Spy};
use crate::store::{Atom, Cell, Domains, Events, Store};

/// The parts of a strategy that shape the engine.
#[derive(Clone, Debug, Default)]
pub(crate) struct Options {
    pub(crate) strength: Option<Strength>,
    pub(crate) encoding: Encoding,
    pub(crate) queue_order: QueueOrder,
    pub(crate) observer: Option<SharedObserver>,
}

/// Passed to [`Definition::post`](crate::Definition::post), to add the constraint's propagators.
/// It dereferences to the [`Domains`] at the root.
///
/// If the constraint is only implied by a condition, all that is added here applies under that
/// condition alone, with no work on the constraint's part.
///
/// ```
/// use csp_core::{Post, Propagator, Strength};
///
/// fn post(cheap: impl Propagator, thorough: impl Propagator, post: &mut Post) {
///     post.add(cheap);
///     if post.strength() >= Some(Strength::Domain) {
///         post.add(thorough);
///     }
/// }
/// ```
pub struct Post<'a> {
    model: &'a Model,
    strength: Option<Strength>,
    guards: Vec<Atom>,
    /// The innermost constraint that is being posted.
    definition: Option<Arc<dyn Definition>>,
    store: Store,
    propagators: Vec<Attached>,
    options: Options,
    /// The place in the model of the constraint that is being posted.
    constraint: u32,
    watchers: Vec<Watchers>,
    disequalities: Disequalities,
    clause_network: ClauseNetwork,
    clauses: ClauseList,
    clause_forms: Vec<(usize, ClauseForm)>,
    precedences: Precedences,
    implied_precedences: ImpliedPrecedences,
    refuted: bool,
    misuse: Option<Misuse>,
    flaw: Option<String>,
}

impl Post<'_> {
    /// The strength asked for, or `None` if the constraint may choose.
    pub fn strength(&self) -> Option<Strength> {
        self.strength
    }

    /// Adds a propagator.
    pub fn add(&mut self, mut propagator: impl Propagator) {
        let mut setup = Setup {
            store: &mut self.store,
            watches: SmallVec::new(),
            priority: Priority::default(),
            idempotent: false,
            off_switch: None,
            is_slow: false,
        };
        propagator.attach(&mut setup);
        self.guards
            .iter()
            .for_each(|guard| setup.watch(guard.int_var(), guard.event_that_makes_true()));
        let Setup { watches, priority, mut idempotent, off_switch, is_slow, .. } = setup;

        let (id, class) = (self.propagators.len() as u32, self.options.queue_order.class(priority));
        let mut watched = SmallVec::<[IntVar; 2]>::new();
        for (x, event) in watches {
            if !self.admits(x) || self.is_fixed(x) {
                continue;
            }
            let watchers = &mut self.watchers[x.index()];
            watchers.interest.add(event.into());
            match watchers.list.last_mut() {
                Some(watch) if watch.propagator == id => {
                    watch.events.add(event.into());
                    idempotent = false;
                }
                _ => {
                    watchers.list.push(Watch {
                        propagator: id,
                        off_switch: off_switch.unwrap_or(Cell::ZERO),
                        events: event.into(),
                        priority: class,
                    });
                    watched.push(x);
                }
            }
        }
        let passes = if priority == Priority::Expensive { watched.len() } else { 1 };
        let work =
            watched.len().saturating_mul(passes).saturating_add(8).try_into().unwrap_or(u32::MAX);
        let work = if is_slow { u32::MAX } else { work };
        let is_covered = |&x: &IntVar| {
            self.is_fixed(x)
                || self.watchers[x.index()].list.last().is_some_and(|watch| watch.propagator == id)
        };
        let wider =
            self.definition.as_ref().filter(|outer| !outer.scope().iter().all(is_covered)).cloned();
        let (propagator, guards) = (Box::new(propagator), self.guards.as_slice().into());
        self.propagators.push(Attached {
            propagator,
            guards,
            priority: class,
            constraint: self.constraint,
            idempotent,
            is_clause: false,
            work,
            watched,
            wider,
        });
    }

    /// Adds another constraint as a part of this one.
    pub fn require(&mut self, constraint: &Constraint) {
        self.flaw = self.flaw.take().or_else(|| constraint.definition.flaw());
        if self.flaw.is_some() || !constraint.definition.scope().iter().all(|&x| self.admits(x)) {
            return;
        }
        let outer = (self.strength, self.definition.replace(constraint.definition.clone()));
        self.strength = constraint.strength.or(self.strength);
        match self.strength {
            Some(Strength::Check) => Check::post(constraint, self),
            _ => constraint.definition.post(self),
        }
        (self.strength, self.definition) = outer;
    }

    /// Requires `atom`. Under a condition this narrows nothing yet, so a propagator must not
    /// count on it having happened.
    pub fn enforce(&mut self, atom: Atom) {
        self.clause([atom]);
    }

    /// Records that the constraint can never hold.
    pub fn fail(&mut self) {
        self.clause([]);
    }

    /// Requires at least one of `atoms`.
    pub fn clause(&mut self, atoms: impl IntoIterator<Item = Atom>) {
        let mut open: Vec<Atom> =
            atoms.into_iter().chain(self.guards.iter().map(|&guard| !guard)).collect();
        if !open.iter().all(|atom| self.admits(atom.int_var()))
            || open.iter().any(|&atom| self.is_true(atom))
        {
            return;
        }
        open.retain(|&atom| !self.is_false(atom));
        open.sort_unstable_by_key(|atom| (atom.var.index, atom.relation, atom.value));
        open.dedup();
        match open[..] {
            [] => self.refuted = true,
            [atom] => self.refuted |= self.store.domains.enforce(atom).is_err(),
            _ => self.add_clause(open),
        }
    }

    fn add_clause(&mut self, atoms: Vec<Atom>) {
        self.clauses.push(atoms.iter().copied());
        if self.options.observer.is_some() || !self.clause_network.try_add(&atoms, &self.store) {
            let id = self.propagators.len();
            self.unguarded(|post, _| post.add(Clause::new(atoms)));
            self.propagators[id].is_clause = true;
        }
    }

    /// Declares a variable for the constraint's own use. Solutions do not show it, and those
    /// that differ only in such variables count as one.
    pub fn int_var(&mut self, domain: impl Into<IntSet>) -> IntVar {
        let mut domain = domain.into();
        match domain.bounds() {
            Some((min, max)) if -MAX_VALUE <= min && max <= MAX_VALUE => {}
            Some(_) => (self.misuse, domain) = (Some(Misuse::Overflow), [0].into()),
            None => {
                self.fail();
                domain = [0].into();
            }
        }
        self.watchers.push(Watchers::default());
        IntVar::at(self.store.domains.add(&domain))
    }

    /// Makes all that `add` adds apply only where `condition` is true.
    pub fn under(&mut self, condition: Atom, add: impl FnOnce(&mut Self)) {
        if !self.admits(condition.int_var()) || self.is_false(condition) {
            return;
        }
        let outer = self.guards.len();
        if !self.is_true(condition) && !self.guards.contains(&condition) {
            self.guards.push(condition);
        }
        add(self);
        self.guards.truncate(outer);
    }

    /// Makes all that `add` adds apply everywhere. It gets the conditions, to respect by itself.
    pub(crate) fn unguarded<T>(&mut self, add: impl FnOnce(&mut Self, &[Atom]) -> T) -> T {
        let guards = std::mem::take(&mut self.guards);
        let result = add(self, &guards);
        self.guards = guards;
        result
    }

    /// Hands variables that must all differ to the model's shared network of disequalities.
    /// Returns whether it could take them.
    pub(crate) fn try_disequalities(&mut self, vars: &[IntVar]) -> bool {
        // The network mixes constraints, so an observer could not tell which one acted.
        let is_shared = self.options.observer.is_none() && self.encoding() == Encoding::Global;
        is_shared && self.guards.is_empty() && self.disequalities.try_add(vars, &self.store)
    }

    /// Hands `x ≤ y` to the model's shared network of precedences, if that can take it.
    pub(crate) fn try_precedence(&mut self, x: IntVar, y: IntVar) -> bool {
        match self.guards[..] {
            _ if self.options.observer.is_some() => false,
            [] => {
                self.precedences.add(x, y);
                true
            }
            [guard] => self.implied_precedences.try_add(x, y, guard, &self.store),
            _ => false,
        }
    }

    /// Gives the clauses that a learner may run in place of the propagator just added.
    pub(crate) fn offer_clauses(
        &mut self,
        form: impl Fn(&mut ClauseWriter) + Send + Sync + 'static,
    ) {
        if self.guards.is_empty() {
            self.clause_forms.push((self.propagators.len() - 1, Arc::new(form)));
        }
    }

    pub(crate) fn encoding(&self) -> Encoding {
        self.options.encoding
    }

    /// The view `x + offset`, unless it would reach out of range.
    pub(crate) fn view(&self, x: IntVar, offset: i128) -> Option<IntVar> {
        let view = x + i64::try_from(offset).ok()?;
        self.admission(view).is_ok().then_some(view)
    }

    /// Makes the constraint a mistake in the model.
    pub(crate) fn refuse(&mut self, misuse: Misuse) {
        self.misuse = Some(misuse);
    }

    fn admits(&mut self, x: IntVar) -> bool {
        self.admission(x).inspect_err(|&misuse| self.refuse(misuse)).is_ok()
    }

    fn admission(&self, x: IntVar) -> Result<(), Misuse> {
        let is_own = x.id == VarId::unowned(x.id.index) && x.index() < self.var_count();
        if is_own {
            let own = IntVar { offset: 0, ..x };
            Misuse::check_range((self.min(own), self.max(own)), x.offset)
        } else {
            self.model.admit(x)
        }
    }
}

impl Deref for Post<'_> {
    type Target = Domains;

    fn deref(&self) -> &Domains {
        &self.store
    }
}

impl Engine {
    /// An engine with every propagator waiting for its first run.
    pub(crate) fn new(model: &Model, options: &Options) -> Result<Self, ModelError> {
        model.validate()?;
        let store = model.store();
        let mut post = Post {
            model,
            strength: options.strength,
            guards: Vec::new(),
            definition: None,
            watchers: vec![Watchers::default(); store.var_count()],
            store,
            propagators: Vec::new(),
            options: options.clone(),
            constraint: 0,
            disequalities: Disequalities::default(),
            clause_network: ClauseNetwork::default(),
            clauses: ClauseList::default(),
            clause_forms: Vec::new(),
            precedences: Precedences::default(),
            implied_precedences: ImpliedPrecedences::default(),
            refuted: false,
            misuse: None,
            flaw: None,
        };
        for (constraint, number) in model.constraints.iter().zip(1..) {
            post.constraint = number as u32 - 1;
            post.require(constraint);
            if let Some(flaw) = post.flaw {
                return Err(ModelError::Malformed { place: constraint.describe(number), flaw });
            }
            if let Some(misuse) = post.misuse {
                return Err(misuse.at(constraint.describe(number)));
            }
        }
        std::mem::take(&mut post.disequalities).post(&mut post);
        std::mem::take(&mut post.precedences).post(&mut post);
        std::mem::take(&mut post.implied_precedences).post(&mut post);
        let network = std::mem::take(&mut post.clause_network);
        let clause_network = (!network.is_empty()).then_some(post.propagators.len());
        if let Some(id) = clause_network {
            post.add(network);
            post.propagators[id].is_clause = true;
            // A run reads only what changed, however much it watches.
            post.propagators[id].work = 64;
        }

        let Post { store, propagators, watchers, clauses, clause_forms, refuted, .. } = post;
        let queue = Queue::new(propagators.len(), options.queue_order);
        let vars = || model.variables().map(|x| x.id).collect();
        let spy = options.observer.clone().map(|observer| Box::new(Spy::new(observer, vars())));
        let mut interest = Events::default();
        watchers.iter().for_each(|watchers| interest.add(watchers.interest));
        let mut engine = Self {
            spy,
            clause_forms,
            clauses: Arc::new(clauses),
            clause_network,
            interest,
            store,
            propagators,
            watchers,
            queue,
            refuted,
            culprit: None,
            propagations: 0,
        };
        engine.wake_all();
        Ok(engine)
    }
}
