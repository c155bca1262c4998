//! Cuts a search tree into many subproblems, for threads or for machines (embarrassingly parallel
//! search: Régin, Rezgui and Malapert, 2013). A subproblem is the path of decisions that leads to it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::DepthFirst;
use crate::limits::{Interrupt, Stop};
use crate::store::Domains;
use crate::vars::{Atom, Relation};

/// Subproblems for each worker or shard. Their sizes vary widely, and many even that out.
pub(crate) const PARTS_EACH: usize = 64;

/// A node of the tree, by the branches that lead to it: false for a decision, true for its opposite.
type Branches = Vec<bool>;

/// A part that may be divided further: its share of the whole, its place in the order of the
/// search, and the index of its path.
type Candidate = (u64, Reverse<(usize, Branches)>, usize);

/// Replaces `paths` by about `wanted` paths with the same solutions, in the order of the search.
///
/// It always divides the part that looks largest, if all values of a variable are alike. Only
/// the nodes that it divides or refutes are counted in the tree's statistics.
pub(crate) fn split(
    search: &mut DepthFirst,
    paths: Vec<Vec<Atom>>,
    wanted: usize,
) -> Result<Vec<Vec<Atom>>, Stop> {
    if paths.len() >= wanted {
        return Ok(paths);
    }
    let mut largest: BinaryHeap<Candidate> =
        (0..paths.len()).map(|index| (u64::MAX, Reverse((index, Vec::new())), index)).collect();
    let (mut paths, mut parts) = (paths, Vec::new());
    // A tree whose branches keep failing at once would never give enough parts.
    for _ in 0..wanted.saturating_mul(4) {
        let Some((share, Reverse(place), index)) = largest.pop() else { break };
        search.begin(paths[index].clone());
        if !search.visit_top().map_err(Interrupt::into_stop)? {
            continue;
        }
        let tree = &mut search.tree;
        let Some(decision) = tree.descend().filter(|_| !tree.brancher.is_hidden(tree.cursor))
        else {
            tree.statistics.nodes -= 1;
            parts.push((place, index));
            continue;
        };
        let taken = share_of(decision, share, tree.engine());
        let path = std::mem::take(&mut paths[index]);
        for (branch, atom, share) in [(false, decision, taken), (true, !decision, share - taken)] {
            largest.push((
                share,
                Reverse((place.0, [&place.1[..], &[branch]].concat())),
                paths.len(),
            ));
            paths.push([&path[..], &[atom]].concat());
        }
        if largest.len() + parts.len() >= wanted {
            break;
        }
    }
    parts.extend(largest.into_iter().map(|(_, Reverse(place), index)| (place, index)));
    parts.sort();
    Ok(parts.into_iter().map(|(_, index)| std::mem::take(&mut paths[index])).collect())
}

fn share_of(decision: Atom, whole: u64, domains: &Domains) -> u64 {
    match decision.relation {
        Relation::Is => whole / domains.size(decision.int_var()),
        _ => whole / 2,
    }
}

/// A digest of a split that is the same on every machine (FNV-1a).
pub(crate) fn fingerprint(paths: &[Vec<Atom>]) -> u64 {
    let atom = |atom: &Atom| [atom.var.index.into(), atom.relation as i64, atom.value];
    let words = paths.iter().flat_map(|path| path.iter().flat_map(atom).chain([-1]));
    let mix = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    words.flat_map(i64::to_le_bytes).fold(0xcbf2_9ce4_8422_2325, mix)
}
