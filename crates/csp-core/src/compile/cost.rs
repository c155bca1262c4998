//! The objective as a weighted sum, through the equations that define it.

use std::collections::{HashMap, HashSet};

use crate::model::{Linear, Objective, Program, Row, Sense, Statement, Term};
use crate::vars::IntVar;

/// `constant + Σ terms`, which equals the cost in every solution.
#[derive(Clone)]
pub(crate) struct Cost {
    pub(crate) terms: Vec<Term>,
    pub(crate) constant: i128,
    /// The place in the program of the equation that defines the objective's own variable.
    pub(super) definition: Option<usize>,
}

impl Cost {
    pub(crate) fn of(objective: Objective, program: &Program) -> Self {
        let (root, own) = (&program.domains, IntVar::at(objective.var.id.index));
        let mut equations: HashMap<usize, Vec<(usize, &Linear)>> = HashMap::new();
        for (place, item) in program.items.iter().enumerate().filter(|it| it.1.guards.is_empty()) {
            if let Statement::Row(Row { sum, sense: Sense::Equal, .. }) = &item.statement {
                let units = sum.terms.iter().filter(|term| term.0.abs() == 1);
                units.for_each(|term| {
                    equations.entry(term.1.index()).or_default().push((place, sum))
                });
            }
        }
        let whole = Self {
            terms: vec![(objective.sign, own)],
            constant: objective.cost(objective.var.offset).into(),
            definition: None,
        };
        let (mut open, mut terms, mut constant) = (whole.terms.clone(), Vec::new(), whole.constant);
        let (mut used, span) = (HashSet::new(), |x| root.max(x).abs_diff(root.min(x)));
        let mut definition = None;
        while let Some((weight, x)) = open.pop() {
            // A variable is the result of a sum if it is at least as wide as each part.
            let defines = |(place, sum): &&(usize, &Linear)| {
                !used.contains(place)
                    && (x == own || span(x) > 1 && sum.terms.iter().all(|it| span(it.1) <= span(x)))
            };
            let candidates = equations.get(&x.index()).into_iter().flatten().filter(defines);
            let Some(&(place, sum)) = candidates.max_by_key(|it| it.1.terms.len()) else {
                terms.push((weight, x));
                continue;
            };
            used.insert(place);
            definition.get_or_insert(place);
            let factor = -weight
                * sum.terms.iter().find(|it| it.1.index() == x.index()).map_or(1, |it| it.0);
            let part = |&(coefficient, y): &Term| {
                Some((
                    factor.checked_mul(coefficient).filter(|it| it.unsigned_abs() < 1 << 60)?,
                    IntVar::at(y.id.index),
                ))
            };
            let parts: Option<Vec<Term>> =
                sum.terms.iter().filter(|it| it.1.index() != x.index()).map(part).collect();
            let shifted =
                sum.constant.checked_mul(factor.into()).and_then(|it| it.checked_add(constant));
            let (Some(parts), Some(shifted)) = (parts, shifted) else { return whole };
            open.extend(parts);
            constant = shifted;
        }
        let sum =
            Linear::new(&mut terms, constant, root).filter(|sum| sum.magnitude(root) < 1 << 60);
        sum.map_or(whole, |Linear { terms, constant }| Self { terms, constant, definition })
    }
}
