//! Lists or counts solutions with a textbook method.

use csp_console::{Ending, Failure, Stats, Watch};
use nqueens::classic::Method;

use crate::args::Args;
use crate::output::Output;

pub(crate) fn run(
    n: usize,
    name: &'static str,
    method: Method,
    args: &Args,
) -> Result<(Ending, Stats), Failure> {
    let mut output = Output::for_args(n, args)?;
    let watch = Watch::for_run(&args.run);
    let effort = method.run(n, &|| watch.stop().is_some(), &mut |placement| output.take(placement));
    let effort = effort.map_err(|error| match method {
        Method::BruteForce => Failure::new(format!(
            "brute force would try {n}^{n} placements, and takes N up to {}; drop --method for a faster one",
            method.max_n()
        )),
        _ => Failure::new(format!("{error}; drop --method for a faster one")),
    })?;
    let stop = watch.stop().filter(|_| !effort.is_complete && !output.is_full());
    let ending = stop.map_or(Ending::Answered, Ending::Stopped);
    let mut stats = Stats::new(name, watch.elapsed());
    (stats.nodes, stats.failures) = (effort.nodes, effort.failures);
    stats.solutions = output.finish(ending)?;
    Ok((ending, stats))
}
