//! Why a sum moved a bound: had the variable gone one past it, the sum would have passed the total.
//! Whatever it would have passed the total by is spent on leaving terms out, and then on citing
//! weaker bounds for the rest. O(n).

use smallvec::SmallVec;

use super::{Accumulator, widen};
use crate::constraints::support::guard::Guard;
use crate::{Domains, IntVar, Past};

/// A term, with its variable's bounds at the root, which no reason needs to mention.
pub(super) struct RootTerm {
    weight: i64,
    var: IntVar,
    min: i64,
    max: i64,
}

impl RootTerm {
    pub(super) fn new(weight: i64, var: IntVar, root: &Domains) -> Self {
        Self { weight, var, min: root.min(var), max: root.max(var) }
    }
}

/// The half of an equality that a deduction rests on. An inequality has only the first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    AtMost,
    AtLeast,
}

impl Side {
    /// `place` is the term that was narrowed, or one past the last if the guard was refuted.
    #[inline(always)]
    pub(super) fn hint(self, place: usize) -> u32 {
        2 * place as u32 + self as u32
    }

    /// Whether a variable with this weight counts with its minimum.
    #[inline(always)]
    pub(super) fn rests_on_min(self, weight: i64) -> bool {
        (weight > 0) == (self == Side::AtMost)
    }
}

pub(super) fn explain<N: Accumulator>(
    terms: &[RootTerm],
    total: N,
    guard: &Guard,
    hint: u32,
    past: &mut Past,
) {
    let (narrowed, side) = (hint as usize / 2, [Side::AtMost, Side::AtLeast][hint as usize % 2]);
    let mut surplus = if side == Side::AtMost { -total } else { total } - N::one();
    // (term, bound, distance from the root's), with a maximum negated.
    let mut moved = SmallVec::<[(&RootTerm, N, N); 16]>::new();
    for (place, term) in terms.iter().enumerate() {
        let (bound, root) = match (side.rests_on_min(term.weight), place == narrowed) {
            (true, false) => (past.min(term.var), term.min),
            (true, true) => (past.needed(term.var) + 1, term.min),
            (false, false) => (-past.max(term.var), -term.max),
            (false, true) => (1 - past.needed(term.var), -term.max),
        };
        surplus = surplus + widen::<N>(term.weight.abs()) * widen(bound);
        if place == narrowed {
            guard.cite_late(past);
        } else if bound != root {
            moved.push((term, widen(bound), widen::<N>(bound) - widen(root)));
        }
    }
    moved.retain(|&mut (term, _, distance)| {
        let gain = widen::<N>(term.weight.abs()) * distance;
        let is_needed = gain > surplus;
        if !is_needed {
            surplus = surplus - gain;
        }
        is_needed
    });
    for (term, mut bound, _) in moved {
        let weight = widen::<N>(term.weight.abs());
        if weight <= surplus {
            (bound, surplus) = (bound - surplus / weight, surplus % weight);
        }
        let (x, bound) = (term.var, bound.as_());
        past.push(if side.rests_on_min(term.weight) { x.ge(bound) } else { x.le(-bound) });
    }
}
