//! `csp generate`: puzzles that have exactly one solution.

use std::io::{self, Write};
use std::time::Duration;

use clap::{Args, ValueEnum, value_parser};
use csp_console::{Ending, Failure, Watch, parse_seconds};
use csp_puzzles::Generator;

#[derive(Args, Debug)]
pub(crate) struct GenerateArgs {
    /// The kind of puzzle
    problem: Problem,

    /// The number of rows
    size: usize,

    /// Make K puzzles
    #[arg(long, value_name = "K", default_value_t = 1, value_parser = value_parser!(u64).range(1..))]
    count: u64,

    /// Seed the random choices; the same seed gives the same puzzles
    #[arg(long, value_name = "K", default_value_t = 0)]
    seed: u64,

    /// Stop after this long, with exit code 3
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, allow_negative_numbers = true)]
    time_limit: Option<Duration>,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Problem {
    /// One a line, with no clue that can be left out
    Sudoku,
    /// Grids of letters, with an empty line between them
    Regions,
}

pub(crate) fn run(args: &GenerateArgs) -> Result<Ending, Failure> {
    let (mut generator, separator) = match args.problem {
        Problem::Sudoku => (Generator::sudoku(args.size, args.seed)?, ""),
        Problem::Regions => (Generator::regions(args.size, args.seed)?, "\n"),
    };
    let watch = Watch::start(args.time_limit);
    for number in 0..args.count {
        match watch.stop().map_or_else(|| generator.generate(|it| watch.limit(it)), Err) {
            Ok(puzzle) => {
                writeln!(io::stdout(), "{}{puzzle}", if number > 0 { separator } else { "" })?
            }
            Err(stop) => return Ok(Ending::Stopped(stop)),
        }
    }
    Ok(Ending::Answered)
}
