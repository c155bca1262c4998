//! The plain meaning of an expression: what it can be worth, given its variables' bounds.

use super::{Expr, Interval, Operation, Operator};

/// Where an expression has a value, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Definedness {
    Everywhere,
    Unknown,
    Nowhere,
}

/// What is known of an expression. With all its variables fixed, that is everything.
pub(crate) struct Estimate {
    /// Holds every value that the expression takes.
    pub(crate) range: Interval,
    pub(crate) definedness: Definedness,
    /// How many powers were cut off. With any, the range is not to be trusted.
    pub(crate) cut_powers: usize,
}

impl Estimate {
    /// `bounds` has a (min, max) for each place of [`Expr::list_scope`].
    pub(crate) fn new(expr: &Expr, bounds: &[(i64, i64)]) -> Self {
        let mut reader = Reader { bounds, definedness: Definedness::Everywhere, cut_powers: 0 };
        let range = reader.sum(expr);
        Self { range, definedness: reader.definedness, cut_powers: reader.cut_powers }
    }
}

struct Reader<'a> {
    /// Those not read yet.
    bounds: &'a [(i64, i64)],
    definedness: Definedness,
    cut_powers: usize,
}

impl<'a> Reader<'a> {
    fn sum(&mut self, expr: &Expr) -> Interval {
        let mut sum = Interval::new(expr.constant, expr.constant);
        for (&(coefficient, _), &(min, max)) in expr.terms.iter().zip(self.take(expr.terms.len())) {
            sum.add_scaled(coefficient, Interval::new(min, max));
        }
        for (coefficient, operation) in &expr.operations {
            sum.add_scaled(*coefficient, self.operation(operation));
        }
        sum
    }

    fn operation(&mut self, operation: &Operation) -> Interval {
        match operation {
            Operation::Apply(operator, operands) => {
                let operands: Vec<_> = operands.iter().map(|operand| self.sum(operand)).collect();
                let Some(range) = operator.range(&operands) else {
                    self.definedness = Definedness::Nowhere;
                    return Interval::default();
                };
                self.definedness = self.definedness.max(operator.definedness(&operands));
                self.cut_powers +=
                    usize::from(*operator == Operator::Power && range.reaches_cutoff());
                range
            }
            Operation::Truth(constraint) => {
                let bounds = self.take(constraint.definition.scope().len());
                let values: Option<Vec<i64>> =
                    bounds.iter().map(|&(min, max)| (min == max).then_some(min)).collect();
                let truth = values.map(|values| u8::from(constraint.definition.holds(&values)));
                Interval::new(truth.unwrap_or(0), truth.unwrap_or(1))
            }
        }
    }

    fn take(&mut self, count: usize) -> &'a [(i64, i64)] {
        self.bounds.split_off(..count).expect("there are bounds for the whole scope")
    }
}
