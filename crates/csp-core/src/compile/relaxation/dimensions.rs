//! What accumulates along a circuit, such as a load or a clock, recovered from the differences
//! that its arcs imply. It bounds how few paths can cover a set of nodes.

use std::collections::{BTreeMap, HashMap};

use super::rows::LARGEST;
use crate::compile::equivalences::Equivalences;
use crate::constraints::UnionFind;
use crate::model::{Program, Sense, Statement};
use crate::vars::{Atom, IntVar};

/// The most nodes of a circuit whose dimensions are sought, and the most dimensions.
const MOST_NODES: usize = 200;
const MOST_DIMENSIONS: usize = 4;
/// The most atoms that are looked at between a guard and an arc.
const LONGEST_DETOUR: usize = 12;

/// A variable, or its negative.
type Level = (u32, i64);

/// On an arc, `lower + gap ≤ upper`.
struct Difference {
    arc: [usize; 2],
    lower: u32,
    upper: u32,
    gap: i64,
}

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
    pub(super) fn all(
        successors: &[IntVar],
        program: &Program,
        classes: &Equivalences,
    ) -> Vec<Self> {
        if successors.len() > MOST_NODES {
            return Vec::new();
        }
        let differences = differences(successors, program, classes);
        // A level belongs to the one node that all its arcs have in common.
        let mut owners: HashMap<u32, Vec<usize>> = HashMap::new();
        for it in &differences {
            for var in [it.lower, it.upper] {
                owners.entry(var).or_insert_with(|| it.arc.into()).retain(|n| it.arc.contains(n));
            }
        }
        let steps: Vec<([Level; 2], &Difference)> = differences
            .iter()
            .filter_map(|it| match [&owners[&it.lower][..], &owners[&it.upper]] {
                [&[a], &[b]] if [a, b] == it.arc => Some(([(it.lower, 1), (it.upper, 1)], it)),
                [&[b], &[a]] if [a, b] == it.arc => Some(([(it.upper, -1), (it.lower, -1)], it)),
                _ => None,
            })
            .collect();
        let number = |(var, sign): Level| 2 * var as usize + usize::from(sign < 0);
        let mut sets = UnionFind::new(2 * program.domains.var_count());
        steps.iter().for_each(|(ends, _)| _ = sets.join(number(ends[0]), number(ends[1])));
        let mut groups: BTreeMap<usize, Vec<_>> = BTreeMap::new();
        steps.iter().for_each(|it| groups.entry(sets.find(number(it.0[0]))).or_default().push(*it));
        let is_useful = |steps: &&Vec<(_, &Difference)>| {
            steps.len() >= successors.len() && steps.iter().any(|it| it.1.gap > 0)
        };
        let useful = groups.values().filter(is_useful).take(MOST_DIMENSIONS);
        useful.map(|steps| Self::new(steps, successors, program)).collect()
    }

    fn new(steps: &[([Level; 2], &Difference)], successors: &[IntVar], program: &Program) -> Self {
        let (root, nodes) = (&program.domains, successors.len());
        let mut levels = vec![None; nodes];
        for (ends, difference) in steps {
            (0..2).for_each(|end| _ = levels[difference.arc[end]].get_or_insert(ends[end]));
        }
        let range = |(var, sign): Level| {
            let (min, max) = (root.min(IntVar::at(var)), root.max(IntVar::at(var)));
            if sign > 0 { (min, max) } else { (-max, -min) }
        };
        let bounds: Vec<_> = levels.iter().map(|level| level.map(range)).collect();
        let by_bounds = |from: usize, to: usize| {
            let is_possible = from != to && root.contains(successors[from], to as i64);
            Some(bounds[to]?.0 - bounds[from]?.1).filter(|_| is_possible)
        };
        let mut gaps: Vec<Vec<_>> =
            (0..nodes).map(|from| (0..nodes).map(|to| by_bounds(from, to)).collect()).collect();
        for &(ends, &Difference { arc: [from, to], gap, .. }) in steps {
            if [levels[from], levels[to]] == ends.map(Some) {
                gaps[from][to] = gaps[from][to].map(|known| known.max(gap));
            }
        }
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
            let (mut total, mut lowest, mut highest) = (0, i64::MAX, i64::MIN);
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
            *work += 8 * paths.len() * nodes.len();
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

/// The differences that an arc implies, at once or through a few clauses of two atoms.
fn differences(
    successors: &[IntVar],
    program: &Program,
    classes: &Equivalences,
) -> Vec<Difference> {
    let root = &program.domains;
    let is_open = |atom: &Atom| !root.is_true(*atom) && !root.is_false(*atom);
    let mut arcs = HashMap::new();
    for (from, &x) in successors.iter().enumerate() {
        let ends = (0..successors.len()).filter(|&to| is_open(&x.is(to as i64)));
        arcs.extend(ends.map(|to| (classes.normal(x.is(to as i64)), [from, to])));
    }
    let mut causes: HashMap<Atom, Vec<Atom>> = HashMap::new();
    for item in &program.items {
        if let Statement::Clause(atoms) = &item.statement
            && let [a, b] = atoms[..]
            && [a, b].iter().all(is_open)
        {
            for [implied, other] in [[a, b], [b, a]] {
                causes.entry(classes.normal(implied)).or_default().push(classes.normal(!other));
            }
        }
    }
    let is_small = |x: IntVar| root.min(x) >= -LARGEST && root.max(x) <= LARGEST;
    let mut differences = Vec::new();
    for item in &program.items {
        let (Statement::Row(row) | Statement::Implied(row)) = &item.statement else { continue };
        let (&[guard], Some((x, gap, y))) = (&item.guards[..], row.sum.as_difference()) else {
            continue;
        };
        let is_plain = is_small(x) && is_small(y) && gap.abs() <= LARGEST && is_open(&guard);
        if !is_plain || !matches!(row.sense, Sense::AtMost | Sense::Equal) {
            continue;
        }
        let (lower, upper) = (x.id.index, y.id.index);
        let (mut found, mut next) = (vec![classes.normal(guard)], 0);
        while let Some(&atom) = found.get(next) {
            next += 1;
            if let Some(&arc) = arcs.get(&atom) {
                differences.push(Difference { arc, lower, upper, gap });
                let opposite = Difference { arc, lower: upper, upper: lower, gap: -gap };
                differences.extend((row.sense == Sense::Equal).then_some(opposite));
                break;
            }
            for &cause in causes.get(&atom).into_iter().flatten().take(LONGEST_DETOUR) {
                found.extend(
                    (found.len() < LONGEST_DETOUR && !found.contains(&cause)).then_some(cause),
                );
            }
        }
    }
    differences
}
