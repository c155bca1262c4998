//! `x = y`. At the `domain` level, the default, each side also takes over the other's holes, at a
//! cost in proportion to their number. Below that level only the bounds are shared.

use crate::constraints::support::guard::{Guard, GuardState};
use crate::{Conflict, Context, Event, IntVar, Priority, Propagator, Setup, Strength};

/// The most values removed one by one for a hole. A wider hole waits until a bound reaches it.
const MOST_COPIED: u64 = 1 << 16;

#[derive(Clone)]
pub(crate) struct Equal {
    vars: [IntVar; 2],
    event: Event,
    guard: Guard,
}

impl Propagator for Equal {
    fn attach(&mut self, setup: &mut Setup) {
        setup.watch_all(&self.vars, self.event);
        self.guard.attach(setup);
        setup.priority(Priority::Cheap);
        setup.idempotent();
    }

    fn propagate(&mut self, cx: &mut impl Context) -> Result<(), Conflict> {
        match self.guard.state(cx) {
            GuardState::Holds => self.share_domains(cx),
            GuardState::Open => self.refute_if_apart(cx),
            GuardState::Refuted => self.guard.retire(cx),
        }
    }
}

impl Equal {
    /// `vars` are views of different variables.
    pub(crate) fn new(vars: [IntVar; 2], strength: Option<Strength>, guard: Guard) -> Self {
        let is_weak = strength.is_some_and(|strength| strength < Strength::Domain);
        Self { vars, event: if is_weak { Event::Bounds } else { Event::Domain }, guard }
    }

    fn share_domains(&self, cx: &mut impl Context) -> Result<(), Conflict> {
        let Self { vars: [x, y], ref guard, .. } = *self;
        for (turn, (from, to)) in [(x, y), (y, x)].into_iter().cycle().enumerate() {
            let (min, max) = (cx.min(from), cx.max(from));
            if min == max {
                cx.assign(to, min, guard.and(from.is(min)))?;
                return guard.retire(cx);
            }
            cx.raise_min(to, min, guard.and(from.ge(min)))?;
            cx.lower_max(to, max, guard.and(from.le(max)))?;
            if self.event == Event::Domain && cx.size(from) <= max.abs_diff(min) {
                copy_holes(from, to, guard, cx)?;
            }
            // A bound that has fallen into a hole must go back to the other side.
            if turn > 0 && (cx.min(to), cx.max(to)) == (min, max) {
                break;
            }
        }
        Ok(())
    }

    fn refute_if_apart(&self, cx: &mut impl Context) -> Result<(), Conflict> {
        let [x, y] = self.vars;
        for (one, other) in [(x, y), (y, x)] {
            let min = cx.min(one);
            let apart = if cx.max(other) < min {
                [one.ge(min), other.le(min - 1)]
            } else if self.event == Event::Domain && cx.is_fixed(one) && !cx.contains(other, min) {
                [one.is(min), other.is_not(min)]
            } else {
                continue;
            };
            return self.guard.refute(cx, |why| apart.into_iter().for_each(|atom| why.push(atom)));
        }
        Ok(())
    }
}

fn copy_holes(
    from: IntVar,
    to: IntVar,
    guard: &Guard,
    cx: &mut impl Context,
) -> Result<(), Conflict> {
    let mut position = cx.min(from);
    while let Some((first, last)) = cx.gap_above(from, position) {
        let mut previous = first - 1;
        while last.abs_diff(first).min(cx.size(to)) < MOST_COPIED
            && let Some(value) = cx.value_above(to, previous).filter(|&value| value <= last)
        {
            cx.remove(to, value, guard.and(from.is_not(value)))?;
            previous = value;
        }
        position = last;
    }
    Ok(())
}
