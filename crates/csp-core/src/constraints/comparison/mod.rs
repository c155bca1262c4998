//! A comparison of two expressions. It is false wherever either is undefined.
//!
//! Each operation gets a variable and a propagator of its own, which leaves a linear constraint.
//! Where the numbers outgrow that, one slow and exact propagator takes the whole comparison.

mod exact;
mod flatten;

use std::sync::Arc;

use smallvec::SmallVec;

use super::logic::{fresh_atom, tie_to_all};
use crate::model::{Definedness, Estimate, Sense};
use crate::{Atom, BoolVar, Constraint, Definition, Domains, Expr, IntVar, Model, Post};
use flatten::Flat;

macro_rules! comparisons_of {
    ($($left:ty),*) => {$(
        /// The comparisons. Each takes a constant, a variable or an expression.
        ///
        /// ```
        /// # let mut model = csp_core::Model::new();
        /// let (start, end) = (model.int_var(0..10), model.int_var(0..10));
        /// model.require((start + 6).at_most(end));
        /// model.require((end - 2 * start).equals(3));
        /// model.require(start.greater_than(1));
        /// assert_eq!(model.solver()?.count().exact(), Some(1));
        /// # Ok::<(), csp_core::ModelError>(())
        /// ```
        impl $left {
            /// The constraint `self = other`.
            pub fn equals(self, other: impl Into<Expr>) -> Constraint {
                compare(Expr::from(self) - other, Sense::Equal)
            }

            /// The constraint `self ≠ other`.
            pub fn differs_from(self, other: impl Into<Expr>) -> Constraint {
                compare(Expr::from(self) - other, Sense::NotEqual)
            }

            /// The constraint `self < other`.
            pub fn less_than(self, other: impl Into<Expr>) -> Constraint {
                compare(Expr::from(self) - other + 1, Sense::AtMost)
            }

            /// The constraint `self ≤ other`.
            pub fn at_most(self, other: impl Into<Expr>) -> Constraint {
                compare(Expr::from(self) - other, Sense::AtMost)
            }

            /// The constraint `self > other`.
            pub fn greater_than(self, other: impl Into<Expr>) -> Constraint {
                compare(Expr::from(self) - other, Sense::Above)
            }

            /// The constraint `self ≥ other`.
            pub fn at_least(self, other: impl Into<Expr>) -> Constraint {
                compare(Expr::from(self) - other + 1, Sense::Above)
            }
        }
    )*};
}

comparisons_of!(IntVar, Expr, BoolVar);

fn compare(difference: Expr, sense: Sense) -> Constraint {
    if let Some(atom) = as_atom(&difference, sense) {
        return atom.into();
    }
    let mut scope = SmallVec::new();
    difference.list_scope(&mut scope);
    let (depth, difference) = (difference.depth, Arc::new(difference));
    Constraint::above(depth, Comparison { difference, sense, if_undefined: false, scope })
}

fn as_atom(difference: &Expr, sense: Sense) -> Option<Atom> {
    let (&[(sign @ (1 | -1), id)], []) = (&difference.terms[..], &difference.operations[..]) else {
        return None;
    };
    let x = IntVar { id, offset: 0 };
    let value = i64::try_from(difference.constant).ok()?.checked_mul(-sign)?;
    let at_most = if sign > 0 { x.le(value) } else { x.ge(value) };
    Some(match sense {
        Sense::Equal => x.is(value),
        Sense::NotEqual => x.is_not(value),
        Sense::AtMost => at_most,
        Sense::Above => !at_most,
    })
}

#[derive(Clone)]
pub(super) struct Comparison {
    /// The left side minus the right.
    pub(super) difference: Arc<Expr>,
    pub(super) sense: Sense,
    /// Whether it holds where the difference is undefined, as only a negated comparison does.
    if_undefined: bool,
    scope: SmallVec<[IntVar; 2]>,
}

impl Definition for Comparison {
    fn kind(&self) -> &'static str {
        match self.sense {
            Sense::Equal => "equality",
            Sense::NotEqual => "disequality",
            Sense::AtMost | Sense::Above => "inequality",
        }
    }

    fn scope(&self) -> &[IntVar] {
        &self.scope
    }

    fn holds(&self, values: &[i64]) -> bool {
        if let Some(difference) = self.small_linear_value(values) {
            return self.sense.holds(difference);
        }
        let points: Vec<_> = values.iter().map(|&value| (value, value)).collect();
        self.verdict(&points).expect("fixed variables decide a comparison")
    }

    fn show(&self, model: &Model) -> String {
        match self.if_undefined {
            true if !self.difference.operations.is_empty() => {
                format!("!({})", self.negated().show(model))
            }
            _ => model.show_comparison(&self.difference, self.sense),
        }
    }

    fn post(&self, post: &mut Post) {
        let is_required = !self.if_undefined && !post.is_guarded();
        let posted = if is_required { self.post_required(post) } else { self.post_flat(post) };
        if posted.is_none() {
            exact::post(self.clone(), post);
        }
    }

    fn has_huge_power(&self, domains: &Domains) -> bool {
        self.cuts_power(domains)
    }

    fn opposite(&self) -> Option<Constraint> {
        Some(Constraint::built_in(self.negated()))
    }
}

impl Comparison {
    /// Makes `truth` true exactly where the comparison holds, under no condition.
    pub(super) fn tie(&self, truth: Atom, post: &mut Post) {
        if self.if_undefined {
            return self.negated().tie(!truth, post);
        }
        let Some(Flat { sum, mut conditions }) = self.flatten(post) else {
            post.under(truth, |post| exact::post(self.clone(), post));
            return post.under(!truth, |post| exact::post(self.negated(), post));
        };
        let mut is_related = truth;
        if !conditions.is_empty() {
            is_related = fresh_atom(post);
            conditions.push(is_related);
            tie_to_all(truth, &conditions, post);
        }
        post.under(is_related, |post| sum.clone().post(self.sense, post));
        post.under(!is_related, |post| sum.post(!self.sense, post));
    }

    /// `None` if the numbers are too large.
    fn post_flat(&self, post: &mut Post) -> Option<()> {
        let Flat { sum, conditions } = self.flatten(post)?;
        if self.if_undefined && !conditions.is_empty() {
            let is_defined = fresh_atom(post);
            post.unguarded(|post, _| tie_to_all(is_defined, &conditions, post));
            post.under(is_defined, |post| sum.post(self.sense, post));
        } else {
            conditions.into_iter().for_each(|condition| post.enforce(condition));
            sum.post(self.sense, post);
        }
        Some(())
    }

    fn negated(&self) -> Self {
        Self { sense: !self.sense, if_undefined: !self.if_undefined, ..self.clone() }
    }

    /// The answer, if these bounds on the scope are enough to tell.
    fn verdict(&self, bounds: &[(i64, i64)]) -> Option<bool> {
        let Estimate { range, definedness, .. } = Estimate::new(&self.difference, bounds);
        let if_defined = self.sense.verdict(&range.min, &range.max);
        match definedness {
            Definedness::Everywhere => if_defined,
            Definedness::Unknown => if_defined.filter(|&holds| holds == self.if_undefined),
            Definedness::Nowhere => Some(self.if_undefined),
        }
    }

    /// The difference, in the usual case that it can be had without big integers.
    fn small_linear_value(&self, values: &[i64]) -> Option<i128> {
        let Expr { terms, operations, constant, .. } = &*self.difference;
        let mut products =
            terms.iter().zip(values).map(|(term, &value)| i128::from(term.0) * i128::from(value));
        products.try_fold(*constant, i128::checked_add).filter(|_| operations.is_empty())
    }
}
