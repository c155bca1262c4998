//! How a constraint writes its part of a program.

use std::ops::Deref;
use std::sync::Arc;

use smallvec::SmallVec;

use super::{
    ClauseWriter, DEEPEST, Global, Mistake, Misuse, Model, Opaque, Options, Posted, Program,
    Refusal, Statement, Strength,
};
use crate::limits::{Allowance, Budget, Stop};
use crate::propagate::{AnyPropagator, Propagator, Scope, Setup, SourceId, State};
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
    pub(crate) program: &'a mut Program,
    /// `None` where statements are posted again, whose variables have been admitted before.
    pub(crate) model: Option<&'a Model>,
    options: &'a Options,
    budget: Budget,
    /// How many variables the program had before.
    known_vars: usize,
    pub(crate) source: SourceId,
    pub(crate) guards: Guards,
    pub(crate) strength: Option<Strength>,
    /// The statements whose parts are being posted, from the outermost.
    wholes: Vec<Whole>,
    /// Where users' propagators are attached on trial.
    trial: Option<Box<State>>,
    stop: Option<Stop>,
    mistake: Option<Mistake>,
}

/// The conditions under which a statement applies.
pub(crate) type Guards = SmallVec<[Atom; 2]>;

#[derive(Default)]
struct Whole {
    global: Option<Global>,
    /// Copied from that when a propagator first needs it.
    scope: Option<Scope>,
}

impl<'a> Post<'a> {
    pub(crate) fn new(
        program: &'a mut Program,
        model: Option<&'a Model>,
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
            source: SourceId::default(),
            guards: Guards::new(),
            strength: options.strength,
            wholes: Vec::new(),
            trial: None,
            stop: None,
            mistake: None,
        }
    }

    /// Fails if a mistake or a limit has ended the posting. `place` names what was posted last.
    pub(crate) fn outcome(&mut self, place: impl FnOnce() -> String) -> Result<(), Refusal> {
        match (self.mistake.take(), self.stop) {
            (Some(mistake), _) => Err(Refusal::Mistake(mistake.at(place()))),
            (_, Some(Stop::MemoryLimit)) => Err(Refusal::Mistake(Misuse::TooLarge.at(place()))),
            (_, Some(stop)) => Err(Refusal::Stopped(stop)),
            (None, None) => Ok(()),
        }
    }

    /// Makes all that `add` adds parts of the latest statement, which may be a `global`.
    pub(crate) fn as_parts(&mut self, global: Option<&Global>, add: impl FnOnce(&mut Self)) {
        if self.wholes.len() >= DEEPEST {
            return self.refuse(Misuse::TooDeep);
        }
        self.wholes.push(Whole { global: global.cloned(), scope: None });
        add(self);
        self.wholes.pop();
    }

    pub(crate) fn is_posting_parts(&self) -> bool {
        !self.wholes.is_empty()
    }

    /// Makes all that `add` adds a part of the same constraint as `item`, under these guards.
    pub(crate) fn in_place_of(
        &mut self,
        item: &Posted,
        guards: impl Iterator<Item = Atom>,
        add: impl FnOnce(&mut Self),
    ) {
        self.source = item.source;
        self.strength = item.strength;
        self.guards = guards.filter(|&guard| !self.program.domains.is_true(guard)).collect();
        if !self.guards.iter().any(|&guard| self.is_false(guard)) && !self.should_stop(16) {
            if item.is_part { self.as_parts(None, add) } else { add(self) }
        }
        self.guards.clear();
    }

    pub(crate) fn stop(&self) -> Option<Stop> {
        self.stop
    }

    /// The strength asked for, or `None` if the constraint may choose.
    pub fn strength(&self) -> Option<Strength> {
        self.strength.filter(|&strength| strength != Strength::Adaptive)
    }

    /// Adds a propagator.
    pub fn add(&mut self, propagator: impl Propagator) {
        self.add_boxed(Box::new(propagator));
    }

    fn add_boxed(&mut self, propagator: Box<dyn AnyPropagator>) {
        let (mut scope, mut is_foreign) = (None, false);
        if let Some(Whole { global: Some(global), scope: copy }) = self.wholes.last_mut() {
            scope = Some(copy.get_or_insert_with(|| global.scope().into()).clone());
            is_foreign = global.is_foreign;
        }
        if !is_foreign || self.watched_by(propagator.clone()).into_iter().all(|x| self.admits(x)) {
            let opaque = Opaque { propagator, scope, clause_form: None, is_foreign };
            self.state(Statement::Propagator(opaque));
        }
    }

    fn watched_by(&mut self, propagator: Box<dyn AnyPropagator>) -> Vec<IntVar> {
        let new = || Box::new(State::new(Domains::empty(), self.budget.clone()));
        let trial = self.trial.get_or_insert_with(new);
        std::mem::swap(&mut trial.store.domains, &mut self.program.domains);
        let watched = Setup::watched_by(propagator, trial);
        std::mem::swap(&mut trial.store.domains, &mut self.program.domains);
        watched
    }

    /// Adds a statement as it is, under the current conditions.
    pub(crate) fn state(&mut self, statement: Statement) {
        let guards = if let Statement::Clause(_) = statement { &[] } else { &self.guards[..] };
        self.program.items.push(Posted {
            statement,
            guards: guards.into(),
            source: self.source,
            strength: self.strength,
            is_part: !self.wholes.is_empty(),
        });
        self.should_stop(64);
    }

    /// Counts about this many steps. After a limit or a mistake, the rest need not be posted.
    pub(crate) fn should_stop(&mut self, steps: usize) -> bool {
        self.stop = self.stop.or(self.budget.spend(steps).err());
        self.stop.is_some() || self.mistake.is_some()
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
        self.add_clause(atoms.into_iter().collect());
    }

    fn add_clause(&mut self, mut open: SmallVec<[Atom; 8]>) {
        open.extend(self.guards.iter().map(|&guard| !guard));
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

    /// Requires that both atoms are true or neither is.
    pub(crate) fn equate(&mut self, a: Atom, b: Atom) {
        self.clause([!a, b]);
        self.clause([a, !b]);
    }

    /// An atom that nothing constrains yet.
    pub(crate) fn fresh_atom(&mut self) -> Atom {
        self.int_var(0..=1).ge(1)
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
        self.declare(domain.into())
    }

    fn declare(&mut self, mut domain: IntSet) -> IntVar {
        match domain.bounds() {
            Some((min, max)) if -MAX_VALUE <= min && max <= MAX_VALUE => {}
            Some(_) => {
                self.refuse(Misuse::Overflow);
                domain = [0].into();
            }
            None => {
                self.fail();
                domain = [0].into();
            }
        }
        let index = self.program.domains.add(&domain);
        self.program.part_vars.extend((!self.wholes.is_empty()).then_some(index));
        IntVar::at(index)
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

    /// Gives clauses that a search which learns may run in place of the propagator just added.
    ///
    /// They must have the same solutions as the propagator, and once the constraint's variables
    /// are fixed, unit propagation alone must decide them. `form` first asks
    /// [`ClauseWriter::allows`], and writes nothing if that says no.
    pub fn offer_clauses(&mut self, form: impl Fn(&mut ClauseWriter) + Send + Sync + 'static) {
        if let Some(Posted { statement: Statement::Propagator(opaque), .. }) =
            self.program.items.last_mut()
            && self.guards.is_empty()
        {
            opaque.clause_form = Some(Arc::new(form));
        }
    }

    /// Whether a filter that belongs to `level` would be taken.
    pub(crate) fn takes_filter(&self, level: Strength) -> bool {
        self.strength().map_or(self.guards.is_empty(), |strength| strength >= level)
    }

    /// Adds a costly propagator from `level` on, and offers it where no level is chosen.
    pub(crate) fn add_filter(&mut self, level: Strength, propagator: impl Propagator) {
        match self.strength() {
            None => self.offer_redundant(propagator),
            Some(strength) if strength >= level => self.add(propagator),
            Some(_) => {}
        }
    }

    /// Offers a propagator that only strengthens what has been added, and tracks no changes. It
    /// cites all that its conclusions rest on.
    pub(crate) fn offer_redundant(&mut self, propagator: impl Propagator) {
        if self.guards.is_empty() {
            let propagator = Box::new(propagator);
            let opaque = Opaque { propagator, scope: None, clause_form: None, is_foreign: false };
            self.state(Statement::Redundant(opaque));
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
        self.note_mistake(Mistake::Misuse(misuse));
    }

    pub(crate) fn note_mistake(&mut self, mistake: Mistake) {
        self.mistake.get_or_insert(mistake);
    }

    pub(crate) fn admits(&mut self, x: IntVar) -> bool {
        self.admission(x).inspect_err(|&misuse| self.refuse(misuse)).is_ok()
    }

    pub(crate) fn admission(&self, x: IntVar) -> Result<(), Misuse> {
        let is_known = x.index() < self.var_count();
        match self.model {
            Some(model) if !is_known || x.id != VarId::unowned(x.id.index) => model.admit(x),
            _ if is_known => {
                Misuse::check_range((self.min(x.base()), self.max(x.base())), x.offset)
            }
            _ => Err(Misuse::Overflow),
        }
    }
}

impl Deref for Post<'_> {
    type Target = Domains;

    fn deref(&self) -> &Domains {
        &self.program.domains
    }
}
