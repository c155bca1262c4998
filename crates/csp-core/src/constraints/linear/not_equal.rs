//! `Σ aᵢxᵢ ≠ total`, domain consistent: the last open variable loses the value that would make
//! the total. Two open variables are kept in front, so most runs are O(1), and the rest O(n).

use super::{Accumulator, widen};
use crate::constraints::support::guard::{Guard, GuardState};
use crate::model::Term;
use crate::{Conflict, Context, Event, Priority, Propagator, Reason, Setup};

#[derive(Clone)]
pub(super) struct NotEqual<N> {
    /// At least two.
    terms: Box<[Term]>,
    total: N,
    guard: Guard,
}

impl<N> NotEqual<N> {
    pub(super) fn new(terms: &[Term], total: N, guard: Guard) -> Self {
        Self { terms: terms.into(), total, guard }
    }
}

impl<N: Accumulator> Propagator for NotEqual<N> {
    fn attach(&mut self, setup: &mut Setup) {
        self.terms.iter().for_each(|&(_, x)| setup.watch(x, Event::Fixed));
        self.guard.attach(setup);
        setup.priority(Priority::Cheap);
        setup.idempotent();
    }

    fn propagate(&mut self, cx: &mut impl Context) -> Result<(), Conflict> {
        let (terms, guard) = (&mut self.terms, &self.guard);
        let state = guard.state(cx);
        if state == GuardState::Refuted {
            return guard.retire(cx);
        }
        for front in 0..2 {
            let Some(open) = (front..terms.len()).find(|&place| !cx.is_fixed(terms[place].1))
            else {
                break;
            };
            terms.swap(front, open);
            if front == 1 {
                return Ok(());
            }
        }

        let ((coefficient, last), fixed) = (terms[0], &terms[1..]);
        let worth = |&(coefficient, x): &Term| widen::<N>(coefficient) * widen(cx.min(x));
        let rest = fixed.iter().fold(self.total, |rest, term| rest - worth(term));
        let divides = (rest % widen(coefficient)).is_zero();
        let Some(value) = (rest / widen(coefficient)).to_i64().filter(|_| divides) else {
            return Ok(());
        };
        if state == GuardState::Holds {
            cx.remove(last, value, |why| {
                cite_values(fixed, why);
                guard.cite(why);
            })
        } else if cx.value(last) == Some(value) {
            guard.refute(cx, |why| cite_values(terms, why))
        } else {
            Ok(())
        }
    }
}

fn cite_values(fixed: &[Term], why: &mut Reason) {
    fixed.iter().for_each(|&(_, x)| why.push(x.is(why.min(x))));
}
