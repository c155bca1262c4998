//! Turns an expression into a linear sum, with a new variable for each operation in it.

use smallvec::SmallVec;

use super::Comparison;
use crate::constraints::linear::Linear;
use crate::constraints::logic::{literal, zero_or_one};
use crate::model::Operation;
use crate::{Atom, IntVar, Post};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Need {
    Defined,
    Value,
}

pub(super) struct Flattener;

impl Flattener {
    pub(super) fn flatten(
        comparison: &Comparison,
        _: Need,
        post: &mut Post,
    ) -> Option<(Linear, Vec<Atom>)> {
        let expr = &comparison.difference;
        let mut terms: SmallVec<[_; 4]> =
            expr.terms.iter().map(|&(a, id)| (a, IntVar { id, offset: 0 })).collect();
        for (coefficient, operation) in &expr.operations {
            let Operation::Truth(constraint) = operation else { return None };
            let truth = literal(constraint, post);
            terms.push((*coefficient, zero_or_one(truth, post)));
        }
        Some((Linear::new(&mut terms, expr.constant, post)?, Vec::new()))
    }
}
