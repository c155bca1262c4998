//! The `nqueens` program.

mod args;
mod classic;
mod complete;
mod count;
mod engine;
mod gpus;
mod merge;
mod method;
mod one_solution;
mod output;
mod verify;

use std::process::ExitCode;

use clap::Parser;

use args::{Args, Command};

#[global_allocator]
static ALLOCATOR: csp_console::Allocator = csp_console::Allocator;

fn main() -> ExitCode {
    let args = Args::parse();
    csp_console::exit_code(match &args.command {
        Some(Command::Complete(args)) => complete::run(args),
        Some(Command::Merge { files }) => merge::run(files),
        Some(Command::Verify { file }) => verify::run(file),
        None => method::run(&args),
    })
}
