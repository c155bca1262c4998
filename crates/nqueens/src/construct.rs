//! One solution from a formula, for a board of any size, in constant memory.
//!
//! The queens form two staircases of knight's moves: the first takes the odd columns, and the
//! second the even ones. Where N mod 6 is 2 or 3, the two would share diagonals, so a few queens
//! at their ends change places.

use std::iter::FusedIterator;
use std::ops::Range;

/// The column of each row's queen, from the top down, or `None` for N=2 and N=3, which have no
/// solution. The same `n` always gives the same solution.
///
/// ```
/// use nqueens::construct;
///
/// assert_eq!(construct::solution(4).unwrap().collect::<Vec<_>>(), [1, 3, 0, 2]);
/// assert_eq!(construct::solution(1_000_000_000).unwrap().nth(7), Some(15));
/// assert!(construct::solution(3).is_none());
/// ```
pub fn solution(n: usize) -> Option<Columns> {
    (n != 2 && n != 3).then_some(Columns { n, rows: 0..n })
}

/// The iterator that [`solution`] returns. Each step takes constant time, and so does `nth`.
#[derive(Clone, Debug)]
pub struct Columns {
    n: usize,
    rows: Range<usize>,
}

impl Iterator for Columns {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        self.nth(0)
    }

    fn nth(&mut self, skipped: usize) -> Option<usize> {
        self.rows.nth(skipped).map(|row| column(self.n, row))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.rows.size_hint()
    }
}

impl ExactSizeIterator for Columns {}
impl FusedIterator for Columns {}

fn column(n: usize, row: usize) -> usize {
    let (odd_columns, even_columns) = (n / 2, n.div_ceil(2));
    if row < odd_columns {
        let step = match n % 6 {
            // 3, 5, 7, …, 1
            3 => (row + 1) % odd_columns,
            _ => row,
        };
        2 * step + 1
    } else {
        let step = match (n % 6, row - odd_columns) {
            // 2, 0, 6, 8, …, 4
            (2, 0) => 1,
            (2, 1) => 0,
            (2, k) if k == even_columns - 1 => 2,
            (2, k) => k + 1,
            // 4, 6, 8, …, 0, 2
            (3, k) => (k + 2) % even_columns,
            (_, k) => k,
        };
        2 * step
    }
}
