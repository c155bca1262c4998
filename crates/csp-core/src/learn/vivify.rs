//! Shortens learned clauses (vivification: Luo, Li, Xiao, Manyà and Lü, 2017).
//!
//! The literals of a clause are denied one by one. If the propagators then find a conflict, or one
//! of the others true, the denials behind that make a clause that is at least as short.

use super::Learner;
use crate::limits::Interrupt;
use crate::propagate::{Engine, Halt};
use crate::sorting::SortByRank;
use crate::store::Cause;
use crate::vars::{Atom, Literal};

impl Learner {
    /// Tries the most active clauses that it has not tried before, for about this much work. The
    /// engine is at the fixpoint of its root. What is then true there waits among the deferred clauses.
    pub(crate) fn vivify(&mut self, work: u64, engine: &mut Engine) {
        // A pause would make the outcome depend on where the turns end.
        let pause = engine.budget.next_pause();
        engine.state.budget.pause_at(u64::MAX);
        let last_work = engine.budget.work() + work;
        for place in self.clauses.untried(self.tuning.most_vivified_glue) {
            if engine.budget.work() > last_work || self.vivify_clause(place, engine).is_err() {
                break;
            }
        }
        engine.state.budget.pause_at(pause);
    }

    fn vivify_clause(&mut self, place: u32, engine: &mut Engine) -> Result<(), Interrupt> {
        self.clauses.note_tried(place);
        let truth = &self.literals.truth;
        let mut literals: Vec<Literal> = self.clauses.literals(place).collect();
        if literals.iter().any(|&literal| truth.is_true(literal)) {
            return Ok(());
        }
        literals.retain(|&literal| truth.is_open(literal));
        if let Some(heap) = &self.heap {
            literals
                .sort_by_rank(|it| std::cmp::Reverse(heap.activity(it.proposition()).to_bits()));
        }
        let atoms: Vec<Atom> = literals.iter().map(|&literal| truth.atom(literal)).collect();
        let needed = self.deny_in_turn(&atoms, engine);
        self.undo_trial(engine);
        let Some(needed) = needed?.filter(|needed| needed.len() < atoms.len()) else {
            return Ok(());
        };
        literals.retain(|&literal| needed.contains(&self.literals.truth.atom(literal)));
        let glue = self.clauses.give_up(place).min(literals.len() as u32);
        let is_shared = self.is_worth_sharing(literals.len(), glue);
        if let Some(exports) = self.exports.as_mut().filter(|_| is_shared) {
            exports.push(needed.iter().copied());
        }
        if literals.len() < 2 {
            self.deferred.push(needed);
        } else if let Cause::Clause(shorter) = self.clauses.add_learned(&literals, glue) {
            self.clauses.note_tried(shorter);
        }
        Ok(())
    }

    /// Some of the atoms of which one must be true, if the denials show that.
    fn deny_in_turn(
        &mut self,
        atoms: &[Atom],
        engine: &mut Engine,
    ) -> Result<Option<Vec<Atom>>, Interrupt> {
        let mut implied = None;
        let mut has_conflict = false;
        for &atom in atoms {
            if engine.is_true(atom) {
                self.history.conflict = vec![atom];
                implied = Some(atom);
                break;
            } else if !engine.is_false(atom) {
                engine.state.store.push_level();
                match self.assume(!atom, Cause::Decision, engine) {
                    Ok(()) => {}
                    Err(Halt::Interrupted(interrupt)) => return Err(interrupt),
                    Err(Halt::Conflict) => {
                        has_conflict = true;
                        break;
                    }
                }
            }
        }
        if self.history.is_full() || implied.is_none() && !has_conflict {
            return Ok(None);
        }
        let denials = self.decisions_behind_conflict(engine);
        Ok(Some(denials.into_iter().map(|denial| !denial).chain(implied).collect()))
    }

    /// Returns to the root, and leaves the saved polarities as they were.
    fn undo_trial(&mut self, engine: &mut Engine) {
        let heap = self.heap.take();
        self.jump_back_to(0, engine);
        self.heap = heap;
    }
}
