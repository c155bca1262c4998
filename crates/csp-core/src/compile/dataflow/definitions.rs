//! Finds the constraints that define a variable as a function of others.

use std::cmp::Reverse;

use crate::constraints::Form;
use crate::model::{Constraint, Expr, Model, Sense};
use crate::store::Domains;
use crate::vars::IntVar;

/// The top-level constraints, each with the variable that it defines, in an order in which each
/// comes after the definitions of those that it reads.
pub(super) fn in_order<'a>(
    model: &'a Model,
    root: &Domains,
) -> Vec<(&'a Constraint, Option<IntVar>)> {
    let mut constraints = Vec::new();
    model.constraints.iter().for_each(|constraint| flatten(constraint, &mut constraints));
    let mut defined = vec![None; constraints.len()];
    let mut is_defined = vec![false; root.var_count()];
    // An equation can define any of its variables, so those with less choice choose first.
    for is_equation in [false, true] {
        for (constraint, defined) in constraints.iter().zip(&mut defined) {
            let is_free = |x: &IntVar| !is_defined[x.index()] && !root.is_fixed(*x);
            let found = if is_equation {
                solved_for(constraint, root, is_free)
            } else {
                result_of(constraint, root).filter(is_free)
            };
            let occurs_once =
                |x: &IntVar| constraint.scope().iter().filter(|it| it.id == x.id).count() == 1;
            if let Some(x) = found.filter(|x| defined.is_none() && occurs_once(x)) {
                (*defined, is_defined[x.index()]) = (Some(x.base()), true);
            }
        }
    }
    sort(&constraints, defined, root.var_count())
}

fn flatten<'a>(constraint: &'a Constraint, out: &mut Vec<&'a Constraint>) {
    match Form::of(constraint) {
        Form::AllOf(parts) => parts.iter().for_each(|part| flatten(part, out)),
        _ => out.push(constraint),
    }
}

fn result_of(constraint: &Constraint, root: &Domains) -> Option<IntVar> {
    match Form::of(constraint) {
        Form::Element { result, .. } => Some(result),
        Form::Iff(sides) => {
            let booleans = sides.iter().filter_map(|side| Some(side.as_atom()?.var()));
            booleans.filter(|&x| root.size(x) == 2).max_by_key(|x| x.index())
        }
        Form::Comparison(Expr { terms, operations, .. }, Sense::Equal)
            if !operations.is_empty() =>
        {
            let &[(1 | -1, id)] = &terms[..] else { return None };
            Some(IntVar { id, offset: 0 })
        }
        _ => None,
    }
}

/// The widest variable with a unit coefficient, if it can make up for a change in any other.
fn solved_for(
    constraint: &Constraint,
    root: &Domains,
    is_free: impl Fn(&IntVar) -> bool,
) -> Option<IntVar> {
    let Form::Comparison(Expr { terms, .. }, Sense::Equal) = Form::of(constraint) else {
        return None;
    };
    let units = terms
        .iter()
        .filter(|term| term.0.unsigned_abs() == 1)
        .map(|term| IntVar { id: term.1, offset: 0 });
    let widest =
        units.filter(is_free).max_by_key(|&x| (root.max(x).abs_diff(root.min(x)), x.index()))?;
    (root.size(widest) > 2 || terms.len() <= 2).then_some(widest)
}

/// Kahn's algorithm. Where definitions form a cycle, the variable declared first becomes an input.
fn sort<'a>(
    constraints: &[&'a Constraint],
    mut defined: Vec<Option<IntVar>>,
    vars: usize,
) -> Vec<(&'a Constraint, Option<IntVar>)> {
    let mut pending: Vec<usize> =
        (0..constraints.len()).filter(|&it| defined[it].is_some()).collect();
    let mut readers: Vec<Option<Vec<usize>>> = vec![None; vars];
    defined.iter().flatten().for_each(|x| readers[x.index()] = Some(Vec::new()));
    let mut missing = vec![0; constraints.len()];
    for &place in &pending {
        for x in constraints[place].scope().iter().filter(|x| Some(x.base()) != defined[place]) {
            if let Some(readers) = &mut readers[x.index()] {
                readers.push(place);
                missing[place] += 1;
            }
        }
    }
    let mut ready: Vec<usize> =
        pending.iter().copied().filter(|&it| missing[it] == 0).rev().collect();
    pending.sort_by_key(|&it| Reverse(defined[it].map(IntVar::index)));
    let mut sorted = Vec::new();
    while let Some(place) = ready.pop().or_else(|| pending.pop()) {
        let Some(waiting) = defined[place].and_then(|x| readers[x.index()].take()) else {
            continue;
        };
        match missing[place] {
            0 => sorted.push((constraints[place], defined[place])),
            _ => defined[place] = None,
        }
        for reader in waiting {
            missing[reader] -= 1;
            ready.extend((missing[reader] == 0).then_some(reader));
        }
    }
    let others = constraints.iter().zip(defined).filter(|it| it.1.is_none());
    sorted.extend(others.map(|(&constraint, _)| (constraint, None)));
    sorted
}
