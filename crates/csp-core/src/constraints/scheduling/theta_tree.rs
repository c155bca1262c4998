//! Vilím's trees: the earliest time by which a set of tasks can all be done, one after another,
//! kept up to date in O(log n) as tasks come and go. The leaves are in order of earliest start.

use super::time::{Span, Time};

/// What a tree knows about the tasks under one node.
pub(super) trait Summary: Copy {
    const EMPTY: Self;

    /// Joins it with that of tasks that start no earlier.
    fn then(self, later: Self) -> Self;
}

/// The summary of a Θ-tree.
#[derive(Clone, Copy)]
pub(super) struct Load<T> {
    pub(super) length: T,
    pub(super) end: T,
}

impl<T: Time> Load<T> {
    #[inline(always)]
    pub(super) fn of(span: &Span<T>) -> Self {
        Self { length: span.length, end: span.earliest_end() }
    }
}

impl<T: Time> Summary for Load<T> {
    const EMPTY: Self = Self { length: T::ZERO, end: T::LONG_AGO };

    #[inline(always)]
    fn then(self, later: Self) -> Self {
        Self { length: self.length + later.length, end: later.end.max(self.end + later.length) }
    }
}

/// The summary of a Θ-Λ-tree, whose tasks are members or candidates.
#[derive(Clone, Copy)]
pub(super) struct Loads<T> {
    pub(super) members: Load<T>,
    /// The most that the members can come to with one candidate.
    pub(super) with_candidate: Load<T>,
}

impl<T: Time> Loads<T> {
    #[inline(always)]
    pub(super) fn member(span: &Span<T>) -> Self {
        Self { members: Load::of(span), with_candidate: Load::of(span) }
    }

    #[inline(always)]
    pub(super) fn candidate(span: &Span<T>) -> Self {
        Self { members: Load::EMPTY, with_candidate: Load::of(span) }
    }
}

impl<T: Time> Summary for Loads<T> {
    const EMPTY: Self = Self { members: Load::EMPTY, with_candidate: Load::EMPTY };

    #[inline(always)]
    fn then(self, later: Self) -> Self {
        let left = self.with_candidate.then(later.members);
        let right = self.members.then(later.with_candidate);
        Self {
            members: self.members.then(later.members),
            with_candidate: Load {
                length: left.length.max(right.length),
                end: left.end.max(right.end),
            },
        }
    }
}

/// Node 1 is the root, the children of node `i` are `2i` and `2i + 1`, and the second half holds
/// the leaves.
#[derive(Clone)]
pub(super) struct Tree<S>(Vec<S>);

impl<S: Summary> Tree<S> {
    pub(super) fn new() -> Self {
        Self(Vec::new())
    }

    pub(super) fn clear(&mut self, leaves: usize) {
        self.0.clear();
        self.0.resize(2 * leaves.next_power_of_two(), S::EMPTY);
    }

    pub(super) fn fill(&mut self, leaves: impl ExactSizeIterator<Item = S>) {
        self.clear(leaves.len());
        let half = self.0.len() / 2;
        self.0[half..].iter_mut().zip(leaves).for_each(|(node, leaf)| *node = leaf);
        (1..half).rev().for_each(|node| self.0[node] = self.0[2 * node].then(self.0[2 * node + 1]));
    }

    #[inline(always)]
    pub(super) fn set(&mut self, leaf: usize, summary: S) {
        let mut node = self.0.len() / 2 + leaf;
        self.0[node] = summary;
        while node > 1 {
            node /= 2;
            self.0[node] = self.0[2 * node].then(self.0[2 * node + 1]);
        }
    }

    #[inline(always)]
    pub(super) fn all(&self) -> S {
        self.0[1]
    }

    #[inline(always)]
    pub(super) fn all_but(&self, leaf: usize) -> S {
        let (mut node, mut summary) = (self.0.len() / 2 + leaf, S::EMPTY);
        while node > 1 {
            let sibling = self.0[node ^ 1];
            summary = if node % 2 == 0 { summary.then(sibling) } else { sibling.then(summary) };
            node /= 2;
        }
        summary
    }
}

impl<T: Time> Tree<Loads<T>> {
    /// The candidate that delays the end most. There must be one that delays it.
    pub(super) fn worst_candidate(&self) -> usize {
        let (mut node, half) = (1, self.0.len() / 2);
        let mut adds_its_length = false;
        while node < half {
            let (left, right) = (self.0[2 * node], self.0[2 * node + 1]);
            let target = self.0[node].with_candidate;
            let on_right = left.members.then(right.with_candidate);
            let goes_right = match adds_its_length {
                true => on_right.length == target.length,
                false => on_right.end == target.end,
            };
            adds_its_length |= goes_right && right.with_candidate.end != target.end;
            node = 2 * node + usize::from(goes_right);
        }
        node - half
    }
}
