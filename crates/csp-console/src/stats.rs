//! The lines that `--stats` prints.

use std::time::Duration;

use csp_core::Statistics;

use crate::note;

/// The statistics of a run, by any method. What a method does not count stays zero.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Stats {
    /// What ran.
    pub method: &'static str,
    /// The solutions reported.
    pub solutions: u128,
    /// The nodes visited.
    pub nodes: u64,
    /// The nodes that failed.
    pub failures: u64,
    /// The runs of propagators.
    pub propagations: u64,
    /// Further lines, as (name, value).
    pub details: Vec<(&'static str, String)>,
    /// The time taken.
    pub elapsed: Duration,
}

impl Stats {
    /// Zero for everything but the method and the time.
    pub fn new(method: &'static str, elapsed: Duration) -> Self {
        Self { method, elapsed, ..Self::default() }
    }

    /// The statistics of a search on the engine.
    pub fn of(method: &'static str, search: &Statistics) -> Self {
        Self {
            solutions: search.solutions.into(),
            nodes: search.nodes,
            failures: search.failures,
            propagations: search.propagations,
            details: vec![
                ("restarts", search.restarts.to_string()),
                ("depth", search.max_depth.to_string()),
            ],
            ..Self::new(method, search.elapsed)
        }
    }

    /// Writes `name: value` lines to standard error.
    pub fn print(&self) {
        note(format_args!("method: {}", self.method));
        note(format_args!("solutions: {}", self.solutions));
        note(format_args!("nodes: {}", self.nodes));
        note(format_args!("failures: {}", self.failures));
        note(format_args!("propagations: {}", self.propagations));
        self.details.iter().for_each(|(name, value)| note(format_args!("{name}: {value}")));
        note(format_args!("seconds: {:.6}", self.elapsed.as_secs_f64()));
    }
}
