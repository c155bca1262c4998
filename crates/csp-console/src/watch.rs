//! Ctrl-C and the time limit.

use std::time::{Duration, Instant};

use csp_core::{Cancel, Stop, Strategy};

use crate::exit::INTERRUPTED;

/// Wrappers such as `timeout` pass Ctrl-C on, so that one press arrives twice within this time.
const ECHO: Duration = Duration::from_millis(250);

/// Tells a run when to stop.
#[derive(Clone, Debug)]
pub struct Watch {
    began: Instant,
    time_limit: Option<Duration>,
    interrupt: Cancel,
}

impl Watch {
    /// Starts the clock and takes over Ctrl-C: the first asks the run to stop, and a second ends
    /// the program. Call it once, after reading any input.
    pub fn start(time_limit: Option<Duration>) -> Self {
        let interrupt = Cancel::new();
        let flag = interrupt.clone();
        let mut first = None;
        // If no handler can be set, Ctrl-C still ends the program, only without a last report.
        _ = ctrlc::set_handler(move || {
            if first.get_or_insert_with(Instant::now).elapsed() > ECHO {
                std::process::exit(INTERRUPTED.into());
            }
            flag.cancel();
        });
        Self { began: Instant::now(), time_limit, interrupt }
    }

    /// Why the run should stop now, if it should.
    pub fn stop(&self) -> Option<Stop> {
        if self.interrupt.is_cancelled() {
            return Some(Stop::Cancelled);
        }
        self.time_limit.filter(|&limit| self.elapsed() >= limit).map(|_| Stop::TimeLimit)
    }

    /// The time since the start.
    pub fn elapsed(&self) -> Duration {
        self.began.elapsed()
    }

    /// Makes a search that begins now stop when this does.
    pub fn limit(&self, strategy: Strategy) -> Strategy {
        let strategy = strategy.cancel_with(&self.interrupt);
        match self.time_limit {
            Some(limit) => strategy.time_limit(limit.saturating_sub(self.elapsed())),
            None => strategy,
        }
    }
}
