//! Place N queens on an N×N board so that no two attack each other.
//!
//!     cargo run --release --example nqueens -- 8

use std::io::Write;

use csp_core::{Model, all_different};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let argument = std::env::args().nth(1).unwrap_or("8".into());
    let n: usize = argument.parse().ok().filter(|&n| n <= 100).ok_or("N must be from 0 to 100")?;

    // Each row holds one queen, so a variable a row says in which column.
    let mut model = Model::new();
    let column = model.int_vars(n, 0..n);

    // Squares share a diagonal when their column + row, or their column - row, is the same.
    model.require(all_different(&column));
    model.require(all_different(column.iter().zip(0..).map(|(&c, row)| c + row)));
    model.require(all_different(column.iter().zip(0..).map(|(&c, row)| c - row)));

    let mut out = std::io::stdout();
    for solution in model.solver()?.solutions() {
        let draw = |queen: i64| (0..).take(n).map(move |c| if c == queen { 'Q' } else { '.' });
        let rows = solution.values(&column).into_iter().map(|queen| draw(queen).chain(['\n']));
        if writeln!(out, "{}", rows.flatten().collect::<String>()).is_err() {
            break;
        }
    }
    Ok(())
}
