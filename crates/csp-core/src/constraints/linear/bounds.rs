//! `Σ aᵢxᵢ ≤ total` and `Σ aᵢxᵢ = total`: no term may rise further above its least value than the
//! slack that the least values of all leave. That is domain consistent for `≤`. For `=` it is
//! applied from both sides, which gives each bound a support in the reals. O(n) a run.
//!
//! Reasons are built only on demand, and leave out the terms that the deduction can spare.

use super::{Accumulator, Term, widen};
use crate::constraints::guard::{Guard, Standing};
use crate::{Conflict, Context, Event, IntVar, Past, Priority, Propagator, Setup};

pub(super) type AtMost<N> = Bounds<N, false>;
pub(super) type Equal<N> = Bounds<N, true>;

#[derive(Clone)]
pub(super) struct Bounds<N, const IS_EQUALITY: bool> {
    /// (the coefficient's absolute value, variable), with the terms that are added first.
    terms: Box<[Term]>,
    /// How many terms are added. The rest are subtracted.
    added: usize,
    total: N,
    guard: Guard,
    /// Each variable's bounds at the root, which no reason needs to mention.
    roots: Box<[(i64, i64)]>,
}

/// The half of an equality that a deduction rests on. An inequality has only the first.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    AtMost,
    AtLeast,
}

impl Side {
    /// `place` is the term that was narrowed, or one past the last if the guard was refuted.
    #[inline(always)]
    fn hint(self, place: usize) -> u32 {
        2 * place as u32 + self as u32
    }
}

impl<N: Accumulator, const IS_EQUALITY: bool> Bounds<N, IS_EQUALITY> {
    pub(super) fn new(terms: &[Term], total: N, guard: Guard) -> Self {
        let mut terms: Box<[Term]> = terms.into();
        terms.sort_by_key(|term| term.0 < 0);
        let added = terms.partition_point(|term| term.0 > 0);
        terms.iter_mut().for_each(|term| term.0 = term.0.abs());
        Self { terms, added, total, guard, roots: Box::default() }
    }

    /// Keeps `x` within the slack of its minimum, and within the other slack of its maximum.
    #[inline(always)]
    fn narrow(
        &self,
        place: usize,
        [upward, downward]: [Option<(N, Side)>; 2],
        cx: &mut impl Context,
    ) -> Result<(), Conflict> {
        let (weight, x) = self.terms[place];
        let [weight, min, max] = [weight, cx.min(x), cx.max(x)].map(widen::<N>);
        let span = weight * (max - min);
        if let Some((slack, side)) = upward.filter(|&(slack, _)| slack < span) {
            cx.lower_max(x, (min + slack / weight).as_(), |why| why.later(side.hint(place)))?;
        }
        if let Some((slack, side)) = downward.filter(|&(slack, _)| slack < span) {
            cx.raise_min(x, (max - slack / weight).as_(), |why| why.later(side.hint(place)))?;
        }
        Ok(())
    }
}

impl<N: Accumulator, const IS_EQUALITY: bool> Propagator for Bounds<N, IS_EQUALITY> {
    fn attach(&mut self, setup: &mut Setup) {
        for (place, &(_, x)) in self.terms.iter().enumerate() {
            let least = if place < self.added { Event::Min } else { Event::Max };
            setup.watch(x, if IS_EQUALITY { Event::Bounds } else { least });
        }
        self.guard.watch(setup);
        self.roots = self.terms.iter().map(|&(_, x)| (setup.min(x), setup.max(x))).collect();
        if self.terms.len() <= 3 {
            setup.priority(Priority::Cheap);
        }
        if !IS_EQUALITY {
            setup.idempotent();
        }
    }

    fn propagate(&mut self, cx: &mut impl Context) -> Result<(), Conflict> {
        let standing = self.guard.standing(cx);
        if standing == Standing::Refuted {
            return Ok(());
        }
        let mut widest = N::zero();
        let mut add_up = |terms: &[Term]| {
            terms.iter().fold((N::zero(), N::zero()), |(least, most), &(weight, x)| {
                let [weight, min, max] = [weight, cx.min(x), cx.max(x)].map(widen::<N>);
                let (min, max) = (weight * min, weight * max);
                widest = widest.max(max - min);
                (least + min, most + max)
            })
        };
        let (added, subtracted) = self.terms.split_at(self.added);
        let (added, subtracted) = (add_up(added), add_up(subtracted));
        let below = Some((self.total - (added.0 - subtracted.1), Side::AtMost));
        let above = IS_EQUALITY.then(|| (added.1 - subtracted.0 - self.total, Side::AtLeast));

        let tightest = above.filter(|above| Some(above.0) < below.map(|below| below.0)).or(below);
        match tightest {
            Some((slack, side)) if slack < N::zero() => {
                self.guard.refute(cx, |why| why.later(side.hint(self.terms.len())))
            }
            Some((slack, _)) if slack < widest && standing == Standing::Holds => {
                (0..self.added).try_for_each(|place| self.narrow(place, [below, above], cx))?;
                (self.added..self.terms.len())
                    .try_for_each(|place| self.narrow(place, [above, below], cx))
            }
            _ => Ok(()),
        }
    }

    /// Had the narrowed variable gone one past its new bound, the sum would have passed the total.
    fn explain(&self, hint: u32, past: &mut Past) {
        let (narrowed, is_at_most) = (hint as usize / 2, hint % 2 == Side::AtMost as u32);
        let rests_on_min = |place: usize| (place < self.added) == is_at_most;
        let contribution = |place: usize, x: IntVar, past: &Past| -> N {
            match (rests_on_min(place), place == narrowed) {
                (true, false) => widen(past.min(x)),
                (true, true) => widen(past.needed(x) + 1),
                (false, false) => widen(-past.max(x)),
                (false, true) => widen(1 - past.needed(x)),
            }
        };
        let mut surplus = if is_at_most { -self.total } else { self.total } - N::one();
        for (place, &(weight, x)) in self.terms.iter().enumerate() {
            surplus = surplus + widen::<N>(weight) * contribution(place, x, past);
        }
        for (place, (&(weight, x), &(min, max))) in self.terms.iter().zip(&self.roots).enumerate() {
            if place == narrowed {
                self.guard.cite_late(past);
                continue;
            }
            let now = contribution(place, x, past);
            let (root, bound) = match rests_on_min(place) {
                true => (min, x.ge(now.as_())),
                false => (-max, x.le(-now.as_())),
            };
            let gain = widen::<N>(weight) * (now - widen(root));
            if gain <= surplus {
                surplus = surplus - gain;
            } else {
                past.push(bound);
            }
        }
    }
}
