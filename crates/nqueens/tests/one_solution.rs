//! The formula and the local search give real solutions.

use std::collections::HashSet;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use nqueens::construct;
use nqueens::local_search::{self, LocalSearchError, Outcome};

fn is_solution(n: usize, columns: &[usize]) -> bool {
    let all_differ = |line: fn(usize, usize, usize) -> usize| {
        let queens = columns.iter().enumerate();
        let lines: HashSet<_> = queens.map(|(row, &column)| line(n, row, column)).collect();
        lines.len() == n
    };
    columns.len() == n
        && columns.iter().all(|&column| column < n)
        && all_differ(|_, _, column| column)
        && all_differ(|_, row, column| row + column)
        && all_differ(|n, row, column| n + row - column)
}

fn searched(n: usize, seed: u64) -> Vec<usize> {
    match local_search::solution(n, seed, &|| false) {
        Ok(Outcome::Solved(columns)) => columns.into_iter().map(|c| c as usize).collect(),
        other => panic!("N={n}, seed {seed}: {other:?}"),
    }
}

fn solvable_sizes(up_to: usize) -> impl Iterator<Item = usize> {
    [0, 1].into_iter().chain(4..=up_to)
}

#[test]
fn two_and_three_queens_have_no_solution() {
    for n in [2, 3] {
        assert!(construct::solution(n).is_none());
        assert_eq!(local_search::solution(n, 0, &|| false), Ok(Outcome::NoSolution));
    }
}

#[test]
fn the_formula_solves_every_other_size() {
    for n in solvable_sizes(500).chain(50_000..50_006) {
        let columns = construct::solution(n).unwrap();
        assert_eq!(columns.len(), n);
        assert!(is_solution(n, &columns.collect::<Vec<_>>()), "N={n}");
    }
}

#[test]
fn the_formula_does_not_overflow_on_the_largest_boards() {
    for n in usize::MAX - 5..=usize::MAX {
        for row in [0, n / 2 - 1, n / 2, n - 2, n - 1] {
            assert!(construct::solution(n).unwrap().nth(row).unwrap() < n);
        }
    }
}

#[test]
fn local_search_solves_every_other_size() {
    for n in solvable_sizes(150) {
        for seed in 0..10 {
            assert!(is_solution(n, &searched(n, seed)), "N={n}, seed {seed}");
        }
    }
    assert!(is_solution(200_000, &searched(200_000, 1)));
}

#[test]
fn each_seed_has_its_own_solution() {
    let solutions: HashSet<_> = (0..100).map(|seed| searched(40, seed)).collect();
    assert_eq!(solutions.len(), 100);
    assert!(solutions.contains(&searched(40, 17)));
}

#[test]
fn local_search_can_reach_every_solution_of_eight_queens() {
    let solutions: HashSet<_> = (0..5000).map(|seed| searched(8, seed)).collect();
    assert_eq!(solutions.len(), 92);
}

#[test]
fn local_search_stops_in_any_phase() {
    let polls = AtomicUsize::new(0);
    let run = |last_poll| {
        polls.store(0, Relaxed);
        local_search::solution(100_000, 3, &|| polls.fetch_add(1, Relaxed) == last_poll).unwrap()
    };
    assert!(matches!(run(usize::MAX), Outcome::Solved(_)));
    for last_poll in 0..polls.load(Relaxed) {
        assert_eq!(run(last_poll), Outcome::Stopped);
    }
}

#[test]
fn local_search_refuses_a_board_beyond_its_columns() {
    if let Some(n) = local_search::MAX_N.checked_add(1) {
        assert_eq!(local_search::solution(n, 0, &|| false), Err(LocalSearchError::TooLarge(n)));
    }
}
