//! What a newcomer writes first either compiles, or is told what to write instead.

use std::io::Write;
use std::process::{Command, Stdio};

use csp_core::*;

fn solutions(model: &Model) -> u64 {
    model.solver().unwrap().count().exact().unwrap()
}

#[test]
fn strict_atoms_named_atoms_and_equal_booleans_compile() {
    let mut model = Model::new();
    let (x, a, b) = (model.int_var(0..10), model.bool_var(), model.bool_var());
    model.require(x.lt(3) | x.gt(8));
    model.require(a.equals(b));
    assert_eq!(solutions(&model), 8);
    model.require(x.is(3).named("clue"));
    assert_eq!(model.why(&Strategy::new()), Ok(Diagnosis::Conflict(vec!["clue".into()])));
}

#[test]
fn all_different_takes_expressions() {
    let mut model = Model::new();
    let q = model.int_vars(3, 0..8);
    model.require(all_different(q.iter().zip(0..).map(|(&c, r)| (c + r) % 8)));
    assert_eq!(solutions(&model), 8 * 7 * 6);
}

#[test]
fn element_takes_a_borrowed_vector_and_a_solution_evaluates_an_expression() {
    let mut model = Model::new();
    let (x, y, prices) = (model.int_var(0..3), model.int_var(5..9), vec![4_i64, 7, 9]);
    model.require(element(&prices, x, y));
    let solution = model.solver().unwrap().solve().solution.unwrap();
    assert_eq!((solution.value(x + y), solution.values([&(y / 2), &(x - y)])), (8, vec![3, -6]));
}

#[test]
fn constants_are_still_inferred_to_be_i64() {
    let mut model = Model::new();
    let x = model.int_var(0..10);
    model.require(x.le(7_u32.into()) & x.ge("2".parse().unwrap()));
    model.require((x + (1 << 40)).differs_from(x - 5_000_000_000));
    model.require(all_different((0..2).map(|shift| x + shift)) & all_different([1 << 40, 2]));
    fn generic(vars: impl IntoIterator<Item: Into<IntVar>>) -> Constraint {
        all_different(vars)
    }
    model.require(generic([x, 3.into()]));
    assert_eq!(solutions(&model), 5);
}

/// What the compiler says to a function with this body, against the library that was built last.
fn message(body: &str) -> String {
    let deps = std::env::current_exe().unwrap().with_file_name("");
    let files = deps.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let library = files
        .filter(|it| it.extension() == Some("rlib".as_ref()))
        .filter(|it| it.file_name().unwrap().to_string_lossy().starts_with("libcsp_core-"))
        .max_by_key(|it| it.metadata().unwrap().modified().unwrap());
    let mut rustc = Command::new(std::env::var("RUSTC").unwrap_or("rustc".into()))
        .args(["-", "--edition=2024", "--crate-type=lib", "--emit=metadata", "-L"])
        .args([&deps.to_string_lossy(), "--out-dir", env!("CARGO_TARGET_TMPDIR")])
        .arg(format!("--extern=csp_core={}", library.unwrap().display()))
        .current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../.."))
        .stdin(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let code = format!("use csp_core::*; pub fn f(q: &[IntVar], i: usize) {{ _ = {body}; }}");
    rustc.stdin.take().unwrap().write_all(code.as_bytes()).unwrap();
    String::from_utf8(rustc.wait_with_output().unwrap().stderr).unwrap()
}

#[test]
fn what_cannot_compile_is_told_what_to_write() {
    for (body, advice) in [
        ("q[0].le(q[i])", "for a variable, write `at_most`"),
        ("q[i] + i", "write `x + i as i64`"),
        ("element([i], q[0], q[1])", "write `n as i64`"),
    ] {
        let message = message(body);
        assert!(message.contains(advice), "{body}: {message}");
    }
}

#[test]
fn constraints_are_shown_in_the_users_names() {
    let mut model = Model::new();
    let ([x, y], b) = ([(); 2].map(|()| model.int_var(0..10)), model.bool_var());
    [(x, "x"), (y, "y"), (b.into(), "b")].into_iter().for_each(|(it, name)| model.name(it, name));
    let shown: [(Expr, &str); 12] = [
        ((x - 2).into(), "x - 2"),
        (3 * ((x + y) / 2) - x.abs(), "3 * ((x + y) / 2) - abs(x)"),
        (-(x / y) + x.is(1), "-x / y + [x = 1]"),
        ((2 * x + y).at_least(7).into(), "2 * x + y ≥ 7"),
        (x.less_than(y).into(), "x + 1 ≤ y"),
        ((x * y).differs_from(y + 1).into(), "x * y ≠ y + 1"),
        (b.implies(x.is_in([1, 4, 5, 6])).into(), "(b ≤ 0) | (x in {1, 4..=6})"),
        (b.iff(!all_different([x, y])).into(), "(b ≥ 1) ⇔ (!(all_different(x, y)))"),
        ((!(x / y).equals(2)).into(), "!(x / y = 2)"),
        (all_different([x % 2, y.into()]).into(), "all_different(x % 2, y)"),
        (element([4, 2], x, y).into(), "element([4, 2], x, y)"),
        (
            disjunctive([Task::new(x, 2), Task::new(3, y).only_if(b)]).into(),
            "disjunctive(x for 2, 3 for y if b ≥ 1)",
        ),
    ];
    for (item, text) in shown {
        assert_eq!(model.display(item).to_string(), text);
    }
}
