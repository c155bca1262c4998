//! `x ≤ y`, domain consistent: only the bounds matter. O(1).

use super::guard::{Guard, Standing};
use crate::{Conflict, Context, Event, IntVar, Past, Post, Priority, Propagator, Setup};

const RAISED_Y: u32 = 0;
const LOWERED_X: u32 = 1;

/// `x` and `y` are views of different variables.
pub(super) fn post(x: IntVar, y: IntVar, post: &mut Post) {
    if !post.try_precedence(x, y) {
        Guard::add(post, |guard| LessEqual { x, y, guard });
    }
}

#[derive(Clone)]
struct LessEqual {
    x: IntVar,
    y: IntVar,
    guard: Guard,
}

impl Propagator for LessEqual {
    fn attach(&mut self, setup: &mut Setup) {
        setup.watch(self.x, Event::Min);
        setup.watch(self.y, Event::Max);
        self.guard.attach(setup);
        setup.priority(Priority::Cheap);
        setup.idempotent();
    }

    fn propagate(&mut self, cx: &mut impl Context) -> Result<(), Conflict> {
        let Self { x, y, ref guard } = *self;
        match guard.standing(cx) {
            Standing::Refuted => guard.retire(cx),
            _ if cx.max(x) <= cx.min(y) => guard.retire(cx),
            Standing::Holds => {
                cx.raise_min(y, cx.min(x), |why| why.later(RAISED_Y))?;
                cx.lower_max(x, cx.max(y), |why| why.later(LOWERED_X))
            }
            Standing::Open if cx.min(x) > cx.max(y) => guard.refute(cx, |why| {
                why.push(x.ge(why.max(y) + 1));
                why.max_of(y);
            }),
            Standing::Open => Ok(()),
        }
    }

    fn explain(&self, hint: u32, past: &mut Past) {
        let Self { x, y, ref guard } = *self;
        past.push(if hint == RAISED_Y { x.ge(past.needed(y)) } else { y.le(past.needed(x)) });
        guard.cite_late(past);
    }
}
