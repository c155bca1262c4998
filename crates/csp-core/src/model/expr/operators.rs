//! The arithmetic operators, for every pair of things that can stand in an expression.

use std::iter::Sum;
use std::ops::{Add, AddAssign, Div, Mul, Neg, Rem, Sub, SubAssign};

use super::Expr;
use crate::model::Constraint;
use crate::vars::{Atom, BoolVar, IntVar};

/// One operator, between the type on the left and each of those on the right.
macro_rules! operator {
    ($name:ident $method:ident $build:ident: $left:ty, any) => {
        impl<R: Into<Expr>> $name<R> for $left {
            type Output = Expr;

            fn $method(self, right: R) -> Expr {
                Expr::from(self).$build(right.into())
            }
        }
    };
    ($name:ident $method:ident $build:ident: $left:ty, unknowns) => {
        operator!($name $method $build: $left, [IntVar, &IntVar, BoolVar, &BoolVar, Expr, &Expr]);
        operator!($name $method $build: $left, [Atom, Constraint]);
    };
    ($name:ident $method:ident $build:ident: $left:ty, [$($right:ty),*]) => {$(
        impl $name<$right> for $left {
            type Output = Expr;

            fn $method(self, right: $right) -> Expr {
                Expr::from(self).$build(right.into())
            }
        }
    )*};
}

macro_rules! sums {
    ($($left:ty),*; $right:tt) => {$(
        operator!(Add add plus: $left, $right);
        operator!(Sub sub minus: $left, $right);
    )*};
}

macro_rules! products {
    ($($left:ty),*; $right:tt) => {$(
        operator!(Mul mul times: $left, $right);
        operator!(Div div over: $left, $right);
        operator!(Rem rem modulo: $left, $right);
    )*};
}

sums!(Expr, &Expr, BoolVar, &BoolVar, Atom, Constraint; any);
products!(Expr, &Expr, BoolVar, &BoolVar, Atom, Constraint, IntVar, &IntVar; any);
// A variable plus or minus a constant is a view, so those pairs are left out here.
sums!(IntVar, &IntVar, i64, &i64; unknowns);
products!(i64, &i64; unknowns);

macro_rules! negations {
    ($($operand:ty),*) => {$(
        impl Neg for $operand {
            type Output = Expr;

            fn neg(self) -> Expr {
                Expr::from(self).scaled(-1)
            }
        }
    )*};
}

negations!(Expr, &Expr, IntVar, &IntVar, BoolVar, &BoolVar);

impl<R: Into<Expr>> AddAssign<R> for Expr {
    fn add_assign(&mut self, right: R) {
        *self = std::mem::take(self) + right;
    }
}

impl<R: Into<Expr>> SubAssign<R> for Expr {
    fn sub_assign(&mut self, right: R) {
        *self = std::mem::take(self) - right;
    }
}

impl<T: Into<Expr>> Sum<T> for Expr {
    fn sum<I: Iterator<Item = T>>(terms: I) -> Expr {
        terms.fold(Expr::default(), Add::add)
    }
}
