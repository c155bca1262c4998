//! Constraints made of constraints: not, and, or, implication and equivalence.

mod equivalence;
mod junction;
mod negation;
mod parity;
mod reify;

use std::ops::{BitAnd, BitOr, Not};

pub use junction::{all_of, any_of};

pub(super) use equivalence::Equivalence;
pub(super) use junction::{Junction, Quantifier};
pub(super) use reify::{fresh_atom, literal, tie_to_all, zero_or_one};

use crate::{Atom, BoolVar, Constraint};

macro_rules! connectives_of {
    ($($left:ty),*) => {$(
        /// The connectives that have no operator. The others are `!`, `&` and `|`.
        ///
        /// ```
        /// # let mut model = csp_core::Model::new();
        /// let (hour, is_late) = (model.int_var(0..24), model.bool_var());
        /// model.require(is_late.iff(hour.at_least(22) | hour.less_than(5)));
        /// model.require((!is_late).implies(hour.equals(12)));
        /// assert_eq!(model.solver()?.count().exact(), Some(8));
        /// # Ok::<(), csp_core::ModelError>(())
        /// ```
        impl $left {
            /// The constraint that `other` holds wherever this does.
            pub fn implies(self, other: impl Into<Constraint>) -> Constraint {
                !self | other
            }

            /// The constraint that both hold or neither does.
            pub fn iff(self, other: impl Into<Constraint>) -> Constraint {
                Equivalence::between(self.into(), other.into())
            }
        }
    )*};
}

connectives_of!(Constraint, Atom, BoolVar);

macro_rules! operators_of {
    ($($left:ty),*) => {$(
        impl<R: Into<Constraint>> BitAnd<R> for $left {
            type Output = Constraint;

            fn bitand(self, right: R) -> Constraint {
                all_of([Constraint::from(self), right.into()])
            }
        }

        impl<R: Into<Constraint>> BitOr<R> for $left {
            type Output = Constraint;

            fn bitor(self, right: R) -> Constraint {
                any_of([Constraint::from(self), right.into()])
            }
        }
    )*};
}

operators_of!(Constraint, &Constraint, Atom, &Atom, BoolVar, &BoolVar);

impl Not for BoolVar {
    type Output = Atom;

    fn not(self) -> Atom {
        self.is_false()
    }
}

impl Not for &BoolVar {
    type Output = Atom;

    fn not(self) -> Atom {
        self.is_false()
    }
}
