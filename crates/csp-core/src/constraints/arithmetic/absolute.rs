//! `z = |x|`, bounds consistent. O(1) a run, and again for each hole that a bound falls into.

use std::hint::select_unpredictable;

use crate::propagate::Bulk;
use crate::{Conflict, Context, Domains, Event, IntVar, Past, Priority, Propagator, Setup};

/// `x` and `z` are views of different variables.
#[derive(Clone)]
pub(super) struct Absolute {
    pub(super) x: IntVar,
    pub(super) z: IntVar,
}

const Z_ABOVE_X: u32 = 0;
const Z_ABOVE_MINUS_X: u32 = 1;
const Z_BELOW_BOTH: u32 = 2;
const X_BELOW_Z: u32 = 3;
const X_ABOVE_MINUS_Z: u32 = 4;

impl Absolute {
    #[inline(always)]
    fn bounds_of_x(&self, domains: &Domains) -> (i64, i64) {
        (domains.min(self.x), domains.max(self.x))
    }
}

impl Propagator for Absolute {
    fn attach(&mut self, setup: &mut Setup) {
        setup.watch_all(&[self.x, self.z], Event::Bounds);
        setup.priority(Priority::Cheap);
        setup.idempotent();
    }

    fn propagate(&mut self, cx: &mut impl Context) -> Result<(), Conflict> {
        let Self { x, z } = *self;
        loop {
            let (min, max) = self.bounds_of_x(cx);
            cx.keep_between(
                z,
                (min.max(-max).max(0), max.max(-min)),
                |why, is_min| match is_min {
                    true if min > 0 => why.later(Z_ABOVE_X),
                    true if max < 0 => why.later(Z_ABOVE_MINUS_X),
                    true => {}
                    false => why.later(Z_BELOW_BOTH),
                },
            )?;
            let (near, far) = (cx.min(z), cx.max(z));
            let low = select_unpredictable(min > -near, near, -far);
            let high = select_unpredictable(max < near, -near, far);
            cx.keep_between(x, (low, high), |why, is_min| match is_min {
                true if min > -near => {
                    [z.ge(near), x.ge(1 - near)].into_iter().for_each(|it| why.push(it))
                }
                false if max < near => {
                    [z.ge(near), x.le(near - 1)].into_iter().for_each(|it| why.push(it))
                }
                true => why.later(X_ABOVE_MINUS_Z),
                false => why.later(X_BELOW_Z),
            })?;
            if self.bounds_of_x(cx) == (min, max) {
                return Ok(());
            }
        }
    }

    fn explain(&self, hint: u32, past: &mut Past) {
        let Self { x, z } = *self;
        match hint {
            Z_ABOVE_X => past.push(x.ge(past.needed(z))),
            Z_ABOVE_MINUS_X => past.push(x.le(-past.needed(z))),
            Z_BELOW_BOTH => {
                past.push(x.le(past.needed(z)));
                past.push(x.ge(-past.needed(z)));
            }
            X_BELOW_Z => past.push(z.le(past.needed(x))),
            _ => past.push(z.le(-past.needed(x))),
        }
    }
}
