//! The methods that give one solution, for boards of any size.

use std::io::{self, IsTerminal, Write};

use csp_console::{Ending, Failure, ProgressBar, Stats, Watch};
use nqueens::local_search::{self, Outcome};
use nqueens::{construct, symmetry};

use crate::args::Args;
use crate::output::{Output, Symmetric};

/// Turning a board holds it three times over.
const MAX_TURNED_N: usize = 10_000_000;
/// Above the height of any drawn board, so that only a line of columns is ever cut short.
const ROWS_BETWEEN_POLLS: usize = 1 << 16;

pub(crate) fn construct(n: usize, args: &Args) -> Result<(Ending, Stats), Failure> {
    let run = Run::start(n, "construct", args)?;
    match construct::solution(n) {
        Some(columns) => run.print(columns.map(|column| column as u32)),
        None => run.finish(Ending::Answered),
    }
}

pub(crate) fn local_search(n: usize, args: &Args) -> Result<(Ending, Stats), Failure> {
    let run = Run::start(n, "local-search", args)?;
    match local_search::solution(n, args.run.seed, &|| run.watch.stop().is_some())? {
        Outcome::Solved(columns) => run.print(columns.into_iter()),
        Outcome::NoSolution => run.finish(Ending::Answered),
        Outcome::Stopped => {
            let stop = run.watch.stop().expect("only the watch stops the search");
            run.finish(Ending::Stopped(stop))
        }
    }
}

struct Run {
    n: usize,
    method: &'static str,
    wants_least: bool,
    output: Output,
    watch: Watch,
}

impl Run {
    fn start(n: usize, method: &'static str, args: &Args) -> Result<Self, Failure> {
        if args.unique && n > MAX_TURNED_N {
            return Err(Failure::new(format!(
                "--unique turns the whole board in memory, and takes N up to {MAX_TURNED_N}; drop it"
            )));
        }
        let output = Output::new(n, Some(args.format.into()), 1, Symmetric::Keep)?;
        let watch = Watch::for_run(&args.run);
        Ok(Self { n, method, wants_least: args.unique, output, watch })
    }

    fn print(self, columns: impl Iterator<Item = u32>) -> Result<(Ending, Stats), Failure> {
        if self.wants_least {
            self.stream(symmetry::least(&columns.collect::<Vec<_>>()).into_iter())
        } else {
            self.stream(columns)
        }
    }

    /// Writing can take a minute, so it too shows progress and heeds the watch.
    fn stream(mut self, columns: impl Iterator<Item = u32>) -> Result<(Ending, Stats), Failure> {
        let n = self.n;
        // A bar would be drawn in the middle of a board on the same terminal.
        let bar = (!io::stdout().is_terminal()).then(ProgressBar::new);
        let mut cut = None;
        let until_stopped = columns.enumerate().map_while(|(row, column)| {
            if row > 0 && row.is_multiple_of(ROWS_BETWEEN_POLLS) {
                bar.iter().for_each(|bar| bar.update(row as u64, n as u64));
                cut = self.watch.stop().map(|stop| (row, stop));
            }
            cut.is_none().then_some(column)
        });
        self.output.put(until_stopped);
        drop(bar);

        let Some((rows, stop)) = cut else { return self.finish(Ending::Answered) };
        let (ending, mut stats) = self.finish(Ending::Stopped(stop))?;
        stats.solutions = 0;
        writeln!(io::stdout(), "(incomplete: {rows} of {n} rows)")?;
        Ok((ending, stats))
    }

    fn finish(self, ending: Ending) -> Result<(Ending, Stats), Failure> {
        let solutions = self.output.finish(ending)?;
        let mut stats = Stats::new(self.method, self.watch.elapsed());
        stats.solutions = solutions;
        Ok((ending, stats))
    }
}
