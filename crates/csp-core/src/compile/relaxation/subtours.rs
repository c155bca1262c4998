//! Cuts for a circuit. If it takes `k` paths to cover a proper part of the nodes, the arcs inside
//! the part are at least `k` fewer than its nodes.
//!
//! One path is always needed (subtour cuts: Dantzig, Fulkerson and Johnson, 1954), and a load or a
//! clock may call for more (capacity cuts: Laporte and Nobert, 1983; `k`-path cuts: Kohl and
//! others, 1999).

use std::collections::{HashMap, HashSet};

use super::dimensions::Dimension;
use super::rows::{IntRow, Sum};
use super::working::TOLERANCE;
use crate::model::CutKind;
use crate::sorting::SortByRank;

/// The most nodes whose orders are all tried, and the most such parts.
const MOST_ORDERED: usize = 11;
const MOST_REMEMBERED: usize = 50_000;
const LEAST_VIOLATION: f64 = 0.01;
const WORK_PER_NODE: usize = 8;
const MOST_WORK_PER_ARC: usize = 200;

/// The ends of an arc, and its truth in the relaxation's solution.
type Flow = ([usize; 2], f64);

/// Nodes that it takes more paths to cover than the solution has.
struct Part {
    nodes: Vec<usize>,
    paths: usize,
    kind: CutKind,
}

#[derive(Clone)]
pub(super) struct Circuit {
    nodes: usize,
    /// Whether every node has a successor. If not, the arcs form separate paths.
    is_closed: bool,
    /// The ends of each arc, and its truth.
    arcs: Vec<([usize; 2], Sum)>,
    dimensions: Vec<Dimension>,
    /// Whether one path can cover a part.
    allows_one_path: HashMap<Vec<usize>, bool>,
}

impl Circuit {
    pub(super) fn new(
        nodes: usize,
        is_closed: bool,
        arcs: Vec<([usize; 2], Sum)>,
        dimensions: Vec<Dimension>,
    ) -> Self {
        Self { nodes, is_closed, arcs, dimensions, allows_one_path: HashMap::new() }
    }

    /// The columns of the arcs at nodes without a level. Those are mostly copies of a depot, so
    /// that a branch on one such arc only moves the flow to another.
    pub(super) fn depot_columns(&self) -> impl Iterator<Item = u32> {
        let is_depot = |&node: &usize| self.dimensions.iter().any(|it| !it.covers(node));
        let arcs = self.arcs.iter().filter(move |arc| arc.0.iter().any(is_depot));
        arcs.flat_map(|arc| arc.1.terms.iter().map(|term| term.0))
    }

    /// Cuts that `point` violates. Adds its work to `work`.
    pub(super) fn cuts(&mut self, point: &[f64], work: &mut usize) -> Vec<IntRow> {
        let flows = self.arcs.iter().map(|(ends, truth)| (*ends, truth.value(point)));
        let mut used: Vec<Flow> = flows.filter(|it| it.1 > TOLERANCE).collect();
        used.sort_by_rank(|&(_, flow)| std::cmp::Reverse(flow));
        let mut parts = self.subtours(&used);
        if parts.is_empty() && !self.dimensions.is_empty() {
            parts = (0..self.nodes).filter_map(|seed| self.overloaded(seed, &used, work)).collect();
        }
        if parts.is_empty() {
            return self.path_cuts(&used, work);
        }
        let mut seen = HashSet::new();
        parts.retain(|part| seen.insert(part.nodes.clone()));
        *work += (8 + parts.len()) * self.arcs.len();
        parts.iter().filter_map(|part| self.cut(part)).collect()
    }

    /// Tries the parts that form as the heaviest arcs are joined one by one.
    fn subtours(&self, used: &[Flow]) -> Vec<Part> {
        let (mut part_of, mut parts): (Vec<usize>, _) = ((0..self.nodes).collect(), Vec::new());
        for &([from, to], _) in used {
            let (part, joined) = (part_of[from], part_of[to]);
            if part == joined {
                continue;
            }
            part_of.iter_mut().filter(|it| **it == joined).for_each(|it| *it = part);
            let members: Vec<usize> = (0..self.nodes).filter(|&it| part_of[it] == part).collect();
            let inside = used.iter().filter(|it| it.0.iter().all(|&end| part_of[end] == part));
            let leaving = members.len() as f64 - inside.map(|it| it.1).sum::<f64>();
            if members.len() < self.nodes && leaving < 1.0 - LEAST_VIOLATION {
                parts.push(Part { nodes: members, paths: 1, kind: CutKind::Subtour });
            }
        }
        parts
    }

    /// Grows a part from `seed` by the node that has the most flow with it. Returns the stage that
    /// lacks the most paths, with how many it needs.
    fn overloaded(&mut self, seed: usize, used: &[Flow], work: &mut usize) -> Option<Part> {
        let is_covered = |node: usize| self.dimensions.iter().all(|it| it.covers(node));
        let mut links: Vec<Option<f64>> =
            (0..self.nodes).map(|node| is_covered(node).then_some(0.0)).collect();
        let mut part = Vec::new();
        let mut leaving = 0.0;
        let mut next = seed;
        let (mut best, mut most_lacking) = (None, LEAST_VIOLATION);
        while let Some(link) =
            links[next].take().filter(|_| part.len() + usize::from(self.is_closed) < self.nodes)
        {
            part.insert(part.partition_point(|&node| node < next), next);
            leaving += 1.0 - link;
            *work += 2 * used.len() + WORK_PER_NODE * self.nodes;
            let by_demand = self.dimensions.iter().map(|it| it.paths_by_demand(&part));
            let mut paths = by_demand.max().unwrap_or(1);
            let mut kind = if paths > 1 { CutKind::Capacity } else { CutKind::Subtour };
            if paths < 2
                && 2.0 - leaving > most_lacking.max(0.1)
                && !self.allows_one_path(&part, work)
            {
                paths = 2;
                kind = CutKind::TwoPaths;
            }
            if paths as f64 - leaving > most_lacking {
                best = Some(Part { nodes: part.clone(), paths, kind });
                most_lacking = paths as f64 - leaving;
            }
            for &([from, to], flow) in used.iter().filter(|it| it.0.contains(&next)) {
                links[from + to - next].iter_mut().for_each(|link| *link += flow);
            }
            let open = links.iter().enumerate().filter_map(|(node, link)| Some((node, (*link)?)));
            next = open.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(next, |it| it.0);
        }
        best
    }

    /// A path that breaks a dimension lacks an arc, even among all the arcs that lead forward along
    /// it (tournament cuts: Ascheuer, Fischetti and Grötschel, 2000).
    fn path_cuts(&self, used: &[Flow], work: &mut usize) -> Vec<IntRow> {
        let (mut cuts, limit) = (Vec::new(), *work + MOST_WORK_PER_ARC * self.arcs.len());
        let is_covered = |&node: &usize| self.dimensions.iter().any(|it| it.covers(node));
        // Each path with the flow that it lacks.
        let mut paths: Vec<_> =
            (0..self.nodes).filter(is_covered).map(|it| (vec![it], 0.0)).collect();
        while let Some((path, lack)) = paths.pop().filter(|_| *work < limit) {
            *work += 4 * used.len();
            if !self.dimensions.iter().all(|it| it.allows(&path)) {
                let place = |node: usize| path.iter().position(|&it| it == node);
                let mut sum = Sum { terms: Vec::new(), constant: 2 - path.len() as i128 };
                let is_forward = |[a, b]: [usize; 2]| place(a).is_some() && place(a) < place(b);
                self.arcs.iter().filter(|arc| is_forward(arc.0)).for_each(|arc| sum.add(1, &arc.1));
                *work += 4 * self.arcs.len();
                cuts.extend(IntRow::cut(sum, CutKind::Tournament));
                continue;
            }
            let onward = used.iter().filter(|it| path.last() == Some(&it.0[0])).map(|it| it.0[1]);
            for next in onward.filter(|next| is_covered(next) && !path.contains(next)) {
                let into = used.iter().filter(|it| it.0[1] == next && path.contains(&it.0[0]));
                let lack = lack + 1.0 - into.map(|it| it.1).sum::<f64>();
                paths.extend(
                    (lack < 1.0 - LEAST_VIOLATION).then(|| ([&path[..], &[next]].concat(), lack)),
                );
            }
        }
        cuts
    }

    fn allows_one_path(&mut self, part: &[usize], work: &mut usize) -> bool {
        if let Some(&known) = self.allows_one_path.get(part) {
            return known;
        }
        if part.len() > MOST_ORDERED || self.allows_one_path.len() >= MOST_REMEMBERED {
            return true;
        }
        let allows = self.dimensions.iter().all(|it| it.allows_one_path(part, work));
        *self.allows_one_path.entry(part.to_vec()).or_insert(allows)
    }

    /// A circuit leaves the other nodes as often as the part, so the smaller side is written.
    fn cut(&self, &Part { nodes: ref part, paths, kind }: &Part) -> Option<IntRow> {
        let is_own = 2 * part.len() <= self.nodes || !self.is_closed;
        let mut is_written = vec![!is_own; self.nodes];
        part.iter().for_each(|&node| is_written[node] = is_own);
        let size = if is_own { part.len() } else { self.nodes - part.len() };
        let mut sum = Sum { terms: Vec::new(), constant: paths as i128 - size as i128 };
        let inside = self.arcs.iter().filter(|arc| arc.0.iter().all(|&end| is_written[end]));
        inside.for_each(|arc| sum.add(1, &arc.1));
        IntRow::cut(sum, kind)
    }
}
