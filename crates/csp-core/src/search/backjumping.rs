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
    pub(super) fn explore_and_learn(&mut self, learner: &mut Learner) -> Result<Reached, Stop> {
        let mut consistent = match std::mem::replace(&mut self.standing, Standing::Open) {
            Standing::Above(path) => match self.enter_closed(&path, learner)? {
                true => true,
                false => return Ok(Reached::End),
            },
            Standing::Open => true,
            // The cut now fails here, and that conflict leads away.
            Standing::Solution if self.incumbent.is_some() => {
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
                self.jump_back_to(self.floor(), learner);
                return Ok(Reached::Restart);
            } else if let Some(decision) = self.descend() {
                Some(self.visit_recorded(decision, Cause::Decision, learner)?)
            } else {
                return Ok(Reached::Solution);
            };
            let Some(survived) = next else { return Ok(Reached::End) };
            consistent = survived;
        }
    }

    fn enter_closed(&mut self, path: &[Atom], learner: &mut Learner) -> Result<bool, Stop> {
        learner.jump_back_to(0, &mut self.engine);
        self.visit(None, |tree| {
            tree.propagate_root(Some(learner))?;
            for &atom in path {
                tree.engine.announce(Source::Assumption, atom);
                if tree.engine.store.is_false(atom) {
                    return Err(Halt::Conflict);
                }
                tree.open_closed_level(atom);
                learner.assume(atom, Cause::Decision, &mut tree.engine, &mut tree.budget)?;
            }
            tree.strengthen_recorded(learner)
        })
    }

    /// Moves to the next node after a conflict. Returns whether that survived, if there is one.
    fn resolve_conflict(&mut self, learner: &mut Learner) -> Result<Option<bool>, Stop> {
        let floor = self.floor();
        let lesson = learner.analysis.run(floor, &learner.history, &learner.nogoods, &self.engine);
        self.brancher.note_conflict(&learner.analysis.involved);
        let Some(lesson) = lesson else { return self.flip_at_or_above(floor, learner) };
        if let Some(spy) = &self.engine.spy {
            spy.learned(&lesson.nogood, &self.engine.store);
        }
        self.jump_back_to(lesson.level.max(floor), learner);
        let refuted = lesson.nogood[0];
        let cause = learner.nogoods.add(lesson, &learner.history);
        self.visit_recorded(!refuted, cause, learner).map(Some)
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
