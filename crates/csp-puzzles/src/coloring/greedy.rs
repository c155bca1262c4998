//! Quick facts about a graph that bound the search: cliques, and a first colouring.

use fixedbitset::FixedBitSet;

use super::Graph;

/// Roughly the machine words that the search for a large clique may read: a tenth of a second.
const CLIQUE_EFFORT: usize = 50_000_000;

/// The neighbours of each vertex.
pub(super) struct Adjacency(Vec<FixedBitSet>);

impl Adjacency {
    pub(super) fn of(graph: &Graph) -> Self {
        let mut neighbours = vec![FixedBitSet::with_capacity(graph.vertices); graph.vertices];
        for &[from, to] in &graph.edges {
            neighbours[from].insert(to);
            neighbours[to].insert(from);
        }
        Self(neighbours)
    }

    /// The largest of the cliques that grow greedily from the best-connected vertices.
    pub(super) fn large_clique(&self) -> Vec<usize> {
        let mut seeds: Vec<usize> = (0..self.0.len()).collect();
        seeds.sort_by_cached_key(|&vertex| std::cmp::Reverse(self.0[vertex].count_ones(..)));
        let (mut largest, mut effort) = (Vec::new(), 0);
        for seed in seeds {
            let (mut clique, mut candidates) = (vec![seed], self.0[seed].clone());
            while let Some(next) = candidates.ones().max_by_key(|&vertex| {
                effort += self.0.len() / 64 + 1;
                if effort < CLIQUE_EFFORT {
                    self.0[vertex].intersection_count(&candidates)
                } else {
                    0
                }
            }) {
                clique.push(next);
                candidates.intersect_with(&self.0[next]);
            }
            if clique.len() > largest.len() {
                largest = clique;
            }
            if effort >= CLIQUE_EFFORT {
                break;
            }
        }
        largest
    }

    /// Cliques that hold every edge between them, with `first` among them.
    pub(super) fn clique_cover(&self, first: &[usize]) -> Vec<Vec<usize>> {
        let mut uncovered = self.0.clone();
        let mut cliques = Vec::new();
        let mut cover = |clique: Vec<usize>, uncovered: &mut [FixedBitSet]| {
            for &vertex in &clique {
                clique.iter().for_each(|&other| uncovered[vertex].remove(other));
            }
            cliques.push(clique);
        };
        cover(first.to_vec(), &mut uncovered);
        for seed in 0..self.0.len() {
            while !uncovered[seed].is_clear() {
                // Each vertex that joins covers an edge of the seed, which bounds the total size.
                let (mut clique, mut candidates) = (vec![seed], uncovered[seed].clone());
                while let Some(next) = candidates.minimum() {
                    clique.push(next);
                    candidates.intersect_with(&self.0[next]);
                }
                cover(clique, &mut uncovered);
            }
        }
        cliques
    }

    /// Colours `clique`, and then always the vertex whose neighbours have the most colours
    /// (DSATUR: Brélaz, 1979). Gives each vertex with its colour, from 1, in that order.
    pub(super) fn first_colouring(&self, clique: &[usize]) -> Vec<(usize, i64)> {
        let vertices = self.0.len();
        let mut taken = vec![FixedBitSet::with_capacity(vertices); vertices];
        let mut urgency: Vec<_> =
            self.0.iter().map(|neighbours| (0, neighbours.count_ones(..))).collect();
        let mut waiting: Vec<usize> = (0..vertices).rev().collect();
        let mut coloured = Vec::new();
        let most_urgent = |waiting: &[usize], urgency: &[(usize, usize)]| {
            waiting.iter().copied().max_by_key(|&vertex| urgency[vertex])
        };
        while let Some(vertex) =
            clique.get(coloured.len()).copied().or_else(|| most_urgent(&waiting, &urgency))
        {
            waiting.retain(|&other| other != vertex);
            let colour = taken[vertex].zeroes().next().expect("a vertex is not its own neighbour");
            for neighbour in self.0[vertex].ones() {
                urgency[neighbour].0 += usize::from(!taken[neighbour].put(colour));
            }
            coloured.push((vertex, colour as i64 + 1));
        }
        coloured
    }
}
