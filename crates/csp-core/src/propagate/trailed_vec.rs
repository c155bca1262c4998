//! A list that grows during a search, and shrinks again on backtracking.

use std::ops::Index;

use super::{Context, Setup};
use crate::store::Cell;

/// A list whose items go when the search backtracks past the node that pushed them.
///
/// It suits the payload of a reason that is given later: the index of an item is the hint.
///
/// ```
/// use csp_core::*;
///
/// /// The result is at least as great as each operand.
/// #[derive(Clone)]
/// struct Ceiling {
///     operands: Vec<IntVar>,
///     result: IntVar,
///     leaders: TrailedVec<IntVar>,
/// }
///
/// impl Propagator for Ceiling {
///     fn attach(&mut self, setup: &mut Setup) {
///         setup.watch_all(&self.operands, Event::Min);
///         setup.watch(self.result, Event::Fixed);
///         self.leaders.attach(setup);
///     }
///
///     fn propagate(&mut self, cx: &mut impl Context) -> Result<(), Conflict> {
///         let leader = *self.operands.iter().max_by_key(|&&x| cx.min(x)).unwrap();
///         if cx.min(leader) <= cx.min(self.result) {
///             return Ok(());
///         }
///         let hint = self.leaders.push(cx, leader);
///         cx.raise_min(self.result, cx.min(leader), |why| why.later(hint))
///     }
///
///     fn explain(&self, hint: u32, past: &mut Past) {
///         past.push(self.leaders[hint].ge(past.needed(self.result)));
///     }
/// }
/// ```
#[derive(Clone, Debug)]
pub struct TrailedVec<T> {
    /// Those beyond `len` are left from abandoned nodes.
    items: Vec<T>,
    len: Cell,
}

impl<T> Default for TrailedVec<T> {
    fn default() -> Self {
        Self { items: Vec::new(), len: Cell::default() }
    }
}

impl<T> TrailedVec<T> {
    /// Readies it for the search. Call this in the propagator's `attach`.
    pub fn attach(&mut self, setup: &mut Setup) {
        self.len = setup.cell(0);
    }

    /// Adds an item, and returns its index.
    #[inline]
    pub fn push(&mut self, cx: &mut impl Context, item: T) -> u32 {
        let len = cx.get(self.len);
        self.items.truncate(len as usize);
        self.items.push(item);
        cx.set(self.len, len + 1);
        len as u32
    }

    /// The items that were pushed on the way to the current node.
    #[inline]
    pub fn items(&self, cx: &mut impl Context) -> &[T] {
        &self.items[..cx.get(self.len) as usize]
    }
}

impl<T> Index<u32> for TrailedVec<T> {
    type Output = T;

    #[inline]
    fn index(&self, index: u32) -> &T {
        &self.items[index as usize]
    }
}
