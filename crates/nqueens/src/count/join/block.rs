//! Matches each half of a list against a block of 512 others at once.
//!
//! The block is turned into bitsets with one bit for each member. For every six diagonals, a table
//! gives the members that avoid each subset of them (the method of the Four Russians). The members
//! that fit a given half are then the AND of one entry from each table.

use crate::count::kernel::{HotLoop, Lanes};

pub(super) const BLOCK: usize = 512;
const WORDS: usize = BLOCK / 64;
/// Diagonals for each table. With more, the tables would outgrow the first-level cache.
const DIGIT: u32 = 6;
const MAX_DIGITS: usize = 4;
/// The most crossing diagonals in one direction.
pub(super) const MAX_DIAGONALS: u32 = DIGIT * MAX_DIGITS as u32;
/// How many matches are gathered before their bits are counted.
const RUN: usize = 64;

/// A subset of a block.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Members([u64; WORDS]);

impl Members {
    const NONE: Self = Self([0; WORDS]);

    fn first(count: usize) -> Self {
        Self(std::array::from_fn(|word| {
            let in_word = count.saturating_sub(64 * word).min(64) as u32;
            u64::MAX.checked_shr(64 - in_word).unwrap_or(0)
        }))
    }

    #[inline(always)]
    fn and(mut self, other: &Self) -> Self {
        for word in 0..WORDS {
            self.0[word] &= other.0[word];
        }
        self
    }

    #[inline(always)]
    fn any(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) != 0
    }

    #[inline(always)]
    fn count(&self) -> u64 {
        self.0.iter().map(|word| u64::from(word.count_ones())).sum()
    }
}

/// By direction, digit and subset of that digit's diagonals: the members that avoid the subset.
pub(super) struct Tables([[[Members; 1 << DIGIT]; MAX_DIGITS]; 2]);

impl Tables {
    pub(super) fn new() -> Box<Self> {
        Box::new(Self([[[Members::NONE; 1 << DIGIT]; MAX_DIGITS]; 2]))
    }

    #[inline(always)]
    fn fill<L: Lanes>(&mut self, lanes: L, block: [&[u32]; 2], diagonals: u32) {
        for (tables, members) in self.0.iter_mut().zip(block) {
            let mut masks = [0; BLOCK];
            masks[..members.len()].copy_from_slice(members);
            for table in tables.iter_mut() {
                table[0] = Members::first(members.len());
            }
            for diagonal in 0..diagonals {
                let avoiding = members_avoiding(lanes, &masks, diagonal);
                let table = &mut tables[(diagonal / DIGIT) as usize];
                let (without, with) = table.split_at_mut(1 << (diagonal % DIGIT));
                for (with, without) in with.iter_mut().zip(without) {
                    *with = without.and(&avoiding);
                }
            }
        }
    }

    #[inline(always)]
    fn count_matches<const DIGITS: usize>(&self, [first, second]: [&[u32]; 2]) -> u64 {
        let mut total = 0;
        let mut matches = [Members::NONE; RUN];
        for (first, second) in first.chunks(RUN).zip(second.chunks(RUN)) {
            // Most halves fit no member, so it pays to drop those before counting bits.
            let mut found = 0;
            for (&first, &second) in first.iter().zip(second) {
                let mut fitting = Members([u64::MAX; WORDS]);
                for digit in 0..DIGITS {
                    let subset =
                        |mask: u32| (mask >> (DIGIT * digit as u32)) as usize % (1 << DIGIT);
                    fitting = fitting.and(&self.0[0][digit][subset(first)]);
                    fitting = fitting.and(&self.0[1][digit][subset(second)]);
                }
                matches[found % RUN] = fitting;
                found += usize::from(fitting.any());
            }
            for fitting in &matches[..found] {
                total += fitting.count();
            }
        }
        total
    }
}

#[inline(always)]
fn members_avoiding<L: Lanes>(lanes: L, masks: &[u32; BLOCK], diagonal: u32) -> Members {
    let bit = lanes.splat(1 << diagonal);
    let mut avoiding = Members::NONE;
    for (word, masks) in avoiding.0.iter_mut().zip(masks.chunks_exact(64)) {
        for k in 0..64 / L::WIDTH {
            let free = lanes.without(bit, lanes.load(&masks[k * L::WIDTH..]));
            *word |= u64::from(lanes.bits(lanes.nonzero(free))) << (k * L::WIDTH);
        }
    }
    avoiding
}

/// Counts the pairs of a member of `block` and one of `others` that share no diagonal.
pub(super) struct MatchBlock<'a> {
    pub(super) tables: &'a mut Tables,
    /// At most [`BLOCK`] halves.
    pub(super) block: [&'a [u32]; 2],
    pub(super) others: [&'a [u32]; 2],
    /// No mask has a bit at or above this.
    pub(super) diagonals: u32,
}

impl HotLoop for MatchBlock<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) -> u64 {
        self.tables.fill(lanes, self.block, self.diagonals);
        if self.diagonals <= 3 * DIGIT {
            self.tables.count_matches::<3>(self.others)
        } else {
            self.tables.count_matches::<MAX_DIGITS>(self.others)
        }
    }
}
