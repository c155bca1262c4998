//! How much a search decides for itself, and how it shares its runs with the user's phases.

use super::Restarts;
use super::branching::Cursor;

/// Of this many failures, one goes to the runs that follow the given phases.
const FAILURES_PER_FOLLOWING: u64 = 4;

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
    /// The failures before the current run, and those among them in runs that followed.
    earlier: u64,
    following: u64,
}

impl Mode {
    /// Follows the given phases to the end, without learning.
    pub(crate) fn as_given(&self) -> Self {
        Self { given_phases: self.given_phases, ..Self::default() }
    }

    /// Leaves the given phases out.
    pub(crate) fn by_activity(&self) -> Self {
        Self { alternation: None, skips_given: true, ..self.clone() }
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

    pub(crate) fn default_restarts(&self) -> Restarts {
        match (self.is_free, self.follows_conflicts) {
            (false, _) => Restarts::None,
            (true, false) => Restarts::Luby { scale: 100 },
            // A restart loses less where nogoods and activities remain.
            (true, true) => Restarts::Luby { scale: 40 },
        }
    }

    /// Chooses the kind of the next run, after `failures` in all.
    pub(crate) fn next_run(&mut self, failures: u64) {
        if let Some(Alternation { is_skipping, earlier, following }) = &mut self.alternation {
            *following += if *is_skipping { 0 } else { failures - *earlier };
            (*is_skipping, *earlier) = (FAILURES_PER_FOLLOWING * *following >= failures, failures);
        }
    }
}
