//! What the format calls the things that are not global constraints.

use crate::model::{Operator, Sense, Strength};
use crate::vars::Relation;

/// The domain of a boolean variable.
pub(super) const BOOL: &str = "bool";

/// The only field of a decimal expression.
pub(super) const DECIMALS: &str = "decimals";

/// Each name with what it stands for.
pub(super) struct Names<T: 'static>(&'static [(&'static str, T)]);

impl<T: Copy + PartialEq> Names<T> {
    pub(super) fn name_of(&self, thing: T) -> &'static str {
        self.0.iter().find(|(_, it)| *it == thing).expect("each has a name").0
    }

    pub(super) fn find(&self, name: &str) -> Option<T> {
        self.0.iter().find(|(it, _)| *it == name).map(|&(_, thing)| thing)
    }

    pub(super) fn all(&self) -> impl Iterator<Item = (&'static str, T)> {
        self.0.iter().copied()
    }
}

pub(super) const OPERATORS: Names<Operator> = Names(&[
    ("product", Operator::Product),
    ("quotient", Operator::Quotient),
    ("remainder", Operator::Remainder),
    ("power", Operator::Power),
    ("abs", Operator::Abs),
    ("min", Operator::Min),
    ("max", Operator::Max),
]);

pub(super) const SENSES: Names<Sense> = Names(&[
    ("equals", Sense::Equal),
    ("differs_from", Sense::NotEqual),
    ("at_most", Sense::AtMost),
    ("greater_than", Sense::Above),
]);

pub(super) const RELATIONS: Names<Relation> = Names(&[
    ("is", Relation::Is),
    ("is_not", Relation::IsNot),
    ("le", Relation::AtMost),
    ("ge", Relation::AtLeast),
]);

pub(super) const STRENGTHS: Names<Strength> = Names(&[
    ("check", Strength::Check),
    ("value", Strength::Value),
    ("bounds", Strength::Bounds),
    ("domain", Strength::Domain),
    ("singleton", Strength::Singleton),
    ("adaptive", Strength::Adaptive),
]);
