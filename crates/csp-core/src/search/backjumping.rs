//! Search that learns a nogood from each conflict, and jumps back to where that propagates.
//!
//! Listing solutions needs no nogood for each (Gebser, Kaufmann, Neumann and Schaub, 2007). After
//! one, the last open decision is replaced by its opposite, which is *closed*: it has no
//! alternative left. The search never jumps above the deepest closed decision, the *floor*. The
//! atoms of the tree's path are closed decisions too.

use super::tree::{Reached, Standing, Tree};
use super::{Stop, singleton};
use crate::learn::{Cause, Learner};
use crate::observe::Source;
use crate::propagate::Halt;
use crate::store::Atom;

impl Tree {
    /// Propagates the root first, so that the learner knows which atoms need no literal.
    pub(super) fn prepare_learner(&mut self) -> Result<Learner, Stop> {
        // An observer is to see the root's propagation, and which constraint each clause is from.
        let is_observed = self.engine.spy.is_some();
        if !is_observed && let Err(Halt::Stopped(stop)) = self.propagate_root(None) {
            return Err(stop);
        }
        // Probing runs without the learner, and so needs the propagators.
        let takes_clauses = !is_observed && self.probed.is_empty() && !self.engine.refuted;
        let clauses =
            if takes_clauses { self.engine.surrender_clauses() } else { Default::default() };
        let mut learner = Learner::new(&self.engine.store);
        if self.style.follows_conflicts {
            learner.keep_agenda();
        }
        learner.adopt(&clauses, &mut self.engine);
        Ok(learner)
    }

    pub(super) fn explore_and_learn(&mut self, learner: &mut Learner) -> Result<Reached, Stop> {
        let mut consistent = match std::mem::replace(&mut self.standing, Standing::Open) {
            Standing::Above(path) => match self.enter_closed(&path, learner)? {
                true => true,
                false => return Ok(Reached::End),
            },
            Standing::Open => true,
            // Where the search stands the cut now fails, and that conflict leads away.
            Standing::Solution if self.incumbent.is_some() => {
                // The best solution steers a free search back here, now with the cut at the top.
                if self.style.follows_conflicts {
                    self.return_to_top(learner);
                }
                self.visit(None, |tree| tree.strengthen_recorded(learner))?
            }
            Standing::Solution => {
                let shown =
                    self.choices.partition_point(|choice| !self.brancher.is_hidden(choice.cursor));
                match self.flip_at_or_above(shown as u32, learner)? {
                    Some(consistent) => consistent,
                    None => return Ok(Reached::End),
                }
            }
            Standing::End => return Ok(Reached::End),
        };
        loop {
            let next = if !consistent {
                self.resolve_conflict(learner)?
            } else if self.statistics.failures >= self.restart_at {
                self.return_to_top(learner);
                learner.note_restart(self.statistics.restarts);
                return Ok(Reached::Restart);
            } else if let Some(decision) = self.descend_by_conflicts(learner) {
                Some(self.visit_recorded(decision, Cause::Decision, learner)?)
            } else {
                return Ok(Reached::Solution);
            };
            let Some(survived) = next else { return Ok(Reached::End) };
            consistent = survived;
        }
    }

    /// Reopens what was closed below the path, so no solution may have been listed.
    fn return_to_top(&mut self, learner: &mut Learner) {
        self.closed.truncate(self.path_levels as usize);
        self.jump_back_to(self.path_levels, learner);
    }

    fn descend_by_conflicts(&mut self, learner: &mut Learner) -> Option<Atom> {
        let is_free = self.style.follows_conflicts
            && self.brancher.reaches(self.style.given_phases, &mut self.cursor, &self.engine.store);
        let Some(active) = is_free.then(|| learner.most_active()).flatten() else {
            return self.descend();
        };
        let decision = self.leap().or(self.brancher.as_in_best(active)).unwrap_or(active);
        self.open_level(decision);
        Some(decision)
    }

    fn enter_closed(&mut self, path: &[Atom], learner: &mut Learner) -> Result<bool, Stop> {
        learner.jump_back_to(0, &mut self.engine);
        self.path_levels = path.len() as u32;
        let mut refuted = None;
        let survived = self.visit(None, |tree| {
            tree.propagate_root(Some(learner))?;
            for &atom in path {
                tree.engine.announce(Source::Assumption, atom);
                if tree.engine.store.is_false(atom) {
                    (learner.history.conflict, refuted) = (vec![!atom], Some(atom));
                    return Err(Halt::Conflict);
                }
                tree.open_closed_level(atom);
                learner.assume(atom, Cause::Decision, &mut tree.engine, &mut tree.budget)?;
            }
            tree.strengthen_recorded(learner)
        })?;
        if !survived {
            self.note_core(learner);
            self.core.iter_mut().for_each(|core| core.extend(refuted));
        }
        Ok(survived)
    }

    /// To be called at a conflict that rests on the path alone.
    fn note_core(&mut self, learner: &mut Learner) {
        // Only a search without any solution is asked for its core.
        if self.statistics.solutions > 0 {
            return;
        }
        if self.engine.store.level == 0 {
            self.core = Some(Vec::new());
        } else if !learner.history.is_full() {
            self.core = Some(learner.decisions_behind_conflict(&self.engine));
        }
    }

    /// Moves to the next node after a conflict. Returns whether that survived, if there is one.
    fn resolve_conflict(&mut self, learner: &mut Learner) -> Result<Option<bool>, Stop> {
        if learner.history.is_full() {
            return self.flip_at_or_above(self.engine.store.level, learner);
        }
        let floor = self.floor();
        if !learner.analyse(floor, &self.engine) {
            if floor == self.path_levels {
                self.note_core(learner);
            }
            return self.flip_at_or_above(floor, learner);
        }
        self.brancher.note_conflict(&learner.lesson.involved);
        if let Some(spy) = &self.engine.spy {
            spy.learned(&learner.lesson.nogood, &self.engine.store);
        }
        self.jump_back_to(learner.lesson.level.max(floor), learner);
        let (implied, cause) = learner.learn(&self.engine.store);
        self.visit_recorded(implied, cause, learner).map(Some)
    }

    /// Replaces the deepest open decision down to `level` by its opposite, if there is one.
    fn flip_at_or_above(
        &mut self,
        mut level: u32,
        learner: &mut Learner,
    ) -> Result<Option<bool>, Stop> {
        self.closed.retain(|&closed| closed <= level);
        while self.closed.pop_if(|closed| *closed == level).is_some() {
            level -= 1;
        }
        let Some(above) = level.checked_sub(1) else { return Ok(None) };
        let opposite = !self.choices[above as usize].decision;
        self.jump_back_to(above, learner);
        self.open_closed_level(opposite);
        self.visit_recorded(opposite, Cause::Decision, learner).map(Some)
    }

    fn floor(&self) -> u32 {
        self.closed.last().copied().unwrap_or(0)
    }

    fn open_closed_level(&mut self, decision: Atom) {
        self.open_level(decision);
        self.closed.push(self.engine.store.level);
    }

    fn jump_back_to(&mut self, level: u32, learner: &mut Learner) {
        if let Some(choice) = self.choices.get(level as usize) {
            self.cursor = choice.cursor;
        }
        self.choices.truncate(level as usize);
        self.depth = level.into();
        learner.jump_back_to(level, &mut self.engine);
    }

    fn visit_recorded(
        &mut self,
        atom: Atom,
        cause: Cause,
        learner: &mut Learner,
    ) -> Result<bool, Stop> {
        self.visit(Some(atom), |tree| {
            learner.assume(atom, cause, &mut tree.engine, &mut tree.budget)?;
            tree.strengthen_recorded(learner)
        })
    }

    fn strengthen_recorded(&mut self, learner: &mut Learner) -> Result<(), Halt> {
        if let Some(cut) = self.missing_cut() {
            self.engine.announce(Source::Objective, cut);
            learner.assume(cut, Cause::Fact, &mut self.engine, &mut self.budget)?;
        }
        singleton::probe(
            &self.probed,
            &mut self.engine,
            &mut self.budget,
            |engine, atom, budget| learner.assume(atom, Cause::Decisions, engine, budget),
        )
    }
}
