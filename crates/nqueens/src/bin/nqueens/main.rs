//! The `nqueens` program.

mod args;
mod output;
mod search;
mod verify;

use std::process::ExitCode;

use clap::Parser;

use args::{Args, Command};

fn main() -> ExitCode {
    let args = Args::parse();
    csp_console::exit_code(match &args.command {
        Some(Command::Verify { file }) => verify::run(file),
        None => search::run(&args),
    })
}
