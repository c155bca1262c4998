//! Generate and test: every way to give each row a column, N^N in all.

use std::ops::ControlFlow;

use super::Run;

pub(super) fn search(n: usize, run: &mut Run) -> ControlFlow<()> {
    let mut placement = vec![0; n];
    loop {
        if run.tried(is_solution(&placement))? {
            run.found(&placement)?;
        }
        // Count up like an odometer, with the last row turning fastest.
        let Some(row) = placement.iter().rposition(|&column| column + 1 < n as u32) else {
            return ControlFlow::Continue(());
        };
        placement[row] += 1;
        placement[row + 1..].fill(0);
    }
}

fn is_solution(placement: &[u32]) -> bool {
    (0..placement.len()).all(|row| {
        (0..row).all(|above| {
            let columns_apart = placement[row].abs_diff(placement[above]) as usize;
            columns_apart != 0 && columns_apart != row - above
        })
    })
}
