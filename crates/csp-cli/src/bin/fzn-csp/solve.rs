//! Loads a model, has it searched, and ends the output.

use std::io::Read;
use std::mem::ManuallyDrop;
use std::path::Path;
use std::time::{Duration, Instant};

use csp_console::{Failure, Input, note};
use csp_flatzinc::Instance;

use crate::args::Args;
use crate::printer::printer;
use crate::search::{Findings, Search};
use crate::watchdog;

pub(crate) fn run(file: &Path, args: &Args) -> Result<(), Failure> {
    let began = Instant::now();
    let cancel = watchdog::start(args.time_limit())?;
    let mut input = Input::open(file)?;
    // Freeing a large model piece by piece would only delay the exit.
    let instance = ManuallyDrop::new(load(&mut input)?);
    let search = Search { instance: &instance, args, cancel };
    let solver = search.solver().map_err(|error| Input::failure(&input.name, error))?;
    let loading = began.elapsed();
    if args.verbose {
        note(format!("loaded in {:.3} s", loading.as_secs_f64()));
    }

    let findings = search.run(solver)?;
    let statistics = args.statistics.then(|| statistics(&instance, &findings, loading));
    Ok(printer().finish(findings.proof, &statistics.unwrap_or_default())?)
}

fn load(Input { name, reader, .. }: &mut Input) -> Result<Instance, Failure> {
    let mut text = Vec::new();
    reader.read_to_end(&mut text).map_err(|error| Input::failure(name, error))?;
    let instance = Instance::parse(text).map_err(|error| {
        if name.to_lowercase().ends_with(".mzn") {
            let advice =
                format!("this is not FlatZinc; run it with `minizinc --solver csp {name}`");
            Input::failure(name, advice)
        } else {
            Input::failure(name, error)
        }
    })?;
    for warning in instance.warnings() {
        note(format!("warning: {}", Input::remark(name, warning)));
    }
    Ok(instance)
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
    lines.extend(findings.objective.map(|best| ("objective", best.to_string())));
    lines
}
