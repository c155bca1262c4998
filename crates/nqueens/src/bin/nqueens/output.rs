//! Takes solutions from any method, and prints or counts those that were asked for.

use std::io::{self, BufWriter, IsTerminal, Stdout, Write};
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use csp_console::{Ending, Failure, note};
use nqueens::format::{WriteError, Writer};
use nqueens::symmetry;

use crate::args::Args;

/// Boards that come faster than this share a write. Slower ones appear as they are found.
const FLUSH_INTERVAL: Duration = Duration::from_millis(10);

#[derive(Clone, Copy)]
enum Symmetric {
    Keep,
    Skip,
    /// With one solution wanted, any will do once it is turned into the least of its class.
    Turn,
}

pub(crate) struct Output {
    /// `None` if only the number is wanted.
    writer: Option<Writer<BufWriter<Stdout>>>,
    symmetric: Symmetric,
    limit: u64,
    flush_interval: Duration,
    last_flush: Option<Instant>,
    error: Option<WriteError>,
    pub(crate) solutions: u64,
}

impl Output {
    pub(crate) fn new(n: usize, args: &Args) -> Result<Self, Failure> {
        let out = BufWriter::with_capacity(1 << 16, io::stdout());
        let writer = (!args.count).then(|| Writer::new(out, args.format.into(), n));
        Ok(Self {
            writer: writer.transpose().map_err(advise)?,
            symmetric: match (args.unique, args.first) {
                (false, _) => Symmetric::Keep,
                (true, false) => Symmetric::Skip,
                (true, true) => Symmetric::Turn,
            },
            limit: if args.first { 1 } else { args.run.limit.map_or(u64::MAX, u64::from) },
            flush_interval: if io::stdout().is_terminal() {
                Duration::ZERO
            } else {
                FLUSH_INTERVAL
            },
            last_flush: None,
            error: None,
            solutions: 0,
        })
    }

    /// Breaks when no more solutions are wanted.
    pub(crate) fn take(&mut self, placement: &[u32]) -> ControlFlow<()> {
        let printed = match self.symmetric {
            Symmetric::Skip if !symmetry::is_least(placement) => return ControlFlow::Continue(()),
            Symmetric::Turn => self.print(symmetry::least(placement)),
            _ => self.print(placement.iter().copied()),
        };
        self.solutions += 1;
        self.error = printed.err();
        if self.is_full() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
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

    pub(crate) fn finish(self, ending: Ending) -> Result<(), Failure> {
        if let Some(error) = self.error {
            return Err(advise(error));
        }
        let Some(writer) = self.writer else { return print_count(self.solutions.into(), ending) };
        writer.finish()?;
        if self.solutions == 0 && ending == Ending::Answered && io::stdout().is_terminal() {
            note("no solution");
        }
        Ok(())
    }
}

/// A partial count is never plain digits, so that no script can take it for the answer.
pub(crate) fn print_count(count: u128, ending: Ending) -> Result<(), Failure> {
    match ending {
        Ending::Answered => writeln!(io::stdout(), "{count}")?,
        _ => writeln!(io::stdout(), "at least {count} (incomplete)")?,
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
