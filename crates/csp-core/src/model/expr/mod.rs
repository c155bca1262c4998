//! Integer expressions: a weighted sum of variables and of operations on further expressions.

mod estimate;
mod interval;
mod operand;
mod operation;
mod operators;

use smallvec::{SmallVec, smallvec};

pub use operand::Operand;
pub use operation::{max_of, min_of};

pub(crate) use estimate::{Definedness, Estimate};
pub(crate) use interval::{Interval, POWER_BITS};
pub(crate) use operation::{Operation, Operator};

use super::{BoolVar, Constraint, IntVar, VarId};
use crate::vars::Atom;

/// An integer expression, written with `+`, `-`, `*`, `/` and `%`.
///
/// Variables and `i64` constants convert into one. So do atoms and constraints, as 1 where they
/// hold and 0 elsewhere. The arithmetic is exact: nothing wraps round, however large it grows.
/// `/` and `%` round as Rust's do, and a division by zero makes the nearest comparison false.
///
/// ```
/// use csp_core::{Expr, Model};
///
/// let mut model = Model::new();
/// let coins = model.int_vars(3, 0..=20);
/// let worth: Expr = coins.iter().zip([1, 5, 10]).map(|(count, cents)| cents * count).sum();
/// model.require(worth.equals(20));
/// assert_eq!(model.solver()?.count().exact(), Some(9));
///
/// let kinds_used: Expr = coins.iter().map(|count| count.at_least(1)).sum();
/// model.require(kinds_used.equals(3));
/// assert_eq!(model.solver()?.count().exact(), Some(1));
/// # Ok::<(), csp_core::ModelError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use = "an expression does nothing until it is compared or defined"]
pub struct Expr {
    /// (coefficient, variable). Repeats are merged only when a constraint is posted.
    pub(crate) terms: SmallVec<[(i64, VarId); 2]>,
    /// (coefficient, operation). One with coefficient 0 stays, since it may be undefined.
    pub(crate) operations: Vec<(i64, Operation)>,
    pub(crate) constant: i128,
    /// How many levels of operations and constraints lie inside it.
    pub(crate) depth: u16,
}

impl Expr {
    /// Lists each occurrence of a variable, in the order in which an [`Estimate`] reads them.
    pub(crate) fn list_scope(&self, scope: &mut impl Extend<IntVar>) {
        scope.extend(self.terms.iter().map(|&(_, id)| IntVar { id, offset: 0 }));
        for (_, operation) in &self.operations {
            match operation {
                Operation::Apply(_, operands) => {
                    operands.iter().for_each(|operand| operand.list_scope(scope))
                }
                Operation::Truth(constraint) => {
                    scope.extend(constraint.definition.scope().iter().copied())
                }
            }
        }
    }

    /// The same value as a view, if it is just a variable plus a constant.
    pub(crate) fn as_view(&self) -> Option<IntVar> {
        let offset = self.constant.try_into().ok()?;
        match (&self.terms[..], &self.operations[..]) {
            ([], []) => Some(IntVar::from(offset)),
            (&[(1, id)], []) => Some(IntVar { id, offset }),
            _ => None,
        }
    }

    fn constant(constant: i128) -> Expr {
        Expr { constant, ..Expr::default() }
    }

    fn as_constant(&self) -> Option<i64> {
        self.constant.try_into().ok().filter(|_| self.len() == 0)
    }

    fn len(&self) -> usize {
        self.terms.len() + self.operations.len()
    }

    fn plus(mut self, mut other: Expr) -> Expr {
        // Moving the shorter keeps a long sum linear, whichever side it grows on.
        if self.len() < other.len() {
            std::mem::swap(&mut self, &mut other);
        }
        match self.constant.checked_add(other.constant) {
            Some(constant) => self.constant = constant,
            None => {
                let set_aside = vec![Expr::constant(other.constant), 1.into()];
                self = self.plus(Operator::Product.of(set_aside));
            }
        }
        self.terms.extend_from_slice(&other.terms);
        self.operations.append(&mut other.operations);
        self.depth = self.depth.max(other.depth);
        self
    }

    fn minus(self, other: Expr) -> Expr {
        self.plus(other.scaled(-1))
    }

    fn times(self, other: Expr) -> Expr {
        match (self.as_constant(), other.as_constant()) {
            (_, Some(factor)) => self.scaled(factor),
            (Some(factor), _) => other.scaled(factor),
            _ => Operator::Product.of(vec![self, other]),
        }
    }

    fn over(self, other: Expr) -> Expr {
        Operator::Quotient.of(vec![self, other])
    }

    fn modulo(self, other: Expr) -> Expr {
        Operator::Remainder.of(vec![self, other])
    }

    fn scaled(mut self, factor: i64) -> Expr {
        let fits = self.coefficients().all(|coefficient| coefficient.checked_mul(factor).is_some());
        match self.constant.checked_mul(factor.into()) {
            Some(constant) if fits => {
                self.coefficients().for_each(|coefficient| *coefficient *= factor);
                Expr { constant, ..self }
            }
            _ => Operator::Product.of(vec![self, factor.into()]),
        }
    }

    fn coefficients(&mut self) -> impl Iterator<Item = &mut i64> {
        let of_terms = self.terms.iter_mut().map(|term| &mut term.0);
        of_terms.chain(self.operations.iter_mut().map(|term| &mut term.0))
    }
}

impl From<i64> for Expr {
    fn from(constant: i64) -> Self {
        Expr::constant(constant.into())
    }
}

impl From<IntVar> for Expr {
    fn from(x: IntVar) -> Self {
        let terms = if x.id == VarId::ZERO { SmallVec::new() } else { smallvec![(1, x.id)] };
        Expr { terms, ..x.offset.into() }
    }
}

impl From<BoolVar> for Expr {
    fn from(b: BoolVar) -> Self {
        b.as_int().into()
    }
}

impl From<Atom> for Expr {
    fn from(atom: Atom) -> Self {
        Constraint::from(atom).into()
    }
}

impl From<Constraint> for Expr {
    fn from(constraint: Constraint) -> Self {
        Expr::above(constraint.depth, Operation::Truth(constraint))
    }
}

macro_rules! from_references_to {
    ($($owned:ty),*) => {$(
        impl From<&$owned> for Expr {
            fn from(value: &$owned) -> Self {
                <$owned>::clone(value).into()
            }
        }
    )*};
}

from_references_to!(i64, IntVar, BoolVar, Atom, Constraint, Expr);
