//! The shape of a constraint, for those who read a model as a whole.

use super::clause::AnyOf;
use super::comparison::Comparison;
use super::logic::{Equivalence, Junction, Quantifier};
use crate::model::Sense;
use crate::{Atom, Constraint, Expr, IntVar};

pub(crate) enum Form<'a> {
    Atom(Atom),
    Clause(&'a [Atom]),
    /// How a difference compares with zero, where it is defined.
    Comparison(&'a Expr, Sense),
    AllOf(&'a [Constraint]),
    AnyOf(&'a [Constraint]),
    /// If either side is an atom, the first is.
    Iff(&'a [Constraint; 2]),
    Element {
        array: &'a [IntVar],
        index: IntVar,
        result: IntVar,
    },
    Other,
}

impl<'a> Form<'a> {
    pub(crate) fn of(constraint: &'a Constraint) -> Self {
        if let Some(atom) = constraint.as_atom() {
            Form::Atom(atom)
        } else if let Some(comparison) = constraint.downcast::<Comparison>() {
            Form::Comparison(&comparison.difference, comparison.sense)
        } else if let Some(clause) = constraint.downcast::<AnyOf>() {
            Form::Clause(&clause.atoms)
        } else if let Some(Junction { quantifier, parts, .. }) = constraint.downcast() {
            if *quantifier == Quantifier::All { Form::AllOf(parts) } else { Form::AnyOf(parts) }
        } else if let Some(equivalence) = constraint.downcast::<Equivalence>() {
            Form::Iff(&equivalence.sides)
        } else if let ("element", false, [array @ .., index, result]) =
            (constraint.kind(), constraint.is_foreign, constraint.scope())
        {
            Form::Element { array, index: *index, result: *result }
        } else {
            Form::Other
        }
    }
}
