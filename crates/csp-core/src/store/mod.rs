//! Everything that a search changes and a backtrack restores: domains, cells, and the history of
//! their changes.

mod cells;
mod direction;
mod domains;
mod events;
mod history;
mod holes;
mod large;
mod narrow;
mod removals;
mod word;

pub use cells::Cell;
pub use domains::Domains;
pub use events::Event;
pub use narrow::Conflict;
pub use word::{Window, WordVar};

pub(crate) use cells::Cells;
pub(crate) use direction::Direction;
pub(crate) use events::Events;
pub(crate) use history::{Cause, Effect, History, LOWER, NO_STEP, Step, UPPER};
pub(crate) use word::ones;

/// The state of a search, with the means to return to earlier levels of it.
#[derive(Clone)]
pub(crate) struct Store {
    pub(crate) domains: Domains,
    pub(crate) cells: Cells,
    levels: Vec<Level>,
    /// The lowest level that it has returned to since this was last set.
    pub(crate) lowest_level: u32,
}

/// How long each trail was when a level began.
#[derive(Clone, Copy)]
struct Level {
    domains: domains::Mark,
    cells: usize,
}

impl Store {
    pub(crate) fn new(domains: Domains) -> Self {
        Self { domains, cells: Cells::default(), levels: Vec::new(), lowest_level: 0 }
    }

    /// The variables narrowed since the latest level began, by index. One may come more than once.
    pub(crate) fn changed_at_this_level(&self) -> impl Iterator<Item = usize> {
        (self.level > 0).then(|| self.changed_at(self.level)).into_iter().flatten()
    }

    /// The same for any level on the current path but the root.
    pub(crate) fn changed_at(&self, level: u32) -> impl Iterator<Item = usize> {
        let end = self.levels.get(level as usize).map_or(self.domains.mark(), |next| next.domains);
        self.domains.changed_at(level, self.levels[level as usize - 1].domains, end)
    }

    #[inline]
    pub(crate) fn push_level(&mut self) {
        self.levels.push(Level { domains: self.domains.mark(), cells: self.cells.mark() });
        self.domains.level += 1;
    }

    /// Undoes every change since the matching [`push_level`](Self::push_level).
    #[inline(always)]
    pub(crate) fn pop_level(&mut self) {
        let level = self.levels.pop().expect("the root level is never popped");
        self.domains.undo(level.domains);
        self.cells.undo(level.cells);
        self.domains.level -= 1;
        self.lowest_level = self.lowest_level.min(self.domains.level);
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
