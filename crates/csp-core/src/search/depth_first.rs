//! Depth-first search with binary branching, on an explicit stack.
//!
//! A decision opens a level of the store. Its opposite is the last thing left to try there, so it
//! is applied to the level above, and the stack never outgrows the decisions on one path.

use super::tree::{Reached, Standing, Tree};
use super::{Stop, singleton};
use crate::observe::Source;
use crate::propagate::{Engine, Halt};
use crate::store::Atom;

impl Tree {
    pub(super) fn explore(&mut self) -> Result<Reached, Stop> {
        let mut consistent = match std::mem::replace(&mut self.standing, Standing::Open) {
            Standing::Above(path) => self.enter(&path)?,
            Standing::Open => true,
            Standing::Solution => {
                self.skip_hidden_choices();
                false
            }
            Standing::End => false,
        };
        loop {
            let step = match consistent {
                true if self.statistics.failures >= self.restart_at => {
                    // The top of the tree keeps the decisions that have been refuted there.
                    while self.backtrack().is_some() {}
                    self.depth = 0;
                    return Ok(Reached::Restart);
                }
                true => self.descend().ok_or(Reached::Solution),
                false => self.backtrack().ok_or(Reached::End),
            };
            match step {
                Ok(atom) => consistent = self.visit(Some(atom), |tree| tree.take_step(atom))?,
                Err(reached) => return Ok(reached),
            }
            self.brancher.note_node(&self.engine, consistent);
        }
    }

    /// Visits the top of the tree. It has a level of its own, so that it can be left again.
    pub(super) fn enter(&mut self, path: &[Atom]) -> Result<bool, Stop> {
        self.visit(None, |tree| {
            tree.propagate_root(None)?;
            tree.engine.store.push_level();
            for &atom in path {
                tree.engine.announce(Source::Assumption, atom);
                tree.engine.assume(atom, &mut tree.budget)?;
            }
            tree.strengthen()
        })
    }

    #[inline(always)]
    fn take_step(&mut self, step: Atom) -> Result<(), Halt> {
        self.engine.assume(step, &mut self.budget)?;
        self.strengthen()
    }

    #[inline(always)]
    fn strengthen(&mut self) -> Result<(), Halt> {
        if let Some(cut) = self.missing_cut() {
            self.engine.announce(Source::Objective, cut);
            self.engine.assume(cut, &mut self.budget)?;
        }
        if self.probed.is_empty() {
            return Ok(());
        }
        singleton::probe(&self.probed, &mut self.engine, &mut self.budget, Engine::assume)
    }

    #[inline(always)]
    fn backtrack(&mut self) -> Option<Atom> {
        let choice = self.choices.pop()?;
        self.engine.store.pop_level();
        (self.cursor, self.depth) = (choice.cursor, choice.depth);
        Some(!choice.decision)
    }

    /// Other values for the hidden variables would only give the same solution again.
    fn skip_hidden_choices(&mut self) {
        while self.choices.last().is_some_and(|choice| self.brancher.is_hidden(choice.cursor)) {
            self.backtrack();
        }
    }
}
