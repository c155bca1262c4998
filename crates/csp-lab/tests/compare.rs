//! Comparisons, through the public API.

use std::sync::{Arc, Mutex};

use csp_core::{
    Cancel, Domains, Happening, MAX_VALUE, Model, Status, Stop, Strategy, Strength, ValueOrder,
    all_different, custom,
};
use csp_lab::{Comparison, Goal, LabError, Report, Trial};
use serde_json::Value;

const LEVELS: [(&str, Strength); 2] = [("check", Strength::Check), ("domain", Strength::Domain)];

fn permutations(n: usize) -> Trial {
    let mut model = Model::new();
    let places = model.int_vars(n, 0..n);
    model.require(all_different(&places));
    Trial::new(format!("permutations of {n}"), model)
}

fn json(report: &Report) -> Value {
    let mut text = Vec::new();
    report.write_json(&mut text).unwrap();
    serde_json::from_slice(&text).unwrap()
}

#[test]
fn every_trial_runs_under_the_cross_product_with_the_last_axis_fastest() {
    let report = Comparison::new()
        .vary("level", LEVELS, Strategy::strength)
        .vary("seed", [(1, 1), (2, 2)], Strategy::seed)
        .run([permutations(3), permutations(4)])
        .unwrap();
    let runs = json(&report);
    let run = |run: &Value| format!("{} {} {}", run["level"], run["seed"], run["solutions"]);
    let runs: Vec<String> = runs.as_array().unwrap().iter().map(run).collect();
    assert_eq!(runs.len(), 8);
    assert_eq!(
        runs[1..5],
        [r#""check" "2" 6"#, r#""domain" "1" 6"#, r#""domain" "2" 6"#, r#""check" "1" 24"#]
    );
}

#[test]
fn the_profile_accounts_for_all_removals_and_failures() {
    let comparison = Comparison::new().vary("level", LEVELS, Strategy::strength).profile();
    let report = comparison.run([permutations(4)]).unwrap();
    for row in report.rows() {
        let [work] = &row.profile.as_ref().unwrap()[..] else { panic!("one constraint") };
        assert_eq!(work.name, "all_different(x0, x1, x2, x3)");
        assert_eq!((Some(work.removed), work.failures), (row.removed, row.statistics.failures));
    }
    assert_eq!(report.rows()[0].removed, Some(0));
    assert!(report.rows()[1].removed > Some(0));
}

#[test]
fn a_run_at_its_limit_is_marked_and_does_not_disagree() {
    let limits = [("few", 3), ("many", 1000)];
    let comparison = Comparison::new().vary("limit", limits, Strategy::node_limit);
    let report = comparison.run([permutations(4)]).unwrap();
    assert_eq!(report.stop(), Some(Stop::NodeLimit));
    let runs = json(&report);
    assert_eq!([&runs[0]["status"], &runs[1]["status"]], ["node-limit", "complete"]);
    assert!(runs[0]["removed"].is_null());
}

#[test]
fn a_profile_that_a_limit_cut_short_is_marked_in_every_format() {
    let comparison = Comparison::new().vary("limit", [(3, 3), (999, 999)], Strategy::node_limit);
    let report = comparison.profile().run([permutations(4)]).unwrap();
    let runs = json(&report);
    assert_eq!(
        [&runs[0]["profile_status"], &runs[1]["profile_status"]],
        ["node-limit", "complete"]
    );
    let table = report.to_string();
    assert!(table.contains("profile of limit 3 (cut short: node-limit)\n"), "{table}");
    assert!(table.contains("profile of limit 999\n"), "{table}");
}

#[test]
fn a_propagator_that_loses_a_solution_is_an_error_that_keeps_the_measurements() {
    let die = |name: &str, most: i64| {
        let mut model = Model::new();
        let x = model.int_var(1..=6);
        model.require(custom([x], |_| true, move |cx| cx.enforce(x.le(most))));
        Trial::new("a die", model).setting("propagator", name)
    };
    let error = Comparison::new().run([die("right", 6), die("wrong", 5)]).unwrap_err();
    let LabError::Disagreement { evidence, report, .. } = error else { panic!("{error}") };
    assert!(evidence.ends_with("but `propagator wrong` found 5 solutions"), "{evidence}");
    assert_eq!(report.rows().len(), 2);

    let unfinished = die("right", 6).goal(Goal::CountUpTo(4));
    assert!(Comparison::new().run([unfinished.clone(), die("wrong", 5)]).is_ok());
    assert!(Comparison::new().run([unfinished, die("wrong", 3)]).is_err());
}

#[test]
fn optimising_runs_must_agree_on_the_optimum_but_not_on_the_way_there() {
    let best = |faces: i64, order| {
        let mut model = Model::new();
        let die = model.int_var(1..=faces);
        model.maximize(die);
        let trial = Trial::new("a die", model).strategy(Strategy::new().value_order(order));
        trial.goal(Goal::Solve).objective(move |solution| solution.value(die))
    };
    assert!(Comparison::new().run([best(6, ValueOrder::Min), best(6, ValueOrder::Max)]).is_ok());
    assert!(Comparison::new().run([best(6, ValueOrder::Min), best(8, ValueOrder::Min)]).is_err());
}

#[test]
fn an_interruption_ends_the_comparison_and_keeps_the_earlier_rows() {
    let cancel = Cancel::new();
    let trial = |n| {
        if n == 4 {
            cancel.cancel();
        }
        permutations(n).strategy(Strategy::new().cancel_with(&cancel))
    };
    let report = Comparison::new().run((3..9).map(trial)).unwrap();
    let statuses: Vec<Status> = report.rows().iter().map(|row| row.status).collect();
    assert_eq!(statuses, [Status::Complete, Status::Stopped(Stop::Cancelled)]);
    assert_eq!(report.stop(), Some(Stop::Cancelled));
}

#[test]
fn a_trial_is_searched_once_for_each_repeat() {
    let roots = Arc::new(Mutex::new(0));
    let seen = roots.clone();
    let observer = Arc::new(Mutex::new(move |happening: Happening, _: &Domains| {
        *seen.lock().unwrap() += u32::from(matches!(happening, Happening::Entered { node: 0, .. }));
    }));
    let trial = permutations(3).strategy(Strategy::new().observe(&observer));
    Comparison::new().repeats(7).run([trial]).unwrap();
    assert_eq!(*roots.lock().unwrap(), 7);
}

#[test]
fn removals_from_the_widest_domains_saturate() {
    let mut model = Model::new();
    let zero = model.int_var(0..=1);
    for x in model.int_vars(5, -MAX_VALUE..=MAX_VALUE) {
        model.require(x.at_most(zero));
        model.require(x.at_least(zero));
    }
    let report = Comparison::new().profile().run([Trial::new("wide", model)]).unwrap();
    assert_eq!(report.rows()[0].removed, Some(u64::MAX));
}

#[test]
fn names_stay_text_in_every_format() {
    let mut model = Model::new();
    let x = model.int_var(0..2);
    model.require(x.equals(1).named("@SUM(A1)"));
    let trial = Trial::new("=1+1,\"</script><b>\"", model).setting("+note", "-2\u{1b}[2J");
    let report = Comparison::new().profile().run([trial]).unwrap();

    let (mut csv, mut page) = (Vec::new(), Vec::new());
    report.write_csv(&mut csv).unwrap();
    let csv = String::from_utf8(csv).unwrap();
    for cell in ["problem,'+note,", "\n\"'=1+1,\"\"</script><b>\"\"\",'-2", ",'@SUM(A1),"] {
        assert!(csv.contains(cell), "{csv}");
    }
    report.write_html(&mut page).unwrap();
    assert!(!String::from_utf8(page).unwrap().contains("<b>"));
    assert!(!report.to_string().contains('\u{1b}'));
}

#[test]
fn mistakes_are_errors() {
    let error = Comparison::new().run([permutations(2).setting("nodes", 1)]).unwrap_err();
    assert!(matches!(error, LabError::ReservedName(_)));
    let mut model = Model::new();
    model.int_var(0..0);
    let error = Comparison::new().run([Trial::new("empty", model)]).unwrap_err();
    assert!(error.to_string().starts_with("empty: "), "{error}");
}

#[test]
fn a_comparison_of_nothing_is_an_empty_report() {
    let report = Comparison::new().run([]).unwrap();
    assert_eq!(json(&report), Value::Array(Vec::new()));
    assert!(report.to_string().starts_with("status"));
}
