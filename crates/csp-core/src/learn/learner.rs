//! What an [`Engine`] needs beside it in order to learn, and how those parts work together.

use super::agenda::Agenda;
use super::analysis::{Analysis, Lesson};
use super::literals::Literals;
use super::polarities::Polarities;
use super::premises::Evidence;
use super::{Cause, Clauses, History, Literal};
use crate::constraints::ClauseList;
use crate::propagate::{Engine, Halt};
use crate::search::Budget;
use crate::store::{Atom, Conflict, Domains};

/// How many learned clauses are allowed at first, and how many more after each halving.
const FIRST_CAPACITY: usize = if cfg!(test) { 8 } else { 4000 };
const CAPACITY_GROWTH: usize = if cfg!(test) { 1 } else { 300 };
/// The most that are ever allowed, and the most room for them: 32 MB.
const MOST_CLAUSES: usize = 40_000;
const MOST_WORDS: usize = 1 << 23;

#[derive(Clone)]
pub(crate) struct Learner {
    pub(crate) history: History,
    /// Of the latest conflict.
    pub(crate) lesson: Lesson,
    literals: Literals,
    clauses: Clauses,
    /// How many learned clauses there may be before half are dropped.
    capacity: usize,
    analysis: Analysis,
    /// Only if the search asks for the most active atom.
    agenda: Option<Agenda>,
    polarities: Polarities,
    clause: Vec<Literal>,
}

impl Learner {
    pub(crate) fn new(root: &Domains) -> Self {
        Self {
            history: History::new(root),
            lesson: Lesson::default(),
            literals: Literals::new(root.var_count()),
            clauses: Clauses::default(),
            capacity: FIRST_CAPACITY,
            analysis: Analysis::default(),
            agenda: None,
            polarities: Polarities::default(),
            clause: Vec::new(),
        }
    }

    pub(crate) fn keep_agenda(&mut self) {
        self.agenda = Some(Agenda::new());
        self.make_room();
    }

    /// Takes on clauses of the model, at the root, to run them with its own.
    pub(crate) fn adopt(&mut self, given: &ClauseList, engine: &mut Engine) {
        let (root, mut units) = (&mut engine.store.domains, Vec::new());
        for atoms in given.iter().filter(|atoms| !atoms.iter().any(|&atom| root.is_true(atom))) {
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
                _ => self.clauses.add_given(&self.clause),
            }
        }
        for unit in units {
            if root.is_false(unit) {
                engine.refuted = true;
            } else {
                self.history.apply(unit, Cause::Fact, root);
            }
        }
    }

    /// Makes `atom` true for `cause`, and propagates what follows.
    pub(crate) fn assume(
        &mut self,
        atom: Atom,
        cause: Cause,
        engine: &mut Engine,
        budget: &mut Budget,
    ) -> Result<(), Halt> {
        let outcome = if engine.store.is_false(atom) {
            let decisions = self.history.decisions().filter(|_| cause != Cause::Fact);
            self.history.conflict = decisions.chain([!atom]).collect();
            Err(Halt::Conflict)
        } else {
            self.history.apply(atom, cause, &mut engine.store.domains);
            engine.recorded_fixpoint(self, budget, |_, _| ())
        };
        // No backtracking repairs the root, so no later search may start from it.
        engine.refuted |= outcome == Err(Halt::Conflict) && engine.store.level == 0;
        outcome
    }

    #[inline(always)]
    pub(crate) fn has_news(&self) -> bool {
        self.literals.is_behind(&self.history)
    }

    /// Runs the clauses to their fixpoint.
    pub(crate) fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        self.clauses.propagate(&mut self.literals, &mut self.history, domains)?;
        if domains.level == 0 {
            self.history.forget_root();
        }
        self.history.forget_overflow();
        self.literals.rewind(&self.history);
        Ok(())
    }

    pub(crate) fn jump_back_to(&mut self, level: u32, engine: &mut Engine) {
        while engine.store.level > level {
            engine.store.pop_level();
        }
        self.history.undo_above(level);
        self.literals.rewind(&self.history);
        self.literals.undo_above(level, |literal| {
            if let Some(agenda) = &mut self.agenda {
                self.polarities.note_was_true(literal);
                agenda.offer(literal.proposition());
            }
        });
        self.clauses.rewind(&self.literals.truth);
    }

    /// Draws the lesson from the history's conflict, unless that holds already at level `floor`.
    pub(crate) fn analyse(&mut self, floor: u32, engine: &Engine) -> bool {
        if let level @ 1.. = engine.store.level
            && self.agenda.is_some()
        {
            self.polarities.note_path(self.history.start_of(level), level, &self.literals.truth);
        }
        let Self { history, clauses, literals, analysis, lesson, .. } = self;
        let evidence = Evidence { history, clauses, truth: &literals.truth, engine };
        let has_lesson = analysis.run(floor, &evidence, lesson);
        lesson.used.iter().for_each(|&place| clauses.bump(place));
        has_lesson
    }

    /// The decisions that the history's conflict goes back to.
    pub(crate) fn decisions_behind_conflict(&mut self, engine: &Engine) -> Vec<Atom> {
        let Self { history, clauses, literals, analysis, .. } = self;
        analysis.decisions_behind(&Evidence { history, clauses, truth: &literals.truth, engine })
    }

    /// Appends the reason for a step, with `value` in place of its own.
    pub(crate) fn explain(&self, position: u32, value: i64, engine: &Engine, out: &mut Vec<Atom>) {
        let Self { history, clauses, literals, .. } = self;
        Evidence { history, clauses, truth: &literals.truth, engine }.explain(position, value, out);
    }

    /// Stores the lesson, after the jump back. Returns what it implies now, with the cause.
    pub(crate) fn learn(&mut self, domains: &Domains) -> (Atom, Cause) {
        if self.clauses.learned_count() >= self.capacity
            || self.clauses.learned_words() >= MOST_WORDS
            || self.literals.is_crowded()
        {
            self.forget_some();
        }
        let mut literal_of = |&atom: &Atom| self.literals.of(atom, &self.history, domains);
        self.clause.clear();
        self.clause.extend(self.lesson.nogood.iter().map(|atom| !literal_of(atom)));
        let length = self.clause.len();
        if self.agenda.is_some() {
            self.clause.extend(self.lesson.involved.iter().map(literal_of));
        }
        self.make_room();
        let (clause, involved) = self.clause.split_at(length);
        if let Some(agenda) = &mut self.agenda {
            for &literal in involved {
                agenda.bump(literal.proposition());
                if self.literals.truth.is_open(literal) {
                    self.polarities.note_was_true(literal);
                    agenda.offer(literal.proposition());
                }
            }
            agenda.decay();
        }
        let cause = match clause {
            [_] => Cause::Fact,
            _ => self.clauses.add_learned(clause, self.lesson.glue),
        };
        (!self.lesson.nogood[0], cause)
    }

    /// The open atom that had most to do with recent conflicts.
    pub(crate) fn most_active(&mut self) -> Option<Atom> {
        let truth = &self.literals.truth;
        let first = self.agenda.as_mut()?.first(|it| truth.is_open(Literal::new(it, true)))?;
        Some(truth.atom(self.polarities.choose(first)))
    }

    pub(crate) fn note_restart(&mut self, restarts: u64) {
        self.polarities.note_restart(restarts);
    }

    fn make_room(&mut self) {
        let propositions = self.literals.proposition_count();
        self.clauses.make_room_for(propositions);
        if let Some(agenda) = &mut self.agenda {
            agenda.make_room_for(propositions);
            self.polarities.make_room_for(propositions);
        }
    }

    /// Drops half of the learned clauses, and the literals on wide domains that no clause has.
    fn forget_some(&mut self) {
        self.capacity = (self.capacity + CAPACITY_GROWTH).min(MOST_CLAUSES);
        self.clauses.drop_worse_half(&self.literals.truth, &mut self.history);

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
        if let Some(agenda) = &mut self.agenda {
            agenda.retain(&is_wanted);
        }
    }
}
