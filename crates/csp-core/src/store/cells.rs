//! Propagators' own state, restored on backtracking.

/// A handle to a `u64` that returns to its earlier value when the search backtracks.
///
/// A propagator gets one from [`Setup::cell`](crate::Setup::cell), and uses it through
/// [`Context::get`](crate::Context::get) and [`Context::set`](crate::Context::set). The default
/// value is a placeholder for the time before `attach`; using it panics.
///
/// ```
/// use csp_core::{Cell, Setup};
///
/// #[derive(Default)]
/// struct Progress {
///     fixed_so_far: Cell,
/// }
///
/// fn attach(progress: &mut Progress, setup: &mut Setup) {
///     progress.fixed_so_far = setup.cell(0);
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell(u32);

impl Cell {
    /// A cell that every store has, and nothing writes.
    pub(crate) const ZERO: Cell = Cell(0);
}

impl Default for Cell {
    fn default() -> Self {
        Cell(u32::MAX)
    }
}

#[derive(Clone)]
pub(crate) struct Cells {
    contents: Vec<Content>,
    trail: Vec<(Cell, Content)>,
}

#[derive(Clone, Copy)]
struct Content {
    value: u64,
    /// The level that last trailed this cell. Once a level is enough.
    saved_at: u32,
}

impl Default for Cells {
    fn default() -> Self {
        Self { contents: vec![Content { value: 0, saved_at: 0 }], trail: Vec::new() }
    }
}

impl Cells {
    pub(crate) fn add(&mut self, value: u64) -> Cell {
        self.contents.push(Content { value, saved_at: 0 });
        Cell(self.contents.len() as u32 - 1)
    }

    #[inline]
    pub(crate) fn get(&self, cell: Cell) -> u64 {
        self.contents[cell.0 as usize].value
    }

    #[inline]
    pub(crate) fn set(&mut self, cell: Cell, value: u64, level: u32) {
        let content = &mut self.contents[cell.0 as usize];
        if content.saved_at != level {
            self.trail.push((cell, *content));
        }
        *content = Content { value, saved_at: level };
    }

    #[inline]
    pub(super) fn mark(&self) -> usize {
        self.trail.len()
    }

    #[inline]
    pub(super) fn undo(&mut self, mark: usize) {
        for &(cell, content) in self.trail[mark..].iter().rev() {
            self.contents[cell.0 as usize] = content;
        }
        self.trail.truncate(mark);
    }
}
