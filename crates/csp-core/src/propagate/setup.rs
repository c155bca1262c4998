//! What a propagator declares about itself before the search.

use std::ops::Deref;

use smallvec::SmallVec;

use super::Priority;
use crate::model::IntVar;
use crate::store::{Cell, Domains, Event, Store};

/// Passed to [`Propagator::attach`](crate::Propagator::attach). It dereferences to the
/// [`Domains`] at the root.
///
/// ```
/// use csp_core::{Event, IntVar, Priority, Setup};
///
/// fn attach(vars: &[IntVar], setup: &mut Setup) {
///     setup.watch_all(vars, Event::Domain);
///     setup.priority(Priority::Expensive);
/// }
/// ```
pub struct Setup<'a> {
    pub(super) store: &'a mut Store,
    pub(super) watches: SmallVec<[(IntVar, Event); 4]>,
    pub(super) priority: Priority,
    pub(super) idempotent: bool,
    pub(super) off_switch: Option<Cell>,
    /// Set by a propagator so slow that the limits should be checked after each run.
    pub(crate) is_slow: bool,
}

impl Setup<'_> {
    /// Wakes the propagator whenever `event` happens to `x`.
    pub fn watch(&mut self, x: IntVar, event: Event) {
        self.watches.push((x, event));
    }

    /// Wakes the propagator whenever `event` happens to any of `vars`.
    pub fn watch_all(&mut self, vars: &[IntVar], event: Event) {
        self.watches.extend(vars.iter().map(|&x| (x, event)));
    }

    /// Places the propagator in the queue. The default is [`Priority::Normal`].
    pub fn priority(&mut self, priority: Priority) {
        self.priority = priority;
    }

    /// Promises that a second run straight after a first would remove nothing, so the
    /// propagator's own changes need not wake it. Ignored if it watches one variable twice.
    pub fn idempotent(&mut self) {
        self.idempotent = true;
    }

    /// Makes a cell that starts at `value`.
    pub fn cell(&mut self, value: u64) -> Cell {
        self.store.cells.add(value)
    }

    /// A cell that starts at 0. While it holds anything else, nothing wakes the propagator. Set it
    /// once the constraint holds for all the values that are left.
    pub fn off_switch(&mut self) -> Cell {
        *self.off_switch.get_or_insert_with(|| self.store.cells.add(0))
    }
}

impl Deref for Setup<'_> {
    type Target = Domains;

    fn deref(&self) -> &Domains {
        self.store
    }
}
