//! `z = max(x₁, …, xₙ)` and `z = min(x₁, …, xₙ)`, bounds consistent. O(n) a run.
//!
//! The code speaks of the maximum. The minimum is the same with every value negated.

use crate::{Atom, Conflict, Context, Domains, Event, IntVar, Post, Priority, Propagator, Setup};

pub(super) fn post_max(operands: &[IntVar], result: IntVar, post: &mut Post) {
    post.add(Extremum::<1> { operands: operands.into(), result });
}

pub(super) fn post_min(operands: &[IntVar], result: IntVar, post: &mut Post) {
    post.add(Extremum::<-1> { operands: operands.into(), result });
}

#[derive(Clone)]
struct Extremum<const SIGN: i64> {
    /// At least one.
    operands: Box<[IntVar]>,
    result: IntVar,
}

impl<const SIGN: i64> Propagator for Extremum<SIGN> {
    fn attach(&mut self, setup: &mut Setup) {
        setup.watch_all(&self.operands, Event::Bounds);
        setup.watch(self.result, Event::Bounds);
        if self.operands.len() <= 2 {
            setup.priority(Priority::Cheap);
        }
    }

    fn propagate(&mut self, cx: &mut impl Context) -> Result<(), Conflict> {
        self.bound_result(cx)?;
        let ceiling = Self::high(self.result, cx);
        for &x in &self.operands {
            cx.enforce(Self::at_most(x, ceiling), |why| {
                why.push(Self::at_most(self.result, ceiling))
            })?;
        }
        self.raise_last_candidate(cx)
    }
}

impl<const SIGN: i64> Extremum<SIGN> {
    fn bound_result(&self, cx: &mut impl Context) -> Result<(), Conflict> {
        let (mut leader, mut floor, mut ceiling) = (self.result, i64::MIN, i64::MIN);
        for &x in &self.operands {
            if Self::low(x, cx) > floor {
                (leader, floor) = (x, Self::low(x, cx));
            }
            ceiling = ceiling.max(Self::high(x, cx));
        }
        cx.enforce(Self::at_least(self.result, floor), |why| {
            why.push(Self::at_least(leader, floor))
        })?;
        cx.enforce(Self::at_most(self.result, ceiling), |why| {
            self.operands.iter().for_each(|&x| why.push(Self::at_most(x, ceiling)))
        })
    }

    /// If only one operand can reach the result's minimum, it has to.
    fn raise_last_candidate(&self, cx: &mut impl Context) -> Result<(), Conflict> {
        let floor = Self::low(self.result, cx);
        let mut candidates = self.operands.iter().filter(|&&x| Self::high(x, cx) >= floor);
        let Some(&last) = candidates.next() else { return Ok(()) };
        if candidates.any(|&x| x != last) {
            return Ok(());
        }
        cx.enforce(Self::at_least(last, floor), |why| {
            why.push(Self::at_least(self.result, floor));
            let others = self.operands.iter().filter(|&&x| x != last);
            others.for_each(|&x| why.push(Self::at_most(x, floor - 1)));
        })
    }

    fn low(x: IntVar, domains: &Domains) -> i64 {
        if SIGN > 0 { domains.min(x) } else { -domains.max(x) }
    }

    fn high(x: IntVar, domains: &Domains) -> i64 {
        if SIGN > 0 { domains.max(x) } else { -domains.min(x) }
    }

    fn at_least(x: IntVar, value: i64) -> Atom {
        if SIGN > 0 { x.ge(value) } else { x.le(-value) }
    }

    fn at_most(x: IntVar, value: i64) -> Atom {
        if SIGN > 0 { x.le(value) } else { x.ge(-value) }
    }
}
