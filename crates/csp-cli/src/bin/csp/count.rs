//! `csp count`: a number for each puzzle, or the line of one shard.

use std::io::{self, Write};
use std::ops::ControlFlow;

use csp_console::{Ending, Failure, note};
use csp_puzzles::shard::{Job, Part, Shard};
use csp_puzzles::{Puzzle, ReadError, Tally};

use crate::args::CountArgs;
use crate::batch::{Answerer, Batch, Effect, Task};

pub(crate) fn run(CountArgs { shard, question }: &CountArgs) -> Result<Ending, Failure> {
    let batch = Batch::read(question)?;
    let Some(shard) = *shard else {
        return batch.run(&mut Counting { limit: question.run.limit.map(u64::from) });
    };
    // Before the work, since a part that lacks a puzzle could not be merged.
    if let Some(failure) = batch.damage() {
        return Err(failure);
    }
    let mut counting = CountingShard { shard, tallies: Vec::new() };
    let ending = batch.run(&mut counting)?;
    let job = Job::new(question.problem.name, &batch.text.content, question.at_most);
    match Part::new(&job, shard, &counting.tallies) {
        Some(part) => writeln!(io::stdout(), "{part}")?,
        None => {
            let found: u128 = counting.tallies.iter().map(|tally| u128::from(tally.answers)).sum();
            note(format_args!("shard {shard}: at least {found}"));
        }
    }
    Ok(ending)
}

fn effect(tally: Tally) -> Effect {
    Effect { solutions: tally.answers, stop: tally.status.stop() }
}

struct Counting {
    limit: Option<u64>,
}

impl Answerer for Counting {
    fn answer(&mut self, Task { inquiry, bar, .. }: Task) -> Result<Effect, Failure> {
        let tally = match self.limit {
            None => inquiry.count()?,
            Some(mut left) => inquiry.list(|_| {
                left -= 1;
                if left > 0 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            })?,
        };
        drop(bar);
        match tally.status.stop() {
            None => writeln!(io::stdout(), "{}", tally.answers)?,
            Some(_) => writeln!(io::stdout(), "at least {} (incomplete)", tally.answers)?,
        }
        Ok(effect(tally))
    }

    fn skip_damaged(&mut self, _: &ReadError) -> io::Result<()> {
        writeln!(io::stdout(), "error")
    }

    fn skip_unreached(&mut self, _: &dyn Puzzle, _: Option<usize>) -> io::Result<()> {
        writeln!(io::stdout(), "at least 0 (incomplete)")
    }
}

struct CountingShard {
    shard: Shard,
    tallies: Vec<Tally>,
}

impl Answerer for CountingShard {
    fn answer(&mut self, Task { inquiry, .. }: Task) -> Result<Effect, Failure> {
        let tally = inquiry.count_shard(self.shard)?;
        self.tallies.push(tally);
        Ok(effect(tally))
    }
}
