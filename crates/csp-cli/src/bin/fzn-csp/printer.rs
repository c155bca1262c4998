//! Standard output: solutions, statistics and the status line.

use std::fmt::{Display, Write as _};
use std::io::{self, Write};

use csp_console::Watch;

const UNKNOWN: &str = "=====UNKNOWN=====\n";

/// Whether the search has proved that there is no further or better solution.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Proof {
    Complete,
    Incomplete,
}

/// It keeps the watch armed with what would end the output if nothing more were found.
pub(crate) struct Printer<'a> {
    watch: &'a Watch,
    pending: String,
    has_solution: bool,
}

impl<'a> Printer<'a> {
    pub(crate) fn new(watch: &'a Watch) -> Self {
        watch.arm(UNKNOWN);
        Self { watch, pending: String::new(), has_solution: false }
    }

    /// Keeps a solution for the next flush, in place of any that is not yet printed.
    pub(crate) fn hold(&mut self, solution: impl Display) {
        self.pending.clear();
        _ = writeln!(self.pending, "{solution}----------");
        self.has_solution = true;
        self.watch.arm(&self.pending);
    }

    /// Prints the solution held.
    pub(crate) fn flush(&mut self) -> io::Result<()> {
        self.write_pending().inspect(|()| self.watch.arm(""))
    }

    fn write_pending(&mut self) -> io::Result<()> {
        self.watch.disarm();
        let mut out = io::stdout().lock();
        let result = out.write_all(self.pending.as_bytes()).and_then(|()| out.flush());
        self.pending.clear();
        result
    }

    /// Prints the solution held, the status and the statistics.
    pub(crate) fn finish(mut self, proof: Proof, statistics: &[(&str, String)]) -> io::Result<()> {
        self.pending += match (proof, self.has_solution) {
            (Proof::Complete, true) => "==========\n",
            (Proof::Complete, false) => "=====UNSATISFIABLE=====\n",
            (Proof::Incomplete, true) => "",
            (Proof::Incomplete, false) => UNKNOWN,
        };
        for (name, value) in statistics {
            _ = writeln!(self.pending, "%%%mzn-stat: {name}={value}");
        }
        if !statistics.is_empty() {
            self.pending += "%%%mzn-stat-end\n";
        }
        self.write_pending()
    }
}
