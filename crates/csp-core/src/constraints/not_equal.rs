//! `x ≠ y`, domain consistent: once one side is fixed, the other loses that value. O(1).

use crate::constraints::support::guard::{Guard, GuardState};
use crate::{Conflict, Context, Event, IntVar, Priority, Propagator, Setup};

/// `x` and `y` are views of different variables.
#[derive(Clone)]
pub(crate) struct NotEqual {
    pub(crate) x: IntVar,
    pub(crate) y: IntVar,
    pub(crate) guard: Guard,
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
        match guard.state(cx) {
            GuardState::Holds => cx.remove(other, value, guard.and(fixed.is(value))),
            GuardState::Open if cx.value(other) == Some(value) => guard.refute(cx, |why| {
                why.push(x.is(value));
                why.push(y.is(value));
            }),
            GuardState::Open => Ok(()),
            GuardState::Refuted => guard.retire(cx),
        }
    }
}
