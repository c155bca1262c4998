//! The bitboard search, run on batches of partial boards so that it has no branch to mispredict.
//!
//! Each free row has a stack of the partial boards that wait for a queen in that row. One step
//! takes a batch off a stack and gives each board its next queen. The boards with squares left to
//! try go back, and the new boards that are still alive go on the next row's stack. The deepest
//! full batch always goes first, so no stack holds more than two batches.

use super::Stopped;
use super::board::{Board, FreeRow};
use super::kernel::{Cpu, HotLoop, Lanes, MAX_WIDTH};

/// Large enough to spread the cost of a step, small enough for the busy stacks to stay in cache.
const BATCH: usize = 256;
/// A vector may reach beyond the top of a stack.
const CAPACITY: usize = 2 * BATCH + MAX_WIDTH;
/// A new board is dropped unless this many rows after its next one have an open square too.
const LOOKAHEAD: usize = 2;
/// About a millisecond of work.
const STEPS_BETWEEN_POLLS: u32 = 1024;

/// Partial boards that wait at the same row, with one array for each mask.
#[repr(C, align(64))]
pub(super) struct Stack {
    /// The columns that hold a queen.
    columns: [u32; CAPACITY],
    /// The squares of this row under attack along diagonals that run to higher columns.
    rising: [u32; CAPACITY],
    /// The same for diagonals that run to lower columns.
    falling: [u32; CAPACITY],
    /// The squares of this row that are still to be tried. Never zero.
    open: [u32; CAPACITY],
    len: usize,
}

impl Stack {
    fn new() -> Self {
        Self {
            columns: [0; CAPACITY],
            rising: [0; CAPACITY],
            falling: [0; CAPACITY],
            open: [0; CAPACITY],
            len: 0,
        }
    }

    /// For the stack of the last row: each solution's rising and falling diagonals, as the squares
    /// in which they cross that row.
    pub(super) fn diagonals(&self) -> impl ExactSizeIterator<Item = (u32, u32)> {
        let masks = self.rising.iter().zip(&self.falling);
        (masks.zip(&self.open[..self.len]))
            .map(|((rising, falling), queen)| (rising | queen, falling | queen))
    }

    #[inline(always)]
    fn load<L: Lanes>(&self, lanes: L, at: usize) -> [L::Vector; 4] {
        assert!(at <= CAPACITY - MAX_WIDTH);
        [
            lanes.load(&self.columns[at..]),
            lanes.load(&self.rising[at..]),
            lanes.load(&self.falling[at..]),
            lanes.load(&self.open[at..]),
        ]
    }

    /// Stores the chosen boards from `at` on, and returns the place after them.
    #[inline(always)]
    fn store<L: Lanes>(
        &mut self,
        lanes: L,
        at: usize,
        [columns, rising, falling, open]: [L::Vector; 4],
        chosen: L::Choice,
    ) -> usize {
        // One check here lets the compiler drop the eight below.
        assert!(at <= CAPACITY - MAX_WIDTH);
        lanes.store_chosen(columns, chosen, &mut self.columns[at..]);
        lanes.store_chosen(rising, chosen, &mut self.rising[at..]);
        lanes.store_chosen(falling, chosen, &mut self.falling[at..]);
        lanes.store_chosen(open, chosen, &mut self.open[at..]);
        at + lanes.count(chosen)
    }
}

/// One thread's search, whose stacks serve for one board after another.
pub(super) struct Search {
    cpu: Cpu,
    stacks: Vec<Stack>,
}

impl Search {
    pub(super) fn new(cpu: Cpu) -> Self {
        let stacks = Vec::new();
        Self { cpu, stacks }
    }

    /// The number of ways to complete `board`.
    pub(super) fn count(
        &mut self,
        board: &Board,
        stop: &dyn Fn() -> bool,
    ) -> Result<u128, Stopped> {
        if board.rows.is_empty() {
            return Ok(1);
        }
        let mut total = 0;
        self.solve(board, stop, |solved| total += solved.len as u128)?;
        Ok(total)
    }

    /// Hands every completion of `board`, which must have a free row, to `visit` in batches.
    ///
    /// A board that reaches the last row is a solution: it has one column left, and that is open.
    pub(super) fn solve(
        &mut self,
        board: &Board,
        stop: &dyn Fn() -> bool,
        mut visit: impl FnMut(&Stack),
    ) -> Result<(), Stopped> {
        let rows = &board.rows[..];
        let last = rows.len() - 1;
        self.start(rows);
        let stacks = &mut self.stacks[..];

        // Above `first` all stacks are empty, and below `depth` none has a full batch.
        let (mut first, mut depth) = (0, 0);
        let mut steps = 0u32;
        loop {
            if depth == last {
                visit(&stacks[last]);
                stacks[last].len = 0;
            } else {
                let (above, below) = stacks.split_at_mut(depth + 1);
                self.cpu.run(Step {
                    parents: &mut above[depth],
                    children: &mut below[0],
                    rows: &rows[depth..],
                });
                depth += 1;
            }
            while depth > first && stacks[depth].len < BATCH {
                depth -= 1;
            }
            while stacks[depth].len == 0 {
                if depth == last {
                    return Ok(());
                }
                depth += 1;
                first = depth;
            }
            steps = steps.wrapping_add(1);
            if steps.is_multiple_of(STEPS_BETWEEN_POLLS) && stop() {
                return Err(Stopped);
            }
        }
    }

    fn start(&mut self, rows: &[FreeRow]) {
        if self.stacks.len() < rows.len() {
            self.stacks.resize_with(rows.len(), Stack::new);
        }
        for stack in &mut self.stacks {
            stack.len = 0;
        }
        let top = &mut self.stacks[0];
        (top.columns[0], top.rising[0], top.falling[0]) = (0, 0, 0);
        top.open[0] = rows[0].allowed;
        top.len = usize::from(rows[0].allowed != 0);
    }
}

/// Places one queen on each board of the top batch of `parents`.
struct Step<'a> {
    parents: &'a mut Stack,
    children: &'a mut Stack,
    /// The parents' row and all below it: at least two.
    rows: &'a [FreeRow],
}

impl HotLoop for Step<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) {
        let Self { parents, children, rows } = self;
        let gap = lanes.splat(rows[1].index - rows[0].index);
        let allowed = lanes.splat(rows[1].allowed);
        let mut rows_ahead = [(gap, allowed); LOOKAHEAD];
        for (k, ahead) in rows_ahead.iter_mut().enumerate() {
            let row = rows[(2 + k).min(rows.len() - 1)];
            *ahead = (lanes.splat(row.index - rows[1].index), lanes.splat(row.allowed));
        }

        // With one lane, looking ahead costs more than the boards that it saves.
        let rows_ahead = if L::WIDTH == 1 { &[] } else { &rows_ahead[..] };

        // The last vector is filled up with boards that leave neither a sibling nor a child.
        let end = parents.len;
        parents.open[end..][..L::WIDTH].fill(0);
        parents.columns[end..][..L::WIDTH].fill(u32::MAX);

        let mut next = end.saturating_sub(BATCH);
        let (mut kept, mut born) = (next, children.len);
        while next < end {
            let [columns, rising, falling, open] = parents.load(lanes, next);
            next += L::WIDTH;

            let untried = lanes.without_lowest_bit(open);
            let siblings = [columns, rising, falling, untried];
            kept = parents.store(lanes, kept, siblings, lanes.nonzero(untried));

            let queen = lanes.without(open, untried);
            let columns = lanes.or(columns, queen);
            let rising = lanes.shift_left(lanes.or(rising, queen), gap);
            let falling = lanes.shift_right(lanes.or(falling, queen), gap);
            let open = lanes.without(allowed, lanes.or(columns, lanes.or(rising, falling)));
            let mut alive = lanes.nonzero(open);
            for &(distance, allowed) in rows_ahead {
                let diagonals = lanes
                    .or(lanes.shift_left(rising, distance), lanes.shift_right(falling, distance));
                let open = lanes.without(allowed, lanes.or(columns, diagonals));
                alive = lanes.both(alive, lanes.nonzero(open));
            }
            born = children.store(lanes, born, [columns, rising, falling, open], alive);
        }
        (parents.len, children.len) = (kept, born);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::count::Kernel;
    use crate::count::board::{Square, ones};

    /// Compares coordinates, so it shares no mask or shift with the search.
    fn plain_count(rows: &[FreeRow], queens: &mut Vec<Square>) -> u128 {
        let Some((row, below)) = rows.split_first() else {
            return 1;
        };
        let mut total = 0;
        for column in ones(row.allowed) {
            if queens.iter().all(|&(r, c)| c != column && c.abs_diff(column) != row.index - r) {
                queens.push((row.index, column));
                total += plain_count(below, queens);
                queens.pop();
            }
        }
        total
    }

    /// Some rows of a solution, with the columns of their queens: so it has a completion.
    fn random_board(n: usize, rng: &mut fastrand::Rng) -> Board {
        let outcome = crate::local_search::solution(n, rng.u64(..), &|| false);
        let Ok(crate::local_search::Outcome::Solved(columns)) = outcome else {
            panic!("no solution for N={n}");
        };
        let mut queens: Vec<Square> = (0..).zip(columns).collect();
        rng.shuffle(&mut queens);
        queens.truncate(rng.usize(1..=n.min(10)));
        queens.sort_unstable();
        let allowed = queens.iter().map(|&(_, column)| 1u32 << column).sum();
        let rows = queens.iter().map(|&(index, _)| FreeRow { index, allowed }).collect();
        Board { rows }
    }

    #[test]
    fn every_kernel_agrees_with_a_plain_count_on_boards_up_to_32_wide() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut searches: Vec<_> =
            Kernel::available().filter_map(Cpu::detect).map(Search::new).collect();
        for n in (4..=32).chain([32; 20]) {
            let board = random_board(n, &mut rng);
            let expected = plain_count(&board.rows, &mut Vec::new());
            for search in &mut searches {
                assert_eq!(
                    search.count(&board, &|| false),
                    Ok(expected),
                    "{:?}, {board:?}",
                    search.cpu
                );
            }
        }
    }
}
