//! Two searches written outside the engine, compared with its own on N-Queens.
//!
//!     cargo run --release --example limited_discrepancy -- 12 search.html

use std::collections::HashSet;
use std::fs::File;

use csp_core::*;
use csp_lab::{Comparison, Goal, Layout, Tracer, Trial};

/// The advice that both searches get: the first open variable, and its least value.
fn advice(hand: &Stepper, vars: &[IntVar]) -> Option<Atom> {
    let domains = hand.domains();
    vars.iter().find(|&&x| !domains.is_fixed(x)).map(|&x| x.is(domains.min(x)))
}

fn depth_first(hand: &mut Stepper, vars: &[IntVar]) -> Result<(), Stop> {
    if !hand.propagate()? {
        return Ok(());
    }
    let Some(decision) = advice(hand, vars) else { return hand.accept() };
    for branch in [decision, !decision] {
        hand.decide(branch);
        depth_first(hand, vars)?;
        hand.undo();
    }
    Ok(())
}

/// Limited discrepancy search (Harvey and Ginsberg, 1995): follows the advice everywhere, then
/// everywhere but once, but twice, and so on.
fn limited_discrepancy(hand: &mut Stepper, vars: &[IntVar]) -> Result<(), Stop> {
    let (mut discrepancies, mut found) = (0, HashSet::new());
    while !probe(hand, vars, discrepancies, &mut found)? {
        discrepancies += 1;
    }
    Ok(())
}

/// Searches the paths that go against the advice at most `discrepancies` times. Returns whether
/// that was all of them. Each round meets the solutions of the last again, so it keeps those.
fn probe(
    hand: &mut Stepper,
    vars: &[IntVar],
    discrepancies: u32,
    found: &mut HashSet<Vec<i64>>,
) -> Result<bool, Stop> {
    if !hand.propagate()? {
        return Ok(true);
    }
    let Some(decision) = advice(hand, vars) else {
        if found.insert(vars.iter().map(|&x| hand.domains().min(x)).collect()) {
            hand.accept()?;
        }
        return Ok(true);
    };
    let mut is_whole = true;
    for (branch, left) in
        [(decision, Some(discrepancies)), (!decision, discrepancies.checked_sub(1))]
    {
        let Some(left) = left else { return Ok(false) };
        hand.decide(branch);
        is_whole &= probe(hand, vars, left, found)?;
        hand.undo();
    }
    Ok(is_whole)
}

/// The engine's search, the same by hand, and limited discrepancy search.
fn trials(n: usize, goal: Goal) -> [Trial; 3] {
    let mut model = Model::new();
    let column = model.int_vars(n, 0..n);
    for (slope, name) in [(0, "columns"), (1, "rising diagonals"), (-1, "falling diagonals")] {
        let lines = column.iter().zip(0..).map(|(&c, row)| c + slope * row);
        model.require(all_different(lines).named(name));
    }
    // Left to itself, the engine would adapt its strength.
    let in_order = Strategy::new().strength(Strength::Value);
    let in_order = in_order.var_order(VarOrder::Input).value_order(ValueOrder::Min);
    let trial = Trial::new(format!("queens {n}"), model).strategy(in_order).goal(goal);
    let trial = trial.layout(Layout::Chessboard(column));
    let named = |name| trial.clone().setting("search", name);
    [
        named("engine"),
        named("depth-first").searched_by(|hand| depth_first(hand, &hand.variables())),
        named("limited discrepancy")
            .searched_by(|hand| limited_discrepancy(hand, &hand.variables())),
    ]
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let argument = std::env::args().nth(1).unwrap_or("8".into());
    let n: usize = argument.parse().ok().filter(|n| (1..=14).contains(n)).ok_or("N is 1 to 14")?;
    for goal in [Goal::Solve, Goal::Count] {
        println!("{}", Comparison::new().run(trials(n, goal))?);
    }
    if let Some(page) = std::env::args_os().nth(2) {
        let [.., limited] = trials(n, Goal::Solve);
        Tracer::new().record(&limited)?.write_html(File::create(page)?)?;
    }
    Ok(())
}

#[test]
fn all_three_count_the_same_and_depth_first_search_has_the_engines_tree() {
    let report = Comparison::new().run(trials(8, Goal::Count)).unwrap();
    let [engine, by_hand, limited] = [0, 1, 2].map(|row| report.rows()[row].statistics);
    assert_eq!((engine.solutions, by_hand.solutions, limited.solutions), (92, 92, 92));
    assert_eq!((by_hand.nodes, by_hand.failures), (engine.nodes, engine.failures));
}

#[test]
fn a_trace_has_every_node_of_a_search_by_hand() {
    let [.., limited] = trials(6, Goal::Solve);
    let (trace, mut lines) = (Tracer::new().record(&limited).unwrap(), Vec::new());
    trace.write_json_lines(&mut lines).unwrap();
    let nodes = String::from_utf8(lines).unwrap().matches(r#""event":"node""#).count();
    assert_eq!((trace.status(), nodes as u64), (Some(Status::Complete), trace.statistics().nodes));
}
