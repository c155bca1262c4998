//! The three methods of the textbooks, to read and to compare with the engine.
//!
//! ```
//! use std::ops::ControlFlow;
//! use nqueens::classic::Method;
//!
//! let mut found = Vec::new();
//! let effort = Method::Backtrack.run(4, &|| false, &mut |placement| {
//!     found.push(placement.to_vec());
//!     ControlFlow::Continue(())
//! })?;
//! assert_eq!(found, [[1, 3, 0, 2], [2, 0, 3, 1]]);
//! assert!(effort.is_complete);
//! # Ok::<(), nqueens::TooLarge>(())
//! ```

mod backtrack;
mod board;
mod brute_force;

use std::ops::ControlFlow;

use crate::TooLarge;

const NODES_PER_STOP_CHECK: u64 = 1 << 14;

/// A textbook method.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// Tries all N^N placements, in increasing order.
    BruteForce,
    /// Goes row by row, in increasing order, with occupancy arrays for columns and diagonals.
    Backtrack,
    /// Goes column by column on an N×N board, and scans it to validate each square.
    Board,
}

/// What a run took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Effort {
    /// The placements that brute force tried, or the squares that the others did.
    pub nodes: u64,
    /// Those of them that had an attack.
    pub failures: u64,
    /// Whether the run found every solution, and was not ended early.
    pub is_complete: bool,
}

impl Method {
    /// The largest board that it takes. Beyond that, even one solution is out of its reach.
    pub fn max_n(self) -> usize {
        match self {
            Method::BruteForce => 10,
            Method::Backtrack | Method::Board => 40,
        }
    }

    /// Passes each solution to `on_solution`, until that breaks or `stop` returns true.
    pub fn run(
        self,
        n: usize,
        stop: &dyn Fn() -> bool,
        on_solution: &mut dyn FnMut(&[u32]) -> ControlFlow<()>,
    ) -> Result<Effort, TooLarge> {
        let (name, search): (_, fn(usize, &mut Run) -> ControlFlow<()>) = match self {
            Method::BruteForce => ("brute force", brute_force::search),
            Method::Backtrack => ("plain backtracking", backtrack::search),
            Method::Board => ("the board method", board::search),
        };
        TooLarge::check(n, self.max_n(), name)?;
        let mut run = Run { effort: Effort::default(), stop, on_solution };
        let is_complete = search(n, &mut run).is_continue();
        Ok(Effort { is_complete, ..run.effort })
    }
}

/// Where a method reports its steps. A break unwinds the search.
struct Run<'a> {
    effort: Effort,
    stop: &'a dyn Fn() -> bool,
    on_solution: &'a mut dyn FnMut(&[u32]) -> ControlFlow<()>,
}

impl Run<'_> {
    /// Counts one try, and hands its outcome back.
    fn tried(&mut self, is_safe: bool) -> ControlFlow<(), bool> {
        if self.effort.nodes.is_multiple_of(NODES_PER_STOP_CHECK) && (self.stop)() {
            return ControlFlow::Break(());
        }
        self.effort.nodes += 1;
        self.effort.failures += u64::from(!is_safe);
        ControlFlow::Continue(is_safe)
    }

    fn found(&mut self, placement: &[u32]) -> ControlFlow<()> {
        (self.on_solution)(placement)
    }
}
