//! Times whole processes, in turns, so that a noisy machine slows both sides alike.

use std::process::{Command, Stdio};
use std::time::Instant;

use crate::Result;
use crate::contests::{Contest, Side};

const LIMITS: &str = "ulimit -v 8000000 && exec timeout 900";

/// The seconds of our fastest run and of the rival's. A ratio means nothing unless both did the
/// same work, so different answers are an error.
pub(crate) fn fastest_runs(contest: &Contest, rounds: u32) -> Result<(f64, f64)> {
    let mut best = (f64::INFINITY, f64::INFINITY);
    for _ in 0..rounds {
        let (ours, theirs) = (run(&contest.ours)?, run(&contest.theirs)?);
        if ours.0 != theirs.0 {
            let name = &contest.name;
            return Err(
                format!("{name}: our answer is {:?}, theirs is {:?}", ours.0, theirs.0).into()
            );
        }
        best = (best.0.min(ours.1), best.1.min(theirs.1));
    }
    Ok(best)
}

fn run(side: &Side) -> Result<(String, f64)> {
    let mut shell = Command::new("sh");
    shell.arg("-c").arg(format!("{LIMITS} {}", side.command)).stdin(Stdio::null());
    let began = Instant::now();
    let output = shell.output()?;
    let seconds = began.elapsed().as_secs_f64();
    let (stdout, stderr) = (String::from_utf8(output.stdout)?, String::from_utf8(output.stderr)?);
    if !output.status.success() {
        return Err(
            format!("`{}` ended with {}: {}", side.command, output.status, stderr.trim()).into()
        );
    }
    Ok(((side.answer)(&stdout, &stderr), seconds))
}
