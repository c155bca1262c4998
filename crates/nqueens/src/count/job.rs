//! What is being counted, and the sums that answer it.

use std::fmt;
use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

use super::Shard;

/// Which solutions to count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Counting {
    /// Every solution (OEIS A000170).
    #[default]
    All,
    /// One solution for each class under rotation and reflection (OEIS A002562).
    Unique,
}

/// Everything that decides the result of a run. The kernel and the threads do not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Job {
    pub(super) n: u32,
    pub(super) counting: Counting,
    pub(super) shard: Shard,
}

impl fmt::Display for Job {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.shard != Shard::WHOLE {
            write!(f, "shard {} of ", self.shard)?;
        }
        match self.counting {
            Counting::All => write!(f, "all solutions for N={}", self.n),
            Counting::Unique => write!(f, "the unique solutions for N={}", self.n),
        }
    }
}

/// The sums over some pieces. Even 32! is under a thousandth of what they can hold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Tally {
    pub(super) solutions: u128,
    /// Pairs of a solution and a symmetry, other than the identity, that maps it onto itself.
    /// Left at zero unless the count is of unique solutions.
    pub(super) symmetries: u128,
}

impl Tally {
    pub(super) fn times(self, weight: u32) -> Self {
        Self {
            solutions: self.solutions * u128::from(weight),
            symmetries: self.symmetries * u128::from(weight),
        }
    }

    /// Exact for the tally of all pieces, and a lower bound for that of some.
    pub(super) fn count(self, counting: Counting) -> u128 {
        match counting {
            Counting::All => self.solutions,
            // Burnside's lemma: the classes number what a symmetry fixes on average.
            Counting::Unique => (self.solutions + self.symmetries) / 8,
        }
    }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.solutions += other.solutions;
        self.symmetries += other.symmetries;
    }
}

/// How far a job has come: the first `pieces` of its pieces add up to `tally`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Counted {
    pub(super) pieces: u64,
    pub(super) tally: Tally,
}
