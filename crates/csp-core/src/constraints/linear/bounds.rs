//! `Σ aᵢxᵢ ≤ total` and `Σ aᵢxᵢ = total`: no term may rise further above its least value than the
//! slack that the least values of all leave. That is domain consistent for `≤`. For `=` it is
//! applied from both sides, which gives each bound a support in the reals. A run takes a step for
//! each term that is not fixed.

use std::sync::Arc;

use smallvec::SmallVec;

use super::reason::{RootTerm, Side, explain};
use super::{Accumulator, widen};
use crate::constraints::support::guard::{Guard, GuardState};
use crate::model::Term;
use crate::vars::VarId;
use crate::{Cell, Conflict, Context, Domains, Event, IntVar, Past, Priority, Propagator, Setup};

/// Up to this many terms, reading the fixed ones again costs less than setting them aside.
const SHORT: usize = 3;

/// The most steps that one run may take to reach its own fixpoint, without a look at the limits.
const LONGEST_RUN: u64 = 1 << 24;

pub(super) type AtMost<N> = Bounds<N, false>;
pub(super) type Equal<N> = Bounds<N, true>;

#[derive(Clone)]
pub(super) struct Bounds<N, const IS_EQUALITY: bool> {
    /// Those that have been set aside stand last.
    terms: SmallVec<[LiveTerm; SHORT]>,
    total: N,
    guard: Guard,
    remainder: Option<Remainder>,
    is_idempotent: bool,
    roots: Arc<[RootTerm]>,
}

#[derive(Clone, Copy)]
struct LiveTerm {
    weight: i64,
    id: VarId,
    /// Its place among the roots.
    place: u32,
}

/// What is left of the constraint without its fixed terms.
#[derive(Clone, Copy)]
struct Remainder {
    len: Cell,
    total: Cell,
}

/// What one pass over the terms finds.
struct Survey<N> {
    len: usize,
    /// How far the least sum lies below the total, and the greatest sum above it.
    below: N,
    above: N,
    /// The most that one term can vary.
    widest: N,
}

impl LiveTerm {
    #[inline(always)]
    fn var(self) -> IntVar {
        IntVar { id: self.id, offset: 0 }
    }

    #[inline(always)]
    fn range<N: Accumulator>(self, domains: &Domains) -> (N, N) {
        let at_min = widen::<N>(self.weight) * widen(domains.min(self.var()));
        let at_max = widen::<N>(self.weight) * widen(domains.max(self.var()));
        (at_min.min(at_max), at_min.max(at_max))
    }

    /// Keeps the term within `slack` of the end of its range that `side` rests on. Returns whether
    /// the new bound uses up the slack exactly.
    #[inline(always)]
    fn keep_within<N: Accumulator>(
        self,
        slack: N,
        side: Side,
        (min, max): (i64, i64),
        cx: &mut impl Context,
    ) -> Result<bool, Conflict> {
        let (x, weight) = (self.var(), widen::<N>(self.weight.abs()));
        let steps = if weight.is_one() { slack } else { slack / weight };
        let hint = side.hint(self.place as usize);
        let (low, high) = if side.rests_on_min(self.weight) {
            cx.lower_max(x, (widen::<N>(min) + steps).as_(), |why| why.later(hint))?;
            (min, cx.max(x))
        } else {
            cx.raise_min(x, (widen::<N>(max) - steps).as_(), |why| why.later(hint))?;
            (cx.min(x), max)
        };
        Ok(weight * (widen::<N>(high) - widen(low)) == slack)
    }
}

impl<N: Accumulator, const IS_EQUALITY: bool> Bounds<N, IS_EQUALITY> {
    pub(super) fn new(terms: &[Term], total: N, guard: Guard) -> Self {
        let live = |(&(weight, x), place): (&Term, u32)| LiveTerm { weight, id: x.id, place };
        let terms = terms.iter().zip(0..).map(live).collect();
        Self { terms, total, guard, remainder: None, is_idempotent: true, roots: Arc::default() }
    }

    #[inline(always)]
    fn survey(&mut self, cx: &mut impl Context) -> Survey<N> {
        let (mut least, mut most, mut widest) = (N::zero(), N::zero(), N::zero());
        let mut add = |(low, high): (N, N)| {
            (least, most, widest) = (least + low, most + high, widest.max(high - low));
        };
        let (mut len, mut total) = (self.terms.len(), self.total);
        if let Some(cells) = self.remainder {
            (len, total) = (cx.get(cells.len) as usize, widen(cx.get(cells.total) as i64));
            let terms = &mut self.terms[..len];
            for place in (0..terms.len()).rev() {
                let (low, high) = terms[place].range::<N>(cx);
                if low == high {
                    (len, total) = (len - 1, total - low);
                    terms.swap(place, len);
                } else {
                    add((low, high));
                }
            }
            if len < terms.len() {
                cx.set(cells.len, len as u64);
                cx.set(cells.total, total.as_() as u64);
            }
        } else {
            self.terms.iter().for_each(|term| add(term.range(cx)));
        }
        Survey { len, below: total - least, above: most - total, widest }
    }

    /// Returns whether that was surely a fixpoint. Only rounding and holes can leave more to do.
    #[inline(always)]
    fn narrow(&self, survey: &Survey<N>, cx: &mut impl Context) -> Result<bool, Conflict> {
        let mut is_exact = true;
        for &term in &self.terms[..survey.len] {
            let bounds = (cx.min(term.var()), cx.max(term.var()));
            let span = widen::<N>(term.weight.abs()) * (widen::<N>(bounds.1) - widen(bounds.0));
            if survey.below < span {
                is_exact &= term.keep_within(survey.below, Side::AtMost, bounds, cx)?;
            }
            if IS_EQUALITY && survey.above < span {
                is_exact &= term.keep_within(survey.above, Side::AtLeast, bounds, cx)?;
            }
        }
        Ok(is_exact || !IS_EQUALITY)
    }
}

impl<N: Accumulator, const IS_EQUALITY: bool> Propagator for Bounds<N, IS_EQUALITY> {
    fn attach(&mut self, setup: &mut Setup) {
        let mut values = 0u64;
        for term in &self.terms {
            let least = if term.weight > 0 { Event::Min } else { Event::Max };
            setup.watch(term.var(), if IS_EQUALITY { Event::Bounds } else { least });
            values = values.saturating_add(setup.size(term.var()));
        }
        self.guard.attach(setup);
        let root = |term: &LiveTerm| RootTerm::new(term.weight, term.var(), setup);
        self.roots = self.terms.iter().map(root).collect();

        let len = self.terms.len() as u64;
        if self.terms.len() <= SHORT {
            setup.priority(Priority::Cheap);
        } else if N::FITS_CELL {
            let total = setup.cell(self.total.as_() as u64);
            self.remainder = Some(Remainder { len: setup.cell(len), total });
        }
        self.is_idempotent = !IS_EQUALITY || values.saturating_mul(len) <= LONGEST_RUN;
        if self.is_idempotent {
            setup.idempotent();
        }
    }

    fn propagate(&mut self, cx: &mut impl Context) -> Result<(), Conflict> {
        let state = self.guard.state(cx);
        if state == GuardState::Refuted {
            return self.guard.retire(cx);
        }
        loop {
            let survey = self.survey(cx);
            let (slack, side) = match IS_EQUALITY && survey.above < survey.below {
                true => (survey.above, Side::AtLeast),
                false => (survey.below, Side::AtMost),
            };
            if slack < N::zero() {
                return self.guard.refute(cx, |why| why.later(side.hint(self.roots.len())));
            } else if !IS_EQUALITY && survey.above <= N::zero() {
                return self.guard.retire(cx);
            }
            let is_tight = slack < survey.widest && state == GuardState::Holds;
            if !is_tight || self.narrow(&survey, cx)? || !self.is_idempotent {
                return Ok(());
            }
        }
    }

    fn explain(&self, hint: u32, past: &mut Past) {
        explain(&self.roots, self.total, &self.guard, hint, past);
    }
}
