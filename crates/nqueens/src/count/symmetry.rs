//! The solutions that a symmetry maps onto themselves, which turn a total into a unique count.
//!
//! They are so rare that a plain search finds them in a tiny share of the time of a count.

use super::Stopped;
use super::board::{Board, Square, ones};

/// The number of pairs of a solution that has these queens and a symmetry, other than the
/// identity, that maps the solution onto itself.
pub(super) fn symmetries(
    n: u32,
    queens: &[Square],
    stop: &dyn Fn() -> bool,
) -> Result<u128, Stopped> {
    if n <= 1 {
        return Ok(7);
    }
    // From N=2 on, a reflection maps some queen onto a square that she attacks. That leaves the
    // half turn and the two quarter turns, of which each fixes what the other does.
    let half = Rotation { n, order: 2 }.solutions_with(queens, stop)?;
    let quarter = Rotation { n, order: 4 }.solutions_with(queens, stop)?;
    Ok(half + 2 * quarter)
}

/// The rotation of an `n` by `n` board that comes full circle after `order` steps.
#[derive(Clone, Copy)]
struct Rotation {
    n: u32,
    order: usize,
}

impl Rotation {
    fn solutions_with(self, queens: &[Square], stop: &dyn Fn() -> bool) -> Result<u128, Stopped> {
        let closed: Vec<Square> = queens.iter().flat_map(|&queen| self.orbit(queen)).collect();
        Board::with_queens(self.n, &closed).map_or(Ok(0), |board| self.completions(&board, stop))
    }

    fn completions(self, board: &Board, stop: &dyn Fn() -> bool) -> Result<u128, Stopped> {
        let Some(row) = board.rows.iter().min_by_key(|row| row.allowed.count_ones()) else {
            return Ok(1);
        };
        if stop() {
            return Err(Stopped);
        }
        let mut total = 0;
        for column in ones(row.allowed) {
            let mut orbit = self.orbit((row.index, column));
            if let Some(fuller) = orbit.try_fold(board.clone(), Board::with_queen) {
                total += self.completions(&fuller, stop)?;
            }
        }
        Ok(total)
    }

    /// The different squares that `square` visits.
    fn orbit(self, square: Square) -> impl Iterator<Item = Square> {
        let (row, column) = square;
        let (far_row, far_column) = (self.n - 1 - row, self.n - 1 - column);
        let opposite = (far_row, far_column);
        let squares = [square, opposite, (column, far_row), (far_column, row)];
        squares.into_iter().take(if square == opposite { 1 } else { self.order })
    }
}
