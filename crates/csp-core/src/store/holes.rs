//! The values missing from a large domain. They mean something only between its bounds.

use std::collections::BTreeMap;

use super::ones;
use crate::vars::IntSet;

/// A range gets a bit for each value if that takes at most 8 KiB, or about as much as its runs do.
const DENSE_SPAN: u64 = 1 << 16;
const BITS_PER_RUN: u64 = 1 << 10;

#[derive(Clone)]
pub(super) enum Holes {
    /// Bit `i` says that `origin + i` is missing, and `origin` is a multiple of 64. The words go
    /// only about as far as the highest hole.
    Dense {
        origin: i64,
        missing: Vec<u64>,
    },
    Sparse(Box<Runs>),
}

#[derive(Clone)]
pub(super) struct Runs {
    /// Disjoint, from first to last. Neighbours are not joined, so that each can be taken back alone.
    missing: BTreeMap<i64, i64>,
    low: i64,
    span: u64,
}

impl Holes {
    pub(super) fn of(set: &IntSet) -> Self {
        let (low, high) = set.bounds().expect("the model refuses empty domains");
        let missing = set.runs().windows(2).map(|pair| (pair[0].1 + 1, pair[1].0 - 1)).collect();
        let runs = Runs { missing, low, span: high.abs_diff(low) };
        runs.as_dense().unwrap_or_else(|| Holes::Sparse(Box::new(runs)))
    }

    #[inline(always)]
    pub(super) fn contains(&self, value: i64) -> bool {
        match self {
            Holes::Dense { origin, missing } => {
                let bit = (value - origin) as usize;
                word(missing, bit / 64) >> (bit % 64) & 1 == 1
            }
            Holes::Sparse(runs) => runs.around(value).is_some(),
        }
    }

    /// Bit `i` says that `first + i` is missing. `first` lies within the declared range.
    #[inline]
    pub(super) fn word_from(&self, first: i64) -> u64 {
        match self {
            Holes::Dense { origin, missing } => {
                let (index, shift) = ((first - origin) as usize / 64, first as u64 % 64);
                word(missing, index) >> shift | word(missing, index + 1) << 1 << (63 - shift)
            }
            Holes::Sparse(runs) if runs.missing.is_empty() => 0,
            Holes::Sparse(runs) => runs.word_from(first),
        }
    }

    /// Adds the holes `first + i` for each bit `i`. All are new, and `first` is a multiple of 64.
    #[inline]
    pub(super) fn insert(&mut self, first: i64, bits: u64) {
        match self {
            Holes::Dense { origin, missing } => {
                let index = (first - *origin) as usize / 64;
                if index >= missing.len() {
                    missing.resize(index + 1, 0);
                }
                missing[index] |= bits;
            }
            Holes::Sparse(runs) => {
                runs.missing.extend(ones(bits).map(|bit| (first + bit as i64, first + bit as i64)));
                runs.as_dense().into_iter().for_each(|dense| *self = dense);
            }
        }
    }

    /// Takes back an [`insert`](Self::insert).
    #[inline]
    pub(super) fn remove(&mut self, first: i64, bits: u64) {
        match self {
            Holes::Dense { origin, missing } => missing[(first - *origin) as usize / 64] &= !bits,
            Holes::Sparse(runs) => {
                ones(bits).for_each(|bit| _ = runs.missing.remove(&(first + bit as i64)))
            }
        }
    }

    #[inline]
    pub(super) fn present_at_or_above(&self, mut value: i64) -> i64 {
        match self {
            Holes::Dense { origin, missing } => {
                let from = (value - origin) as usize;
                origin + first_set_bit(from, |index| !word(missing, index)) as i64
            }
            Holes::Sparse(runs) => {
                while let Some((_, last)) = runs.around(value) {
                    value = last + 1;
                }
                value
            }
        }
    }

    /// The caller knows that there is such a value: the domain's minimum, if no other.
    #[inline]
    pub(super) fn present_at_or_below(&self, mut value: i64) -> i64 {
        match self {
            Holes::Dense { origin, missing } => {
                let mut index = (value - origin) as usize / 64;
                let mut present = !word(missing, index) & (u64::MAX >> (63 - value as u64 % 64));
                while present == 0 {
                    index -= 1;
                    present = !word(missing, index);
                }
                origin + 64 * index as i64 + i64::from(present.ilog2())
            }
            Holes::Sparse(runs) => {
                while let Some((first, _)) = runs.around(value) {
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
                let from = (value - origin) as usize;
                let bit = first_set_bit(from, |index| missing.get(index).copied().unwrap_or(!0));
                (bit / 64 < missing.len()).then_some(origin + bit as i64)
            }
            Holes::Sparse(runs) => runs.missing.range(value..).next().map(|(&first, _)| first),
        }
    }

    /// The number of values present in `from..=to`. No run of holes may cross either end.
    #[inline]
    pub(super) fn present_in(&self, from: i64, to: i64) -> u64 {
        let absent: u64 = match self {
            Holes::Dense { origin, missing } => {
                let [first, last] = [from, to].map(|value| (value - origin) as usize / 64);
                let (mut mask, mut absent) = (u64::MAX << (from as u64 % 64), 0);
                for &bits in missing.iter().take(last).skip(first) {
                    absent += (bits & std::mem::replace(&mut mask, !0)).count_ones();
                }
                mask &= u64::MAX >> (63 - to as u64 % 64);
                (absent + (word(missing, last) & mask).count_ones()).into()
            }
            Holes::Sparse(runs) => {
                runs.missing.range(from..=to).map(|(first, last)| last.abs_diff(*first) + 1).sum()
            }
        };
        to.abs_diff(from) + 1 - absent
    }
}

impl Runs {
    #[inline(never)]
    fn around(&self, value: i64) -> Option<(i64, i64)> {
        let (&first, &last) = self.missing.range(..=value).next_back()?;
        (value <= last).then_some((first, last))
    }

    #[inline(never)]
    fn word_from(&self, first: i64) -> u64 {
        let runs = self.missing.range(..first + 64).rev().take_while(|(_, last)| **last >= first);
        runs.map(|(&from, &to)| run_bits(first, from, to)).sum()
    }

    /// The same holes as bits, if those are worth their room.
    fn as_dense(&self) -> Option<Holes> {
        let most = (BITS_PER_RUN * self.missing.len() as u64).clamp(DENSE_SPAN, u32::MAX.into());
        (self.span < most).then(|| {
            let origin = self.low & !63;
            let end = self.missing.last_key_value().map_or(origin, |(_, last)| last + 1);
            let missing = (origin..end).step_by(64).map(|first| self.word_from(first)).collect();
            Holes::Dense { origin, missing }
        })
    }
}

/// The bits of the values `from..=to` in a word that starts at `first`. At least one lies there.
#[inline(always)]
pub(super) fn run_bits(first: i64, from: i64, to: i64) -> u64 {
    (u64::MAX << (from.max(first) - first)) & (u64::MAX >> (first + 63 - to.min(first + 63)))
}

#[inline(always)]
fn word(missing: &[u64], index: usize) -> u64 {
    missing.get(index).copied().unwrap_or(0)
}

/// The first set bit at or after `from`, in an endless sequence of words that has one.
#[inline(always)]
fn first_set_bit(from: usize, word: impl Fn(usize) -> u64) -> usize {
    let mut index = from / 64;
    let mut bits = word(index) & (u64::MAX << (from % 64));
    while bits == 0 {
        index += 1;
        bits = word(index);
    }
    64 * index + bits.trailing_zeros() as usize
}
