//! Lists or counts solutions with the engine.

use std::sync::Arc;

use csp_console::{Ending, Failure, ProgressBar, Stats, Watch};
use csp_core::{Restarts, Solution, Solver, Strategy, ValueOrder, VarOrder};
use nqueens::Queens;

use crate::args::Args;
use crate::output::Output;

/// The least solution takes seconds to find from about N=30, and years well before this.
const MAX_ORDERED_N: usize = 64;

pub(crate) fn run(n: usize, args: &Args) -> Result<(Ending, Stats), Failure> {
    let queens = Queens::new(n).map_err(|error| {
        Failure::new(format!(
            "{error}; for one solution, use --method construct or --method local-search"
        ))
    })?;
    let output = Output::for_args(n, args)?;
    let watch = Watch::start(args.run.time_limit);
    let mut strategy = args.search.apply(default_strategy(&queens, args)?).seed(args.run.seed);
    // Threads find solutions in no fixed order.
    if (args.count || args.any_order) && !args.first {
        strategy = strategy.threads(args.run.threads.map_or(1, usize::from));
    }
    let solver = |strategy: Strategy| queens.solver(&watch.limit(strategy));
    search(strategy, solver, |solution| queens.placement(solution), output)
}

/// Searches until `output` has all that it wants.
pub(crate) fn search(
    strategy: Strategy,
    solver: impl FnOnce(Strategy) -> Solver,
    placement: impl Fn(&Solution) -> Vec<u32>,
    mut output: Output,
) -> Result<(Ending, Stats), Failure> {
    let (status, statistics) = if output.counts_everything() {
        let bar = Arc::new(ProgressBar::new());
        let count = solver(bar.follower()(strategy)).count();
        output.add(count.statistics.solutions);
        (count.status, count.statistics)
    } else {
        let mut solutions = solver(strategy).solutions();
        _ = solutions.try_for_each(|solution| output.take(&placement(&solution)));
        (solutions.status(), solutions.statistics())
    };
    let (ending, mut stats) = (status.into(), Stats::of("engine", &statistics));
    stats.solutions = output.finish(ending)?;
    Ok((ending, stats))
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
