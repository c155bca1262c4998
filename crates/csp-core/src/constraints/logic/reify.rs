//! Ties an atom to a constraint, so that each is true exactly where the other is.
//!
//! Any constraint can be tied by posting it under the atom, and its negation under the opposite
//! atom. That would post the innermost of nested constraints exponentially often, so those with
//! parts tie each part once and join the atoms.

use super::{Equivalence, Junction};
use crate::constraints::comparison::Comparison;
use crate::{Atom, Constraint, IntVar, Post};

/// An atom that nothing constrains yet.
pub(in crate::constraints) fn fresh_atom(post: &mut Post) -> Atom {
    post.int_var(0..=1).ge(1)
}

/// An atom that is true exactly where `constraint` holds, whatever conditions apply now.
pub(in crate::constraints) fn literal(constraint: &Constraint, post: &mut Post) -> Atom {
    constraint.as_atom().unwrap_or_else(|| {
        let truth = fresh_atom(post);
        post.unguarded(|post, _| tie(truth, constraint, post));
        truth
    })
}

/// A variable that is 1 where `atom` is true and 0 elsewhere, whatever conditions apply now.
pub(in crate::constraints) fn zero_or_one(atom: Atom, post: &mut Post) -> IntVar {
    let x = atom.int_var();
    let (min, max) = (post.min(x), post.max(x));
    if min + 1 == max
        && atom.accepts(max)
        && !atom.accepts(min)
        && let Some(view) = post.view(x, (-min).into())
    {
        return view;
    }
    let number = post.int_var(0..=1);
    post.unguarded(|post, _| tie_atoms(number.ge(1), atom, post));
    number
}

/// No condition may apply when this is called.
pub(super) fn tie(truth: Atom, constraint: &Constraint, post: &mut Post) {
    // Only `Post::require` applies a constraint's own strength.
    if constraint.strength.is_none() && !post.is_true(truth) && !post.is_false(truth) {
        if let Some(comparison) = constraint.downcast::<Comparison>() {
            return comparison.tie(truth, post);
        } else if let Some(junction) = constraint.downcast::<Junction>() {
            return junction.tie(truth, post);
        } else if let Some(equivalence) = constraint.downcast::<Equivalence>() {
            return equivalence.tie(truth, post);
        }
    }
    post.under(truth, |post| post.require(constraint));
    post.under(!truth, |post| post.require(&!constraint));
}

pub(super) fn tie_atoms(a: Atom, b: Atom, post: &mut Post) {
    post.clause([!a, b]);
    post.clause([a, !b]);
}

pub(in crate::constraints) fn tie_to_all(truth: Atom, parts: &[Atom], post: &mut Post) {
    parts.iter().for_each(|&part| post.clause([!truth, part]));
    post.clause(parts.iter().map(|&part| !part).chain([truth]));
}
