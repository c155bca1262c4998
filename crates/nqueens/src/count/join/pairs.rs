//! Counts the pairs from two lists of halves that share no diagonal, without trying them all.
//!
//! The halves of one list that occupy some diagonal need only meet those of the other that avoid
//! it. Splitting so, again and again, leaves blocks that each meet a small part of the other list.

use super::block::{BLOCK, MAX_DIAGONALS, MatchBlock, Tables};
use super::halves::{CopyAvoiding, Diagonal, Halves, MoveOccupying};
use crate::count::Stopped;
use crate::count::kernel::{Cpu, HotLoop, Lanes};

/// How many halves of each list are looked at to choose a diagonal.
const SAMPLE: usize = 128;

pub(super) struct PairCounter {
    cpu: Cpu,
    diagonals: u32,
    tables: Box<Tables>,
    /// Buffers for the two lists of a deeper call.
    spare: Vec<(Halves, Halves)>,
}

impl PairCounter {
    /// For halves with this many crossing diagonals in each direction.
    pub(super) fn new(cpu: Cpu, diagonals: u32) -> Self {
        assert!(diagonals <= MAX_DIAGONALS);
        Self { cpu, diagonals, tables: Tables::new(), spare: Vec::new() }
    }

    /// Uses up the lists.
    pub(super) fn count(
        &mut self,
        a: &mut Halves,
        b: &mut Halves,
        stop: &dyn Fn() -> bool,
    ) -> Result<u64, Stopped> {
        // The more blocks there are, the less of the other list each one meets.
        let (members, others) = if a.len() >= b.len() { (a, b) } else { (b, a) };
        self.count_in_blocks(members, others, stop)
    }

    fn count_in_blocks(
        &mut self,
        members: &mut Halves,
        others: &mut Halves,
        stop: &dyn Fn() -> bool,
    ) -> Result<u64, Stopped> {
        let mut total = 0;
        let (mut occupying, mut avoiding) = self.spare.pop().unwrap_or_default();
        while members.len() > 0 && others.len() > 0 {
            if stop() {
                return Err(Stopped);
            }
            if let Some(diagonal) = self.best_diagonal(members, others) {
                self.cpu.run(MoveOccupying { diagonal, from: members, to: &mut occupying });
                // A block costs the same however full it is, so only whole ones go down.
                occupying.move_tail(occupying.len() / BLOCK * BLOCK, members);
                if occupying.len() > 0 {
                    self.cpu.run(CopyAvoiding { diagonal, from: others, to: &mut avoiding });
                    total += self.count_in_blocks(&mut occupying, &mut avoiding, stop)?;
                    continue;
                }
            }
            total += self.take_block(members, others);
        }
        self.spare.push((occupying, avoiding));
        Ok(total)
    }

    /// Removes up to one block from `members`, and counts its pairs.
    fn take_block(&mut self, members: &mut Halves, others: &Halves) -> u64 {
        let start = members.len().saturating_sub(BLOCK);
        let pairs = self.cpu.run(MatchBlock {
            tables: &mut self.tables,
            block: members.masks().map(|masks| &masks[start..]),
            others: others.masks(),
            diagonals: self.diagonals,
        });
        members.truncate(start);
        pairs
    }

    /// The diagonal that seems to rule out the most pairs, if any seems to fill a block.
    ///
    /// Some of `others` occupy it, so a deeper call never picks it again and the recursion ends.
    fn best_diagonal(&self, members: &Halves, others: &Halves) -> Option<Diagonal> {
        if members.len() < BLOCK {
            return None;
        }
        let sample = |halves| self.cpu.run(Occupancy { halves, diagonals: self.diagonals });
        let (of_members, of_others) = (sample(members), sample(others));
        let all = (0..2).flat_map(|direction| {
            (0..self.diagonals).map(move |index| Diagonal { direction, index })
        });
        let saving = |diagonal: Diagonal| {
            let (direction, index) = (diagonal.direction, diagonal.index as usize);
            let blocks = members.len() * of_members[direction][index] / (SAMPLE * BLOCK);
            blocks * of_others[direction][index]
        };
        all.max_by_key(|&diagonal| saving(diagonal)).filter(|&best| saving(best) > 0)
    }
}

/// By direction and diagonal: how many of an evenly spaced sample of `halves` occupy it.
struct Occupancy<'a> {
    halves: &'a Halves,
    diagonals: u32,
}

impl HotLoop for Occupancy<'_> {
    type Output = [[usize; MAX_DIAGONALS as usize]; 2];

    #[inline(always)]
    fn run<L: Lanes>(self, _lanes: L) -> Self::Output {
        let mut counts = [[0; MAX_DIAGONALS as usize]; 2];
        for (counts, masks) in counts.iter_mut().zip(self.halves.masks()) {
            let mut sample = [0; SAMPLE];
            for (k, mask) in sample.iter_mut().enumerate() {
                *mask = masks[k * masks.len() / SAMPLE];
            }
            for (count, diagonal) in counts.iter_mut().zip(0..self.diagonals) {
                *count = sample.iter().map(|mask| mask >> diagonal & 1).sum::<u32>() as usize;
            }
        }
        counts
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::count::Kernel;
    use crate::count::board::all_columns;

    #[test]
    fn counts_what_trying_every_pair_counts() {
        let mut rng = fastrand::Rng::with_seed(1);
        let lengths = [(0, 9), (1, 1), (511, 70), (512, 512), (513, 33), (900, 2048), (9000, 700)];
        for diagonals in [3, 15, 18, 19, 21, MAX_DIAGONALS] {
            for (a_len, b_len) in lengths {
                let mut mask = || {
                    rng.u32(..)
                        & (rng.u32(..) | rng.u32(..))
                        & rng.u32(..) >> rng.u32(..12)
                        & all_columns(diagonals)
                };
                let mut list = |len| (0..len).map(|_| [mask(), mask()]).collect::<Vec<_>>();
                let lists = [list(a_len), list(b_len)];
                let fitting = |a: &[u32; 2]| {
                    lists[1].iter().filter(|b| a[0] & b[0] | a[1] & b[1] == 0).count() as u64
                };
                let expected = lists[0].iter().map(fitting).sum();

                for cpu in Kernel::available().filter_map(Cpu::detect) {
                    let [mut a, mut b] = [Halves::default(), Halves::default()];
                    a.extend(lists[0].iter().copied());
                    b.extend(lists[1].iter().copied());
                    let found = PairCounter::new(cpu, diagonals).count(&mut a, &mut b, &|| false);
                    assert_eq!(
                        found,
                        Ok(expected),
                        "{a_len} by {b_len}, {diagonals} diagonals, {cpu:?}"
                    );
                }
            }
        }
    }
}
