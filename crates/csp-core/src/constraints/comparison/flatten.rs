//! Turns a comparison into a linear one, with a new variable for each operation in it.
//!
//! The new variables are functions of the old, defined everywhere and under no condition. So they
//! rule nothing out, and do no harm if the flattening is given up halfway.

use smallvec::SmallVec;

use super::Comparison;
use crate::constraints::logic::{fresh_atom, literal, tie_to_all, zero_or_one};
use crate::constraints::{arithmetic, extremum};
use crate::model::{Interval, Operation, Operator};
use crate::model::{Linear, Sense, Term};
use crate::{Atom, Expr, IntVar, Post};

/// A comparison's difference as a linear sum.
pub(super) struct Flat {
    pub(super) sum: Linear,
    /// The sum stands for the difference where all these are true. Elsewhere that is undefined.
    pub(super) conditions: Vec<Atom>,
}

impl Comparison {
    /// For a comparison that may turn out false. `None` if its numbers are too large.
    pub(super) fn flatten(&self, post: &mut Post) -> Option<Flat> {
        post.unguarded(|post, _| {
            let mut flattener = Flattener { post, conditions: Some(Vec::new()) };
            let sum = flattener.sum(&self.difference)?;
            Some(Flat { sum, conditions: flattener.conditions.unwrap_or_default() })
        })
    }

    /// Posts a comparison that has to be defined and to hold. `None` if its numbers are too large.
    pub(super) fn post_required(&self, post: &mut Post) -> Option<()> {
        let mut flattener = Flattener { post, conditions: None };
        // In `x * y = z` the product needs no variable of its own, however large it could be.
        if self.sense == Sense::Equal
            && let [(sign @ (1 | -1), Operation::Apply(operator, operands))] =
                &self.difference.operations[..]
            && let Some(result) = flattener.other_side(*sign, &self.difference)
        {
            let operands = flattener.variables(operands)?;
            flattener.relate(*operator, &operands, result);
        } else {
            flattener.sum(&self.difference)?.post(self.sense, post);
        }
        Some(())
    }
}

struct Flattener<'a, 'model> {
    post: &'a mut Post<'model>,
    /// `None` if the operations may simply be required to be defined.
    conditions: Option<Vec<Atom>>,
}

impl Flattener<'_, '_> {
    fn sum(&mut self, expr: &Expr) -> Option<Linear> {
        let mut terms = linear_terms(expr);
        for (coefficient, operation) in &expr.operations {
            let result = match operation {
                Operation::Apply(operator, operands) => self.result(*operator, operands)?,
                Operation::Truth(constraint) => {
                    zero_or_one(literal(constraint, self.post), self.post)
                }
            };
            terms.push((*coefficient, result));
        }
        Linear::new(&mut terms, expr.constant, self.post)
    }

    /// What the one operation of `difference`, whose coefficient is `sign`, must equal.
    fn other_side(&mut self, sign: i64, difference: &Expr) -> Option<IntVar> {
        let mut rest = Linear::new(&mut linear_terms(difference), difference.constant, self.post)?;
        if sign > 0 {
            rest.negate();
        }
        rest.into_variable(self.post)
    }

    fn variables(&mut self, operands: &[Expr]) -> Option<Vec<IntVar>> {
        operands.iter().map(|operand| self.sum(operand)?.into_variable(self.post)).collect()
    }

    fn result(&mut self, operator: Operator, operands: &[Expr]) -> Option<IntVar> {
        let operands = self.variables(operands)?;
        let bounds = |&x: &IntVar| Interval::new(self.post.min(x), self.post.max(x));
        let range = operator.range(&operands.iter().map(bounds).collect::<Vec<_>>());
        let (min, max) = range.unwrap_or_default().as_domain()?;
        let result = self.post.int_var(min..=max);
        self.relate(operator, &operands, result);
        Some(result)
    }

    fn relate(&mut self, operator: Operator, operands: &[IntVar], result: IntVar) {
        let is_defined = self.definedness(operator, operands);
        match &mut self.conditions {
            None => self.post.enforce(is_defined),
            Some(_) if self.post.is_true(is_defined) => {}
            Some(conditions) => {
                conditions.push(is_defined);
                // Any value would do. Fixing one spares the search from trying them all.
                self.post.clause([is_defined, result.le(self.post.min(result))]);
            }
        }
        self.post.under(is_defined, |post| match operator {
            Operator::Min => extremum::post_min(operands, result, post),
            Operator::Max => extremum::post_max(operands, result, post),
            _ => arithmetic::post(operator, operands, result, post),
        });
    }

    /// An atom that is true exactly where the operation has a result.
    fn definedness(&mut self, operator: Operator, operands: &[IntVar]) -> Atom {
        match (operator, operands) {
            (_, []) => Atom::FALSE,
            (Operator::Quotient | Operator::Remainder, [_, divisor]) => divisor.is_not(0),
            (Operator::Power, &[base, exponent])
                if self.post.contains(base, 0) && self.post.min(exponent) < 0 =>
            {
                let divides_by_zero = fresh_atom(self.post);
                tie_to_all(divides_by_zero, &[base.is(0), exponent.le(-1)], self.post);
                !divides_by_zero
            }
            _ => !Atom::FALSE,
        }
    }
}

fn linear_terms(expr: &Expr) -> SmallVec<[Term; 4]> {
    expr.terms.iter().map(|&(coefficient, id)| (coefficient, IntVar { id, offset: 0 })).collect()
}
