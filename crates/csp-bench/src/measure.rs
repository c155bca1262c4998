//! Times whole processes, in turns, so that a noisy machine slows both sides alike.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::process::{Command, Stdio};

use crate::Result;
use crate::answers::Printed;
use crate::contests::{Row, Side, side};

const LIMITS: &str = "ulimit -v 8000000 && timeout 900";
/// Has the shell end its error output with the seconds on the clock, as user and in the system.
const TIMER: &str = "TIMEFORMAT=$'\\n%3R %3U %3S'; time";

/// A run's answer, and its seconds on the clock and on the CPU.
#[derive(Clone)]
struct Run {
    answer: String,
    clock: f64,
    cpu: f64,
}

/// For each row, the seconds of our fastest run and of the rival's. A ratio means nothing unless
/// both did the same work, so different answers are an error.
pub(crate) fn fastest_runs(rows: &[Row], rounds: u32) -> Result<Vec<[f64; 2]>> {
    let mut best = vec![[f64::INFINITY; 2]; rows.len()];
    for command in rows.iter().flat_map(|row| &row.preparations) {
        run(&side(command.clone(), |_| String::new()))?;
    }
    for _ in 0..rounds {
        let mut runs = HashMap::new();
        let mut once = |side: &Side, by_clock: bool| -> Result<(String, f64)> {
            let Run { answer, clock, cpu } = match runs.entry(side.command.clone()) {
                Entry::Occupied(known) => Run::clone(known.get()),
                Entry::Vacant(place) => place.insert(run(side)?).clone(),
            };
            Ok((answer, if by_clock { clock } else { cpu }))
        };
        for (row, [our_best, their_best]) in rows.iter().zip(&mut best) {
            let (ours, seconds) = once(&row.ours, row.by_clock)?;
            *our_best = our_best.min(seconds);
            for side in &row.theirs {
                let (theirs, seconds) = once(side, row.by_clock)?;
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

fn run(side: &Side) -> Result<Run> {
    let mut shell = Command::new("bash");
    shell.arg("-c").arg(format!("{TIMER} ({LIMITS} {})", side.command)).env("LC_ALL", "C");
    let output = shell.stdin(Stdio::null()).output()?;
    let (stdout, stderr) = (String::from_utf8(output.stdout)?, String::from_utf8(output.stderr)?);
    let (stderr, times) = stderr.trim_end().rsplit_once('\n').unwrap_or_default();
    if !output.status.success() {
        return Err(
            format!("`{}` ended with {}: {}", side.command, output.status, stderr.trim()).into()
        );
    }
    let no_time = || format!("`{}` printed no time", side.command);
    let times: Vec<f64> = times.split(' ').flat_map(str::parse).collect();
    let [clock, user, system] = times[..] else { return Err(no_time().into()) };
    let own = stdout.split_whitespace().last().and_then(|word| word.parse().ok());
    let cpu = if side.times_itself { own.ok_or_else(no_time)? } else { user + system };
    Ok(Run { answer: (side.answer)(&Printed { stdout, stderr: stderr.into() }), clock, cpu })
}
