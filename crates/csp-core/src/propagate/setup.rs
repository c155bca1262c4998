//! What a propagator declares about itself before the search.

use std::ops::Deref;

use smallvec::SmallVec;

use super::watchers::Switch;
use super::{AnyPropagator, Changes, Priority, State};
use crate::sorting::SortByRank;
use crate::store::{Cell, Domains, Event};
use crate::vars::IntVar;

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
    pub(super) state: &'a mut State,
    pub(super) watches: SmallVec<[(IntVar, Event); 4]>,
    /// Those with an off switch of their own.
    pub(super) switched: Vec<(IntVar, Event, Switch)>,
    /// Each with its list of changes, and its place among that list's variables.
    pub(super) tracked: Vec<(IntVar, Event, Changes, u32)>,
    pub(super) priority: Priority,
    pub(super) idempotent: bool,
    pub(super) off_switch: Option<Cell>,
    /// Set by a propagator so slow that the limits should be checked after each run.
    pub(crate) is_slow: bool,
    /// The work of one run, from a propagator that does not read all that it watches.
    pub(crate) work: Option<u32>,
    /// Set by a propagator that names the variables of each conflict with `State::blame`.
    pub(crate) blames: bool,
    /// Set by a propagator that watches much and finds the changes by itself. It is woken once
    /// for all of them, after the others.
    pub(crate) is_network: bool,
    /// Set by a propagator that reads only the bounds that it watches, so that a variable which
    /// is fixed by its other bound is no news to it.
    pub(crate) needs_moves_only: bool,
}

impl<'a> Setup<'a> {
    pub(super) fn new(state: &'a mut State) -> Self {
        Self {
            state,
            watches: SmallVec::new(),
            switched: Vec::new(),
            tracked: Vec::new(),
            priority: Priority::default(),
            idempotent: false,
            off_switch: None,
            is_slow: false,
            work: None,
            blames: false,
            is_network: false,
            needs_moves_only: false,
        }
    }

    /// The variables that a propagator would watch, found by attaching a copy of it.
    pub(crate) fn watched_by(
        mut propagator: Box<dyn AnyPropagator>,
        root: &mut State,
    ) -> Vec<IntVar> {
        let mut setup = Setup::new(root);
        propagator.attach(&mut setup);
        let switched = setup.switched.iter().map(|it| it.0);
        setup
            .watches
            .iter()
            .map(|it| it.0)
            .chain(switched)
            .chain(setup.tracked.iter().map(|it| it.0))
            .collect()
    }

    /// Whether it waits for one event on every variable, so that any such change is news to it.
    pub(super) fn watches_everything(&self) -> bool {
        let Some(&(_, event)) = self.watches.first() else { return false };
        // The first variable stands for the constants.
        let is_each_once =
            |(&(x, own), index): (&(IntVar, Event), _)| x.index() == index && own == event;
        self.watches.len() + 1 == self.var_count()
            && self.off_switch.is_none()
            && self.switched.is_empty()
            && self.tracked.is_empty()
            && {
                let mut watches = self.watches.clone();
                watches.sort_by_rank(|(x, _)| x.index());
                watches.iter().zip(1..).all(is_each_once)
            }
    }

    /// Wakes the propagator whenever `event` happens to `x`.
    pub fn watch(&mut self, x: IntVar, event: Event) {
        self.watches.push((x, event));
    }

    /// Wakes the propagator whenever `event` happens to any of `vars`.
    pub fn watch_all(&mut self, vars: &[IntVar], event: Event) {
        self.watches.extend(vars.iter().map(|&x| (x, event)));
    }

    /// Watches each of `vars`, but not while its bit in the cells that this returns is set.
    pub(crate) fn watch_switched(&mut self, vars: &[IntVar], event: Event) -> Vec<Cell> {
        let cells: Vec<Cell> = vars.chunks(64).map(|_| self.cell(0)).collect();
        let watch =
            |(place, &x): (usize, _)| (x, event, Switch::bit(cells[place / 64], place % 64));
        self.switched.extend(vars.iter().enumerate().map(watch));
        cells
    }

    /// Watches each variable for its event, and lists those that change, by their place here.
    /// [`Context::next_change`](crate::Context::next_change) reads the list. The propagator's own
    /// changes are listed too, and wake it even if it is idempotent.
    pub fn track(&mut self, watches: impl IntoIterator<Item = (IntVar, Event)>) -> Changes {
        let changes = Changes(self.state.changes.len());
        let before = self.tracked.len();
        let tracked = watches.into_iter().zip(0..).map(|((x, event), at)| (x, event, changes, at));
        self.tracked.extend(tracked);
        self.state.changes.add(self.tracked.len() - before)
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
        self.state.store.cells.add(value)
    }

    /// A cell that starts at 0. While it holds anything else, nothing wakes the propagator. Set it
    /// once the constraint holds for all the values that are left.
    pub fn off_switch(&mut self) -> Cell {
        *self.off_switch.get_or_insert_with(|| self.state.store.cells.add(0))
    }
}

impl Deref for Setup<'_> {
    type Target = Domains;

    fn deref(&self) -> &Domains {
        self.state
    }
}
