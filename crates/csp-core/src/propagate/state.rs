//! All that a running propagator can reach.

use std::ops::Deref;

use super::changes::ChangeLists;
use super::optional::Tally;
use crate::limits::Budget;
use crate::store::{Domains, Store};

/// It is also the context of plain search.
#[derive(Clone)]
pub struct State {
    pub(crate) store: Store,
    pub(crate) budget: Budget,
    pub(super) changes: ChangeLists,
    /// The pairs of values that binary constraints have tested.
    pub(crate) checks: u64,
    /// The variables behind a conflict, if the propagator watches far more than those.
    pub(super) blamed: Vec<u32>,
    pub(crate) wants_blame: bool,
    /// Whether a limit cut the latest run of a propagator short.
    pub(super) is_cut_short: bool,
    /// One for each optional filter.
    pub(super) tallies: Vec<Tally>,
}

impl State {
    pub(crate) fn new(domains: Domains, budget: Budget) -> Self {
        let (store, changes) = (Store::new(domains), ChangeLists::default());
        let (blamed, wants_blame, tallies) = Default::default();
        Self {
            store,
            budget,
            changes,
            checks: 0,
            blamed,
            wants_blame,
            is_cut_short: false,
            tallies,
        }
    }

    /// As `Context::should_stop`, but for a pause too. Only a propagator that keeps what it has
    /// done may ask, or it would never finish.
    pub(crate) fn should_pause(&mut self) -> bool {
        self.is_cut_short |= self.budget.poll().is_err();
        self.is_cut_short
    }

    pub(crate) fn blame(&mut self, vars: impl Iterator<Item = u32>) {
        if self.wants_blame {
            self.blamed.clear();
            self.blamed.extend(vars);
        }
    }
}

impl Deref for State {
    type Target = Domains;

    #[inline(always)]
    fn deref(&self) -> &Domains {
        &self.store.domains
    }
}
