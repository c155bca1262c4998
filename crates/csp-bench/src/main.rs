//! Runs this project's programs beside other solvers, and prints the ratios.

mod contests;
mod measure;

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use clap::Parser;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Time this project's programs beside other solvers
#[derive(Parser)]
struct Args {
    /// The folder with the baselines (peers/) and the puzzle files (puzzles/)
    data: PathBuf,

    /// Run only the rows whose name contains this
    #[arg(long, default_value = "")]
    only: String,

    /// How often to run each side; the fastest run counts
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
}

fn main() -> ExitCode {
    run(&Args::parse()).map_or_else(
        |error| {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn run(args: &Args) -> Result<()> {
    let own = std::env::current_exe()?;
    let target =
        own.ancestors().nth(2).ok_or("this program must run from cargo's target folder")?;
    let (programs, peers) = (target.join("release"), target.join("peers"));
    build(&args.data, &peers)?;

    println!("| benchmark | seconds | beside | seconds | ratio |\n|---|---|---|---|---|");
    let all = contests::all(&programs, &peers, &args.data);
    for contest in all.iter().filter(|contest| contest.name.contains(&args.only)) {
        let (ours, theirs) = measure::fastest_runs(contest, args.rounds)?;
        let (name, rival, ratio) = (&contest.name, contest.rival, theirs / ours);
        println!("| {name} | {ours:.3} | {rival} | {theirs:.3} | {ratio:.1}× |");
    }
    Ok(())
}

fn build(data: &Path, peers: &Path) -> Result<()> {
    let cargo = std::env::var_os("CARGO").unwrap_or("cargo".into());
    if !Command::new(cargo).args(["build", "--release", "--quiet"]).status()?.success() {
        return Err("the programs did not build".into());
    }
    if !Command::new("sh").arg(data.join("peers/build")).arg(peers).status()?.success() {
        return Err("the baselines did not build; they need g++ and Debian's libgecode-dev".into());
    }
    Ok(())
}
