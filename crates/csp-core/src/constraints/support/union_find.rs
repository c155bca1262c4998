//! Disjoint sets of nodes, with path halving (Tarjan and van Leeuwen, 1984).

#[derive(Clone, Default)]
pub(crate) struct UnionFind {
    parents: Vec<usize>,
}

impl UnionFind {
    /// Each node in a set of its own.
    pub(crate) fn new(nodes: usize) -> Self {
        Self { parents: (0..nodes).collect() }
    }

    /// The same, without allocating again.
    pub(crate) fn reset(&mut self, nodes: usize) {
        self.parents.clear();
        self.parents.extend(0..nodes);
    }

    /// The node that stands for the set of `node`.
    pub(crate) fn find(&mut self, mut node: usize) -> usize {
        while self.parents[node] != node {
            self.parents[node] = self.parents[self.parents[node]];
            node = self.parents[node];
        }
        node
    }

    /// Merges the sets of two nodes. Returns whether they were different ones.
    pub(crate) fn join(&mut self, a: usize, b: usize) -> bool {
        let (a, b) = (self.find(a), self.find(b));
        self.parents[a] = b;
        a != b
    }
}
