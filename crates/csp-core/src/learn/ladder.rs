//! The literals of one kind on one variable, by their values.

use smallvec::SmallVec;

use crate::store::ones;
use crate::vars::Literal;

/// A ladder with this many rungs that all lie within a word gets a table.
const FEWEST_TABLED: usize = 3;

#[derive(Clone)]
pub(super) enum Ladder {
    /// Values in increasing order, each with the literal that affirms something of it.
    Sorted(SmallVec<[(i64, Literal); 1]>),
    /// The same by their distance from `origin`. `rungs` has a bit for each, so nothing is searched.
    Tabled { origin: i64, rungs: u64, literals: Box<[Literal]> },
}

impl Default for Ladder {
    fn default() -> Self {
        Self::Sorted(SmallVec::new())
    }
}

impl Ladder {
    #[inline(always)]
    pub(super) fn get(&self, value: i64) -> Option<Literal> {
        match self {
            Self::Sorted(rungs) => {
                Some(rungs[rungs.binary_search_by_key(&value, |rung| rung.0).ok()?].1)
            }
            Self::Tabled { origin, rungs, literals } => {
                let place = usize::try_from(value - origin).ok()?;
                literals.get(place).copied().filter(|_| rungs >> place & 1 != 0)
            }
        }
    }

    /// The one rung of a variable with two values.
    #[inline(always)]
    pub(super) fn only(&self) -> Option<(i64, Literal)> {
        if let Self::Sorted(rungs) = self { rungs.first().copied() } else { None }
    }

    /// Adds a rung for a new value. All later ones will lie between `min` and `max`.
    pub(super) fn insert(&mut self, value: i64, literal: Literal, (min, max): (i64, i64)) {
        match self {
            Self::Tabled { origin, rungs, literals } => {
                literals[(value - *origin) as usize] = literal;
                *rungs |= 1 << (value - *origin);
            }
            Self::Sorted(rungs) => {
                rungs.insert(rungs.partition_point(|rung| rung.0 < value), (value, literal));
                let (origin, last) = (min.min(rungs[0].0), max.max(rungs[rungs.len() - 1].0));
                if rungs.len() >= FEWEST_TABLED && last.abs_diff(origin) < 64 {
                    let sorted = std::mem::take(rungs);
                    let literals = vec![literal; (last - origin) as usize + 1].into();
                    *self = Self::Tabled { origin, rungs: 0, literals };
                    sorted.into_iter().for_each(|(value, it)| self.insert(value, it, (min, max)));
                }
            }
        }
    }

    /// Visits the literals from `first` to `last`, in order.
    #[inline(always)]
    pub(super) fn for_each_within(&self, [first, last]: [i64; 2], mut visit: impl FnMut(Literal)) {
        match self {
            Self::Sorted(rungs) => {
                let start = rungs.partition_point(|rung| rung.0 < first);
                rungs[start..].iter().take_while(|it| it.0 <= last).for_each(|it| visit(it.1));
            }
            Self::Tabled { origin, rungs, literals } => {
                let below = |value: i64| ((1u128 << (value - origin).clamp(0, 64)) - 1) as u64;
                ones(rungs & below(last + 1) & !below(first)).for_each(|at| visit(literals[at]));
            }
        }
    }

    pub(super) fn retain(&mut self, mut stays: impl FnMut(Literal) -> bool) {
        match self {
            Self::Sorted(rungs) => rungs.retain(|&mut (_, literal)| stays(literal)),
            Self::Tabled { rungs, literals, .. } => {
                *rungs = ones(*rungs).filter(|&at| stays(literals[at])).map(|at| 1 << at).sum();
            }
        }
    }
}
