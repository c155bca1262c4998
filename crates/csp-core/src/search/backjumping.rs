//! Search that learns a nogood from each conflict, and jumps back to where that propagates.
//!
//! Listing solutions needs no nogood for each (Gebser, Kaufmann, Neumann and Schaub, 2007). After
//! one, the last open decision is replaced by its opposite, which is *closed*: it has no
//! alternative left. The search never jumps above the deepest closed decision, the *floor*. The
//! atoms of the tree's path are closed decisions too.
//!
//! So is a *scope*, a level whose atoms the learner takes for granted. Nogoods are then as short as
//! if the rest of the model were not there, and they go when the scope is closed.

use super::branching::Cursor;
use super::tree::Position;
use super::{Reached, Tree};
use crate::compile::{Guide, Manner};
use crate::learn::ClauseList;
use crate::limits::Interrupt;
use crate::propagate::{Halt, Source, probe};
use crate::store::Cause;
use crate::vars::Atom;

#[derive(Clone)]
pub(crate) struct Backjumping {
    pub(crate) tree: Tree,
    /// The levels whose decision has no alternative left, in increasing order.
    closed: Vec<u32>,
    /// How many of those are scopes. A search has scopes or a path, but not both.
    scopes: u32,
    /// Why the branch that leads to the next node is taken.
    cause: Cause,
    /// After the end, if it is known: the atoms of the path that leave no solution.
    pub(super) core: Option<Vec<Atom>>,
    /// Whether the demand for a better solution joins the path, and is not taken as a fact. The
    /// nogoods then hold for the model itself, whatever is asked of it next.
    assumes_cuts: bool,
    /// The cut at the end of the path.
    assumed_cut: Option<Atom>,
    /// The relaxation in its engine, if there is one.
    pub(crate) guide: Option<Guide>,
    /// The failures and the work when it last shortened its clauses.
    failures_at_vivifying: u64,
    work_at_vivifying: u64,
}

impl Backjumping {
    pub(crate) fn new(mut tree: Tree, assumes_cuts: bool) -> Self {
        if tree.mode.follows_conflicts {
            tree.compiled.learning_parts().0.track_activity();
        }
        Self {
            failures_at_vivifying: 0,
            work_at_vivifying: tree.engine().budget.work(),
            tree,
            closed: Vec::new(),
            scopes: 0,
            cause: Cause::Decision,
            core: None,
            assumes_cuts,
            assumed_cut: None,
            guide: None,
        }
    }

    pub(super) fn begin(&mut self, mut path: Vec<Atom>) {
        self.jump_back_to(0);
        self.closed.clear();
        (self.core, self.assumed_cut) = (None, self.tree.cut().filter(|_| self.assumes_cuts));
        path.extend(self.assumed_cut);
        self.tree.begin(path);
    }

    /// Goes on below a new scope, and propagates `atoms` there. It stands at the top of its tree.
    pub(super) fn open_scope(&mut self, atoms: &[Atom]) -> Result<(), Halt> {
        self.tree.note_choice(!Atom::FALSE);
        self.scopes += 1;
        self.closed.push(self.scopes);
        let (learner, engine) = self.tree.compiled.learning_parts();
        let outcome = learner.open_scope(atoms, engine);
        let is_refuted = outcome == Err(Halt::Conflict);
        self.tree.position = if is_refuted { Position::End } else { Position::Within };
        outcome
    }

    /// Leaves all but the first `scopes`.
    pub(super) fn keep_scopes(&mut self, scopes: u32) {
        self.scopes = scopes;
        self.closed.clear();
        self.closed.extend(1..=scopes);
        self.jump_back_to(scopes);
        self.tree.cursor = Cursor::default();
        let (learner, engine) = self.tree.compiled.learning_parts();
        learner.close_scopes(scopes, engine);
    }

    /// Returns to the last scope, and takes `cut` for granted there too.
    pub(super) fn tighten_scope(&mut self, cut: Atom) {
        self.return_to_top();
        self.cause = Cause::Fact;
        self.tree.position = Position::Before(Some(cut));
    }

    pub(super) fn explore(&mut self) -> Result<Reached, Interrupt> {
        if self.assumes_cuts && self.tree.cut() != self.assumed_cut && !self.tree.is_at_end() {
            let mut path = std::mem::take(&mut self.tree.path);
            path.pop_if(|_| self.assumed_cut.is_some());
            self.begin(path);
        }
        let reached = self.explore_by(&mut Self::decide)?;
        if reached == Reached::Restart {
            let restarts = self.tree.statistics.restarts;
            let seeks_first = !self.tree.brancher.has_best;
            self.tree.compiled.learning_parts().0.note_restart(restarts, seeks_first);
            self.vivify_if_due();
        }
        Ok(reached)
    }

    /// The search has just restarted.
    fn vivify_if_due(&mut self) {
        let (tuning, failures) =
            (self.tree.compiled.options.tuning.learning, self.tree.statistics.failures);
        let (learner, engine) = self.tree.compiled.learning_parts();
        // The relaxation would be solved after each denial, and an observer would see them all.
        let is_free_to = engine.level == 0 && self.guide.is_none() && engine.observer.is_none();
        if is_free_to && failures >= self.failures_at_vivifying + tuning.failures_per_vivifying {
            let searched = engine.budget.work() - self.work_at_vivifying;
            learner.vivify((tuning.vivifying * searched as f64) as u64, engine);
            self.failures_at_vivifying = failures;
            self.work_at_vivifying = engine.budget.work();
        }
    }

    /// The loop of the search. `decide` gives an open atom, or `None` once all is fixed.
    pub(super) fn explore_by(
        &mut self,
        decide: &mut dyn FnMut(&mut Self) -> Option<Atom>,
    ) -> Result<Reached, Interrupt> {
        let mut next = self.resume()?;
        while let Some(survived) = next {
            next = if !survived {
                self.resolve_conflict()?
            } else if self.tree.is_restart_due() {
                self.return_to_top();
                return Ok(Reached::Restart);
            } else if let Some(decision) = decide(self) {
                self.tree.open_level(decision);
                Some(self.visit(decision, Cause::Decision)?)
            } else {
                return Ok(Reached::Solution);
            };
        }
        Ok(Reached::End)
    }

    /// Follows the relaxation in this manner, until it restarts after so many failures.
    pub(super) fn begin_run(&mut self, manner: Manner, failures: u64) {
        self.guide.iter().for_each(|guide| guide.begin_run(manner));
        self.tree.restart_after(failures);
        if self.tree.position == Position::Open {
            self.tree.position = Position::Within;
        }
    }

    /// Takes on the learner's deferred clauses. The search has just restarted, and has no path.
    pub(super) fn adopt_deferred(&mut self) {
        let (learner, engine) = self.tree.compiled.learning_parts();
        if engine.level == 0 && learner.deferred.len() > 0 {
            learner.adopt(&ClauseList::default(), engine);
            self.tree.position = Position::Within;
        }
    }

    /// Comes to a node whose propagation is done. Returns whether that survived, if there is one.
    fn resume(&mut self) -> Result<Option<bool>, Interrupt> {
        match std::mem::replace(&mut self.tree.position, Position::Open) {
            Position::Before(None) if self.tree.is_entering => {
                self.tree.count_node(None)?;
                self.enter()
            }
            Position::Within if self.tree.is_entering => self.enter(),
            Position::Before(None) => self.visit_cut().map(Some),
            Position::Before(Some(branch)) => self.visit(branch, self.cause).map(Some),
            Position::Within => {
                let (learner, engine) = self.tree.compiled.learning_parts();
                let outcome = learner.fixpoint(engine);
                self.finish_node(outcome).map(Some)
            }
            Position::Open => Ok(Some(true)),
            // Where the search stands the cut now fails, and that conflict leads away.
            Position::Solution if self.tree.incumbent.is_some() => {
                // The best solution steers a free search back here, now with the cut at the top.
                if self.tree.mode.follows_conflicts {
                    self.return_to_top();
                }
                self.visit_cut().map(Some)
            }
            Position::Solution => {
                let Tree { choices, brancher, .. } = &self.tree;
                let shown = choices.partition_point(|choice| !brancher.is_hidden(choice.cursor));
                self.flip_at_or_above(shown as u32)
            }
            Position::End => Ok(None),
        }
    }

    /// The levels of the path, or of the scopes.
    fn top_levels(&self) -> u32 {
        self.tree.path.len() as u32 + self.scopes
    }

    /// Reopens what was closed below the top, so no solution may have been listed.
    fn return_to_top(&mut self) {
        self.closed.truncate(self.top_levels() as usize);
        self.jump_back_to(self.top_levels());
    }

    /// Follows the hint, the relaxation, the conflicts or the phases: the first that has a say.
    pub(super) fn decide(&mut self) -> Option<Atom> {
        // New cuts may have raised it since the restart.
        if self.guide.is_some() && self.tree.engine().level == 0 {
            self.tree.note_bound();
        }
        let Tree { compiled, mode, brancher, cursor, statistics, tuning, .. } = &mut self.tree;
        let (learner, engine) = compiled.learning_parts();
        let is_left_to_engine = mode.is_free && mode.follows_conflicts && !mode.skips_given;
        if is_left_to_engine
            && let Some(hinted) = brancher.next_of_hint(statistics.failures, engine)
        {
            return Some(hinted);
        }
        if let Some(guide) = &self.guide
            && brancher.has_left_hint(statistics)
            && let Some(decision) = guide.decide(&mut engine.state, &|x| brancher.value_in_best(x))
        {
            return Some(decision);
        }
        let is_free = mode.follows_conflicts && brancher.reaches(mode.given_phases, cursor, engine);
        match is_free.then(|| learner.most_active()).flatten() {
            Some(active) => {
                // The other runs go on where the last one was, which a proof needs.
                let follows_best = statistics.restarts.is_multiple_of(tuning.runs_per_best);
                let as_in_best = brancher.as_in_best(active).filter(|_| follows_best);
                self.tree.leap().or(as_in_best).or(Some(active))
            }
            None => self.tree.decide(),
        }
    }

    /// Propagates the top of the tree.
    fn enter(&mut self) -> Result<Option<bool>, Interrupt> {
        let outcome = self.apply_path();
        let survived = self.finish_node(outcome)?;
        self.tree.is_entering = false;
        if survived {
            self.tree.note_bound();
        } else {
            let refuted = self.core.take();
            self.note_core(refuted.unwrap_or_default());
        }
        Ok(survived.then_some(true))
    }

    /// If an atom of the path is false already, it is left as the start of the core.
    fn apply_path(&mut self) -> Result<(), Halt> {
        let (learner, engine) = self.tree.compiled.learning_parts();
        if engine.level == 0 {
            self.tree.compiled.propagate_root()
        } else {
            learner.fixpoint(engine)
        }?;
        while let Some(&atom) = self.tree.path.get(self.closed.len()) {
            let (learner, engine) = self.tree.compiled.learning_parts();
            let is_cut = Some(atom) == self.assumed_cut;
            engine.announce(if is_cut { Source::Objective } else { Source::Assumption }, atom);
            if engine.is_false(atom) {
                learner.history.conflict = vec![!atom];
                self.core = Some(vec![atom]);
                return Err(Halt::Conflict);
            }
            self.open_closed_level(atom);
            let (learner, engine) = self.tree.compiled.learning_parts();
            learner.assume(atom, Cause::Decision, engine)?;
        }
        Ok(())
    }

    /// To be called at a conflict that rests on the path alone: on its levels, and on `refuted`.
    fn note_core(&mut self, refuted: Vec<Atom>) {
        let (learner, engine) = self.tree.compiled.learning_parts();
        if engine.level == 0 {
            self.core = Some(refuted);
        } else if !learner.history.is_full() {
            let core = [learner.decisions_behind_conflict(engine), refuted].concat();
            learner.deferred.push(core.iter().map(|&atom| !atom));
            self.core = Some(core);
        }
    }

    /// Moves to the next node after a conflict. Returns whether that survived, if there is one.
    fn resolve_conflict(&mut self) -> Result<Option<bool>, Interrupt> {
        let floor = self.closed.last().copied().unwrap_or(0);
        let (learner, engine) = self.tree.compiled.learning_parts();
        if learner.history.is_full() {
            let level = engine.level;
            return self.flip_at_or_above(level);
        }
        if !learner.analyse(floor, engine) {
            if floor == self.top_levels() && self.scopes == 0 {
                self.note_core(Vec::new());
            }
            return self.flip_at_or_above(floor);
        }
        self.tree.brancher.note_conflict(&learner.learned.involved);
        if let Some(observer) = &engine.observer {
            observer.learned(&learner.learned.nogood, engine);
        }
        let level = learner.learned.level.max(floor);
        self.jump_back_to(level);
        let (learner, engine) = self.tree.compiled.learning_parts();
        let (implied, cause) = learner.learn(engine);
        self.visit(implied, cause).map(Some)
    }

    /// Replaces the deepest open decision down to `level` by its opposite, if there is one.
    fn flip_at_or_above(&mut self, mut level: u32) -> Result<Option<bool>, Interrupt> {
        self.closed.retain(|&closed| closed <= level);
        while self.closed.pop_if(|closed| *closed == level).is_some() {
            level -= 1;
        }
        let Some(above) = level.checked_sub(1) else { return Ok(None) };
        let opposite = !self.tree.choices[above as usize].decision;
        self.jump_back_to(above);
        self.open_closed_level(opposite);
        self.visit(opposite, Cause::Decision).map(Some)
    }

    fn open_closed_level(&mut self, decision: Atom) {
        self.tree.open_level(decision);
        self.closed.push(self.tree.engine().level);
    }

    fn jump_back_to(&mut self, level: u32) {
        if let Some(choice) = self.tree.choices.get(level as usize) {
            self.tree.cursor = choice.cursor;
        }
        self.tree.choices.truncate(level as usize);
        self.tree.depth = level.into();
        let (learner, engine) = self.tree.compiled.learning_parts();
        learner.jump_back_to(level, engine);
        self.guide.iter().for_each(|guide| guide.wake(engine));
    }

    fn visit(&mut self, branch: Atom, cause: Cause) -> Result<bool, Interrupt> {
        self.cause = cause;
        self.tree.count_node(Some(branch))?;
        let (learner, engine) = self.tree.compiled.learning_parts();
        let outcome = learner.assume(branch, cause, engine);
        self.finish_node(outcome)
    }

    fn visit_cut(&mut self) -> Result<bool, Interrupt> {
        self.tree.count_node(None)?;
        self.finish_node(Ok(()))
    }

    fn finish_node(&mut self, so_far: Result<(), Halt>) -> Result<bool, Interrupt> {
        let outcome = so_far.and_then(|()| self.strengthen());
        self.tree.conclude(outcome)
    }

    fn strengthen(&mut self) -> Result<(), Halt> {
        let cut = self.tree.cut().filter(|_| !self.assumes_cuts);
        let (learner, engine) = self.tree.compiled.learning_parts();
        if let Some(cut) = cut.filter(|&cut| !engine.is_true(cut)) {
            engine.announce(Source::Objective, cut);
            learner.assume(cut, Cause::Fact, engine)?;
        }
        probe(&self.tree.probed, engine, |engine, atom| {
            learner.assume(atom, Cause::Decisions, engine)
        })
    }
}
