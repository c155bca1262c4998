//! A run that is cut short says so, and claims nothing false.

use std::io::{BufRead, BufReader};

use crate::process::Run;
use crate::{GRAPH, SAMPLES, SHOP, SUDOKU, program, run};

#[test]
fn with_no_time_no_verb_claims_a_proof() {
    for (problem, input, _) in SAMPLES {
        let stopped = |verb: &str, flags: &str| {
            let run = run(&format!("{verb} {problem} - --time-limit 0 {flags}"), input);
            assert_eq!(run.code, Some(3), "{verb} {problem} {flags}");
            assert!(run.stderr.contains("incomplete"));
            run.stdout
        };
        for flags in ["--format json --check-unique", "--format json --all"] {
            let json = stopped("solve", flags);
            assert_eq!(json.lines().count(), 1);
            assert!(
                !["optimal", "unsatisfiable", "unique"].iter().any(|claim| json.contains(claim))
            );
        }
        assert_eq!(stopped("count", ""), "at least 0 (incomplete)\n");
        assert_eq!(stopped("count", "--shard 0/2"), "");
    }
    let why = run("why coloring - --at-most 2 --time-limit 0", GRAPH);
    assert_eq!((why.code, &*why.stdout), (Some(3), ""));
}

#[test]
fn a_time_limit_keeps_the_best_solution() {
    assert!(run("solve jobshop - --time-limit 0", SHOP).stdout.ends_with("(best so far)\n"));
}

#[test]
fn puzzles_that_are_not_reached_keep_their_lines() {
    let run = run("solve sudoku - --time-limit 0 --format json", [SUDOKU; 3].join("\n"));
    assert_eq!(run.stdout.matches("{\"status\":\"unknown\"").count(), 3);
}

#[test]
fn a_limit_ends_a_run_that_waits_for_its_input() {
    for (arguments, last_words) in [
        ("count sudoku -", "at least 0 (incomplete)\n"),
        ("solve coloring - --format json", "{\"status\":\"unknown\"}\n"),
        ("trace sudoku -", ""),
    ] {
        let mut child = program(&format!("{arguments} --time-limit 0")).spawn().unwrap();
        let _open_pipe = child.stdin.take();
        let run = Run::from(child.wait_with_output().unwrap());
        assert_eq!((run.code, &*run.stdout), (Some(3), last_words));
        assert_eq!(run.stderr, "incomplete: stopped at the time limit\n");
    }
}

#[test]
fn a_memory_limit_stops_every_verb_as_a_time_limit_does() {
    for (verb, sign) in [
        ("solve --format json", "{\"status\":\"unknown\"}"),
        ("count", "at least 0 (incomplete)"),
        ("compare --format csv", ",memory-limit,"),
        ("trace", r#""status":"interrupted","stop":"memory-limit""#),
    ] {
        let run = run(&format!("{verb} queens 30 --memory-limit 1"), "");
        assert_eq!(run.code, Some(3), "{verb}");
        assert!(run.stdout.contains(sign), "{verb}: {}", run.stdout);
        assert!(run.stderr.ends_with("incomplete: stopped at the memory limit\n"), "{verb}");
    }
    assert!(run("solve jobshop - --memory-limit 1", SHOP).stdout.ends_with("(best so far)\n"));
}

#[test]
fn a_model_that_cannot_be_built_is_refused_with_the_cause() {
    let run = run("count queens 400 --encoding ac3-residues --memory-limit 100", "");
    assert_eq!((run.code, &*run.stdout), (Some(3), "at least 0 (incomplete)\n"));
    assert!(run.stderr.contains("` needs more memory than is left"), "{}", run.stderr);
}

#[cfg(target_os = "linux")]
#[test]
fn an_allocation_that_fails_is_a_stop_and_no_abort() {
    let mut shell = crate::process::piped("sh", "-c");
    shell.args([r#"ulimit -v 60000; exec "$0" count sudoku -"#, env!("CARGO_BIN_EXE_csp")]);
    let run = crate::process::feed(shell, vec![b'.'; 100 << 20]);
    assert_eq!((run.code, &*run.stderr), (Some(3), "incomplete: stopped at the memory limit\n"));
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let mut child = program("solve queens 18 --all").spawn().unwrap();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &*output.stderr), (Some(0), &b""[..]));
}

#[cfg(unix)]
#[test]
fn an_interrupt_is_reported_as_incomplete() {
    let mut child = program("solve queens 18 --all --format json").spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    lines.next();
    std::process::Command::new("sh")
        .args(["-c", &format!("kill -INT {}", child.id())])
        .status()
        .unwrap();
    assert!(lines.all(|line| line.unwrap().ends_with("]}")));
    let output = child.wait_with_output().unwrap();
    assert_eq!(
        (output.status.code(), &*output.stderr),
        (Some(130), &b"incomplete: interrupted\n"[..])
    );
}
