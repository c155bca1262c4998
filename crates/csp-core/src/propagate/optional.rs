//! Costly filtering that a constraint can do without. It runs while it pays, and rests while it
//! does not.
//!
//! A filter *succeeds* in a run that removes a value or finds a conflict. Every few leaves of the
//! tree, its successes are weighed against its work. One that has fallen behind rests, twice as
//! long each time, and then has another trial. A resting filter watches nothing, and costs nothing.

use super::recorder::Recorder;
use super::watchers::{Watch, Watchers};
use super::{AnyPropagator, Past, Setup, State};
use crate::store::Conflict;
use crate::tuning::FilterTuning;

/// What a filter has done since the last review.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    runs: u64,
    successes: u64,
    /// Beside what each run counts for.
    further_work: u64,
}

/// A propagator whose runs are noted in one of the state's tallies.
#[derive(Clone)]
pub(super) struct Tallied {
    pub(super) propagator: Box<dyn AnyPropagator>,
    pub(super) tally: usize,
}

/// The state before a run.
struct Start {
    work: u64,
    changes: usize,
}

impl Start {
    fn of(state: &State) -> Self {
        Self { work: state.budget.work(), changes: state.unannounced() }
    }

    fn note(self, outcome: &Result<(), Conflict>, tally: usize, state: &mut State) {
        let end = Self::of(state);
        let tally = &mut state.tallies[tally];
        tally.runs += 1;
        tally.successes += u64::from(outcome.is_err() || end.changes > self.changes);
        tally.further_work += end.work - self.work;
    }
}

impl AnyPropagator for Tallied {
    fn attach(&mut self, setup: &mut Setup) {
        self.propagator.attach(setup);
        assert!(setup.tracked.is_empty(), "a filter that rests would miss changes");
    }

    fn run(&mut self, state: &mut State) -> Result<(), Conflict> {
        let start = Start::of(state);
        let outcome = self.propagator.run(state);
        start.note(&outcome, self.tally, state);
        outcome
    }

    fn run_recorded(&mut self, cx: &mut Recorder) -> Result<(), Conflict> {
        let start = Start::of(cx.state);
        let outcome = self.propagator.run_recorded(cx);
        start.note(&outcome, self.tally, cx.state);
        outcome
    }

    fn explain(&self, hint: u32, past: &mut Past) {
        self.propagator.explain(hint, past);
    }

    fn boxed_clone(&self) -> Box<dyn AnyPropagator> {
        Box::new(self.clone())
    }
}

#[derive(Clone)]
struct Filter {
    id: u32,
    work_per_run: u64,
    /// Each with its variable.
    watches: Vec<(usize, Watch)>,
    /// The reviews until its next trial. Zero while it is awake.
    rest: u32,
    next_rest: u32,
    /// The work that it has lately saved, less the work that it has done.
    balance: f64,
}

/// The optional filters of an engine, in the order of their tallies.
#[derive(Clone)]
pub(super) struct OptionalFilters {
    filters: Vec<Filter>,
    awake: usize,
    /// The leaves from the last review to the next, and how many of those are still to come.
    period: u64,
    leaves_left: u64,
    work_at_review: u64,
    /// How many leaves a success is taken to save.
    pub(super) worth: f64,
    pub(super) tuning: FilterTuning,
}

impl OptionalFilters {
    pub(super) fn new() -> Self {
        let tuning = FilterTuning::default();
        Self {
            filters: Vec::new(),
            awake: 0,
            period: 0,
            leaves_left: u64::MAX,
            work_at_review: 0,
            worth: tuning.worth,
            tuning,
        }
    }

    /// It rests until the next review.
    pub(super) fn add(&mut self, id: u32, work_per_run: u64, watches: Vec<(usize, Watch)>) {
        let next_rest = self.tuning.shortest_rest;
        self.filters.push(Filter { id, work_per_run, watches, rest: 1, next_rest, balance: 0.0 });
        self.period = self.tuning.first_leaves;
        self.leaves_left = self.period;
    }

    pub(super) fn len(&self) -> usize {
        self.filters.len()
    }

    pub(super) fn are_resting(&self) -> bool {
        self.awake == 0
    }

    /// Their propagators, in increasing order.
    pub(super) fn ids(&self) -> impl Iterator<Item = u32> {
        self.filters.iter().map(|filter| filter.id)
    }

    /// Returns whether a review is due.
    #[inline(always)]
    pub(super) fn count_leaf(&mut self) -> bool {
        self.leaves_left -= 1;
        self.leaves_left == 0
    }

    pub(super) fn wake_all(&mut self, watchers: &mut Watchers) {
        self.filters.iter_mut().filter(|it| it.rest > 0).for_each(|it| it.wake(watchers));
        self.awake = self.filters.len();
    }

    pub(super) fn reset(&mut self, state: &mut State, watchers: &mut Watchers) {
        for filter in &mut self.filters {
            filter.put_to_rest(1, watchers);
            filter.next_rest = self.tuning.shortest_rest;
            self.period = self.tuning.first_leaves;
            self.leaves_left = self.period;
        }
        self.awake = 0;
        watchers.drop_passing_interest();
        state.tallies.fill(Tally::default());
    }

    pub(super) fn review(&mut self, state: &mut State, watchers: &mut Watchers) {
        let now = state.budget.work();
        let all_work = now - std::mem::replace(&mut self.work_at_review, now);
        let own_work: u64 =
            self.filters.iter().zip(&state.tallies).map(|(it, tally)| it.work_in(tally)).sum();
        let leaf_work = all_work.saturating_sub(own_work) as f64 / self.period as f64;
        for (filter, tally) in self.filters.iter_mut().zip(&mut state.tallies) {
            let tally = std::mem::take(tally);
            match filter.rest {
                0 if tally.runs == 0 => {}
                0 => filter.judge(&tally, self.worth * leaf_work, &self.tuning, watchers),
                1 => filter.wake(watchers),
                _ => filter.rest -= 1,
            }
        }
        self.awake = self.filters.iter().filter(|filter| filter.rest == 0).count();
        if self.are_resting() {
            watchers.drop_passing_interest();
        }
        // With many filters, each runs at fewer of the leaves.
        self.period = self.tuning.leaves + self.filters.len() as u64;
        self.leaves_left = self.period;
    }
}

impl Filter {
    fn work_in(&self, tally: &Tally) -> u64 {
        tally.runs * self.work_per_run + tally.further_work
    }

    fn wake(&mut self, watchers: &mut Watchers) {
        self.rest = 0;
        self.balance = 0.0;
        self.watches.iter().for_each(|&(var, watch)| watchers.add_passing(var, watch));
    }

    fn put_to_rest(&mut self, reviews: u32, watchers: &mut Watchers) {
        if std::mem::replace(&mut self.rest, reviews) == 0 {
            self.watches.iter().for_each(|&(var, _)| _ = watchers.remove(var, self.id));
        }
    }

    /// `saving` is the work that one success is taken to save.
    fn judge(
        &mut self,
        tally: &Tally,
        saving: f64,
        tuning: &FilterTuning,
        watchers: &mut Watchers,
    ) {
        self.balance *= tuning.memory;
        self.balance += tally.successes as f64 * saving - self.work_in(tally) as f64;
        if self.balance >= 0.0 {
            self.next_rest = (self.next_rest / 2).max(tuning.shortest_rest);
            return;
        }
        self.put_to_rest(self.next_rest, watchers);
        self.next_rest = (2 * self.next_rest).min(tuning.longest_rest);
    }
}
