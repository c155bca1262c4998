//! `csp solve`: one solution, the best one, or all.

use std::io;
use std::ops::ControlFlow;

use csp_console::{Ending, Failure};
use csp_puzzles::{Puzzle, ReadError};

use crate::args::SolveArgs;
use crate::batch::{Answerer, Batch, Effect, Task};
use crate::output::{Output, Report};

pub(crate) fn run(args: &SolveArgs) -> Result<Ending, Failure> {
    let batch = Batch::read(&args.question)?;
    let mut solving = Solving { args, output: Output::new(args.format) };
    let ending = batch.run(&mut solving);
    // Also after a failure, so that the picture has what was found before it.
    solving.output.finish()?;
    ending
}

struct Solving<'a> {
    args: &'a SolveArgs,
    output: Output,
}

impl Answerer for Solving<'_> {
    fn answer(&mut self, Task { puzzle, inquiry, line, .. }: Task) -> Result<Effect, Failure> {
        let limit = self.args.question.run.limit.map(u64::from);
        if self.args.all || limit.is_some_and(|limit| limit > 1) {
            let (mut left, mut written) = (limit.unwrap_or(u64::MAX), Ok(()));
            let tally = inquiry.list(|finding| {
                written = self.output.write(&Report::of(puzzle, finding, line));
                left -= 1;
                if written.is_ok() && left > 0 {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            })?;
            written?;
            return Ok(Effect { solutions: tally.answers, stop: tally.status.stop() });
        }
        let finding = if self.args.check_unique {
            inquiry.solve_and_check_unique()
        } else {
            inquiry.solve()
        }?;
        self.output.write(&Report::of(puzzle, &finding, line))?;
        Ok(Effect { solutions: inquiry.statistics().solutions, stop: finding.stop })
    }

    fn skip_damaged(&mut self, error: &ReadError) -> io::Result<()> {
        self.output.write_damaged(error)
    }

    fn skip_unreached(&mut self, puzzle: &dyn Puzzle, line: Option<usize>) -> io::Result<()> {
        self.output.write(&Report::unknown(puzzle, line))
    }
}
