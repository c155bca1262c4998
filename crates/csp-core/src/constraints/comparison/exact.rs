//! Any comparison, in integers of any size. A bound moves past all the values that interval
//! arithmetic rules out, found by bisection. A run evaluates the expression up to 128 times for
//! each variable, and allocates: this is the last resort, for numbers that no other can hold.

use super::Comparison;
use crate::constraints::support::guard::{Guard, GuardState};
use crate::model::{Estimate, Misuse, Operation, Operator};
use crate::{
    Conflict, Context, Domains, Event, Expr, IntVar, Post, Priority, Propagator, Reason, Setup,
};

pub(super) fn post(comparison: Comparison, post: &mut Post) {
    if comparison.cuts_power(post) {
        return post.refuse(Misuse::HugePower);
    }
    let mut vars: Vec<_> = comparison.scope.iter().map(|&x| x.base()).collect();
    vars.sort_unstable_by_key(|x| x.index());
    vars.dedup();
    Guard::add(post, |guard| Exact { comparison, vars, guard });
}

#[derive(Clone)]
struct Exact {
    comparison: Comparison,
    /// Each variable of the scope once.
    vars: Vec<IntVar>,
    guard: Guard,
}

impl Propagator for Exact {
    fn attach(&mut self, setup: &mut Setup) {
        setup.watch_all(&self.vars, Event::Bounds);
        self.guard.attach(setup);
        setup.priority(Priority::Expensive);
        setup.is_slow = true;
    }

    fn propagate(&mut self, cx: &mut impl Context) -> Result<(), Conflict> {
        let state = self.guard.state(cx);
        if state == GuardState::Refuted {
            return Ok(());
        }
        match self.comparison.verdict(&self.comparison.bounds(cx)) {
            Some(false) => self.guard.refute(cx, |why| self.cite_bounds(why)),
            None if state == GuardState::Holds => {
                self.vars.iter().try_for_each(|&x| self.shave(x, cx))
            }
            _ => Ok(()),
        }
    }
}

impl Exact {
    fn shave(&self, x: IntVar, cx: &mut impl Context) -> Result<(), Conflict> {
        let reason = |why: &mut Reason| {
            self.cite_bounds(why);
            self.guard.cite(why);
        };
        if let Some(last) = self.ruled_out(x, cx.min(x), cx.max(x), cx) {
            cx.raise_min(x, last + 1, reason)?;
        }
        if let Some(last) = self.ruled_out(x, cx.max(x), cx.min(x), cx) {
            cx.lower_max(x, last - 1, reason)?;
        }
        Ok(())
    }

    /// The end of a run of values of `x` without support, from `start` toward `far`.
    fn ruled_out(&self, x: IntVar, start: i64, mut far: i64, domains: &Domains) -> Option<i64> {
        let mut bounds = self.comparison.bounds(domains);
        let mut fails_up_to = |end: i64| {
            for (place, view) in bounds.iter_mut().zip(&self.comparison.scope) {
                if view.id == x.id {
                    *place = (start.min(end) + view.offset, start.max(end) + view.offset);
                }
            }
            self.comparison.verdict(&bounds) == Some(false)
        };
        let mut last = Some(start).filter(|&start| start != far && fails_up_to(start))?;
        while last.abs_diff(far) > 1 {
            let middle = last.midpoint(far);
            *(if fails_up_to(middle) { &mut last } else { &mut far }) = middle;
        }
        Some(last)
    }

    fn cite_bounds(&self, why: &mut Reason) {
        self.vars.iter().for_each(|&x| why.bounds_of(x));
    }
}

impl Comparison {
    fn bounds(&self, domains: &Domains) -> Vec<(i64, i64)> {
        self.scope.iter().map(|&x| (domains.min(x), domains.max(x))).collect()
    }

    /// Whether cutting a power off could change the answer. It cannot if the power is the only
    /// operation in the outermost sum: whole or cut, it outweighs all the linear terms.
    pub(super) fn cuts_power(&self, domains: &Domains) -> bool {
        let harmless = match &self.difference.operations[..] {
            [] => return false,
            [(_, Operation::Apply(Operator::Power, operands))] => {
                operands.iter().all(|operand| operand.operations.is_empty())
            }
            _ => false,
        };
        !harmless && Estimate::new(&self.difference, &self.bounds(domains)).cut_powers > 0
            || counts_huge_power(&self.difference, domains)
    }
}

/// Whether one lies in a constraint that the expression uses as a number.
fn counts_huge_power(expr: &Expr, domains: &Domains) -> bool {
    expr.operations.iter().any(|(_, operation)| match operation {
        Operation::Apply(_, operands) => {
            operands.iter().any(|operand| counts_huge_power(operand, domains))
        }
        Operation::Truth(constraint) => constraint.definition.has_huge_power(domains),
    })
}
