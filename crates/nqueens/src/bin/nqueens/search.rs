//! `nqueens N`: lists or counts solutions with the engine or a classic method.

use csp_console::{Ending, Failure, Stats, Watch};
use csp_core::{Restarts, Strategy, ValueOrder, VarOrder};
use nqueens::{Queens, classic};

use crate::args::{Args, Method};
use crate::output::Output;

/// No count is known beyond N=27, and each further queen costs about ten times more.
const MAX_COUNTED_N: usize = 32;
/// The least solution takes seconds to find from about N=30, and years well before this.
const MAX_ORDERED_N: usize = 64;

pub(crate) fn run(args: &Args) -> Result<Ending, Failure> {
    let n = args.n.expect("clap requires N unless there is a command");
    let classic = match args.method {
        Method::Auto | Method::Engine => None,
        Method::BruteForce => Some(("brute-force", classic::Method::BruteForce)),
        Method::Backtrack => Some(("backtrack", classic::Method::Backtrack)),
        Method::Board => Some(("board", classic::Method::Board)),
    };
    if args.count && n > MAX_COUNTED_N && args.run.limit.is_none() && args.run.time_limit.is_none()
    {
        return Err(Failure::new(format!(
            "counting for N={n} would never end (no count is known beyond N=27); use --first for one solution"
        )));
    }
    let mut output = Output::new(n, args)?;
    let watch = Watch::start(args.run.time_limit);
    let (ending, mut stats) = match classic {
        None => on_engine(n, args, &watch, &mut output)?,
        Some((name, method)) => by_classic_method(n, name, method, args, &watch, &mut output)?,
    };
    stats.solutions = output.solutions.into();
    output.finish(ending)?;
    if args.run.stats {
        stats.print();
    }
    Ok(ending)
}

fn on_engine(
    n: usize,
    args: &Args,
    watch: &Watch,
    output: &mut Output,
) -> Result<(Ending, Stats), Failure> {
    let queens =
        Queens::new(n).map_err(|error| Failure::new(format!("{error}; choose a smaller board")))?;
    let strategy = args.search.apply(default_strategy(&queens, args)?).seed(args.run.seed);
    let solver = queens.solver(&watch.limit(strategy));
    if args.count && !args.unique && args.run.limit.is_none() {
        let count = solver.count();
        output.solutions = count.statistics.solutions;
        return Ok((count.status.into(), Stats::of("engine", &count.statistics)));
    }
    let mut solutions = solver.solutions();
    _ = solutions.try_for_each(|solution| output.take(&queens.placement(&solution)));
    Ok((solutions.status().into(), Stats::of("engine", &solutions.statistics())))
}

/// The search for whatever the flags leave open.
fn default_strategy(queens: &Queens, args: &Args) -> Result<Strategy, Failure> {
    let n = queens.column.len();
    let has_order = args.search.var_order().is_some() || args.search.value_order().is_some();
    if args.first || args.any_order || args.count && args.run.limit.is_some() {
        if !has_order {
            return Ok(queens.quickest_order());
        }
        let general =
            Strategy::new().var_order(VarOrder::FirstFail).value_order(ValueOrder::Middle);
        return Ok(general.restarts(Restarts::Luby { scale: 4 * n as u64 }));
    }
    if n > MAX_ORDERED_N && !has_order && args.run.time_limit.is_none() {
        return Err(Failure::new(format!(
            "listing in increasing order would not reach the first solution for N={n}; use --first, or --any-order --limit K"
        )));
    }
    Ok(queens.increasing_order())
}

fn by_classic_method(
    n: usize,
    name: &'static str,
    method: classic::Method,
    args: &Args,
    watch: &Watch,
    output: &mut Output,
) -> Result<(Ending, Stats), Failure> {
    if let Some(flag) = args.search.given() {
        return Err(Failure::new(format!(
            "{flag} steers the engine, not --method {name}; drop one of the two"
        )));
    }
    let effort = method.run(n, &|| watch.stop().is_some(), &mut |placement| output.take(placement));
    let effort = effort.map_err(|error| match method {
        classic::Method::BruteForce => Failure::new(format!(
            "brute force would try {n}^{n} placements, and takes N up to {}; use --method engine",
            method.max_n()
        )),
        _ => Failure::new(format!("{error}; use --method engine")),
    })?;
    let stop = watch.stop().filter(|_| !effort.is_complete && !output.is_full());
    let mut stats = Stats::new(name, watch.elapsed());
    (stats.nodes, stats.failures) = (effort.nodes, effort.failures);
    Ok((stop.map_or(Ending::Answered, Ending::Stopped), stats))
}
