//! Checks that a run of a propagator may be cut short anywhere, and taken up again.

use super::Case;
use crate::limits::{Allowance, Limits};
use crate::propagate::{Engine, Halt};
use crate::{IntVar, Strategy};

impl Case {
    /// Counts the solutions by a search in which each fixpoint is stopped once, at random.
    pub(super) fn count_with_interrupts(&mut self, strategy: &Strategy) -> usize {
        let mut engine = self.model.solver_with(strategy).unwrap().by_hand().engine;
        if engine.refuted { 0 } else { self.count_below(&mut engine, 0) }
    }

    fn count_below(&mut self, engine: &mut Engine, index: usize) -> usize {
        engine.state.budget.expire_after(self.rng.i64(0..200) >> self.rng.u8(..5));
        let outcome = engine.fixpoint();
        engine.state.budget.renew(Allowance::starting_now(&Limits::default()));
        if outcome == Err(Halt::Conflict) || engine.fixpoint().is_err() {
            return 0;
        } else if index == engine.store.var_count() {
            return 1;
        }
        let (x, mut count) = (IntVar::at(index as u32), 0);
        let is_hidden = index >= self.model.variables().count();
        for value in engine.store.values(x).collect::<Vec<_>>() {
            engine.state.store.push_level();
            engine.state.store.domains.enforce(x.is(value)).unwrap();
            count += self.count_below(engine, index + 1);
            engine.return_to(engine.level - 1);
            if is_hidden && count > 0 {
                break;
            }
        }
        count
    }
}
