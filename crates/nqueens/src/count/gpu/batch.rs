//! The boards of one launch, in the form that `count.cu` reads, and the checks on what comes back.

use super::GpuFault;
use crate::count::Kernel;
use crate::count::board::{Board, ones};
use crate::count::kernel::Cpu;
use crate::count::search::Search;

// `count.cu` has the same constants.
const MAX_ROWS: usize = 15;
/// A ticket then takes some ten thousand steps, against a few hundred instructions to draw it.
const TICKET_ROWS: usize = 2;
const GAP_BITS: u32 = 4;
/// Below this bit a result has room for 15! solutions, and above it for 15² tickets.
const TICKET_SHIFT: u32 = 44;

/// This keeps a batch at 10 MB, and its tickets below 2^25.
pub(super) const MAX_BOARDS: usize = 1 << 17;
/// A first ticket, the number of rows, two words of gaps, and the rows with one to end them.
pub(super) const WORDS_PER_BOARD: usize = 4 + MAX_ROWS + 1;

/// Boards that are small enough for the kernel, and whose solutions together are those of `board`.
pub(super) fn divide(board: Board) -> impl Iterator<Item = Board> {
    let mut waiting = vec![board];
    std::iter::from_fn(move || {
        loop {
            let board = waiting.pop()?;
            if board.rows.len() <= MAX_ROWS {
                return Some(board);
            }
            let row = board.rows[0];
            let child = |column| board.clone().with_queen((row.index, column));
            waiting.extend(ones(row.allowed).filter_map(child));
        }
    })
}

/// Every board in it meets the conditions that keep the kernel within its memory.
#[derive(Default)]
pub(super) struct Batch {
    /// Each with the number of boards like it that it stands for.
    boards: Vec<(Board, u32)>,
    words: Vec<u32>,
    tickets: u32,
}

impl Batch {
    pub(super) fn push(&mut self, board: Board, weight: u32) {
        let rows = &board.rows;
        let columns = rows.iter().fold(0, |columns, row| columns | row.allowed);
        assert!(self.len() < MAX_BOARDS && rows.len() <= MAX_ROWS);
        assert!(columns.count_ones() as usize <= rows.len());

        let mut gaps = 0u64;
        for (pair, place) in rows.windows(2).zip(1..) {
            let gap = pair[1].index - pair[0].index;
            assert!(gap < 1 << GAP_BITS);
            gaps |= u64::from(gap) << (GAP_BITS * place);
        }
        self.words.extend([self.tickets, rows.len() as u32, gaps as u32, (gaps >> 32) as u32]);
        self.words.extend((0..=MAX_ROWS).map(|place| rows.get(place).map_or(0, |row| row.allowed)));
        self.tickets += tickets(&board);
        self.boards.push((board, weight));
    }

    pub(super) fn len(&self) -> usize {
        self.boards.len()
    }

    pub(super) fn words(&self) -> &[u32] {
        &self.words
    }

    pub(super) fn tickets(&self) -> u32 {
        self.tickets
    }

    /// The weighted sum of the kernel's `results`. It fails unless each board had all its tickets
    /// drawn once, and the processor finds the same for the boards at the places `recounted`.
    pub(super) fn total(
        &self,
        results: &[u64],
        recounted: impl IntoIterator<Item = usize>,
    ) -> Result<u128, GpuFault> {
        assert_eq!(results.len(), self.len());
        let solutions = |result: u64| u128::from(result % (1 << TICKET_SHIFT));
        let mut total = 0;
        for ((board, weight), &result) in self.boards.iter().zip(results) {
            if result >> TICKET_SHIFT != u64::from(tickets(board)) {
                return Err(GpuFault::LostWork);
            }
            total += solutions(result) * u128::from(*weight);
        }
        let mut search = Search::new(Cpu::detect(Kernel::fastest()).unwrap_or(Cpu::Scalar));
        for place in recounted {
            let expected =
                search.count(&self.boards[place].0, &|| false).expect("nothing stops it");
            let found = solutions(results[place]);
            if found != expected {
                return Err(GpuFault::Miscount { found, expected });
            }
        }
        Ok(total)
    }
}

fn tickets(board: &Board) -> u32 {
    board.rows.iter().take(TICKET_ROWS).map(|row| row.allowed.count_ones()).product()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn result(tickets: u64, solutions: u64) -> u64 {
        tickets << TICKET_SHIFT | solutions
    }

    #[test]
    fn results_count_only_with_every_ticket_and_the_agreement_of_the_processor() {
        let mut batch = Batch::default();
        batch.push(Board::empty(4), 8);
        batch.push(Board::empty(5), 1);
        let total = |second| batch.total(&[result(16, 2), second], [1]);
        assert!(matches!(total(result(25, 10)), Ok(26)));
        assert!(matches!(total(result(24, 10)), Err(GpuFault::LostWork)));
        assert!(matches!(total(result(26, 10)), Err(GpuFault::LostWork)));
        assert!(matches!(total(result(25, 9)), Err(GpuFault::Miscount { found: 9, expected: 10 })));
    }

    #[test]
    fn a_board_and_its_parts_have_the_same_solutions() {
        let queens: Vec<_> = (0..15).map(|row| (row, 2 * row + 1)).collect();
        let board = Board::with_queens(32, &queens).unwrap();
        let mut search = Search::new(Cpu::detect(Kernel::fastest()).unwrap());
        let mut count = |board: Board| search.count(&board, &|| false).unwrap();
        let parts: Vec<Board> = divide(board.clone()).collect();
        assert!(parts.len() > 1 && parts.iter().all(|part| part.rows.len() == MAX_ROWS));
        let whole = count(board);
        assert!(whole > 0);
        assert_eq!(parts.into_iter().map(count).sum::<u128>(), whole);
    }

    #[test]
    fn the_kernel_has_the_same_constants() {
        for (name, value) in [
            ("THREADS", super::super::driver::THREADS),
            ("MAX_ROWS", MAX_ROWS as u32),
            ("TICKET_ROWS", TICKET_ROWS as u32),
            ("GAP_BITS", GAP_BITS),
            ("TICKET_SHIFT", TICKET_SHIFT),
        ] {
            assert!(include_str!("count.cu").contains(&format!("u32 {name} = {value};")), "{name}");
        }
    }
}
