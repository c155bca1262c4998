//! The split by border queens: a numbered list of pieces that every search kernel shares.
//!
//! A piece is one class of border queens and, on large boards, the queens of the first few free
//! rows. Checkpoints and shards store positions in this list, so **any change to the pieces or to
//! their order needs a new [`VERSION`]**, and the old one must stay for the files that name it.

use std::ops::Range;

use super::Stopped;
use super::board::{Board, Square};
use super::border::Border;
use super::job::{Counting, Job, Tally};
use super::kernel::Cpu;
use super::schedule::Pieces;
use super::search::Search;
use super::symmetry::symmetries;

pub(super) const NAME: &str = "border";
pub(super) const VERSION: u32 = 1;

/// The pieces of one board size. Only the borders are stored.
struct Split {
    n: u32,
    borders: Vec<Border>,
    /// How many free rows a piece fills in.
    depth: u32,
    order: Shuffle,
}

/// Some queens, and the number of placements like theirs that they stand for.
#[derive(Debug)]
struct Piece {
    queens: Vec<Square>,
    board: Board,
    weight: u32,
}

impl Split {
    fn new(n: u32) -> Self {
        // Deep enough that a piece takes well under a second up to N=28, which is what a
        // checkpoint can lose. The cap keeps the number of pieces within 64 bits.
        Self::with_depth(n, (n.saturating_sub(17) * 2 / 3).min(8))
    }

    fn with_depth(n: u32, depth: u32) -> Self {
        let borders = Border::classes(n);
        // The empty board has no border, but it does have a solution.
        let len = if n == 0 {
            1
        } else {
            borders.len() as u64 * u64::from(n).pow(depth)
        };
        Self {
            n,
            borders,
            depth,
            order: Shuffle::new(len),
        }
    }

    fn len(&self) -> u64 {
        self.order.len
    }

    /// The piece at `position`, or `None` if its queens attack each other.
    fn piece(&self, position: u64) -> Option<Piece> {
        let n = self.n;
        if n == 0 {
            return Some(Piece {
                queens: Vec::new(),
                board: Board::empty(0),
                weight: 1,
            });
        }
        // The number is the class followed by one base-N digit for each row's column.
        let number = self.order.at(position);
        let place_value = |digit| u64::from(n).pow(digit);
        let border = self.borders[(number / place_value(self.depth)) as usize];
        let mut queens = border.best_orientation(n).queens(n).to_vec();
        let mut board = Board::with_queens(n, &queens)?;
        for digit in (0..self.depth).rev() {
            let column = (number / place_value(digit) % u64::from(n)) as u32;
            let queen = (board.rows[0].index, column);
            board = board.with_queen(queen)?;
            queens.push(queen);
        }
        Some(Piece {
            queens,
            board,
            weight: border.class_size(n),
        })
    }
}

/// The pieces of one job, counted by the search.
pub(super) struct BorderPieces {
    split: Split,
    positions: Range<u64>,
    counting: Counting,
    cpu: Cpu,
}

impl BorderPieces {
    pub(super) fn new(job: Job, cpu: Cpu) -> Self {
        let split = Split::new(job.n);
        let positions = job.shard.positions(split.len());
        Self {
            split,
            positions,
            counting: job.counting,
            cpu,
        }
    }
}

impl Pieces for BorderPieces {
    type Workspace = Search;

    fn len(&self) -> u64 {
        self.positions.end - self.positions.start
    }

    fn workspace(&self) -> Search {
        Search::new(self.cpu)
    }

    fn tally(
        &self,
        piece: u64,
        search: &mut Search,
        stop: &dyn Fn() -> bool,
    ) -> Result<Tally, Stopped> {
        let Some(piece) = self.split.piece(self.positions.start + piece) else {
            return Ok(Tally::default());
        };
        let solutions = search.count(&piece.board, stop)?;
        let symmetries = match self.counting {
            Counting::All => 0,
            Counting::Unique => symmetries(self.split.n, &piece.queens, stop)?,
        };
        Ok(Tally {
            solutions,
            symmetries,
        }
        .times(piece.weight))
    }
}

/// A permutation of `0..len` in strides of `len` over the golden ratio.
///
/// Any run of positions is then spread evenly over the whole range. That balances the shards, and
/// makes the share of pieces done a fair measure of the share of time spent.
pub(super) struct Shuffle {
    pub(super) len: u64,
    stride: u64,
}

impl Shuffle {
    pub(super) fn new(len: u64) -> Self {
        const TWO_TO_THE_64_OVER_PHI: u128 = 0x9E37_79B9_7F4A_7C15;
        let mut stride = ((u128::from(len) * TWO_TO_THE_64_OVER_PHI) >> 64) as u64;
        while gcd(stride, len) != 1 {
            stride += 1;
        }
        Self { len, stride }
    }

    pub(super) fn at(&self, position: u64) -> u64 {
        (u128::from(position) * u128::from(self.stride) % u128::from(self.len)) as u64
    }
}

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}
