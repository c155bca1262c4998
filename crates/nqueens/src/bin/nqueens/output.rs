//! Takes solutions from any method, and prints or counts those that were asked for.

use std::io::{self, BufWriter, IsTerminal, Stdout, Write};
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use csp_console::{Ending, Failure, note};
use nqueens::format::{Format, WriteError, Writer};
use nqueens::symmetry;

use crate::args::Args;

/// Boards that come faster than this share a write. Slower ones appear as they are found.
const FLUSH_INTERVAL: Duration = Duration::from_millis(10);

/// What to do with a solution that is not the least of its class.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Symmetric {
    Keep,
    Skip,
    /// With one solution wanted, any will do once it is turned into the least of its class.
    Turn,
}

pub(crate) struct Output {
    /// `None` if only the number is wanted.
    writer: Option<Writer<BufWriter<Stdout>>>,
    format: Option<Format>,
    symmetric: Symmetric,
    limit: u64,
    flush_interval: Duration,
    last_flush: Option<Instant>,
    /// A person should be told what empty output means. A script has the exit code.
    remarks_on_none: bool,
    error: Option<WriteError>,
    solutions: u64,
}

impl Output {
    /// Takes up to `limit` solutions. With no `format`, it prints only their number.
    pub(crate) fn new(
        n: usize,
        format: Option<Format>,
        limit: u64,
        symmetric: Symmetric,
    ) -> Result<Self, Failure> {
        let out = BufWriter::with_capacity(1 << 16, io::stdout());
        let writer = format.map(|format| Writer::new(out, format, n));
        let is_terminal = io::stdout().is_terminal();
        Ok(Self {
            writer: writer.transpose().map_err(advise)?,
            format,
            symmetric,
            limit,
            flush_interval: if is_terminal { Duration::ZERO } else { FLUSH_INTERVAL },
            last_flush: None,
            remarks_on_none: is_terminal,
            error: None,
            solutions: 0,
        })
    }

    pub(crate) fn for_args(n: usize, args: &Args) -> Result<Self, Failure> {
        let symmetric = match (args.unique, args.first) {
            (false, _) => Symmetric::Keep,
            (true, false) => Symmetric::Skip,
            (true, true) => Symmetric::Turn,
        };
        let limit = if args.first { 1 } else { args.run.limit.map_or(u64::MAX, u64::from) };
        Self::new(n, (!args.count).then(|| args.format.into()), limit, symmetric)
    }

    pub(crate) fn format(&self) -> Option<Format> {
        self.format
    }

    /// For a caller that says itself why there is no solution.
    pub(crate) fn without_remark(self) -> Self {
        Self { remarks_on_none: false, ..self }
    }

    /// Breaks when no more solutions are wanted.
    pub(crate) fn take(&mut self, placement: &[u32]) -> ControlFlow<()> {
        match self.symmetric {
            Symmetric::Skip if !symmetry::is_least(placement) => {}
            Symmetric::Turn => self.put(symmetry::least(placement)),
            _ => self.put(placement.iter().copied()),
        }
        if self.is_full() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// Takes a solution as it is, without holding it in memory.
    pub(crate) fn put(&mut self, placement: impl IntoIterator<Item = u32>) {
        self.error = self.print(placement).err();
        self.solutions += 1;
    }

    /// Whether [`add`](Self::add) can stand for taking the solutions one by one.
    pub(crate) fn counts_everything(&self) -> bool {
        self.writer.is_none() && self.limit == u64::MAX && self.symmetric == Symmetric::Keep
    }

    pub(crate) fn add(&mut self, solutions: u64) {
        self.solutions += solutions;
    }

    pub(crate) fn is_full(&self) -> bool {
        self.error.is_some() || self.solutions == self.limit
    }

    fn print(&mut self, placement: impl IntoIterator<Item = u32>) -> Result<(), WriteError> {
        let Some(writer) = &mut self.writer else { return Ok(()) };
        writer.write(placement)?;
        if self.last_flush.is_none_or(|last| last.elapsed() >= self.flush_interval) {
            self.last_flush = Some(Instant::now());
            writer.flush()?;
        }
        Ok(())
    }

    /// Closes the list or prints the count. Returns the number of solutions taken.
    pub(crate) fn finish(self, ending: Ending) -> Result<u128, Failure> {
        if let Some(error) = self.error {
            return Err(advise(error));
        }
        let solutions = self.solutions.into();
        match self.writer {
            None => print_count(solutions, ending)?,
            Some(writer) => {
                writer.finish()?;
                if solutions == 0 && ending == Ending::Answered && self.remarks_on_none {
                    note("no solution");
                }
            }
        }
        Ok(solutions)
    }
}

/// The output of a run that was stopped before its first solution.
pub(crate) fn nothing_found(format: Option<Format>) -> String {
    let Some(format) = format else { return partial_count(0) };
    let mut text = Vec::new();
    _ = Writer::new(&mut text, format, 0).and_then(Writer::finish);
    String::from_utf8_lossy(&text).into()
}

/// A partial count is never plain digits, so that no script can take it for the answer.
fn partial_count(count: u128) -> String {
    format!("at least {count} (incomplete)\n")
}

pub(crate) fn print_count(count: u128, ending: Ending) -> Result<(), Failure> {
    match ending {
        Ending::Answered => writeln!(io::stdout(), "{count}")?,
        _ => write!(io::stdout(), "{}", partial_count(count))?,
    }
    Ok(())
}

fn advise(error: WriteError) -> Failure {
    match error {
        WriteError::TooWide { .. } => Failure::new(format!("{error}; use --format columns")),
        WriteError::TooMany { .. } => {
            Failure::new(format!("{error}; add --limit K, or use --format columns"))
        }
        _ => error.into(),
    }
}
