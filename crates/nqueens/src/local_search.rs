//! One random solution for a board of any size, in expected linear time and memory.
//!
//! The method is that of Sosic and Gu (1994). The columns stay a permutation, so only diagonals
//! can clash. Row by row, almost every queen finds a safe square among a few random free columns.
//! The last few, whose number hardly grows with N, trade columns with earlier queens.

use std::collections::TryReserveError;

use fastrand::Rng;

/// The largest board: columns are stored in 32 bits.
pub const MAX_N: usize = u32::MAX as usize;

/// How many free columns a row tries before it trades with an earlier row.
const FREE_COLUMN_TRIES: usize = 128;
/// At most a few milliseconds of work.
const STEPS_BETWEEN_POLLS: usize = 1 << 14;

/// How a search ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub enum Outcome {
    /// The column of each row's queen, from the top down.
    Solved(Vec<u32>),
    /// N is 2 or 3.
    NoSolution,
    /// The stop predicate ended the search.
    Stopped,
}

/// Why a search cannot start.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LocalSearchError {
    /// N is above [`MAX_N`].
    #[error("local search takes N up to {MAX_N}, not {0}; the construct method has no limit")]
    TooLarge(usize),
    /// The system refused the memory.
    #[error(
        "local search needs {megabytes} MB of memory for N={n}, and cannot get it; the construct method needs none"
    )]
    OutOfMemory {
        /// The size of the board.
        n: usize,
        /// What the search needs in all.
        megabytes: u64,
    },
}

/// A random solution, which depends only on `n` and `seed`. It is not uniformly distributed.
///
/// The search takes 4.5 bytes for each queen, and calls `stop` every few milliseconds.
///
/// # Errors
/// If the board is too large, or the system refuses the memory.
///
/// ```
/// use nqueens::local_search::{self, Outcome};
///
/// let Outcome::Solved(columns) = local_search::solution(1000, 7, &|| false)? else {
///     unreachable!("1000 queens have a solution, and nothing stops the search");
/// };
/// assert_eq!(columns.len(), 1000);
/// assert_ne!(local_search::solution(1000, 8, &|| false)?, Outcome::Solved(columns));
/// # Ok::<(), local_search::LocalSearchError>(())
/// ```
pub fn solution(
    n: usize,
    seed: u64,
    stop: &(dyn Fn() -> bool + Sync),
) -> Result<Outcome, LocalSearchError> {
    if u32::try_from(n).is_err() {
        return Err(LocalSearchError::TooLarge(n));
    }
    if n == 2 || n == 3 {
        return Ok(Outcome::NoSolution);
    }
    let mut search = Search::new(n, seed, stop).map_err(|_| {
        let megabytes = (n as u64 * 9 / 2).div_ceil(1_000_000);
        LocalSearchError::OutOfMemory { n, megabytes }
    })?;
    // Only small boards are likely to need more than one attempt.
    loop {
        match search.attempt() {
            Ok(()) => return Ok(Outcome::Solved(search.columns)),
            Err(Halt::Stopped) => return Ok(Outcome::Stopped),
            Err(Halt::DeadEnd) => {}
        }
    }
}

/// Why an attempt ends without a solution.
enum Halt {
    Stopped,
    DeadEnd,
}

struct Search<'a> {
    n: usize,
    /// A permutation: the queens placed so far, then the free columns in random order.
    columns: Vec<u32>,
    diagonals: Diagonals,
    /// Where in `columns` the next free column to try is.
    cursor: usize,
    rng: Rng,
    stop: &'a dyn Fn() -> bool,
}

impl<'a> Search<'a> {
    fn new(n: usize, seed: u64, stop: &'a dyn Fn() -> bool) -> Result<Self, TryReserveError> {
        Ok(Self {
            n,
            columns: reserved(n)?,
            diagonals: Diagonals { n, words: reserved(Diagonals::words_for(n))? },
            cursor: 0,
            rng: Rng::with_seed(seed),
            stop,
        })
    }

    fn attempt(&mut self) -> Result<(), Halt> {
        self.start_afresh()?;
        for row in 0..self.n {
            self.poll(row)?;
            if !self.take_free_column(row) {
                self.trade_with_earlier_row(row)?;
            }
        }
        Ok(())
    }

    /// Filling gigabytes takes seconds, so even this polls.
    fn start_afresh(&mut self) -> Result<(), Halt> {
        self.diagonals.words.clear();
        for word in 0..Diagonals::words_for(self.n) {
            self.poll(word)?;
            self.diagonals.words.push(0);
        }
        self.columns.clear();
        for column in 0..self.n {
            self.poll(column)?;
            self.columns.push(column as u32);
            let place = self.random(0..column + 1);
            self.columns.swap(column, place);
        }
        Ok(())
    }

    fn take_free_column(&mut self, row: usize) -> bool {
        // The free columns are already shuffled, and reading them in turn spares the cache.
        for _ in 0..FREE_COLUMN_TRIES.min(self.n - row) {
            self.cursor += 1;
            if !(row..self.n).contains(&self.cursor) {
                self.cursor = row;
            }
            if self.diagonals.claim(row, self.columns[self.cursor]) {
                self.columns.swap(row, self.cursor);
                return true;
            }
        }
        false
    }

    /// Moves an earlier queen to a free column, and gives hers to `row`.
    fn trade_with_earlier_row(&mut self, row: usize) -> Result<(), Halt> {
        for tries in 0..row.saturating_mul(4) {
            self.poll(tries)?;
            let (earlier, free) = (self.random(0..row), self.random(row..self.n));
            let (old_column, new_column) = (self.columns[earlier], self.columns[free]);
            self.diagonals.toggle(earlier, old_column);
            if self.diagonals.claim(earlier, new_column) {
                if self.diagonals.claim(row, old_column) {
                    self.columns.swap(earlier, free);
                    self.columns.swap(row, free);
                    return Ok(());
                }
                self.diagonals.toggle(earlier, new_column);
            }
            self.diagonals.toggle(earlier, old_column);
        }
        Err(Halt::DeadEnd)
    }

    /// Drawn in 32 bits, so that a seed gives the same solution on every platform.
    fn random(&mut self, range: std::ops::Range<usize>) -> usize {
        self.rng.u32(range.start as u32..range.end as u32) as usize
    }

    fn poll(&self, step: usize) -> Result<(), Halt> {
        if step.is_multiple_of(STEPS_BETWEEN_POLLS) && (self.stop)() {
            return Err(Halt::Stopped);
        }
        Ok(())
    }
}

/// The diagonals that hold a queen. Placed queens never clash, so one bit for each is enough.
struct Diagonals {
    n: usize,
    words: Vec<u64>,
}

impl Diagonals {
    fn words_for(n: usize) -> usize {
        n.div_ceil(16)
    }

    /// Marks the two diagonals of a square if both are free, and says whether they were.
    fn claim(&mut self, row: usize, column: u32) -> bool {
        let [a, b] = self.bits(row, column).map(|(word, bit)| self.words[word] & bit);
        let free = a | b == 0;
        if free {
            self.toggle(row, column);
        }
        free
    }

    fn toggle(&mut self, row: usize, column: u32) {
        for (word, bit) in self.bits(row, column) {
            self.words[word] ^= bit;
        }
    }

    /// The first 2N bits are for one direction, and the next 2N for the other.
    fn bits(&self, row: usize, column: u32) -> [(usize, u64); 2] {
        let column = column as usize;
        [row + column, 3 * self.n + row - column].map(|index| (index / 64, 1 << (index % 64)))
    }
}

fn reserved<T>(len: usize) -> Result<Vec<T>, TryReserveError> {
    let mut vector = Vec::new();
    vector.try_reserve_exact(len)?;
    Ok(vector)
}
