//! A partly filled board, as the rows that are still free and the columns that each allows.
//!
//! This is all that passes from a split to a kernel.

/// A square as (row, column).
pub(super) type Square = (u32, u32);

/// A row that has no queen yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct FreeRow {
    pub(super) index: u32,
    /// Bit `c` is set if a queen may stand in column `c`.
    pub(super) allowed: u32,
}

/// The free rows of a board, from the top down. A search needs as many free columns as rows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Board {
    pub(super) rows: Vec<FreeRow>,
}

impl Board {
    pub(super) fn empty(n: u32) -> Self {
        let allowed = all_columns(n);
        let rows = (0..n).map(|index| FreeRow { index, allowed }).collect();
        Self { rows }
    }

    /// The board with these queens, of which some may be listed twice, or `None` if two attack.
    pub(super) fn with_queens(n: u32, queens: &[Square]) -> Option<Self> {
        let mut board = Self::empty(n);
        for (k, queen) in queens.iter().enumerate() {
            if !queens[..k].contains(queen) {
                board = board.with_queen(*queen)?;
            }
        }
        Some(board)
    }

    /// This board with one more queen, or `None` if her square is not allowed.
    pub(super) fn with_queen(mut self, (row, column): Square) -> Option<Self> {
        let queen = 1 << column;
        let place = self.rows.iter().position(|free| free.index == row)?;
        if self.rows.remove(place).allowed & queen == 0 {
            return None;
        }
        for free in &mut self.rows {
            let distance = free.index.abs_diff(row);
            free.allowed &= !(queen | queen << distance | queen >> distance);
        }
        Some(self)
    }

    /// This board with only the given columns allowed.
    pub(super) fn within(&self, columns: u32) -> Self {
        let mut board = self.clone();
        for row in &mut board.rows {
            row.allowed &= columns;
        }
        board
    }
}

/// The mask of columns `0..n`.
pub(super) fn all_columns(n: u32) -> u32 {
    u32::MAX.checked_shr(u32::BITS - n).unwrap_or(0)
}

/// The positions of the set bits of `mask`, in increasing order.
pub(super) fn ones(mut mask: u32) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then(|| mask.trailing_zeros());
        mask &= mask.wrapping_sub(1);
        lowest
    })
}
