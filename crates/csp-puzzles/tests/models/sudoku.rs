use csp_puzzles::{Inquiry, Puzzle, Sudoku};
use fastrand::Rng;

use crate::{assert_answers, assert_explained, sequences};

/// Whether the last cell differs from the earlier ones in its row, column and box.
fn last_fits(cells: &[i64], [height, width]: [usize; 2]) -> bool {
    let size = height * width;
    let groups = |at: usize| [at / size, at % size, at / size / height * size + at % size / width];
    let last = cells.len() - 1;
    let meets = |at: usize| groups(at).iter().zip(groups(last)).any(|(&a, b)| a == b);
    (0..last).all(|at| cells[at] != cells[last] || !meets(at))
}

#[test]
fn small_grids_have_exactly_the_answers_of_brute_force_and_minimal_conflicts() {
    let grids = sequences(16, 1..=4, |cells| last_fits(cells, [2, 2]));
    assert_eq!(grids.len(), 288);
    let (mut rng, mut conflicts) = (Rng::with_seed(1), 0);
    for _ in 0..40 {
        let clues: Vec<i64> =
            (0..16).map(|_| if rng.u8(..4) == 0 { rng.i64(1..=4) } else { 0 }).collect();
        let sudoku = Sudoku::read(&clues.iter().map(i64::to_string).collect::<String>()).unwrap();
        let keeps = |grid: &[i64], holds: &dyn Fn(&str) -> bool| {
            let name = |at: usize| format!("r{}c{}={}", at / 4 + 1, at % 4 + 1, clues[at]);
            (0..16).all(|at| clues[at] == 0 || clues[at] == grid[at] || !holds(&name(at)))
        };
        let expected: Vec<_> =
            grids.iter().filter(|grid| keeps(grid, &|_| true)).cloned().collect();
        assert_answers(&sudoku, None, &expected);
        let has_answer = |holds: &dyn Fn(&str) -> bool| grids.iter().any(|grid| keeps(grid, holds));
        conflicts += usize::from(assert_explained(Inquiry::new(&sudoku), has_answer));
    }
    assert!((5..35).contains(&conflicts));
}

#[test]
fn an_empty_grid_of_each_size_is_filled_by_the_rules_and_its_text_reads_back() {
    for shape @ [height, width] in
        [[2, 2], [2, 3], [2, 4], [3, 3], [2, 5], [3, 4], [4, 4], [4, 5], [5, 5]]
    {
        let size = height * width;
        let sudoku = Sudoku::read(&(".".repeat(size) + "\n").repeat(size)).unwrap();
        let answer = Inquiry::new(&sudoku).solve().unwrap().answer.unwrap();
        assert!((1..=size * size).all(|filled| last_fits(&answer[..filled], shape)));
        let again = Sudoku::read(&sudoku.text(&answer)).unwrap();
        assert_eq!(again.clues().map(|(.., value)| value).collect::<Vec<_>>(), answer);
    }
}

#[test]
fn grid_lines_can_stand_the_boxes_upright() {
    let sudoku = Sudoku::read(&"..|..|..\n".repeat(6)).unwrap();
    let answer = Inquiry::new(&sudoku).solve().unwrap().answer.unwrap();
    assert!((1..=36).all(|filled| last_fits(&answer[..filled], [3, 2])));
}
