//! A run that is cut short says so, and claims nothing false.

use std::io::{BufRead, BufReader};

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
