//! Everything that a search changes and a backtrack restores: domains and cells.

mod atom;
mod cells;
mod domains;
mod events;
mod holes;
mod large;
mod narrow;
mod word;

pub use atom::{Atom, Relation};
pub use cells::Cell;
pub use domains::Domains;
pub use events::Event;
pub use narrow::Conflict;

pub(crate) use cells::Cells;
pub(crate) use events::Events;
pub(crate) use word::{Window, WordVar, ones};

use crate::model::IntSet;

/// The state of a search, with the means to return to earlier levels of it.
#[derive(Clone)]
pub struct Store {
    pub(crate) domains: Domains,
    pub(crate) cells: Cells,
    /// The pairs of values that binary constraints have tested.
    pub(crate) checks: u64,
    /// The variables behind a conflict, if the propagator watches far more than those.
    pub(crate) blamed: Vec<u32>,
    levels: Vec<Level>,
}

/// How long each trail was when a level began.
#[derive(Clone, Copy)]
struct Level {
    domains: domains::Mark,
    cells: usize,
}

impl Store {
    pub(crate) fn new<'a>(declared: impl Iterator<Item = &'a IntSet>) -> Self {
        Self {
            domains: Domains::new(declared),
            cells: Cells::default(),
            checks: 0,
            blamed: Vec::new(),
            levels: Vec::new(),
        }
    }

    pub(crate) fn blame(&mut self, vars: impl Iterator<Item = u32>) {
        self.blamed.clear();
        self.blamed.extend(vars);
    }

    /// The variables narrowed since the latest level began, by index. One may come more than once.
    pub(crate) fn changed_at_this_level(&self) -> impl Iterator<Item = usize> {
        self.levels.last().into_iter().flat_map(|level| self.domains.changed_since(level.domains))
    }

    #[inline]
    pub(crate) fn push_level(&mut self) {
        self.levels.push(Level { domains: self.domains.mark(), cells: self.cells.mark() });
        self.domains.level += 1;
    }

    /// Undoes every change since the matching [`push_level`](Self::push_level).
    #[inline]
    pub(crate) fn pop_level(&mut self) {
        let level = self.levels.pop().expect("the root level is never popped");
        self.domains.undo(level.domains);
        self.cells.undo(level.cells);
        self.domains.level -= 1;
    }
}

impl std::ops::Deref for Store {
    type Target = Domains;

    #[inline]
    fn deref(&self) -> &Domains {
        &self.domains
    }
}

#[cfg(test)]
mod tests;
