//! Backtracking row by row. Three arrays tell in one step whether a square is attacked.

use std::ops::ControlFlow;

use super::Run;

struct Occupancy {
    columns: Vec<bool>,
    /// By row + column.
    rising: Vec<bool>,
    /// By n + row - column.
    falling: Vec<bool>,
}

impl Occupancy {
    fn is_free(&self, row: usize, column: usize) -> bool {
        let n = self.columns.len();
        !(self.columns[column] || self.rising[row + column] || self.falling[n + row - column])
    }

    /// Puts a queen on a free square, or takes it off again.
    fn toggle(&mut self, row: usize, column: usize) {
        let n = self.columns.len();
        self.columns[column] ^= true;
        self.rising[row + column] ^= true;
        self.falling[n + row - column] ^= true;
    }
}

pub(super) fn search(n: usize, run: &mut Run) -> ControlFlow<()> {
    let free = |count| vec![false; count];
    let mut occupancy = Occupancy { columns: free(n), rising: free(2 * n), falling: free(2 * n) };
    fill_from(0, &mut vec![0; n], &mut occupancy, run)
}

fn fill_from(
    row: usize,
    placement: &mut [u32],
    occupancy: &mut Occupancy,
    run: &mut Run,
) -> ControlFlow<()> {
    if row == placement.len() {
        return run.found(placement);
    }
    for column in 0..placement.len() {
        if run.tried(occupancy.is_free(row, column))? {
            placement[row] = column as u32;
            occupancy.toggle(row, column);
            fill_from(row + 1, placement, occupancy, run)?;
            occupancy.toggle(row, column);
        }
    }
    ControlFlow::Continue(())
}
