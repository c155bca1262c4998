//! Subtour cuts for a circuit (Dantzig, Fulkerson and Johnson, 1954): fewer of its arcs lie inside
//! a proper part of the nodes than that has nodes.
//!
//! The parts that are tried are those that form as the heaviest arcs are joined one by one.

use super::rows::{IntRow, Sum};
use super::working::TOLERANCE;

pub(super) fn cuts(arcs: &[([usize; 2], Sum)], point: &[f64]) -> Vec<IntRow> {
    let nodes = arcs.iter().map(|arc| arc.0[0].max(arc.0[1]) + 1).max().unwrap_or(0);
    let mut used: Vec<_> = arcs
        .iter()
        .map(|(ends, truth)| (*ends, truth.value(point)))
        .filter(|it| it.1 > TOLERANCE)
        .collect();
    used.sort_by(|a, b| b.1.total_cmp(&a.1));
    let (mut part_of, mut cuts): (Vec<usize>, _) = ((0..nodes).collect(), Vec::new());
    for &([from, to], _) in &used {
        let (part, joined) = (part_of[from], part_of[to]);
        if part == joined {
            continue;
        }
        part_of.iter_mut().filter(|it| **it == joined).for_each(|it| *it = part);
        let size = part_of.iter().filter(|&&it| it == part).count();
        let inside: f64 = used
            .iter()
            .filter(|it| it.0.iter().all(|&end| part_of[end] == part))
            .map(|it| it.1)
            .sum();
        if size < nodes && inside > size as f64 - 0.99 {
            // The other nodes give the same cut, so the smaller side is written.
            let is_member = |&end: &usize| (part_of[end] == part) == (2 * size <= nodes);
            let mut sum = Sum { terms: Vec::new(), constant: 1 - size.min(nodes - size) as i128 };
            arcs.iter()
                .filter(|arc| arc.0.iter().all(is_member))
                .for_each(|arc| sum.add(1, &arc.1));
            cuts.extend(IntRow::new(sum, false));
        }
    }
    cuts
}
