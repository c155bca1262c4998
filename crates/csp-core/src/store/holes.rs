//! The values missing from a large domain. They mean something only between its bounds.

use std::collections::BTreeMap;

use fixedbitset::{Block, FixedBitSet};

use crate::vars::IntSet;

/// The widest range that gets a bit per value: 8 KiB, allocated at its first hole.
const DENSE_SPAN: u64 = 1 << 16;
const BLOCK_BITS: usize = Block::BITS as usize;

#[derive(Clone)]
pub(super) enum Holes {
    /// Bit `i` says that `origin + i` is missing. The set grows only as far as the highest hole.
    Dense { origin: i64, missing: FixedBitSet },
    /// Disjoint runs of missing values, from first to last. Neighbouring runs are not joined,
    /// so that each can be taken back alone.
    Sparse(BTreeMap<i64, i64>),
}

impl Holes {
    pub(super) fn of(set: &IntSet) -> Self {
        let (low, high) = set.bounds().expect("the model refuses empty domains");
        let gaps = set.runs().windows(2).map(|pair| (pair[0].1 + 1, pair[1].0 - 1));
        if high.abs_diff(low) >= DENSE_SPAN {
            return Holes::Sparse(gaps.collect());
        }
        let mut missing = FixedBitSet::new();
        for (first, last) in gaps.rev() {
            missing.grow((last - low) as usize + 1);
            missing.insert_range((first - low) as usize..(last - low) as usize + 1);
        }
        Holes::Dense { origin: low, missing }
    }

    #[inline]
    pub(super) fn contains(&self, value: i64) -> bool {
        match self {
            Holes::Dense { origin, missing } => missing.contains((value - origin) as usize),
            Holes::Sparse(runs) => run_around(runs, value).is_some(),
        }
    }

    /// Returns whether the hole is new.
    #[inline]
    pub(super) fn insert(&mut self, value: i64) -> bool {
        match self {
            Holes::Dense { origin, missing } => {
                let bit = (value - *origin) as usize;
                if bit >= missing.len() {
                    missing.grow((bit + 1).next_power_of_two());
                }
                !missing.put(bit)
            }
            Holes::Sparse(runs) => {
                run_around(runs, value).is_none() && runs.insert(value, value).is_none()
            }
        }
    }

    /// Takes back an [`insert`](Self::insert).
    #[inline]
    pub(super) fn remove(&mut self, value: i64) {
        match self {
            Holes::Dense { origin, missing } => missing.remove((value - *origin) as usize),
            Holes::Sparse(runs) => _ = runs.remove(&value),
        }
    }

    pub(super) fn present_at_or_above(&self, mut value: i64) -> i64 {
        match self {
            Holes::Dense { origin, missing } => {
                let from = (value - origin) as usize;
                origin + first_set_bit(from, |index| !block(missing, index)) as i64
            }
            Holes::Sparse(runs) => {
                while let Some((_, last)) = run_around(runs, value) {
                    value = last + 1;
                }
                value
            }
        }
    }

    /// The caller knows that there is such a value: the domain's minimum, if no other.
    pub(super) fn present_at_or_below(&self, mut value: i64) -> i64 {
        match self {
            Holes::Dense { origin, missing } => {
                let from = (value - origin) as usize;
                let mut index = from / BLOCK_BITS;
                let mut present =
                    !block(missing, index) & (Block::MAX >> (BLOCK_BITS - 1 - from % BLOCK_BITS));
                while present == 0 {
                    index -= 1;
                    present = !block(missing, index);
                }
                origin + (index * BLOCK_BITS) as i64 + i64::from(present.ilog2())
            }
            Holes::Sparse(runs) => {
                while let Some((first, _)) = run_around(runs, value) {
                    value = first - 1;
                }
                value
            }
        }
    }

    /// The first hole above a value that is present.
    pub(super) fn missing_above(&self, value: i64) -> Option<i64> {
        match self {
            Holes::Dense { origin, missing } => {
                let blocks = missing.as_slice();
                let from = (value - origin) as usize;
                let bit =
                    first_set_bit(from, |index| blocks.get(index).copied().unwrap_or(Block::MAX));
                (bit < missing.len()).then_some(origin + bit as i64)
            }
            Holes::Sparse(runs) => runs.range(value..).next().map(|(&first, _)| first),
        }
    }

    /// The number of values present in `from..to`. No run of holes may cross either end.
    pub(super) fn present_in(&self, from: i64, to: i64) -> u64 {
        let absent = match self {
            Holes::Dense { origin, missing } => {
                let bit = |value: i64| ((value - origin) as usize).min(missing.len());
                missing.count_ones(bit(from)..bit(to)) as u64
            }
            Holes::Sparse(runs) => {
                runs.range(from..to).map(|(first, last)| last.abs_diff(*first) + 1).sum()
            }
        };
        to.abs_diff(from) - absent
    }
}

fn run_around(runs: &BTreeMap<i64, i64>, value: i64) -> Option<(i64, i64)> {
    let (&first, &last) = runs.range(..=value).next_back()?;
    (value <= last).then_some((first, last))
}

fn block(missing: &FixedBitSet, index: usize) -> Block {
    missing.as_slice().get(index).copied().unwrap_or(0)
}

/// The first set bit at or after `from`, in an endless sequence of blocks that has one.
fn first_set_bit(from: usize, block: impl Fn(usize) -> Block) -> usize {
    let mut index = from / BLOCK_BITS;
    let mut bits = block(index) & (Block::MAX << (from % BLOCK_BITS));
    while bits == 0 {
        index += 1;
        bits = block(index);
    }
    index * BLOCK_BITS + bits.trailing_zeros() as usize
}
