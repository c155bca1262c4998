//! `z = max(x₁, …, xₙ)` and `z = min(x₁, …, xₙ)`, bounds consistent. O(n) a run.
//!
//! The code speaks of the maximum. The minimum is the same with every value negated.

use crate::model::Sense;
use crate::store::Direction;
use crate::{Conflict, Context, Event, IntVar, Post, Priority, Propagator, Setup};

pub(super) fn post_max(operands: &[IntVar], result: IntVar, post: &mut Post) {
    post.add(Extremum::<true> { operands: operands.into(), result });
    operands.iter().for_each(|&x| post.note_difference(x, result, Sense::AtMost));
}

pub(super) fn post_min(operands: &[IntVar], result: IntVar, post: &mut Post) {
    post.add(Extremum::<false> { operands: operands.into(), result });
    operands.iter().for_each(|&x| post.note_difference(result, x, Sense::AtMost));
}

#[derive(Clone)]
struct Extremum<const IS_MAX: bool> {
    /// At least one.
    operands: Box<[IntVar]>,
    result: IntVar,
}

impl<const IS_MAX: bool> Propagator for Extremum<IS_MAX> {
    fn attach(&mut self, setup: &mut Setup) {
        setup.watch_all(&self.operands, Event::Bounds);
        setup.watch(self.result, Event::Bounds);
        if self.operands.len() <= 2 {
            setup.priority(Priority::Cheap);
        }
    }

    fn propagate(&mut self, cx: &mut impl Context) -> Result<(), Conflict> {
        self.bound_result(cx)?;
        let ceiling = Self::VIEW.max(self.result, cx);
        for &x in &self.operands {
            cx.enforce(Self::VIEW.le(x, ceiling), |why| {
                why.push(Self::VIEW.le(self.result, ceiling))
            })?;
        }
        self.raise_last_candidate(cx)
    }
}

impl<const IS_MAX: bool> Extremum<IS_MAX> {
    const VIEW: Direction = Direction::forward_if(IS_MAX);

    fn bound_result(&self, cx: &mut impl Context) -> Result<(), Conflict> {
        let (mut leader, mut floor, mut ceiling) = (self.result, i64::MIN, i64::MIN);
        for &x in &self.operands {
            if Self::VIEW.min(x, cx) > floor {
                (leader, floor) = (x, Self::VIEW.min(x, cx));
            }
            ceiling = ceiling.max(Self::VIEW.max(x, cx));
        }
        cx.enforce(Self::VIEW.ge(self.result, floor), |why| {
            why.push(Self::VIEW.ge(leader, floor))
        })?;
        cx.enforce(Self::VIEW.le(self.result, ceiling), |why| {
            self.operands.iter().for_each(|&x| why.push(Self::VIEW.le(x, ceiling)))
        })
    }

    /// If only one operand can reach the result's minimum, it has to.
    fn raise_last_candidate(&self, cx: &mut impl Context) -> Result<(), Conflict> {
        let floor = Self::VIEW.min(self.result, cx);
        let mut candidates = self.operands.iter().filter(|&&x| Self::VIEW.max(x, cx) >= floor);
        let Some(&last) = candidates.next() else { return Ok(()) };
        if candidates.any(|&x| x != last) {
            return Ok(());
        }
        cx.enforce(Self::VIEW.ge(last, floor), |why| {
            why.push(Self::VIEW.ge(self.result, floor));
            let others = self.operands.iter().filter(|&&x| x != last);
            others.for_each(|&x| why.push(Self::VIEW.le(x, floor - 1)));
        })
    }
}
