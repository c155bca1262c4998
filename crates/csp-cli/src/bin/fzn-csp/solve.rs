//! Loads a model, searches, and hands what is found to the printer.

use std::io::{self, Read};
use std::mem::ManuallyDrop;
use std::path::Path;
use std::time::{Duration, Instant};

use csp_console::{Failure, note};
use csp_core::{Learning, Solution, Solver, Statistics, Status, Strategy};
use csp_flatzinc::Instance;

use crate::args::{Args, Switch};
use crate::printer::{Proof, printer};
use crate::watchdog;

/// How a search ended.
struct Findings {
    status: Status,
    last: Option<Solution>,
    statistics: Statistics,
}

pub(crate) fn run(file: &Path, args: &Args) -> Result<(), Failure> {
    let began = Instant::now();
    let cancel = watchdog::start(args.time_limit())?;
    let in_file = |cause: String| Failure::new(format!("{}, {cause}", file.display()));
    // Freeing a large model piece by piece would only delay the exit.
    let instance = Instance::parse(read(file)?).map_err(|error| in_file(error.to_string()))?;
    let instance = ManuallyDrop::new(instance);
    for warning in instance.warnings() {
        note(format!("warning: {}, {warning}", file.display()));
    }
    let solver = instance.model().solver_with(&strategy(&instance, args).cancel_with(&cancel));
    let solver = solver.map_err(|error| in_file(error.to_string()))?;
    let loading = began.elapsed();
    if args.verbose {
        note(format!("loaded in {:.3} s", loading.as_secs_f64()));
    }

    let wanted = args.num_solutions.filter(|&wanted| wanted > 0);
    let wants_all = args.all_solutions || args.num_solutions == Some(0);
    let findings = match wanted.unwrap_or(if wants_all { u64::MAX } else { 1 }) {
        _ if instance.objective().is_some() => best(solver, &instance, args)?,
        1 => first(solver, &instance),
        wanted => several(solver, &instance, wanted)?,
    };
    let statistics = args.statistics.then(|| statistics(&instance, &findings, loading));
    Ok(printer().finish(proof(&instance, &findings), &statistics.unwrap_or_default())?)
}

fn read(file: &Path) -> Result<Vec<u8>, Failure> {
    let mut text = Vec::new();
    let result = match file.to_str() {
        Some("-") => io::stdin().read_to_end(&mut text).map(|_| text),
        _ => std::fs::read(file),
    };
    result.map_err(|error| Failure::new(format!("cannot read {}: {error}", file.display())))
}

fn strategy(instance: &Instance, args: &Args) -> Strategy {
    let strategy = if args.free_search { instance.free_strategy() } else { instance.strategy() };
    let learning =
        args.learning.map(|it| if it == Switch::On { Learning::On } else { Learning::Off });
    learning
        .into_iter()
        .fold(strategy, Strategy::learning)
        .threads(args.parallel)
        .seed(args.random_seed as u64)
}

fn first(solver: Solver, instance: &Instance) -> Findings {
    let mut search = solver.improvements();
    let last = search.next().inspect(|solution| printer().hold(instance.display(solution)));
    let status = if last.is_some() { Status::Unfinished } else { search.status() };
    Findings { status, last, statistics: search.statistics() }
}

fn several(solver: Solver, instance: &Instance, wanted: u64) -> io::Result<Findings> {
    let mut search = solver.solutions();
    for (_, solution) in (0..wanted).zip(&mut search) {
        let mut printer = printer();
        printer.hold(instance.display(&solution));
        printer.flush()?;
    }
    Ok(Findings { status: search.status(), last: None, statistics: search.statistics() })
}

fn best(solver: Solver, instance: &Instance, args: &Args) -> io::Result<Findings> {
    let (mut search, mut last) = (solver.improvements(), None);
    for solution in &mut search {
        let mut printer = printer();
        printer.hold(instance.display(&solution));
        if args.all_solutions || args.intermediate {
            printer.flush()?;
        }
        if let Some(objective) = instance.objective().filter(|_| args.verbose) {
            note(format!("objective {}", solution.value(objective.var())));
        }
        last = Some(solution);
    }
    Ok(Findings { status: search.status(), last, statistics: search.statistics() })
}

fn proof(instance: &Instance, findings: &Findings) -> Proof {
    if findings.status != Status::Complete {
        return Proof::Incomplete;
    }
    if findings.last.as_ref().map_or(instance.is_exact(), |best| instance.confirms_optimum(best)) {
        return Proof::Complete;
    }
    note("warning: a `var int` was searched only within ±2^61; give it bounds to get a proof");
    Proof::Incomplete
}

fn statistics(
    instance: &Instance,
    findings: &Findings,
    loading: Duration,
) -> Vec<(&'static str, String)> {
    let (model, effort) = (instance.model(), findings.statistics);
    let seconds = |time: Duration| format!("{:.3}", time.as_secs_f64());
    let mut lines = vec![
        ("initTime", seconds(loading)),
        ("solveTime", seconds(effort.elapsed)),
        ("variables", model.declared_vars().count().to_string()),
        ("constraints", model.constraints().len().to_string()),
        ("solutions", effort.solutions.to_string()),
        ("nodes", effort.nodes.to_string()),
        ("failures", effort.failures.to_string()),
        ("restarts", effort.restarts.to_string()),
        ("propagations", effort.propagations.to_string()),
        ("peakDepth", effort.max_depth.to_string()),
    ];
    if let Some((objective, best)) = instance.objective().zip(findings.last.as_ref()) {
        lines.push(("objective", best.value(objective.var()).to_string()));
    }
    lines
}
