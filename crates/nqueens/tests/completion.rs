//! Completion, against a filter over the solutions that plain backtracking lists.

use std::ops::ControlFlow;

use csp_core::{Learning, Strategy, Strength};
use fastrand::Rng;
use nqueens::classic::Method;
use nqueens::complete::{Completion, PartialBoard};
use nqueens::{Square, construct};

fn all_solutions(n: usize) -> Vec<Vec<u32>> {
    let mut all = Vec::new();
    let mut keep = |placement: &[u32]| {
        all.push(placement.to_vec());
        ControlFlow::Continue(())
    };
    assert!(Method::Backtrack.run(n, &|| false, &mut keep).unwrap().is_complete);
    all
}

fn read(text: &str) -> PartialBoard {
    PartialBoard::read(text.as_bytes()).unwrap_or_else(|error| panic!("{text:?}: {error}"))
}

fn completions(board: &PartialBoard, strategy: impl Fn(&Completion) -> Strategy) -> Vec<Vec<u32>> {
    let Ok(completion) = Completion::new(board) else { return Vec::new() };
    let solutions = completion.solver(&strategy(&completion)).solutions();
    let mut found: Vec<_> = solutions.map(|solution| completion.placement(&solution)).collect();
    found.sort();
    found
}

/// Up to `most` pairs, each number below its bound.
fn random_pairs(rng: &mut Rng, most: usize, bounds: [usize; 2]) -> Vec<[usize; 2]> {
    (0..rng.usize(..=most)).map(|_| bounds.map(|bound| rng.usize(..bound))).collect()
}

#[test]
fn the_completions_are_the_solutions_that_fit_the_board() {
    let (mut with, mut without) = (0, 0);
    for n in 1..=8 {
        let all = all_solutions(n);
        for seed in 0..150 {
            let mut rng = Rng::with_seed(seed);
            let init = random_pairs(&mut rng, 2, [n, n]);
            let blocked = random_pairs(&mut rng, 2 * n, [n, n]);
            let diags = random_pairs(&mut rng, 3, [2 * n - 1, 2]);
            let blocks: Vec<_> = blocked.iter().map(|square| square.map(|at| at + 1)).collect();
            let text = format!("n = {n}\ninit = {init:?}\nblocks = {blocks:?}\ndiags = {diags:?}");

            let fits = |placement: &&Vec<u32>| {
                let has_queen = |&[row, column]: &[usize; 2]| placement[row] as usize == column;
                let is_excluded = |row: usize| {
                    let column = placement[row] as usize;
                    diags.contains(&[row + column, 1]) || diags.contains(&[row + n - 1 - column, 0])
                };
                init.iter().all(has_queen)
                    && !blocked.iter().any(has_queen)
                    && !(0..n).any(is_excluded)
            };
            let expected: Vec<_> = all.iter().filter(fits).cloned().collect();
            *(if expected.is_empty() { &mut without } else { &mut with }) += 1;

            let levels = [Strength::Check, Strength::Bounds, Strength::Domain, Strength::Singleton];
            let level = levels[seed as usize % levels.len()];
            let board = read(&text);
            let learning = |it: &Completion| it.quickest_order().learning(Learning::On);
            assert_eq!(completions(&board, learning), expected, "{text}");
            assert_eq!(
                completions(&board, |it| it.quickest_order().seed(seed)),
                expected,
                "{text}"
            );
            assert_eq!(
                completions(&board, |_| Strategy::new().strength(level)),
                expected,
                "{text}"
            );
        }
    }
    assert!(with > 200 && without > 200, "{with} boards with a completion, {without} without");
}

#[test]
fn a_large_board_with_few_or_many_queens_taken_off_is_completed() {
    for (n, open_every) in [(100, 2), (300, 1), (600, 2), (2000, 100)] {
        let solution = construct::solution(n).unwrap().enumerate();
        let given: Vec<_> = solution.filter(|(row, _)| row % open_every != 0).collect();
        let mut board = PartialBoard::new(n).unwrap();
        given.iter().for_each(|&(row, column)| board.place(Square { row, column }).unwrap());

        let completion = Completion::new(&board).unwrap();
        let found = completion.solver(&completion.quickest_order()).solve().solution.unwrap();
        let placement = completion.placement(&found);
        assert_eq!((placement.len(), nqueens::check(&placement)), (n, Ok(())));
        assert!(given.iter().all(|&(row, column)| placement[row] as usize == column));
    }
}

#[test]
fn the_empty_board_and_a_finished_one_are_their_own_completions() {
    let only = |text| completions(&read(text), Completion::quickest_order);
    assert_eq!(only("n = 0, init = []"), [Vec::<u32>::new()]);
    assert_eq!(only(".Q..\n...Q\nQ...\n..Q."), [[1, 3, 0, 2]]);
}

#[test]
fn a_board_may_be_typed_or_saved_in_other_ways() {
    for text in [
        "\u{feff}# mine\r\n . q .\r\n\r\n . . .  # nothing here\r\n X . .",
        "\".\";\"Q\";\".\";;\r.;.;.;;\r;;;;\rx;.;.;;\r",
        "|·|♛|·|\n|·|·|·|\n|×|·|·|\n",
        "language ESSENCE' 1.0\n$ mine\nletting n be 3\nletting init be [[0,1],[0,1]]\nletting blocks = [[3,1],\n]",
        "% mine\nINIT = [ [0, 1] ];\nN = 3;\nnumdiags = 1;\ndiags = [[4, 0]];\n",
    ] {
        assert_eq!(read(text), read(".Q.\n...\nx..\n"), "{text:?}");
    }
    assert_eq!(read("x, Q\nx, x\n"), read("xQ\nxx\n"));
}

#[test]
fn damaged_text_ends_in_a_board_or_an_error() {
    let mut rng = Rng::with_seed(1);
    for text in
        [".Q..\n..x.\n....\n....\n", "n = 4\ninit = [[0, 1]]\nblocks = [[2,2],]\ndiags = [[6, 1]]"]
    {
        for _ in 0..3000 {
            let mut text = text.as_bytes().to_vec();
            for _ in 0..rng.usize(1..4) {
                let place = rng.usize(..text.len());
                text[place] = *rng.choice(b".Qx019-,[]=#\n\r \xff").unwrap();
            }
            if let Ok(board) = PartialBoard::read(&text[..]) {
                _ = Completion::new(&board);
            }
        }
    }
}
