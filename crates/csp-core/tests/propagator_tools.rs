//! What the crate offers to propagators, used from outside it.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use csp_core::audit::Audit;
use csp_core::*;

/// A constraint from a propagator and its meaning.
struct Own<P>(P, Vec<IntVar>, fn(&[i64]) -> bool);

impl<P: Propagator> Definition for Own<P> {
    fn kind(&self) -> &'static str {
        "own"
    }

    fn scope(&self) -> &[IntVar] {
        &self.1
    }

    fn holds(&self, values: &[i64]) -> bool {
        self.2(values)
    }

    fn post(&self, post: &mut Post) {
        post.add(self.0.clone());
    }
}

/// No two variables are equal. It reads only those that changed, and gives every reason later,
/// that of a failure too.
#[derive(Clone)]
struct Lazy {
    vars: Vec<IntVar>,
    changes: Changes,
    causes: TrailedVec<Vec<Atom>>,
}

impl Propagator for Lazy {
    fn attach(&mut self, setup: &mut Setup) {
        self.changes = setup.track(self.vars.iter().map(|&x| (x, Event::Fixed)));
        self.causes.attach(setup);
    }

    fn propagate(&mut self, cx: &mut impl Context) -> Result<(), Conflict> {
        while let Some(place) = cx.next_change(self.changes) {
            let x = self.vars[place];
            let Some(value) = cx.value(x) else { continue };
            for &other in self.vars[..place].iter().chain(&self.vars[place + 1..]) {
                if cx.value(other) == Some(value) {
                    let hint = self.causes.push(cx, vec![x.is(value), other.is(value)]);
                    return Err(cx.fail(|why| why.later(hint)));
                }
                let hint = self.causes.push(cx, vec![x.is(value)]);
                cx.remove(other, value, |why| why.later(hint))?;
            }
        }
        Ok(())
    }

    fn explain(&self, hint: u32, past: &mut Past) {
        self.causes[hint].iter().for_each(|&atom| past.push(atom));
    }
}

fn lazy_distinct(vars: &[IntVar]) -> Constraint {
    let lazy =
        Lazy { vars: vars.to_vec(), changes: Changes::default(), causes: TrailedVec::default() };
    let holds = |values: &[i64]| (0..values.len()).all(|it| !values[..it].contains(&values[it]));
    Constraint::new(Own(lazy, vars.to_vec(), holds))
}

#[test]
fn lists_of_changes_and_payloads_pass_the_test_kit_also_under_a_condition() {
    Audit::new(2..=5, lazy_distinct).claims(Strength::Value).run().unwrap();
    Audit::new(3..=5, |vars| vars[0].ge(1).implies(lazy_distinct(&vars[1..]))).run().unwrap();
}

#[test]
fn a_failure_whose_reason_comes_later_is_learned_from() {
    let mut model = Model::new();
    let column = model.int_vars(8, 0..8);
    for slope in [0, 1, -1] {
        let line: Vec<_> = column.iter().zip(0..).map(|(&c, row)| c + slope * row).collect();
        model.require(lazy_distinct(&line));
    }
    let solver = model.solver_with(&Strategy::new().learning(Learning::On)).unwrap();
    assert_eq!(solver.count().exact(), Some(92));
}

#[test]
fn a_long_run_that_polls_is_stopped_and_then_run_again() {
    let (cancel, runs) = (Cancel::new(), Arc::new(AtomicU64::new(0)));
    let (raised, counted) = (cancel.clone(), runs.clone());
    let mut session = Model::new().session_with(&Strategy::new().cancel_with(&cancel));
    let x = session.int_var(0..9);
    let endless_at_first = move |cx: &mut Narrower| {
        if counted.fetch_add(1, Ordering::Relaxed) > 0 {
            return cx.enforce(x.is(7));
        }
        raised.cancel();
        while !cx.should_stop(100) {}
        Ok(())
    };
    session.require(custom([x], |values| values[0] == 7, endless_at_first));
    assert_eq!(session.solve().unwrap().stop, Some(Stop::Cancelled));
    session.set_limits(&Strategy::new());
    let outcome = session.solve().unwrap();
    assert_eq!((outcome.solution.unwrap().value(x), outcome.statistics.nodes), (7, 1));
}

#[test]
fn a_propagator_that_watches_a_foreign_variable_is_a_mistake() {
    let mut model = Model::new();
    let (own, foreign) = (model.int_var(0..2), Model::new().int_var(0..2));
    let lazy =
        Lazy { vars: vec![foreign], changes: Changes::default(), causes: TrailedVec::default() };
    model.require(Constraint::new(Own(lazy, vec![own], |_| true)));
    assert!(matches!(model.solver(), Err(ModelError::ForeignVariable { .. })));
}
