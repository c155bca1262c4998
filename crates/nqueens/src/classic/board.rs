//! Backtracking column by column on a drawn board, which is scanned to validate each square.

use std::ops::ControlFlow;

use super::Run;

pub(super) fn search(n: usize, run: &mut Run) -> ControlFlow<()> {
    fill_from(0, &mut vec![vec![false; n]; n], run)
}

fn fill_from(column: usize, board: &mut [Vec<bool>], run: &mut Run) -> ControlFlow<()> {
    if column == board.len() {
        let queens = board.iter().filter_map(|row| row.iter().position(|&has_queen| has_queen));
        return run.found(&queens.map(|column| column as u32).collect::<Vec<_>>());
    }
    for row in 0..board.len() {
        if run.tried(is_safe(board, row, column))? {
            board[row][column] = true;
            fill_from(column + 1, board, run)?;
            board[row][column] = false;
        }
    }
    ControlFlow::Continue(())
}

/// All queens so far stand to the left, so it looks only that way: level, up and down.
fn is_safe(board: &[Vec<bool>], row: usize, column: usize) -> bool {
    (1..=column).all(|distance| {
        let rows = [Some(row), row.checked_sub(distance), Some(row + distance)];
        !rows.into_iter().filter_map(|row| board.get(row?)).any(|row| row[column - distance])
    })
}
