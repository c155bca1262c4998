//! `csp generate`, judged by the other verbs.

use super::{answer, run};

#[test]
fn each_sudoku_has_one_solution_and_more_without_any_clue() {
    for size in [4, 6, 9] {
        let puzzles = answer(&format!("generate sudoku {size} --count 3"), "");
        assert!(puzzles.lines().all(|line| line.len() == size * size));
        assert_eq!(answer("count sudoku -", &puzzles), "1\n".repeat(3));
        let thinned = puzzles.lines().flat_map(|line| {
            let clues = line.match_indices(char::is_numeric);
            clues.map(move |(place, _)| format!("{}.{}\n", &line[..place], &line[place + 1..]))
        });
        let thinned: Vec<String> = thinned.collect();
        assert_eq!(
            answer("count sudoku - --limit 2", thinned.concat()),
            "2\n".repeat(thinned.len())
        );
    }
}

#[test]
fn sudokus_with_letters_and_grids_of_regions_have_one_solution() {
    for (problem, size, count) in [("sudoku", 10, 2), ("regions", 4, 5), ("regions", 8, 5)] {
        let puzzles = answer(&format!("generate {problem} {size} --count {count}"), "");
        assert_eq!(answer(&format!("count {problem} -"), puzzles), "1\n".repeat(count));
    }
}

#[test]
fn the_seed_decides_the_puzzles() {
    for problem in ["sudoku 6", "regions 6"] {
        let [first, again, other] =
            [1, 1, 2].map(|seed| answer(&format!("generate {problem} --seed {seed}"), ""));
        assert!(first == again && first != other);
    }
}

#[test]
fn a_bad_size_is_refused_and_a_time_limit_prints_no_unfinished_puzzle() {
    for (arguments, code, message) in [
        ("sudoku 7", 2, "a Sudoku cannot have 7 rows"),
        ("regions 3", 2, "give a size from 4 to 26"),
        ("sudoku 25 --time-limit 0.2", 3, "incomplete"),
    ] {
        let run = run(&format!("generate {arguments}"), "");
        assert_eq!((run.code, &*run.stdout), (Some(code), ""), "{arguments}");
        assert!(run.stderr.contains(message), "{}", run.stderr);
    }
}
