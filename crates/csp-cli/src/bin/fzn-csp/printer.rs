//! Standard output: solutions, statistics and the status line.

use std::fmt::{Display, Write as _};
use std::io::{self, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// Shared with the watchdog, which may have to finish the output itself.
static PRINTER: Mutex<Printer> =
    Mutex::new(Printer { pending: String::new(), has_solution: false, is_finished: false });

pub(crate) fn printer() -> MutexGuard<'static, Printer> {
    PRINTER.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Whether the search has proved that there is no further or better solution.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Proof {
    Complete,
    Incomplete,
}

pub(crate) struct Printer {
    pending: String,
    has_solution: bool,
    is_finished: bool,
}

impl Printer {
    /// Keeps a solution for the next flush, in place of any that is not yet printed.
    pub(crate) fn hold(&mut self, solution: impl Display) {
        self.pending.clear();
        _ = writeln!(self.pending, "{solution}----------");
        self.has_solution = true;
    }

    pub(crate) fn flush(&mut self) -> io::Result<()> {
        let mut out = io::stdout().lock();
        let result = out.write_all(self.pending.as_bytes()).and_then(|()| out.flush());
        self.pending.clear();
        result
    }

    /// Prints the solution held, the status and the statistics. A second call does nothing.
    pub(crate) fn finish(&mut self, proof: Proof, statistics: &[(&str, String)]) -> io::Result<()> {
        if std::mem::replace(&mut self.is_finished, true) {
            return Ok(());
        }
        self.pending += match (proof, self.has_solution) {
            (Proof::Complete, true) => "==========\n",
            (Proof::Complete, false) => "=====UNSATISFIABLE=====\n",
            (Proof::Incomplete, true) => "",
            (Proof::Incomplete, false) => "=====UNKNOWN=====\n",
        };
        for (name, value) in statistics {
            _ = writeln!(self.pending, "%%%mzn-stat: {name}={value}");
        }
        if !statistics.is_empty() {
            self.pending += "%%%mzn-stat-end\n";
        }
        self.flush()
    }
}
