//! What accumulates along a circuit, such as a load or a clock. It bounds how few paths can cover a
//! set of nodes.

use super::rows::LARGEST;
use crate::store::Domains;
use crate::vars::IntVar;

const WORK_PER_STOP: usize = 8;

#[derive(Clone)]
pub(super) struct Dimension {
    /// By node, the bounds of its level, if it has one.
    bounds: Vec<Option<(i64, i64)>>,
    /// By the ends of a possible arc between levels: the least that the level grows along it.
    gaps: Vec<Vec<Option<i64>>>,
    /// By node, the least gap into it and out of it.
    demands: Vec<[i64; 2]>,
}

impl Dimension {
    /// `step` gives the least growth along an arc, where more is known of it than the bounds say.
    pub(super) fn new(
        bounds: Vec<Option<(i64, i64)>>,
        step: impl Fn(usize, usize) -> Option<i64>,
        successors: &[IntVar],
        root: &Domains,
    ) -> Self {
        let nodes = successors.len();
        let gap = |from: usize, to: usize| {
            let ((_, before), (after, _)) = (bounds[from]?, bounds[to]?);
            let is_possible = from != to && root.contains(successors[from], to as i64);
            is_possible.then(|| step(from, to).unwrap_or(i64::MIN).max(after - before))
        };
        let gaps: Vec<Vec<_>> =
            (0..nodes).map(|from| (0..nodes).map(|to| gap(from, to)).collect()).collect();
        let demands = |node: usize| {
            let into = gaps.iter().filter_map(|row| row[node]).min();
            [into, gaps[node].iter().flatten().copied().min()].map(|it| it.unwrap_or(0))
        };
        Self { demands: (0..nodes).map(demands).collect(), bounds, gaps }
    }

    pub(super) fn covers(&self, node: usize) -> bool {
        self.bounds[node].is_some()
    }

    /// How many paths it takes to carry the demands of `nodes`, all of which it covers.
    pub(super) fn paths_by_demand(&self, nodes: &[usize]) -> usize {
        let paths = |side: usize| {
            // The demand of a path's first node, or of its last, is no part of its growth.
            let mut total = 0;
            let mut lowest = i64::MAX;
            let mut highest = i64::MIN;
            for &node in nodes {
                let ((min, max), demand) = (self.bounds[node]?, self.demands[node][side]);
                total += demand;
                lowest = lowest.min(if side == 0 { min - demand } else { min });
                highest = highest.max(if side == 0 { max } else { max + demand });
            }
            let room = u64::try_from(highest - lowest).ok().filter(|&room| room > 0)?;
            Some(u64::try_from(total).ok()?.div_ceil(room) as usize)
        };
        paths(0).max(paths(1)).unwrap_or(1).min(nodes.len())
    }

    /// Whether the levels can keep within their bounds along `path`.
    pub(super) fn allows(&self, path: &[usize]) -> bool {
        let start = self.bounds[path[0]].map(|it| it.0);
        let follow = |level: Option<i64>, arc: &[usize]| {
            let Some((min, max)) = self.bounds[arc[1]] else { return Some(None) };
            let reached = level.zip(self.gaps[arc[0]][arc[1]]).map_or(min, |it| it.0 + it.1);
            (reached <= max).then_some(Some(reached.max(min)))
        };
        path.windows(2).try_fold(start, follow).is_some()
    }

    /// Whether one path can visit all of `nodes`, by dynamic programming over their subsets (Held
    /// and Karp, 1962). Adds its work to `work`.
    pub(super) fn allows_one_path(&self, nodes: &[usize], work: &mut usize) -> bool {
        let bounds = |at: usize| self.bounds[nodes[at]].unwrap_or((-LARGEST, LARGEST));
        // The nodes visited, the last of them, and its least level.
        let mut paths: Vec<(u32, usize, i64)> =
            (0..nodes.len()).map(|at| (1 << at, at, bounds(at).0)).collect();
        for _ in 1..nodes.len() {
            *work += WORK_PER_STOP * paths.len() * nodes.len();
            let extend = |&(visited, last, level): &(u32, usize, i64)| {
                (0..nodes.len()).filter(move |next| visited >> next & 1 == 0).filter_map(
                    move |next| {
                        let reached = level + self.gaps[nodes[last]][nodes[next]]?;
                        let (min, max) = bounds(next);
                        (reached <= max).then_some((visited | 1 << next, next, reached.max(min)))
                    },
                )
            };
            paths = paths.iter().flat_map(extend).collect();
            paths.sort_unstable();
            paths.dedup_by_key(|path| (path.0, path.1));
        }
        !paths.is_empty()
    }
}
