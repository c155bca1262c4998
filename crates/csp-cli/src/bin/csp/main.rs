//! The `csp` program.

mod args;
mod batch;
mod count;
mod input;
mod merge;
mod output;
mod solve;
mod why;

use std::process::ExitCode;

use clap::Parser;

use args::Verb;

fn main() -> ExitCode {
    csp_console::exit_code(match Verb::parse() {
        Verb::Solve(args) => solve::run(&args),
        Verb::Count(args) => count::run(&args),
        Verb::Why(question) => why::run(&question),
        Verb::Merge { files } => merge::run(&files),
    })
}
