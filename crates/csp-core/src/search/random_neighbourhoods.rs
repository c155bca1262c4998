//! Neighbourhoods for an explicit search: a random part of the given variables keeps its values.
//!
//! Runs on the whole problem come in between, each longer than the last and given as many
//! failures as the neighbourhoods before it. So an optimum is still proved in the end.

use fastrand::Rng;

use super::TreeSearch;
use crate::vars::{Atom, IntVar};

const FAILURES_PER_NEIGHBOURHOOD: u64 = 100;

#[derive(Clone)]
pub(crate) struct RandomNeighbourhoods {
    vars: Vec<IntVar>,
    rng: Rng,
    /// The chance that a variable is set free. It shrinks when neighbourhoods prove too large.
    freed: f64,
    whole_run_length: u64,
    /// The failures that neighbourhoods may take before the next whole run.
    allowance: u64,
    failures_at_start: u64,
    is_in_whole_run: bool,
}

impl RandomNeighbourhoods {
    pub(crate) fn new(vars: Vec<IntVar>, seed: u64) -> Self {
        Self {
            vars,
            rng: Rng::with_seed(seed),
            freed: 0.3,
            whole_run_length: FAILURES_PER_NEIGHBOURHOOD,
            allowance: 0,
            failures_at_start: 0,
            is_in_whole_run: false,
        }
    }

    pub(crate) fn is_in_whole_run(&self) -> bool {
        self.is_in_whole_run
    }

    /// Sets `search` to its next run. Every tree lies below `base`.
    pub(crate) fn begin_next(&mut self, search: &mut TreeSearch, base: &[Atom]) {
        let tree = search.tree();
        let best = tree.incumbent.as_ref().and_then(|incumbent| incumbent.best());
        let spent = tree.statistics.failures - self.failures_at_start;
        self.failures_at_start = tree.statistics.failures;
        if !self.is_in_whole_run {
            self.allowance = self.allowance.saturating_sub(spent + 1);
            let factor = if spent < FAILURES_PER_NEIGHBOURHOOD { 1.05 } else { 0.9 };
            self.freed = (self.freed * factor).clamp(0.01, 0.95);
        }
        let mut path = base.to_vec();
        let best = best.filter(|_| self.allowance > 0);
        self.is_in_whole_run = best.is_none();
        let run_length = match best {
            Some(best) => {
                let kept = self.vars.iter().filter(|_| self.rng.f64() >= self.freed);
                path.extend(kept.map(|&x| x.is(best.value(x))));
                FAILURES_PER_NEIGHBOURHOOD
            }
            None => {
                self.whole_run_length =
                    self.whole_run_length.saturating_add(self.whole_run_length / 2);
                self.allowance = self.whole_run_length;
                self.whole_run_length
            }
        };
        search.begin(path);
        search.tree_mut().restart_after(run_length);
    }
}
