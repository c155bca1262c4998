//! Whether a placement is a solution, by the rules alone and in linear time.

use std::fmt;

use fixedbitset::FixedBitSet;

/// A square of the board.
///
/// ```
/// assert_eq!(nqueens::Square { row: 0, column: 2 }.to_string(), "row 0, column 2");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Square {
    /// From 0, at the top.
    pub row: usize,
    /// From 0, at the left.
    pub column: usize,
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "row {}, column {}", self.row, self.column)
    }
}

/// Why a board is not a solution.
///
/// ```
/// let fault = nqueens::check(&[0, 1]).unwrap_err();
/// assert_eq!(fault.to_string(), "the queens at (row 0, column 0) and (row 1, column 1) attack each other");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// Two queens share a row, a column or a diagonal.
    #[error("the queens at ({0}) and ({1}) attack each other")]
    Attack(Square, Square),
    /// A queen's column is not less than the number of rows.
    #[error("the queen at ({0}) is off the board")]
    OffBoard(Square),
    /// A drawn board has no queen in this row.
    #[error("row {0} has no queen")]
    EmptyRow(usize),
}

/// Checks a placement, and names its first fault.
///
/// ```
/// assert!(nqueens::check(&[1, 3, 0, 2]).is_ok());
/// assert!(nqueens::check(&[1, 3, 2, 0]).is_err());
/// ```
pub fn check(placement: &[u32]) -> Result<(), Fault> {
    let n = placement.len();
    let queens =
        || placement.iter().enumerate().map(|(row, &at)| Square { row, column: at as usize });
    if let Some(outside) = queens().find(|queen| queen.column >= n) {
        return Err(Fault::OffBoard(outside));
    }
    // The columns and both kinds of diagonal, numbered apart.
    let lines = |Square { row, column }| [column, n + row + column, 4 * n + row - column];
    let mut taken = FixedBitSet::with_capacity(5 * n);
    for queen in queens() {
        if let Some(line) = lines(queen).into_iter().find(|&line| taken.put(line)) {
            let earlier = queens().find(|&other| lines(other).contains(&line)).unwrap_or(queen);
            return Err(Fault::Attack(earlier, queen));
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_comparing_every_pair() {
        let attack = |a: Square, b: Square| {
            a.row != b.row && [0, a.row.abs_diff(b.row)].contains(&a.column.abs_diff(b.column))
        };
        for n in 0..=6u32 {
            for code in 0..n.pow(n) {
                let placement: Vec<u32> = (0..n).map(|row| code / n.pow(row) % n).collect();
                let queens: Vec<Square> = (placement.iter().enumerate())
                    .map(|(row, &column)| Square { row, column: column as usize })
                    .collect();
                match check(&placement) {
                    Ok(()) => {
                        assert!(queens.iter().all(|&a| queens.iter().all(|&b| !attack(a, b))))
                    }
                    Err(Fault::Attack(a, b)) => {
                        assert!(queens.contains(&a) && queens.contains(&b) && attack(a, b));
                    }
                    Err(other) => panic!("{placement:?}: {other}"),
                }
            }
        }
    }
}
