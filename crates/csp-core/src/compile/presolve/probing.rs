//! Propagates the root, and removes each value of a small domain that fails when it is tried.

use super::Presolver;
use crate::compile::Compiled;
use crate::limits::{Interrupt, Stop};
use crate::model::{Program, Roster};
use crate::propagate::{Engine, Halt, probe_values};
use crate::sorting::SortByRank;
use crate::store::Domains;
use crate::tuning::PresolveTuning;
use crate::vars::IntVar;

impl Presolver<'_> {
    /// The domains that are left, or `None` if there is no solution.
    pub(super) fn probe(&self, program: &Program) -> Result<Option<Domains>, Stop> {
        let mut compiled =
            Compiled::plain(self.options, self.allowance).update(program, &Roster::default())?;
        let tuning = &self.options.tuning.presolve;
        let allowed = tuning.least_work + tuning.work_per_unit * program.size();
        let budget = &mut compiled.engine.state.budget;
        budget.pause_at(budget.work() + allowed);
        let outcome = compiled.propagate_root();
        match outcome.and_then(|()| probe_while_it_pays(&mut compiled.engine, tuning)) {
            Err(Halt::Conflict) => Ok(None),
            Err(Halt::Interrupted(Interrupt::Stop(stop))) => Err(stop),
            _ => {
                let mut domains = Domains::empty();
                domains.add_vars(&compiled.engine);
                Ok(Some(domains))
            }
        }
    }
}

/// The smallest domains come first. Each value that goes earns more work.
fn probe_while_it_pays(engine: &mut Engine, tuning: &PresolveTuning) -> Result<(), Halt> {
    let all = (0..engine.var_count() as u32).map(IntVar::at);
    let mut vars: Vec<IntVar> = all.filter(|&x| engine.size(x) <= tuning.largest_probed).collect();
    let last_pause = engine.state.budget.next_pause() + tuning.most_earned;
    loop {
        vars.retain(|&x| !engine.is_fixed(x));
        vars.sort_by_rank(|&x| engine.size(x));
        let mut has_removed = false;
        for &x in &vars {
            let removed = probe_values(x, engine, &mut Engine::assume)?;
            has_removed |= removed > 0;
            let budget = &mut engine.state.budget;
            let earned = removed * tuning.work_per_removal;
            budget.pause_at((budget.next_pause() + earned).min(last_pause));
        }
        if !has_removed {
            return Ok(());
        }
    }
}
