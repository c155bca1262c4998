//! The command line.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, ValueEnum};
use csp_console::{RunFlags, SearchFlags};
use csp_puzzles::Problem;
use csp_puzzles::shard::Shard;

const LARGEST_BOUND: i64 = 1_000_000_000_000_000;

const EXAMPLES: &str = "\
Problems: queens, sudoku, nonogram, regions, alphametic, coloring, jobshop

Examples:
  csp solve alphametic \"SEND + MORE = MONEY\"
  csp solve sudoku puzzles.txt --check-unique
  csp solve jobshop shop.txt --time-limit 10 --format svg > chart.svg
  csp count queens 12 --threads 4
  csp why coloring map.col --at-most 3

Exit codes: 0 answered, 2 bad usage or input, 3 time limit, 130 interrupted";

/// Solve, count and explain puzzles with a constraint solver
#[derive(Debug, Parser)]
#[command(name = "csp", version, after_help = EXAMPLES, arg_required_else_help = true)]
#[command(subcommand_value_name = "VERB", subcommand_help_heading = "Verbs")]
pub(crate) enum Verb {
    /// Find one solution, or the best one
    Solve(SolveArgs),
    /// Count the solutions, or the optimal ones; one line for each puzzle
    Count(CountArgs),
    /// Name a minimal set of clues that conflict
    Why(Question),
    /// Add up the lines that `count --shard` printed
    Merge {
        /// Files of such lines, or - for standard input
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
    },
}

/// What every verb takes: a problem, its input, and how to search.
#[derive(Args, Debug)]
pub(crate) struct Question {
    /// The kind of puzzle, and what its input is
    #[arg(value_parser = problem_parser())]
    pub(crate) problem: Problem,

    /// A file, or the puzzle itself for queens and alphametic; - for standard input
    #[arg(allow_negative_numbers = true)]
    pub(crate) input: OsString,

    /// Accept any solution whose objective is at most K, in place of the best
    #[arg(long, value_name = "K", value_parser = parse_bound, allow_negative_numbers = true)]
    pub(crate) at_most: Option<i64>,

    #[command(flatten)]
    pub(crate) run: RunFlags,

    #[command(flatten)]
    pub(crate) search: SearchFlags,
}

#[derive(Args, Debug)]
pub(crate) struct SolveArgs {
    /// Print every solution, or every optimal one
    #[arg(long)]
    pub(crate) all: bool,

    /// Also say whether the solution is the only one
    #[arg(long, conflicts_with_all = ["all", "limit"])]
    pub(crate) check_unique: bool,

    /// How to print the solutions
    #[arg(long, default_value = "text")]
    pub(crate) format: Format,

    #[command(flatten)]
    pub(crate) question: Question,
}

#[derive(Args, Debug)]
pub(crate) struct CountArgs {
    /// Count only part I (from 0) of K, and print a line for `csp merge`
    #[arg(long, value_name = "I/K", conflicts_with = "limit")]
    pub(crate) shard: Option<Shard>,

    #[command(flatten)]
    pub(crate) question: Question,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum Format {
    /// For people, with an empty line between solutions
    Text,
    /// One object a line
    Json,
    /// One picture of all the solutions
    Svg,
}

fn problem_parser() -> impl TypedValueParser<Value = Problem> {
    let choice = |problem: &Problem| PossibleValue::new(problem.name).help(problem.summary);
    PossibleValuesParser::new(Problem::ALL.iter().map(choice))
        .try_map(|name| Problem::named(&name).ok_or("there is no such problem"))
}

fn parse_bound(text: &str) -> Result<i64, &'static str> {
    let bound = text.parse().ok().filter(|bound| (0..=LARGEST_BOUND).contains(bound));
    bound.ok_or("give a whole number from 0 to 10^15")
}
