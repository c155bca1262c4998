//! All-different at the `value` level, for any domains: a fixed variable's value leaves the
//! others. O(n) for each variable that becomes fixed.

use crate::{Conflict, Context, Event, IntVar, Priority, Propagator, Setup, SparseSet};

#[derive(Clone)]
pub(crate) struct FixedValues {
    /// Those whose value has not been taken from the others yet.
    open: SparseSet<IntVar>,
    /// A value that any number of variables may take.
    exempt: Option<i64>,
}

impl FixedValues {
    pub(crate) fn new(vars: &[IntVar], exempt: Option<i64>) -> Self {
        Self { open: SparseSet::new(vars.iter().copied()), exempt }
    }
}

impl Propagator for FixedValues {
    fn attach(&mut self, setup: &mut Setup) {
        setup.watch_all(self.open.all(), Event::Fixed);
        setup.priority(Priority::Cheap);
        setup.idempotent();
        self.open.attach(setup);
    }

    fn propagate(&mut self, cx: &mut impl Context) -> Result<(), Conflict> {
        while let Some(place) = self.open.members(cx).iter().position(|&x| cx.is_fixed(x)) {
            let (&fixed, others) = self.open.remove(cx, place);
            let value = cx.min(fixed);
            for &other in if self.exempt == Some(value) { &[] } else { others } {
                cx.remove(other, value, |why| why.push(fixed.is(value)))?;
            }
            if cx.should_stop(others.len()) {
                break;
            }
        }
        Ok(())
    }
}
