//! The verbs on FlatZinc, and what they may claim about it.

use crate::{answer, run};

const PAIRS: &str = "var 1..3: x;
var 1..3: y;
var bool: p :: output_var;
array [1..4] of var int: grid :: output_array([1..2, 0..1]) = [x, y, 7, x];
constraint int_lt(x, y);
constraint int_eq_reif(x, 1, p);
";

const UNBOUNDED: &str = "var int: x :: output_var; constraint int_le(5, x);";

fn pairs(goal: &str) -> String {
    format!("{PAIRS}solve {goal};")
}

#[test]
fn a_solution_is_an_object_from_output_name_to_value() {
    assert_eq!(
        answer("solve flatzinc - --format json --check-unique", pairs("maximize x")),
        "{\"status\":\"optimal\",\"solution\":{\"p\":false,\"grid\":[[2,3],[7,2]]},\
         \"objective\":2,\"bound\":2,\"unique\":true}\n"
    );
    let text = answer("solve flatzinc -", pairs("minimize y"));
    assert_eq!(text, "p = true\ngrid = [[1, 2], [7, 1]]\nobjective: 2 (optimal)\n");
    let picture = answer("solve flatzinc - --format svg", pairs("minimize y"));
    assert!(picture.contains(">grid = [[1, 2], [7, 1]]<"), "{picture}");
}

#[test]
fn a_count_is_of_all_solutions_or_of_the_optimal_ones() {
    for (goal, flags, count) in [
        ("satisfy", "", "3\n"),
        ("maximize y", "", "2\n"),
        ("minimize y", "", "1\n"),
        ("minimize x", "--at-most 2", "3\n"),
        ("minimize x", "--at-most 0", "0\n"),
    ] {
        assert_eq!(answer(&format!("count flatzinc - {flags}"), pairs(goal)), count, "{goal}");
    }
    let refusal = run("count flatzinc - --at-most 2", pairs("maximize x"));
    assert!(refusal.code == Some(2) && refusal.stderr.contains("is maximised"));
}

#[test]
fn a_conflict_is_named_by_its_lines_even_with_an_objective() {
    let model = format!("{PAIRS}constraint int_le(y, x) :: mzn_constraint_name(\"order\");\n");
    for goal in ["satisfy", "maximize x"] {
        let names = answer("why flatzinc -", format!("{model}solve {goal};"));
        assert_eq!(names, "int_lt on line 5\norder on line 7\n");
    }
    assert_eq!(answer("why flatzinc - --at-most 1", pairs("minimize y")), "int_lt on line 5\n");
}

#[test]
fn the_lab_measures_and_traces_a_model() {
    let report = answer("compare flatzinc - --learning on,off --format json", pairs("satisfy"));
    let rows: Vec<serde_json::Value> = serde_json::from_str(&report).unwrap();
    assert_eq!(rows.iter().map(|row| row["solutions"].as_u64()).collect::<Vec<_>>(), [Some(3); 2]);
    assert!(answer("trace flatzinc -", pairs("maximize x")).contains("grid[1,1]"));
}

#[test]
fn a_trace_names_the_members_of_a_set_and_draws_no_grid_of_sets() {
    let model = "var set of {4, 7}: a; var set of {5}: b;
        array [1..2] of var set of int: s :: output_array([1..1, 0..1]) = [a, b]; solve satisfy;";
    let trace = answer("trace flatzinc -", model);
    let start: serde_json::Value = serde_json::from_str(trace.lines().next().unwrap()).unwrap();
    let names = start["variables"].as_array().unwrap().iter().map(|it| &it["name"]);
    assert!(names.eq(["[4 in s[1,0]]", "[7 in s[1,0]]", "[5 in s[1,1]]"]), "{start}");
    assert!(start["picture"].is_null());
}

#[test]
fn a_variable_without_bounds_leads_to_no_false_claim() {
    let status = |rest: &str| {
        let line = answer("solve flatzinc - --format json", format!("{UNBOUNDED} {rest};"));
        serde_json::from_str::<serde_json::Value>(&line).unwrap()["status"].clone()
    };
    assert_eq!(status("solve minimize x"), "optimal");
    assert_eq!(status("solve maximize x"), "solved");
    assert_eq!(status("constraint int_lt(4611686018427387904, x); solve satisfy"), "unknown");

    for question in ["count", "why", "compare", "trace", "solve --all", "solve --check-unique"] {
        let run = run(&format!("{question} flatzinc -"), format!("{UNBOUNDED} solve satisfy;"));
        assert_eq!((run.code, &*run.stdout), (Some(2), ""), "{question}");
        assert!(run.stderr.contains("so this cannot be answered"), "{}", run.stderr);
    }
}

#[test]
fn a_variable_that_each_branch_fixes_needs_no_bounds() {
    let model = format!(
        "{UNBOUNDED} var bool: p; constraint int_eq_reif(x, 6, p);
        constraint int_ne_reif(x, 7, p); solve satisfy;"
    );
    assert_eq!(answer("count flatzinc -", model), "2\n");
}

#[test]
fn bad_text_is_refused_with_its_line() {
    let run = run("solve flatzinc -", pairs("maximize z"));
    assert!(run.code == Some(2) && run.stderr.contains("line 7: `z` is not declared"));
}
