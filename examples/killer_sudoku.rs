//! Killer Sudoku: a Sudoku with no digits given. The digits in each cage differ, and add up to its sum.
//!
//!     cargo run --release --example killer_sudoku

use csp_core::{Expr, Grid, IntVar, Model, ModelError, all_different};

/// The cells with the same letter make a cage.
const CAGES: &str = "
    a a b c c d d e e
    a b b f f g h h i
    a j j f f g g g i
    j j k k l l m m i
    n o o o l l p m i
    n q q r r s p t t
    u u v s s s w t x
    u y v z z w w t x
    u y y y z z A A x";

/// The sums of the cages `a` to `z`, and then of those from `A` on.
const SUMS: &[i64] = &[
    19, 15, 11, 16, 10, 21, 14, 10, 15, 23, 13, 20, 15, 8, 13, 17, 6, 10, 18, 17, 23, 9, 13, 20,
    22, 21, 6,
];

fn fill_in(model: &mut Model) -> Grid<IntVar> {
    let grid = model.int_grid(9, 9, 1..=9);
    for group in grid.rows().chain(grid.columns()).chain(grid.blocks(3, 3)) {
        model.require(all_different(group));
    }
    for (cage, sum) in ('a'..='z').chain('A'..='Z').zip(SUMS) {
        let letters = CAGES.chars().filter(char::is_ascii_alphabetic);
        let cells: Vec<_> =
            grid.iter().zip(letters).filter(|it| it.1 == cage).map(|it| it.0).collect();
        model.require(cells.iter().copied().sum::<Expr>().equals(sum) & all_different(cells));
    }
    grid
}

fn main() -> Result<(), ModelError> {
    let mut model = Model::new();
    let grid = fill_in(&mut model);
    for solution in model.solver()?.solutions() {
        grid.rows().for_each(|row| println!("{:?}", solution.values(row)));
    }
    Ok(())
}

#[test]
fn the_puzzle_has_one_solution() {
    let mut model = Model::new();
    let top_row = fill_in(&mut model).rows().next().unwrap();
    let found: Vec<_> = model.solver().unwrap().solutions().map(|it| it.values(&top_row)).collect();
    assert_eq!(found, [[3, 4, 1, 5, 6, 9, 7, 2, 8]]);
}
