//! Three relatives of N-Queens, each a few lines away from it.
//!
//!     cargo run --release --example queens_variants

use csp_core::{BoolVar, Expr, Grid, Model, ModelError, all_different, any_of};

/// The board wraps round at its edges, and so do the diagonals. Returns the number of solutions.
fn toroidal(n: i64) -> Result<u64, ModelError> {
    let mut model = Model::new();
    let column = model.int_vars(n as usize, 0..n);
    model.require(all_different(&column));
    model.require(all_different(column.iter().zip(0..).map(|(&c, row)| (c + row) % n)));
    model.require(all_different(column.iter().zip(0..).map(|(&c, row)| (c - row + n) % n)));
    Ok(model.solver()?.count().statistics.solutions)
}

/// The squares that a queen at (row, column) stands on or attacks.
fn in_reach(board: &Grid<BoolVar>, (row, column): (usize, usize)) -> Vec<BoolVar> {
    let is_in_line =
        |&(r, c): &(usize, usize)| r == row || c == column || r.abs_diff(row) == c.abs_diff(column);
    squares(board.height()).filter(is_in_line).map(|square| board[square]).collect()
}

fn squares(n: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..n * n).map(move |at| (at / n, at % n))
}

/// Two armies of the same size, as large as can be, in which no queen attacks one of the other.
fn peaceable(n: usize) -> Result<Grid<char>, ModelError> {
    let mut model = Model::new();
    let (white, black) = (model.bool_grid(n, n), model.bool_grid(n, n));
    for square in squares(n) {
        model.require(white[square].implies(!any_of(in_reach(&black, square))));
    }
    let army = model.maximize(white.iter().sum::<Expr>());
    model.require(army.equals(black.iter().sum::<Expr>()));
    draw(&model, &[(&white, 'W'), (&black, 'B')])
}

/// The fewest queens that stand on or attack every square.
fn domination(n: usize) -> Result<Grid<char>, ModelError> {
    let mut model = Model::new();
    let queens = model.bool_grid(n, n);
    for square in squares(n) {
        model.require(any_of(in_reach(&queens, square)));
    }
    model.minimize(queens.iter().sum::<Expr>());
    draw(&model, &[(&queens, 'Q')])
}

/// The best solution, with a letter for the queens of each army.
fn draw(model: &Model, armies: &[(&Grid<BoolVar>, char)]) -> Result<Grid<char>, ModelError> {
    let best = model.solver()?.solve().solution.expect("both problems have a solution");
    let n = armies[0].0.height();
    Ok(Grid::from_fn(n, n, |row, column| {
        armies.iter().find(|army| best.is_true(army.0[(row, column)])).map_or('.', |army| army.1)
    }))
}

fn main() -> Result<(), ModelError> {
    println!("On a torus, 11 queens have {} solutions.", toroidal(11)?);
    for (title, board) in [("Peaceable armies:", peaceable(6)?), ("Domination:", domination(7)?)] {
        println!("\n{title}");
        board.rows().for_each(|row| println!("{}", String::from_iter(row)));
    }
    Ok(())
}

#[test]
fn the_variants_have_their_known_answers() {
    let queens = |board: Grid<char>| board.iter().filter(|&&square| square != '.').count();
    assert_eq!([5, 6, 7].map(|n| toroidal(n).unwrap()), [10, 0, 28]);
    assert_eq!([3, 4, 5].map(|n| queens(peaceable(n).unwrap())), [2, 4, 8]);
    assert_eq!([3, 5, 7].map(|n| queens(domination(n).unwrap())), [1, 3, 4]);
}
