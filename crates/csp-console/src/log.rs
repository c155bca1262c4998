//! The lines that `--log` prints.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use csp_core::Report;

use crate::note;

/// A little longer than a search stays silent, so that only other work needs a line of this kind.
const LONGEST_SILENCE: Duration = Duration::from_secs(4);

/// Its times count from the start of the run, and not of each search.
#[derive(Debug)]
pub(crate) struct Log {
    began: Instant,
    latest_line: Mutex<Instant>,
}

impl Log {
    pub(crate) fn new(began: Instant) -> Self {
        Self { began, latest_line: Mutex::new(began) }
    }

    pub(crate) fn write(&self, report: &Report) {
        let mut report = report.clone();
        report.elapsed = self.began.elapsed();
        *self.latest_line() = Instant::now();
        note(report);
    }

    /// Shows that the program is alive while it reads, builds or counts.
    pub(crate) fn break_silence(&self) {
        let mut latest_line = self.latest_line();
        if latest_line.elapsed() >= LONGEST_SILENCE {
            *latest_line = Instant::now();
            note(format_args!("{:8.2} s  working", self.began.elapsed().as_secs_f64()));
        }
    }

    fn latest_line(&self) -> MutexGuard<'_, Instant> {
        self.latest_line.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
