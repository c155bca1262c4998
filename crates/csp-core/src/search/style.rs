//! How much a search decides for itself, and how it shares its runs with the user's phases.

use super::branching::Cursor;
use super::{Learning, Restarts, Strategy, VarOrder};

/// Of this many failures, one goes to the runs that follow the given phases.
const FAILURES_PER_FOLLOWING: u64 = 4;

#[derive(Clone, Default)]
pub(super) struct Style {
    /// Whether the variable order is left to the engine, at least in some runs.
    pub(super) is_free: bool,
    pub(super) learns: bool,
    /// Whether the atoms of recent conflicts come before the engine's own phases.
    pub(super) follows_conflicts: bool,
    /// How many of the phases the user gave. They come first.
    pub(super) given_phases: u32,
    alternation: Option<Alternation>,
}

/// Runs that follow the given phases take turns with runs that skip them.
#[derive(Clone, Default)]
struct Alternation {
    is_skipping: bool,
    /// The failures before the current run, and those among them in runs that followed.
    earlier: u64,
    following: u64,
}

impl Style {
    pub(super) fn of(strategy: &Strategy, wants_all: bool) -> Self {
        let alternates = strategy.is_free && !strategy.phases.is_empty() && !wants_all;
        let is_free = strategy.var_order.is_none()
            && (alternates || strategy.phases.is_empty() && !wants_all);
        let chooses_values = strategy.value_order.is_none();
        let learns = strategy.learning.map_or(is_free && chooses_values, |it| it == Learning::On);
        let is_adaptive = matches!(strategy.var_order, None | Some(VarOrder::Activity));
        Self {
            is_free,
            learns,
            follows_conflicts: learns && is_adaptive && chooses_values && !wants_all,
            given_phases: strategy.phases.len() as u32,
            alternation: alternates.then(Alternation::default),
        }
    }

    pub(super) fn give_up_learning(&mut self) {
        (self.learns, self.follows_conflicts) = (false, false);
    }

    /// Where the current run begins.
    pub(super) fn first_cursor(&self) -> Cursor {
        let skips = self.alternation.as_ref().is_some_and(|it| it.is_skipping);
        Cursor::at(if skips { self.given_phases } else { 0 })
    }

    /// The phases whose ties must stay as they are, because the other runs bring the variety.
    pub(super) fn steady_phases(&self) -> u32 {
        if self.alternation.is_some() { self.given_phases } else { 0 }
    }

    pub(super) fn default_restarts(&self) -> Restarts {
        match (self.is_free, self.follows_conflicts) {
            (false, _) => Restarts::None,
            (true, false) => Restarts::Luby { scale: 100 },
            // A restart loses less where nogoods and activities remain.
            (true, true) => Restarts::Luby { scale: 40 },
        }
    }

    /// Chooses the kind of the next run, after `failures` in all.
    pub(super) fn next_run(&mut self, failures: u64) {
        if let Some(Alternation { is_skipping, earlier, following }) = &mut self.alternation {
            *following += if *is_skipping { 0 } else { failures - *earlier };
            (*is_skipping, *earlier) = (FAILURES_PER_FOLLOWING * *following >= failures, failures);
        }
    }
}
