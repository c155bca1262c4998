//! How much a search decides for itself, and how it shares its runs with the user's phases.

use super::Restarts;
use super::branching::Cursor;
use crate::tuning::TreeTuning;

#[derive(Clone, Default)]
pub(crate) struct Mode {
    /// Whether the variable order is left to the engine, at least in some runs.
    pub(crate) is_free: bool,
    pub(crate) learns: bool,
    /// Whether the atoms of recent conflicts come before the engine's own phases.
    pub(crate) follows_conflicts: bool,
    /// How many of the phases the user gave. They come first.
    pub(crate) given_phases: u32,
    pub(crate) skips_given: bool,
    pub(crate) alternation: Option<Alternation>,
}

/// Runs that follow the given phases take turns with runs that skip them.
#[derive(Clone, Default)]
pub(crate) struct Alternation {
    is_skipping: bool,
    /// The work before the current run, and the part of it in runs that followed.
    earlier: u64,
    following: u64,
}

impl Mode {
    /// Follows the given phases to the end, without learning.
    pub(crate) fn as_given(&self) -> Self {
        Self { given_phases: self.given_phases, ..Self::default() }
    }

    /// Learns, follows the conflicts, and leaves the given phases out.
    pub(crate) fn by_activity(&self) -> Self {
        Self {
            is_free: true,
            learns: true,
            follows_conflicts: true,
            skips_given: true,
            ..self.as_given()
        }
    }

    /// Learns and follows the conflicts, with turns for the given phases if there are any.
    pub(crate) fn free(given_phases: u32) -> Self {
        let alternation = (given_phases > 0).then(Alternation::default);
        Self {
            is_free: true,
            learns: true,
            follows_conflicts: true,
            given_phases,
            skips_given: false,
            alternation,
        }
    }

    /// Where the current run begins.
    pub(crate) fn first_cursor(&self) -> Cursor {
        let skips = self.skips_given || self.alternation.as_ref().is_some_and(|it| it.is_skipping);
        Cursor::at(if skips { self.given_phases } else { 0 })
    }

    /// The phases whose ties must stay as they are, because the other runs bring the variety.
    pub(crate) fn steady_phases(&self) -> u32 {
        if self.alternation.is_some() { self.given_phases } else { 0 }
    }

    pub(crate) fn default_restarts(&self, tuning: &TreeTuning) -> Restarts {
        match (self.is_free, self.follows_conflicts) {
            (false, _) => Restarts::None,
            (true, false) => Restarts::Luby { scale: tuning.plain_restart_scale },
            (true, true) => Restarts::Luby { scale: tuning.learning_restart_scale },
        }
    }

    /// Chooses the kind of the next run, after `work` in all.
    pub(crate) fn next_run(&mut self, work: u64, tuning: &TreeTuning) {
        if let Some(Alternation { is_skipping, earlier, following }) = &mut self.alternation {
            *following += if *is_skipping { 0 } else { work - *earlier };
            *is_skipping = tuning.work_per_following * *following >= work;
            *earlier = work;
        }
    }
}
