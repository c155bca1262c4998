//! `x ≠ y`, domain consistent: once one side is fixed, the other loses that value. O(1).

use super::guard::{Guard, Standing};
use crate::{Conflict, Context, Event, IntVar, Post, Priority, Propagator, Setup};

/// `x` and `y` are views of different variables.
pub(super) fn post(x: IntVar, y: IntVar, post: &mut Post) {
    if !post.try_pairwise(&[x, y]) && !post.try_disequalities(&[x, y]) {
        Guard::add(post, |guard| NotEqual { x, y, guard });
    }
}

#[derive(Clone)]
struct NotEqual {
    x: IntVar,
    y: IntVar,
    guard: Guard,
}

impl Propagator for NotEqual {
    fn attach(&mut self, setup: &mut Setup) {
        setup.watch_all(&[self.x, self.y], Event::Fixed);
        self.guard.attach(setup);
        setup.priority(Priority::Cheap);
        setup.idempotent();
    }

    fn propagate(&mut self, cx: &mut impl Context) -> Result<(), Conflict> {
        let Self { x, y, ref guard } = *self;
        let (fixed, other) = if cx.is_fixed(x) { (x, y) } else { (y, x) };
        let Some(value) = cx.value(fixed) else { return Ok(()) };
        match guard.standing(cx) {
            Standing::Holds => cx.remove(other, value, guard.and(fixed.is(value))),
            Standing::Open if cx.value(other) == Some(value) => guard.refute(cx, |why| {
                why.push(x.is(value));
                why.push(y.is(value));
            }),
            _ => Ok(()),
        }
    }
}
