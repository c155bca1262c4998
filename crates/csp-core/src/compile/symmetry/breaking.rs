//! Lex-leader constraints: a solution must not come after its image under a symmetry.
//!
//! Solutions are compared variable by variable, in one order for all symmetries. A lower name
//! comes first, and so does a greater amount. The first bins are thus the ones in use.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Symmetries;
use super::drawing::{Drawing, Membership};
use super::graph::Vertex;
use super::swaps::Swap;
use crate::limits::{Allowance, Stop};
use crate::model::{Options, Post, Program, all_of};
use crate::store::Domains;
use crate::vars::{Atom, IntVar};

/// The comparisons of all symmetries together. Any first part of a constraint is sound, and the
/// later parts rarely come into play.
const MOST_COMPARISONS: usize = 50_000;
const FEWEST_EACH: usize = 10;
/// A statement with more variables says little about which of them belong together.
const LARGEST_TIE: usize = 8;

/// If all earlier comparisons are ties, the first must be at least the second.
#[derive(Clone, Copy)]
pub(super) enum Comparison {
    Amounts([IntVar; 2]),
    Truths([Atom; 2]),
}

/// The place of a variable, or of one of its values, in the order of comparison.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    is_hidden: bool,
    is_amount: bool,
    is_wide: bool,
    place: usize,
    value: i64,
}

/// The greatest is the next to get its place.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    ties: usize,
    statements: usize,
    var: Reverse<usize>,
}

/// What a vertex stands for.
#[derive(Clone, Copy)]
enum Compared {
    Amount(IntVar),
    Truth(Atom),
}

pub(super) struct Order<'a> {
    drawing: &'a Drawing,
    root: &'a Domains,
    shown_vars: usize,
    /// By variable.
    places: Vec<usize>,
    /// By vertex.
    compared: Vec<Option<Compared>>,
    is_under_ceiling: Vec<bool>,
}

impl<'a> Order<'a> {
    pub(super) fn new(drawing: &'a Drawing, root: &'a Domains, shown_vars: usize) -> Self {
        let vertices = drawing.graph.colours.len();
        let (mut compared, mut is_under_ceiling) = (vec![None; vertices], vec![false; vertices]);
        for (x, membership) in (0..).map(IntVar::at).zip(&drawing.memberships) {
            let Some(Membership { family, first_pair }) = *membership else {
                compared[x.index()] = Some(Compared::Amount(x));
                continue;
            };
            for (pair, &value) in (first_pair as usize..).zip(&drawing.families[family].values) {
                compared[pair] = root.contains(x, value).then(|| Compared::Truth(x.is(value)));
            }
        }
        for (family, &first) in drawing.families.iter().zip(&drawing.first_values) {
            is_under_ceiling[first as usize..][..family.values.len()].fill(family.has_ceiling);
        }
        Self { drawing, root, shown_vars, places: places(drawing), compared, is_under_ceiling }
    }

    fn rank(&self, compared: Compared) -> Rank {
        let (x, value) = match compared {
            Compared::Amount(x) => (x, None),
            Compared::Truth(atom) => (atom.var(), Some(atom.value)),
        };
        Rank {
            is_hidden: x.index() >= self.shown_vars,
            is_amount: value.is_none(),
            is_wide: value.is_none() && self.root.size(x) > 2,
            place: self.places[x.index()],
            value: value.unwrap_or(0),
        }
    }

    /// Empty if the swap is of no use.
    pub(super) fn comparisons(&self, swap: &Swap) -> Vec<Comparison> {
        let mut ranked: Vec<(Rank, Comparison)> = Vec::new();
        for pair in &swap.pairs {
            let [Some(a), Some(b)] = pair.map(|it| self.compared[it as usize]) else { continue };
            let [first, second] = if self.rank(a) < self.rank(b) { [a, b] } else { [b, a] };
            let comparison = match [first, second] {
                [Compared::Amount(x), Compared::Amount(y)] if self.root.size(x) == 2 => {
                    Comparison::Truths([x, y].map(|it| it.ge(self.root.max(it))))
                }
                [Compared::Amount(x), Compared::Amount(y)] => Comparison::Amounts([x, y]),
                [Compared::Truth(p), Compared::Truth(q)] => Comparison::Truths([p, q]),
                _ => unreachable!("a variable and a pair differ in colour"),
            };
            ranked.extend(Some((self.rank(first), comparison)).filter(|it| !it.0.is_hidden));
        }
        ranked.sort_unstable_by_key(|&(rank, _)| rank);
        let mut comparisons: Vec<Comparison> = ranked.into_iter().map(|(_, it)| it).collect();
        comparisons.truncate(self.sound_under_ceiling(swap, &comparisons));
        comparisons
    }

    /// How many of the first comparisons may stay. A ceiling allows the swap only where the higher
    /// value is in use. That is sure of a solution which breaks a constraint on these two values alone.
    fn sound_under_ceiling(&self, swap: &Swap, comparisons: &[Comparison]) -> usize {
        let mut names = swap.pairs.iter().filter(|[name, _]| self.is_under_ceiling[*name as usize]);
        let Some(&[name, _]) = names.next() else { return comparisons.len() };
        if names.next().is_some() || swap.pairs.iter().any(|pair| self.has_ceiling(pair[0])) {
            return 0;
        }
        comparisons.iter().take_while(|it| self.is_about(name, it)).count()
    }

    /// Whether the vertex is a variable under a ceiling.
    fn has_ceiling(&self, vertex: Vertex) -> bool {
        let membership = self.drawing.memberships.get(vertex as usize).copied().flatten();
        membership.is_some_and(|it| self.drawing.families[it.family].has_ceiling)
    }

    /// Whether it compares the values of a variable in the family that has `name`.
    fn is_about(&self, name: Vertex, comparison: &Comparison) -> bool {
        let Comparison::Truths([atom, _]) = comparison else { return false };
        let family = self.drawing.first_values.partition_point(|&first| first <= name) - 1;
        self.drawing.memberships[atom.var().index()].is_some_and(|it| it.family == family)
    }
}

/// For each variable, its place in the order. Those of the most statements come first. Among names,
/// ties to earlier ones count before that, so that a colouring begins with a clique, which the
/// constraints then fix (maximum cardinality search: Tarjan and Yannakakis, 1984).
fn places(drawing: &Drawing) -> Vec<usize> {
    let (graph, vars) = (&drawing.graph, drawing.memberships.len());
    let priority = |x: usize, ties: usize| Candidate {
        ties,
        statements: graph.edges_of(x as Vertex).len(),
        var: Reverse(x),
    };
    let (mut places, mut ties) = (vec![None; vars], vec![0; vars]);
    let mut waiting: BinaryHeap<_> = (0..vars).map(|x| priority(x, 0)).collect();
    let mut next = 0..;
    while let Some(Candidate { var: Reverse(x), .. }) = waiting.pop() {
        if places[x].is_some() {
            continue;
        }
        places[x] = next.next();
        let statements = graph.edges_of(x as Vertex).iter().map(|edge| graph.edges_of(edge.to));
        for edge in statements.filter(|it| it.len() <= LARGEST_TIE).flatten() {
            let other = edge.to as usize;
            let is_named = |x: usize| matches!(drawing.memberships.get(x), Some(Some(_)));
            if is_named(x) && is_named(other) && places[other].is_none() {
                ties[other] += 1;
                waiting.push(priority(other, ties[other]));
            }
        }
    }
    places.into_iter().flatten().collect()
}

impl Symmetries {
    /// `program` has the same variables and solutions as the one in which they were found.
    pub(crate) fn break_in(
        &self,
        mut program: Program,
        options: &Options,
        allowance: &Allowance,
    ) -> Result<Program, Stop> {
        let most_each = (MOST_COMPARISONS / self.len().max(1)).max(FEWEST_EACH);
        let mut post = Post::new(&mut program, None, options, allowance);
        for comparisons in self.generators.iter().take(MOST_COMPARISONS / FEWEST_EACH) {
            post_lex_leader(&comparisons[..comparisons.len().min(most_each)], &mut post);
        }
        post.stop().map_or(Ok(()), Err)?;
        program.late_units.clear();
        Ok(program)
    }
}

/// The encoding is that of Devriendt, Bogaerts, Bruynooghe and Denecker (2016).
fn post_lex_leader(comparisons: &[Comparison], post: &mut Post) {
    let mut is_tied = Atom::TRUE;
    for (place, &comparison) in comparisons.iter().enumerate() {
        let is_last = place + 1 == comparisons.len();
        let stays_tied = if is_last { Atom::TRUE } else { post.fresh_atom() };
        match comparison {
            Comparison::Amounts([x, y]) => {
                post.require(&is_tied.implies(x.at_least(y)));
                post.require(&all_of([is_tied, !stays_tied]).implies(x.greater_than(y)));
            }
            Comparison::Truths([first, second]) => {
                post.clause([!is_tied, first, !second]);
                post.clause([!is_tied, first, stays_tied]);
                post.clause([!is_tied, !second, stays_tied]);
            }
        }
        is_tied = stays_tied;
    }
}
