//! Runs that end early say so, and leave well-formed output.

use std::io::{BufRead, BufReader};

use super::*;

#[test]
fn a_time_limit_marks_the_count_as_incomplete() {
    for flags in [
        "30",
        "22 --unique",
        "40",
        "30 --method engine",
        "30 --method backtrack",
        "30 --method board",
        "10 --method brute-force",
    ] {
        let run = run(&format!("{flags} --count --time-limit 0.05"));
        assert_eq!(run.code, Some(3));
        assert!(run.stdout.starts_with("at least ") && run.stdout.ends_with(" (incomplete)\n"));
    }
}

#[test]
fn a_time_limit_leaves_whole_json() {
    let stopped = run("18 --format json --time-limit 0.05");
    assert_eq!((stopped.code, stopped.stat("incomplete")), (Some(3), "stopped at the time limit"));
    assert_eq!(run_with_input("verify -", stopped.stdout).code, Some(0));
}

#[test]
fn a_memory_limit_stops_a_count_as_a_time_limit_does() {
    for flags in ["30", "30 --method engine", "400 --encoding ac3-residues --limit 1"] {
        let run = run(&format!("{flags} --count --memory-limit 1"));
        assert_eq!((run.code, run.stat("incomplete")), (Some(3), "stopped at the memory limit"));
        assert!(run.stdout.starts_with("at least "), "{flags}");
    }
}

#[test]
fn a_time_limit_ends_a_run_that_waits_for_its_board() {
    let mut child = program("complete - --format json --time-limit 0").spawn().unwrap();
    let _open_pipe = child.stdin.take();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stdout[..]), (Some(3), &b"[]\n"[..]));
}

#[test]
fn a_limit_on_solutions_is_a_complete_answer() {
    assert_eq!(placements("8 --limit 3"), placements("8")[..3]);
    assert_eq!(answer("8 --count --limit 50"), "50\n");
    assert_eq!(answer("8 --count --limit 500"), "92\n");
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let mut child = program("18").spawn().unwrap();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}

#[cfg(unix)]
#[test]
fn ctrl_c_ends_after_a_whole_board() {
    let mut child = program("18 --format columns").spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    let first = lines.next().unwrap().unwrap();
    press_ctrl_c(&child);
    let last = lines.last().map_or(first, Result::unwrap);
    let output = child.wait_with_output().unwrap();
    assert_eq!(
        (output.status.code(), &output.stderr[..]),
        (Some(130), &b"incomplete: interrupted\n"[..])
    );
    assert_eq!(last.split(' ').count(), 18);
}
