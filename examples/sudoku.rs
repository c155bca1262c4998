//! A Sudoku: each row, column and box holds the digits 1 to 9 once.
//!
//!     cargo run --release --example sudoku

use csp_core::{Model, ModelError, all_different};

const PUZZLE: &str = "
    2 . . . 8 . . . .
    . . . 9 . . . 8 .
    1 . . 5 . . 9 . 6
    . 3 5 . . . . 1 .
    . 4 . 1 . 7 . 5 .
    . 1 . . . . 2 3 .
    9 . 7 . . 2 . . 4
    . 2 . . . 8 . . .
    . . . . 5 . . . 2";

fn main() -> Result<(), ModelError> {
    let mut model = Model::new();
    let grid = model.int_grid(9, 9, 1..=9);
    for group in grid.rows().chain(grid.columns()).chain(grid.blocks(3, 3)) {
        model.require(all_different(group));
    }
    for (cell, given) in grid.iter().zip(PUZZLE.split_whitespace()) {
        if let Ok(digit) = given.parse() {
            model.require(cell.is(digit));
        }
    }

    for solution in model.solver()?.solutions() {
        grid.rows().for_each(|row| println!("{:?}", solution.values(row)));
    }
    Ok(())
}
