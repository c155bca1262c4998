//! All-different at the `value` level, for any domains: a fixed variable's value leaves the
//! others. O(n) for each variable that becomes fixed.

use crate::{Cell, Conflict, Context, Event, IntVar, Priority, Propagator, Setup};

#[derive(Clone)]
pub(super) struct FixedValues {
    /// The first `open` have not yet had a value taken from the others. Backtracking only has
    /// to restore that number, because swaps stay among them.
    vars: Vec<IntVar>,
    open: Cell,
    /// A value that any number of variables may take.
    exempt: Option<i64>,
}

impl FixedValues {
    pub(super) fn new(vars: &[IntVar], exempt: Option<i64>) -> Self {
        Self { vars: vars.to_vec(), open: Cell::default(), exempt }
    }
}

impl Propagator for FixedValues {
    fn attach(&mut self, setup: &mut Setup) {
        setup.watch_all(&self.vars, Event::Fixed);
        setup.priority(Priority::Cheap);
        setup.idempotent();
        self.open = setup.cell(self.vars.len() as u64);
    }

    fn propagate(&mut self, cx: &mut impl Context) -> Result<(), Conflict> {
        let mut open = cx.get(self.open) as usize;
        while let Some(place) = self.vars[..open].iter().position(|&x| cx.is_fixed(x)) {
            open -= 1;
            self.vars.swap(place, open);
            let fixed = self.vars[open];
            let value = cx.min(fixed);
            if self.exempt == Some(value) {
                continue;
            }
            for &other in &self.vars[..open] {
                cx.remove(other, value, |why| why.push(fixed.is(value)))?;
            }
        }
        cx.set(self.open, open as u64);
        Ok(())
    }
}
