//! What an [`Engine`] needs beside it in order to learn, and how those parts work together.

use super::ClauseList;
use super::activity_heap::ActivityHeap;
use super::analysis::{Analysis, Learned};
use super::clauses::Clauses;
use super::literals::Literals;
use super::polarities::Polarities;
use super::premises::ReasonSource;
use crate::propagate::{Engine, Halt, ObservedRun, Runner, Source, State};
use crate::store::{Cause, Conflict, Domains, History};
use crate::tuning::{LearningTuning, Tuning};
use crate::vars::{Atom, Literal};

/// The most learned clauses that are ever allowed, and the most room for them: 32 MB.
const MOST_CLAUSES: usize = 40_000;
const MOST_WORDS: usize = 1 << 23;
const WORK_PER_INVOLVED: usize = 48;

#[derive(Clone)]
pub(crate) struct Learner {
    pub(crate) history: History,
    /// From the latest conflict.
    pub(crate) learned: Learned,
    pub(super) literals: Literals,
    pub(super) clauses: Clauses,
    /// How many learned clauses there may be before half are dropped.
    capacity: usize,
    pub(super) tuning: LearningTuning,
    /// Clauses that were learned below the root, and wait to be added there.
    pub(crate) deferred: ClauseList,
    /// If others search the same program: the units and the short clauses to pass on to them.
    pub(crate) exports: Option<ClauseList>,
    analysis: Analysis,
    /// Only if the search asks for the most active atom.
    pub(super) heap: Option<ActivityHeap>,
    polarities: Polarities,
    clause: Vec<Literal>,
}

impl Learner {
    pub(crate) fn new(root: &Domains, tuning: &Tuning) -> Self {
        Self {
            history: History::new(root, &tuning.capacities),
            learned: Learned::default(),
            literals: Literals::new(),
            clauses: Clauses::default(),
            capacity: tuning.learning.first_clauses,
            tuning: tuning.learning,
            deferred: ClauseList::default(),
            exports: None,
            analysis: Analysis::default(),
            heap: None,
            polarities: Polarities::default(),
            clause: Vec::new(),
        }
    }

    /// Whether it has no variables yet.
    pub(crate) fn is_blank(&self) -> bool {
        self.history.root.var_count() == 0
    }

    /// Takes on the variables that `root` has gained.
    pub(crate) fn add_vars(&mut self, root: &Domains) {
        self.history.add_vars(root);
    }

    pub(crate) fn track_activity(&mut self) {
        self.heap.get_or_insert_with(ActivityHeap::new);
        self.make_room();
    }

    /// Takes on clauses of the model and the deferred ones, at the root.
    pub(crate) fn adopt(&mut self, given: &ClauseList, engine: &mut Engine) {
        let (root, mut units) = (&engine.state.store.domains, Vec::new());
        let deferred = std::mem::take(&mut self.deferred);
        let clauses =
            given.iter().map(|it| (it, true)).chain(deferred.iter().map(|it| (it, false)));
        for (atoms, is_given) in clauses.filter(|it| !it.0.iter().any(|&atom| root.is_true(atom))) {
            let open = atoms.iter().filter(|&&atom| !root.is_false(atom));
            self.clause.clear();
            self.clause.extend(open.map(|&atom| self.literals.of(atom, &self.history, root)));
            self.clause.sort_unstable();
            self.clause.dedup();
            self.make_room();
            match self.clause[..] {
                [] => engine.refuted = true,
                [unit] => units.push(self.literals.truth.atom(unit)),
                _ if self.clause.windows(2).any(|pair| pair[0] == !pair[1]) => {}
                _ if is_given => self.clauses.add_given(&self.clause),
                _ => _ = self.clauses.add_learned(&self.clause, self.clause.len() as u32),
            }
        }
        units.into_iter().for_each(|unit| self.add_unit(unit, engine));
    }

    /// Makes `unit` true at the root, without propagating.
    pub(crate) fn add_unit(&mut self, unit: Atom, engine: &mut Engine) {
        if engine.is_false(unit) {
            engine.refuted = true;
        } else {
            self.history.apply(unit, Cause::Fact, &mut engine.state.store.domains);
        }
    }

    /// Makes `atom` true for `cause`, and propagates what follows.
    pub(crate) fn assume(
        &mut self,
        atom: Atom,
        cause: Cause,
        engine: &mut Engine,
    ) -> Result<(), Halt> {
        if engine.is_false(atom) {
            let decisions = self.history.decisions().filter(|_| cause != Cause::Fact);
            self.history.conflict = decisions.chain([!atom]).collect();
            engine.refuted |= engine.level == 0;
            return Err(Halt::Conflict);
        }
        self.history.apply(atom, cause, &mut engine.state.store.domains);
        self.fixpoint(engine)
    }

    /// Opens a level in which all of `atoms` are taken for granted, so that no nogood mentions
    /// them or what follows from them. Only such levels may come before it.
    pub(crate) fn open_scope(&mut self, atoms: &[Atom], engine: &mut Engine) -> Result<(), Halt> {
        engine.state.store.push_level();
        let domains = &mut engine.state.store.domains;
        self.history.apply(!Atom::FALSE, Cause::Decision, domains);
        self.history.given_levels = domains.level;
        self.clauses.is_in_scope = true;
        for &atom in atoms {
            if domains.is_false(atom) {
                return Err(Halt::Conflict);
            }
            self.history.apply(atom, Cause::Fact, domains);
        }
        engine.state.budget.add(16 * atoms.len());
        self.fixpoint(engine)
    }

    /// Leaves the scopes above `level`, and forgets the nogoods and activities from there.
    pub(crate) fn close_scopes(&mut self, level: u32, engine: &mut Engine) {
        self.jump_back_to(level, engine);
        self.clauses.drop_learned();
        self.heap.iter_mut().for_each(ActivityHeap::clear);
        if self.literals.is_crowded() {
            self.reduce();
        }
    }

    /// The fixpoint of the propagators and the clauses, with every change recorded.
    pub(crate) fn fixpoint(&mut self, engine: &mut Engine) -> Result<(), Halt> {
        if engine.refuted {
            // It rests on nothing, so an earlier conflict must not be analysed in its place.
            self.history.conflict.clear();
            return Err(Halt::Conflict);
        }
        let outcome = engine.fixpoint_by(self);
        // No backtracking repairs the root, so no later search may start from it.
        engine.refuted |= outcome == Err(Halt::Conflict) && engine.level == 0;
        outcome
    }

    fn propagate_clauses(&mut self, state: &mut State) -> Result<(), Conflict> {
        state.budget.add(12 * self.literals.steps_behind(&self.history));
        self.clauses.propagate(&mut self.literals, &mut self.history, state)?;
        if state.level == 0 {
            if let Some(exports) = &mut self.exports {
                self.history.steps.iter().for_each(|step| exports.push([step.atom()]));
            }
            self.history.forget_root();
        }
        self.history.forget_overflow();
        self.literals.rewind(&self.history);
        Ok(())
    }

    pub(crate) fn jump_back_to(&mut self, level: u32, engine: &mut Engine) {
        engine.return_to(level);
        self.history.undo_above(level);
        self.literals.rewind(&self.history);
        self.literals.undo_above(level, |literal| {
            if let Some(heap) = &mut self.heap {
                self.polarities.note_was_true(literal);
                heap.offer(literal.proposition());
            }
        });
        self.clauses.rewind(&self.literals.truth);
    }

    /// Learns a nogood from the history's conflict, unless that holds already at level `floor`.
    pub(crate) fn analyse(&mut self, floor: u32, engine: &mut Engine) -> bool {
        if let level @ 1.. = engine.store.level
            && self.heap.is_some()
        {
            self.polarities.note_path(self.history.start_of(level), level, &self.literals.truth);
        }
        let Self { history, clauses, literals, analysis, learned, .. } = self;
        let source = ReasonSource::new(history, clauses, &literals.truth, engine);
        let has_learned = analysis.run(floor, &source, learned);
        let work = source.work() + WORK_PER_INVOLVED * learned.involved.len();
        learned.used.iter().for_each(|&place| clauses.bump(place));
        engine.state.budget.add(work);
        has_learned
    }

    /// The decisions that the history's conflict goes back to.
    pub(crate) fn decisions_behind_conflict(&mut self, engine: &Engine) -> Vec<Atom> {
        let Self { history, clauses, literals, analysis, .. } = self;
        analysis.decisions_behind(&ReasonSource::new(history, clauses, &literals.truth, engine))
    }

    /// Appends the reason for a step, with `value` in place of its own.
    pub(crate) fn explain(&self, position: u32, value: i64, engine: &Engine, out: &mut Vec<Atom>) {
        let Self { history, clauses, literals, .. } = self;
        ReasonSource::new(history, clauses, &literals.truth, engine).explain(position, value, out);
    }

    /// Stores the nogood, after the jump back. Returns what it implies now, with the cause.
    pub(crate) fn learn(&mut self, domains: &Domains) -> (Atom, Cause) {
        if self.clauses.learned_count >= self.capacity
            || self.clauses.learned_words >= MOST_WORDS
            || self.literals.is_crowded()
        {
            self.reduce();
        }
        let mut literal_of = |&atom: &Atom| self.literals.of(atom, &self.history, domains);
        self.clause.clear();
        self.clause.extend(self.learned.nogood.iter().map(|atom| !literal_of(atom)));
        let length = self.clause.len();
        if self.heap.is_some() {
            self.clause.extend(self.learned.involved.iter().map(literal_of));
        }
        self.make_room();
        let (clause, involved) = self.clause.split_at(length);
        if let Some(heap) = &mut self.heap {
            for &literal in involved {
                heap.bump(literal.proposition());
                if self.literals.truth.is_open(literal) {
                    self.polarities.note_was_true(literal);
                    heap.offer(literal.proposition());
                }
            }
            heap.decay(self.tuning.activity_decay);
        }
        let is_shared = self.is_worth_sharing(clause.len(), self.learned.glue);
        if let Some(exports) = self.exports.as_mut().filter(|_| is_shared) {
            exports.push(self.learned.nogood.iter().map(|&atom| !atom));
        }
        let cause = match clause {
            [_] => {
                if domains.level > 0
                    && !self.clauses.is_in_scope
                    && self.deferred.len() < MOST_CLAUSES
                {
                    self.deferred.push([!self.learned.nogood[0]]);
                }
                Cause::Fact
            }
            _ => self.clauses.add_learned(clause, self.learned.glue),
        };
        (!self.learned.nogood[0], cause)
    }

    pub(super) fn is_worth_sharing(&self, length: usize, glue: u32) -> bool {
        length <= self.tuning.longest_shared && glue <= self.tuning.most_shared_glue
    }

    /// The open atom that had most to do with recent conflicts.
    pub(crate) fn most_active(&mut self) -> Option<Atom> {
        let truth = &self.literals.truth;
        let first = self.heap.as_mut()?.first(|it| truth.is_open(Literal::new(it, true)))?;
        Some(truth.atom(self.polarities.choose(first)))
    }

    pub(crate) fn note_restart(&mut self, restarts: u64, seeks_first_solution: bool) {
        match seeks_first_solution {
            true => self.polarities.note_restart(restarts),
            false => self.polarities.drop_targets(),
        }
    }

    fn make_room(&mut self) {
        let propositions = self.literals.proposition_count();
        self.clauses.make_room_for(propositions);
        if let Some(heap) = &mut self.heap {
            heap.make_room_for(propositions);
            self.polarities.make_room_for(propositions);
        }
    }

    /// Drops half of the learned clauses, and the literals on wide domains that no clause has.
    fn reduce(&mut self) {
        self.capacity = (self.capacity + self.tuning.clause_growth).min(MOST_CLAUSES);
        self.clauses.reduce(&self.literals.truth, &mut self.history);

        let mut is_wanted = vec![false; self.literals.proposition_count()];
        let causes = self.history.steps.iter().filter_map(|step| match step.cause {
            Cause::Implied(literal) => Some(literal),
            _ => None,
        });
        self.clauses.mentioned().chain(causes).for_each(|it| is_wanted[it.proposition()] = true);
        self.literals.retain(|proposition, x| {
            is_wanted[proposition] |= self.history.root.word_origin(x).is_some();
            is_wanted[proposition]
        });
        self.clauses.rewind(&self.literals.truth);
        if let Some(heap) = &mut self.heap {
            heap.retain(&is_wanted);
        }
    }
}

impl Runner for Learner {
    #[inline(always)]
    fn run(&mut self, engine: &mut Engine, id: usize) -> Result<(), Conflict> {
        engine.run_recorded(id, &mut self.history)
    }

    #[inline(always)]
    fn catch_up(&mut self, engine: &mut Engine) -> Result<bool, Conflict> {
        if self.literals.steps_behind(&self.history) == 0 {
            return Ok(false);
        }
        let began = engine.observer.is_some().then(|| ObservedRun::begin(&mut self.history));
        let outcome = self.propagate_clauses(&mut engine.state);
        if let (Some(observer), Some(began)) = (&engine.observer, began) {
            let run = began.end(&outcome, &mut self.history);
            let explain = |position, value, out: &mut _| self.explain(position, value, engine, out);
            observer.report(Source::Nogoods, run, &self.history, engine, &explain);
        }
        outcome.map(|()| true)
    }
}
