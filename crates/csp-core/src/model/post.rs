//! How a constraint writes its part of a program.

use std::ops::Deref;
use std::sync::Arc;

use smallvec::SmallVec;

use super::{
    Check, ClauseWriter, Constraint, Definition, Linear, Misuse, Model, ModelError, Opaque,
    Options, Posted, Program, Refusal, Row, RowWriter, Sense, Statement, Strength,
};
use crate::limits::{Allowance, Budget, Stop};
use crate::propagate::{Propagator, Scope, Setup, State};
use crate::store::Domains;
use crate::vars::{Atom, IntSet, IntVar, MAX_VALUE, VarId};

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
    program: &'a mut Program,
    model: &'a Model,
    options: &'a Options,
    budget: Budget,
    /// How many variables the program had before.
    known_vars: usize,
    /// The place in the model of the constraint that is being posted.
    source: u32,
    innermost: Innermost,
    guards: Vec<Atom>,
    /// Where users' propagators are attached on trial.
    trial: Option<Box<State>>,
    stop: Option<Stop>,
    misuse: Option<Misuse>,
    flaw: Option<String>,
}

/// The part of a constraint that is being posted.
#[derive(Default)]
struct Innermost {
    strength: Option<Strength>,
    definition: Option<Arc<dyn Definition>>,
    /// Copied from the definition when a propagator first needs it.
    scope: Option<Scope>,
    is_foreign: bool,
}

impl<'a> Post<'a> {
    pub(crate) fn new(
        program: &'a mut Program,
        model: &'a Model,
        options: &'a Options,
        allowance: &Allowance,
    ) -> Self {
        // A small model's mistakes are reported however tight the limits are.
        let mut budget = Budget::new(allowance);
        budget.relent();
        Self {
            known_vars: program.domains.var_count(),
            program,
            model,
            options,
            budget,
            source: 0,
            innermost: Innermost { strength: options.strength, ..Innermost::default() },
            guards: Vec::new(),
            trial: None,
            stop: None,
            misuse: None,
            flaw: None,
        }
    }

    pub(super) fn declare(&mut self, domain: &IntSet) {
        self.program.domains.add(domain);
    }

    /// Posts the constraint at place `source` of the model.
    pub(super) fn require_whole(
        &mut self,
        constraint: &Constraint,
        source: u32,
    ) -> Result<(), Refusal> {
        self.source = source;
        self.require(constraint);
        let place = || constraint.describe(source as usize + 1);
        Err(match (self.flaw.take(), self.misuse, self.stop) {
            (Some(flaw), ..) => Refusal::Mistake(ModelError::Malformed { place: place(), flaw }),
            (_, Some(misuse), _) => Refusal::Mistake(misuse.at(place())),
            (.., Some(Stop::MemoryLimit)) => Refusal::Mistake(Misuse::TooLarge.at(place())),
            (.., Some(stop)) => Refusal::Stopped(stop),
            _ => return Ok(()),
        })
    }

    /// Makes all that `add` adds a part of the same constraint as `item`, under these guards.
    pub(crate) fn in_place_of(
        &mut self,
        item: &Posted,
        guards: impl Iterator<Item = Atom>,
        add: impl FnOnce(&mut Self),
    ) {
        self.source = item.source;
        self.innermost.strength =
            if let Statement::Row(row) = &item.statement { row.strength } else { None };
        self.guards = guards.filter(|&guard| !self.program.domains.is_true(guard)).collect();
        if !self.guards.iter().any(|&guard| self.is_false(guard)) && !self.should_stop(16) {
            add(self);
        }
        self.guards.clear();
    }

    pub(crate) fn stop(&self) -> Option<Stop> {
        self.stop
    }

    /// The strength asked for, or `None` if the constraint may choose.
    pub fn strength(&self) -> Option<Strength> {
        self.innermost.strength
    }

    /// Adds a propagator.
    pub fn add(&mut self, propagator: impl Propagator) {
        let Innermost { ref definition, ref mut scope, is_foreign, .. } = self.innermost;
        *scope = scope.take().or_else(|| Some(definition.as_ref()?.scope().into()));
        let scope = scope.clone();
        if is_foreign && !self.watched_by(propagator.clone()).into_iter().all(|x| self.admits(x)) {
            return;
        }
        let propagator = Box::new(propagator);
        self.state(Statement::Propagator(Opaque {
            propagator,
            scope,
            clause_form: None,
            is_foreign,
        }));
    }

    fn watched_by(&mut self, propagator: impl Propagator) -> Vec<IntVar> {
        let new = || Box::new(State::new(Domains::empty(), self.budget.clone()));
        let trial = self.trial.get_or_insert_with(new);
        std::mem::swap(&mut trial.store.domains, &mut self.program.domains);
        let watched = Setup::watched_by(propagator, trial);
        std::mem::swap(&mut trial.store.domains, &mut self.program.domains);
        watched
    }

    /// Adds a statement under the current conditions.
    pub(crate) fn state(&mut self, statement: Statement) {
        let guards = if let Statement::Clause(_) = statement { &[] } else { &self.guards[..] };
        self.program.items.push(Posted { statement, guards: guards.into(), source: self.source });
        self.should_stop(64);
    }

    /// Adds another constraint as a part of this one.
    pub fn require(&mut self, constraint: &Constraint) {
        let Constraint { definition, is_foreign, .. } = constraint;
        self.flaw = self.flaw.take().or_else(|| definition.flaw());
        if self.flaw.is_some()
            || self.should_stop(16 * definition.scope().len())
            || !definition.scope().iter().all(|&x| self.admits(x))
        {
            return;
        }
        let (strength, is_foreign) = (constraint.strength.or(self.strength()), *is_foreign);
        let inner =
            Innermost { strength, definition: Some(definition.clone()), scope: None, is_foreign };
        let outer = std::mem::replace(&mut self.innermost, inner);
        match strength {
            Some(Strength::Check) => Check::post(constraint, self),
            _ => definition.post(self),
        }
        self.innermost = outer;
    }

    /// Counts about this many steps. If a limit has struck, the rest need not be posted.
    pub(crate) fn should_stop(&mut self, steps: usize) -> bool {
        self.stop = self.stop.or(self.budget.spend(steps).err());
        self.stop.is_some()
    }

    /// Whether there is room for this many bytes. If not, the constraint is refused.
    pub(crate) fn has_room_for(&mut self, bytes: usize) -> bool {
        // Small needs are left to the regular checks, which cost less.
        let room = || self.budget.allowance.memory_room().unwrap_or(isize::MAX as usize);
        if bytes >= 1 << 24 && bytes > room() {
            self.stop = Some(Stop::MemoryLimit);
        }
        self.stop.is_none()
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
        let mut open: SmallVec<[Atom; 8]> =
            atoms.into_iter().chain(self.guards.iter().map(|&guard| !guard)).collect();
        if !open.iter().all(|atom| self.admits(atom.int_var()))
            || open.iter().any(|&atom| self.is_true(atom))
        {
            return;
        }
        open.retain(|&mut atom| !self.is_false(atom));
        open.sort_unstable_by_key(|atom| (atom.var.index, atom.relation, atom.value));
        open.dedup();
        match open[..] {
            [] => self.program.is_refuted = true,
            [atom] => self.add_unit(atom),
            _ => self.state(Statement::Clause(open[..].into())),
        }
    }

    /// Makes an atom on a variable that was admitted true, whatever conditions apply.
    pub(crate) fn add_unit(&mut self, atom: Atom) {
        self.program.is_refuted |= self.program.domains.enforce(atom).is_err();
        let is_late = atom.int_var().index() < self.known_vars;
        self.program.late_units.extend(is_late.then_some(atom));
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
        IntVar::at(self.program.domains.add(&domain))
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

    /// Whether what is posted now applies only under some condition.
    pub(crate) fn is_guarded(&self) -> bool {
        !self.guards.is_empty()
    }

    /// Gives the clauses that a learner may run in place of the propagator just added.
    pub(crate) fn offer_clauses(
        &mut self,
        form: impl Fn(&mut ClauseWriter) + Send + Sync + 'static,
    ) {
        if let Some(Posted { statement: Statement::Propagator(opaque), .. }) =
            self.program.items.last_mut()
            && self.guards.is_empty()
        {
            opaque.clause_form = Some(Arc::new(form));
        }
    }

    /// Gives rows that the relaxation may use for what has just been added.
    pub(crate) fn offer_rows(&mut self, form: impl Fn(&mut RowWriter) + Send + Sync + 'static) {
        if self.guards.is_empty() {
            self.state(Statement::Relaxation(Arc::new(form)));
        }
    }

    /// Offers a propagator that only strengthens what has just been added. It cites all that its
    /// conclusions rest on.
    pub(crate) fn offer_redundant(&mut self, propagator: impl Propagator) {
        if self.guards.is_empty() {
            let propagator = Box::new(propagator);
            let opaque = Opaque { propagator, scope: None, clause_form: None, is_foreign: false };
            self.state(Statement::Redundant(opaque));
        }
    }

    /// Notes how `x − y` compares with zero, as follows from what has just been added.
    pub(crate) fn note_difference(&mut self, x: IntVar, y: IntVar, sense: Sense) {
        if let Some(sum) =
            Linear::new(&mut [(1, x), (-1, y)], 0, self).filter(|it| it.terms.len() == 2)
        {
            self.state(Statement::Implied(Row { sum, sense, strength: None }));
        }
    }

    pub(crate) fn options(&self) -> &Options {
        self.options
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
            let own = x.base();
            Misuse::check_range((self.min(own), self.max(own)), x.offset)
        } else {
            self.model.admit(x)
        }
    }
}

impl Deref for Post<'_> {
    type Target = Domains;

    fn deref(&self) -> &Domains {
        &self.program.domains
    }
}
