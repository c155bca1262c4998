//! The formula and local search.

use super::*;

const METHODS: [&str; 2] = ["construct", "local-search"];

#[test]
fn the_solution_is_one_that_the_engine_lists() {
    for n in 0..=9 {
        for flags in ["", "--unique"] {
            let all = placements(&format!("{n} {flags}"));
            for method in METHODS {
                let found = placements(&format!("{n} --method {method} {flags}"));
                assert_eq!(found.len(), all.len().min(1));
                assert!(found.iter().all(|placement| all.contains(placement)), "{n} {method}");
            }
        }
    }
}

#[test]
fn a_large_board_verifies() {
    for method in ["auto", "local-search"] {
        let board = answer(&format!("200000 --first --method {method} --format columns"));
        assert_eq!(board.split(' ').count(), 200_000);
        assert_eq!(run_with_input("verify -", board).stdout, "valid: 1 board\n");
    }
}

#[test]
fn local_search_follows_the_seed() {
    let with_seed = |seed| placements(&format!("100 --method local-search --seed {seed}"));
    assert_eq!(with_seed(1), with_seed(1));
    assert_ne!(with_seed(1), with_seed(2));
}

#[test]
fn a_board_that_is_cut_short_says_so_and_never_verifies() {
    for method in METHODS {
        let run =
            run(&format!("1000000 --method {method} --format columns --time-limit 0 --stats"));
        assert_eq!((run.code, run.stat("solutions")), (Some(3), "0"));
        assert!(run.stdout.is_empty() || run.stdout.ends_with(" of 1000000 rows)\n"));
        assert_eq!(run_with_input("verify -", run.stdout).code, Some(2));
    }
}

#[test]
fn a_closed_pipe_ends_a_huge_board_quietly() {
    let mut child = program("4000000000 --first --format columns").spawn().unwrap();
    drop(child.stdout.take());
    let run = Run::from(child.wait_with_output().unwrap());
    assert_eq!((run.code, run.stderr.as_str()), (Some(0), ""));
}
