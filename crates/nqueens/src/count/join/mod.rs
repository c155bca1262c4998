//! Counting by a join of half boards, which never visits the solutions one by one.
//!
//! Fix which columns have their queen in the top half. The two halves can then clash only on the
//! diagonals that cross from one to the other. So the search lists each half by itself, and the
//! count is the number of pairs of halves with no such diagonal in common.
//!
//! The idea of a join by wide ANDs is from Evgeny Kluev's N-Queens-Count-Sol, which builds its
//! halves from quadrants.

mod block;
mod halves;
mod pairs;

use std::ops::RangeInclusive;

use super::Stopped;
use super::board::{Board, all_columns};
use super::border::Border;
use super::job::{Counting, Tally};
use super::kernel::Cpu;
use super::schedule::Pieces;
use super::search::Search;
use super::shuffle::Shuffle;
use super::symmetry::symmetries;
use halves::Halves;
use pairs::PairCounter;

/// Below this range the search is as fast. Above it, a thread's halves would take too much memory.
pub(super) const SIZES: RangeInclusive<u32> = 16..=23;

/// One piece for each choice of the top half's columns and, on an odd board, of the middle row's
/// queen. No file ever names these pieces, so they are free to change.
pub(super) struct JoinPieces {
    n: u32,
    cpu: Cpu,
    /// The classes of borders if the count is of unique solutions, else none.
    borders: Vec<Border>,
    /// The ways to give half of the free columns to the top, but never the last one: turning the
    /// board upside down covers those.
    top_columns: Vec<u32>,
    order: Shuffle,
}

pub(super) struct Workspace {
    search: Search,
    top: Halves,
    bottom: Halves,
    pairs: PairCounter,
}

/// The rows of either half, from the edge of the board inwards, and the columns of the top one.
struct Piece {
    half: Board,
    top_columns: u32,
    weight: u32,
}

impl JoinPieces {
    pub(super) fn new(n: u32, counting: Counting, cpu: Cpu) -> Self {
        let half = n / 2;
        let top_columns: Vec<u32> =
            (0..1 << (2 * half - 1)).filter(|columns: &u32| columns.count_ones() == half).collect();
        // The mirror covers the middle queens right of the centre.
        let middle_queens = if n % 2 == 1 { half + 1 } else { 1 };
        let order = Shuffle::new(top_columns.len() as u64 * u64::from(middle_queens));
        let borders = match counting {
            Counting::All => Vec::new(),
            Counting::Unique => Border::classes(n),
        };
        Self { n, borders, cpu, top_columns, order }
    }

    /// `None` where another piece covers this one by symmetry.
    fn piece(&self, position: u64) -> Option<Piece> {
        let (n, middle) = (self.n, self.n / 2);
        let number = self.order.at(position) as usize;
        let columns = self.top_columns[number % self.top_columns.len()];
        let mut half = Board::empty(n);
        let (top_columns, weight) = if n % 2 == 0 {
            (columns, mirror_weight(columns, n)?)
        } else {
            let queen = (number / self.top_columns.len()) as u32;
            half = half.with_queen((middle, queen))?;
            let weight = if queen == middle {
                mirror_weight(columns, n - 1)?
            } else {
                // Transposing swaps the queens of the middle row and column, which are never
                // equally far from the centre. Keep the boards where the column's is the nearer.
                for row in &mut half.rows[..=queen as usize] {
                    row.allowed &= !(1 << middle);
                }
                8
            };
            let before_queen = columns & all_columns(queen);
            (before_queen | (columns ^ before_queen) << 1, weight)
        };
        half.rows.truncate(middle as usize);
        Some(Piece { half, top_columns, weight })
    }
}

/// How many choices of the top's columns, out of `width`, this one stands for under both
/// reflections, or `None` if it is not the least of them.
fn mirror_weight(columns: u32, width: u32) -> Option<u32> {
    let mirrored = columns.reverse_bits() >> (u32::BITS - width);
    let twin = mirrored.min(mirrored ^ all_columns(width));
    (columns <= twin).then_some(if columns == twin { 2 } else { 4 })
}

impl Pieces for JoinPieces {
    type Workspace = Workspace;

    fn len(&self) -> u64 {
        self.order.len
    }

    fn workspace(&self) -> Workspace {
        Workspace {
            search: Search::new(self.cpu),
            top: Halves::default(),
            bottom: Halves::default(),
            pairs: PairCounter::new(self.cpu, crossing_diagonals(self.n)),
        }
    }

    fn tally(
        &self,
        position: u64,
        workspace: &mut Workspace,
        stop: &dyn Fn() -> bool,
    ) -> Result<Tally, Stopped> {
        let solutions = match self.piece(position) {
            Some(piece) => workspace.solutions(self.n, &piece, stop)?,
            None => 0,
        };
        let mut tally = Tally { solutions, symmetries: 0 };
        // The join never sees a solution, so the symmetric ones are sought a border at a time.
        for border in self.borders.iter().skip(position as usize).step_by(self.len() as usize) {
            let weight = u128::from(border.class_size(self.n));
            tally.symmetries += weight * symmetries(self.n, &border.queens(self.n), stop)?;
        }
        Ok(tally)
    }
}

impl Workspace {
    fn solutions(
        &mut self,
        n: u32,
        piece: &Piece,
        stop: &dyn Fn() -> bool,
    ) -> Result<u128, Stopped> {
        let Self { search, top, bottom, pairs } = self;

        // A diagonal that leaves one half's innermost row at column `c` meets the other's at
        // `c ± gap`. Number it by the lesser of the two.
        let width = crossing_diagonals(n);
        let (gap, crossing) = (n - width, all_columns(width));
        let mut list = |columns, halves: &mut Halves| {
            halves.clear();
            search.solve(&piece.half.within(columns), stop, |solved| {
                halves.extend(
                    solved.diagonals().map(|(rising, falling)| [rising & crossing, falling >> gap]),
                );
            })
        };
        list(piece.top_columns, top)?;
        list(!piece.top_columns, bottom)?;
        // The bottom half was searched upside down.
        bottom.swap_directions();

        Ok(u128::from(pairs.count(top, bottom, stop)?) * u128::from(piece.weight))
    }
}

/// The number of diagonals in each direction that have squares in both halves.
fn crossing_diagonals(n: u32) -> u32 {
    n - 1 - n % 2
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::count::job::Job;
    use crate::count::schedule::tally_all;
    use crate::count::split::BorderPieces;
    use crate::count::{Kernel, Shard};

    #[test]
    fn the_join_agrees_with_the_search_on_every_kernel() {
        for cpu in Kernel::available().filter_map(Cpu::detect) {
            for n in 4..=14 {
                let job = Job { n, counting: Counting::Unique, shard: Shard::WHOLE };
                let joined = tally_all(&JoinPieces::new(n, job.counting, cpu));
                assert_eq!(joined, tally_all(&BorderPieces::new(job, cpu)), "N={n}, {cpu:?}");
            }
        }
    }

    #[test]
    fn the_tables_are_wide_enough_for_every_size() {
        assert!(SIZES.clone().all(|n| crossing_diagonals(n) <= block::MAX_DIAGONALS));
    }
}
