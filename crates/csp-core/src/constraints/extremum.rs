//! `z = max(x₁, …, xₙ)` and `z = min(x₁, …, xₙ)`, bounds consistent. O(n) a run.
//!
//! The code speaks of the maximum. The minimum is the same with every value negated.

use std::collections::HashSet;

use crate::propagate::Bulk;
use crate::store::Direction;
use crate::{
    Cell, Conflict, Context, Event, IntVar, Past, Post, Priority, Propagator, Setup, TrailedVec,
};

pub(super) fn post_max(operands: &[IntVar], result: IntVar, post: &mut Post) {
    post.add(Extremum::<true>::new(operands, result));
}

pub(super) fn post_min(operands: &[IntVar], result: IntVar, post: &mut Post) {
    post.add(Extremum::<false>::new(operands, result));
}

#[derive(Clone)]
struct Extremum<const IS_MAX: bool> {
    /// At least one, and none twice.
    operands: Box<[IntVar]>,
    result: IntVar,
    /// For the reasons: the place of each operand that was raised to the result's minimum, and that.
    floors: TrailedVec<(usize, i64)>,
    is_done: Cell,
}

/// The hint for the result's maximum. Any other is a place among the floors.
const RESULT: u32 = u32::MAX;

impl<const IS_MAX: bool> Propagator for Extremum<IS_MAX> {
    fn attach(&mut self, setup: &mut Setup) {
        setup.watch_all(&self.operands, Event::Bounds);
        setup.watch(self.result, Event::Bounds);
        self.floors.attach(setup);
        self.is_done = setup.off_switch();
        setup.idempotent();
        if self.operands.len() <= 2 {
            setup.priority(Priority::Cheap);
        }
    }

    fn propagate(&mut self, cx: &mut impl Context) -> Result<(), Conflict> {
        while !self.narrow(cx)? {}
        Ok(())
    }

    fn explain(&self, hint: u32, past: &mut Past) {
        let (view, result) = (Self::VIEW, self.result);
        if hint == RESULT {
            let ceiling = view.mirror(past.needed(result));
            return self.operands.iter().for_each(|&x| past.push(view.le(x, ceiling)));
        }
        let (last, floor) = self.floors[hint];
        past.push(view.ge(result, floor));
        let others = self.operands.iter().filter(|&&x| x != self.operands[last]);
        others.for_each(|&x| past.push(view.le(x, floor - 1)));
    }
}

impl<const IS_MAX: bool> Extremum<IS_MAX> {
    const VIEW: Direction = Direction::forward_if(IS_MAX);

    fn new(operands: &[IntVar], result: IntVar) -> Self {
        let mut seen = HashSet::new();
        let operands = operands.iter().copied().filter(|x| seen.insert((x.index(), x.offset)));
        Self {
            operands: operands.collect(),
            result,
            floors: TrailedVec::default(),
            is_done: Cell::default(),
        }
    }

    /// Returns whether that was surely a fixpoint. Only a bound that falls into a hole leaves more
    /// to do.
    #[inline(always)]
    fn narrow(&mut self, cx: &mut impl Context) -> Result<bool, Conflict> {
        let (view, result) = (Self::VIEW, self.result);
        // The greatest minimum, and the two greatest maxima.
        let mut floor = i64::MIN;
        let mut ceiling = i64::MIN;
        let mut second = i64::MIN;
        for &x in &self.operands {
            floor = floor.max(view.min(x, cx));
            (ceiling, second) =
                (ceiling.max(view.max(x, cx)), second.max(ceiling.min(view.max(x, cx))));
        }
        cx.keep_between(
            result,
            if IS_MAX { (floor, ceiling) } else { (-ceiling, -floor) },
            |why, is_min| {
                if is_min == IS_MAX {
                    let leader = self.operands.iter().find(|&&x| view.min(x, why) >= floor);
                    why.push(view.ge(*leader.expect("the floor is some minimum"), floor));
                } else {
                    why.later(RESULT);
                }
            },
        )?;
        let (least, most) = (view.min(result, cx), view.max(result, cx));
        let mut is_exact = true;
        if most < ceiling {
            for &x in &self.operands {
                let before = view.max(x, cx);
                cx.enforce(view.le(x, most), |why| why.push(view.le(result, most)))?;
                is_exact &= view.max(x, cx) == before.min(most);
            }
        }
        // If only one operand can reach the result's minimum, it has to.
        if second < least
            && floor < least
            && let Some(place) = self.operands.iter().position(|&x| view.max(x, cx) >= least)
        {
            let hint = if cx.explains() { self.floors.push(cx, (place, least)) } else { 0 };
            cx.enforce(view.ge(self.operands[place], least), |why| why.later(hint))?;
            is_exact &= view.min(self.operands[place], cx) == least;
        }
        if floor == most {
            cx.set(self.is_done, 1);
        }
        Ok(is_exact)
    }
}
