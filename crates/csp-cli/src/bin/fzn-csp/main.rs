//! The program that MiniZinc calls.

mod args;
mod printer;
mod search;
mod solve;

use std::path::PathBuf;
use std::process::ExitCode;

use csp_console::{Ending, Failure, exit_code, note};

use args::Args;

#[global_allocator]
static ALLOCATOR: csp_console::Allocator = csp_console::Allocator;

fn main() -> ExitCode {
    let args = Args::from_command_line();
    let result = match &args.file {
        Some(file) => solve::run(file, &args),
        None => install(args.install.flatten()),
    };
    // MiniZinc takes any other exit code for an error, so a limit counts as an answer here.
    exit_code(result.map(|()| Ending::Answered))
}

fn install(folder: Option<PathBuf>) -> Result<(), Failure> {
    let folder = folder.or_else(users_solver_folder);
    let folder = folder.ok_or_else(|| Failure::new("there is no home folder; name a folder"))?;
    csp_flatzinc::install(&folder, &std::env::current_exe()?)
        .map_err(|error| Failure::new(format!("cannot write to {}: {error}", folder.display())))?;
    note(format!("wrote {}", folder.join("csp.msc").display()));
    Ok(())
}

fn users_solver_folder() -> Option<PathBuf> {
    if cfg!(windows) {
        Some(PathBuf::from(std::env::var_os("APPDATA")?).join("MiniZinc").join("solvers"))
    } else {
        Some(std::env::home_dir()?.join(".minizinc").join("solvers"))
    }
}
