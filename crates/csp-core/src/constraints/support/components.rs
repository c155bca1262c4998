//! Strongly connected components of a directed graph (Tarjan, 1972), without recursion.

use crate::Context;

const UNSEEN: usize = usize::MAX;

/// The result and the working space, kept together so that repeated runs allocate nothing.
#[derive(Clone, Default)]
pub(crate) struct Components {
    /// For each node, a number that it shares with exactly the nodes of its component.
    pub(crate) of: Vec<usize>,
    /// Each node's place in `open` when it was first seen, lowered to the least that it reaches.
    lowest: Vec<usize>,
    /// The nodes seen whose component is not yet known.
    open: Vec<usize>,
    /// The current path, as (node, edges already followed).
    path: Vec<(usize, usize)>,
}

impl Components {
    /// Returns false if a limit has cut it short.
    pub(crate) fn find(&mut self, successors: &[Vec<usize>], cx: &mut impl Context) -> bool {
        self.open.clear();
        self.path.clear();
        for list in [&mut self.of, &mut self.lowest] {
            list.clear();
            list.resize(successors.len(), UNSEEN);
        }
        for root in 0..successors.len() {
            if self.lowest[root] == UNSEEN {
                self.enter(root);
            }
            while let Some(&mut (node, ref mut followed)) = self.path.last_mut() {
                match successors[node].get(*followed) {
                    None if cx.should_stop(*followed) => return false,
                    None => self.leave(node),
                    Some(&next) if self.lowest[next] == UNSEEN => self.enter(next),
                    Some(&next) => {
                        *followed += 1;
                        if self.of[next] == UNSEEN {
                            self.lowest[node] = self.lowest[node].min(self.lowest[next]);
                        }
                    }
                }
            }
        }
        true
    }

    fn enter(&mut self, node: usize) {
        self.lowest[node] = self.open.len();
        self.open.push(node);
        self.path.push((node, 0));
    }

    fn leave(&mut self, node: usize) {
        self.path.pop();
        if self.open[self.lowest[node]] == node {
            for member in self.open.drain(self.lowest[node]..) {
                self.of[member] = node;
            }
        }
    }
}
