//! Times whole processes, in turns, so that a noisy machine slows both sides alike.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::process::{Command, Stdio};
use std::time::Instant;

use crate::Result;
use crate::answers::Printed;
use crate::contests::{Row, Side};

const LIMITS: &str = "ulimit -v 8000000 && exec timeout 900";

/// For each row, the seconds of our fastest run and of the rival's. A ratio means nothing unless
/// both did the same work, so different answers are an error.
pub(crate) fn fastest_runs(rows: &[Row], rounds: u32) -> Result<Vec<[f64; 2]>> {
    let mut best = vec![[f64::INFINITY; 2]; rows.len()];
    for _ in 0..rounds {
        let mut runs = HashMap::new();
        let mut once = |side: &Side| -> Result<(String, f64)> {
            Ok(match runs.entry(side.command.clone()) {
                Entry::Occupied(known) => Clone::clone(known.get()),
                Entry::Vacant(place) => place.insert(run(side)?).clone(),
            })
        };
        for (row, [our_best, their_best]) in rows.iter().zip(&mut best) {
            let (ours, seconds) = once(&row.ours)?;
            *our_best = our_best.min(seconds);
            for side in &row.theirs {
                let (theirs, seconds) = once(side)?;
                if ours != theirs {
                    let name = &row.name;
                    return Err(
                        format!("{name}: our answer is {ours:?}, theirs is {theirs:?}").into()
                    );
                }
                *their_best = their_best.min(seconds);
            }
        }
    }
    Ok(best)
}

fn run(side: &Side) -> Result<(String, f64)> {
    let mut shell = Command::new("sh");
    shell.arg("-c").arg(format!("{LIMITS} {}", side.command)).stdin(Stdio::null());
    let began = Instant::now();
    let output = shell.output()?;
    let mut seconds = began.elapsed().as_secs_f64();
    let (stdout, stderr) = (String::from_utf8(output.stdout)?, String::from_utf8(output.stderr)?);
    if !output.status.success() {
        return Err(
            format!("`{}` ended with {}: {}", side.command, output.status, stderr.trim()).into()
        );
    }
    if side.times_itself {
        let last = stdout.split_whitespace().last().and_then(|word| word.parse().ok());
        seconds = last.ok_or_else(|| format!("`{}` printed no time", side.command))?;
    }
    Ok(((side.answer)(&Printed { stdout, stderr }), seconds))
}
