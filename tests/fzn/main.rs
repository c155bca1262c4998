//! The `fzn-csp` program, run as MiniZinc runs it.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};

const PROGRAM: &str = env!("CARGO_BIN_EXE_fzn-csp");

fn start(flags: &str, model: &str) -> Child {
    let mut command = Command::new(PROGRAM);
    command.args(flags.split_whitespace()).arg("-");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(model.as_bytes()).unwrap();
    child
}

/// Standard output on one line, with `|` for the end of a solution.
fn answer(flags: &str, model: &str) -> String {
    let output = start(flags, model).wait_with_output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap().replace("----------", "|").replace('\n', "")
}

#[test]
fn only_an_exhausted_search_ends_with_a_status() {
    let model = "var 1..2: x :: output_var; solve satisfy;";
    assert_eq!(answer("", model), "x = 1;|");
    assert_eq!(answer("-n 2", model), "x = 1;|x = 2;|");
    assert_eq!(answer("-n 3", model), "x = 1;|x = 2;|==========");
    assert_eq!(answer("-a -f -r 18446744073709551611", model), "x = 1;|x = 2;|==========");
    assert_eq!(answer("-p 2", "var 2..1: x; solve satisfy;"), "=====UNSATISFIABLE=====");
}

#[test]
fn improving_solutions_are_printed_only_on_request() {
    let model = "var 1..2: x :: output_var;
        solve :: int_search([x], input_order, indomain_min, complete) maximize x;";
    assert_eq!(answer("--learning on", model), "x = 2;|==========");
    assert_eq!(answer("-i", model), "x = 1;|x = 2;|==========");
    assert_eq!(answer("-a", model), answer("-i", model));
    assert!(answer("-s", model).ends_with("%%%mzn-stat: objective=2%%%mzn-stat-end"));
}

#[test]
fn an_unbounded_variable_leads_to_no_false_claim() {
    let beyond = "var int: x; constraint int_lt(4611686018427387904, x); solve satisfy;";
    assert_eq!(answer("", beyond), "=====UNKNOWN=====");
    assert_eq!(answer("", "var int: x; solve maximize x;"), "|");
    assert_eq!(answer("", "var int: x :: output_var; solve satisfy;"), "x = 0;|");
}

#[test]
fn the_time_limit_ends_a_propagation_that_would_take_years() {
    let model = "var int: x; var int: y; var int: z;
        constraint int_lin_le([1, -1, 1], [x, y, z], -1);
        constraint int_lin_le([-1, 1, -1], [x, y, z], -1); solve satisfy;";
    let answer = answer("-t 100", model);
    assert!(matches!(&*answer, "=====UNKNOWN=====" | "=====UNSATISFIABLE====="), "{answer}");
}

#[cfg(unix)]
#[test]
fn a_signal_prints_the_best_solution_and_claims_nothing() {
    // To beat `x = 0`, 30 pigeons would need to fit in 29 holes, and pairs cannot tell.
    let mut model = String::from("var 0..1: x :: output_var;");
    model.extend((0..30).map(|i| format!("var 1..30: p{i};")));
    for i in 0..30 {
        model += &format!("constraint int_lin_le([1, 1], [p{i}, x], 30);");
        model.extend((0..i).map(|j| format!("constraint int_ne(p{i}, p{j});")));
    }
    model += "solve :: int_search([x], input_order, indomain_min, complete) maximize x;";
    let mut child = start("-v", &model);
    let mut log = BufReader::new(child.stderr.take().unwrap());
    log.by_ref()
        .lines()
        .find(|line| line.as_ref().unwrap().starts_with("objective"))
        .unwrap()
        .unwrap();
    drop(log);
    Command::new("sh").arg("-c").arg(format!("kill -TERM {}", child.id())).status().unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stdout.ends_with(b";\n----------\n"), "{output:?}");
}

#[test]
fn bad_input_is_an_error_with_its_line() {
    let output = start("", "var 1..2: x;\nsolve").wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stdout[..]), (Some(2), &b""[..]));
    assert!(String::from_utf8(output.stderr).unwrap().contains("line 2: expected `satisfy`"));
}

#[test]
fn install_writes_a_configuration_that_names_the_program_and_the_library() {
    let folder = tempfile::tempdir().unwrap();
    let run = Command::new(PROGRAM).arg("--install").arg(folder.path()).output().unwrap();
    assert!(run.status.success());
    let text = std::fs::read(folder.path().join("csp.msc")).unwrap();
    let configuration: serde_json::Value = serde_json::from_slice(&text).unwrap();
    let path = |key: &str| folder.path().join(configuration[key].as_str().unwrap());
    assert!(path("executable").is_file() && path("mznlib").join("redefinitions.mzn").is_file());
}
