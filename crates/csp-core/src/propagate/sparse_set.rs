//! A set that loses members during a search, and regains them on backtracking.

use super::{Context, Setup};
use crate::store::{Cell, Conflict};

/// A set whose members return when the search backtracks (Briggs and Torczon, 1993). A propagator
/// keeps in one what it still has to look at.
///
/// ```
/// use csp_core::{Context, IntVar, SparseSet};
///
/// fn count_open(vars: &mut SparseSet<IntVar>, cx: &mut impl Context) -> usize {
///     let (open, _newly_fixed) = vars.retain(cx, |&mut x, cx| !cx.is_fixed(x));
///     open.len()
/// }
/// ```
#[derive(Clone, Debug)]
pub struct SparseSet<T> {
    /// The members stand in front, the one that left last straight after them. Backtracking only
    /// has to restore their number.
    items: Vec<T>,
    len: Cell,
}

impl<T> SparseSet<T> {
    /// A set that has all of `items`.
    pub fn new(items: impl IntoIterator<Item = T>) -> Self {
        Self { items: items.into_iter().collect(), len: Cell::default() }
    }

    /// Readies it for the search. Call this in the propagator's `attach`.
    pub fn attach(&mut self, setup: &mut Setup) {
        self.len = setup.cell(self.items.len() as u64);
    }

    /// The members, and then all that have left.
    #[inline(always)]
    pub fn all(&self) -> &[T] {
        &self.items
    }

    /// The members, in no fixed order.
    #[inline(always)]
    pub fn members(&self, cx: &mut impl Context) -> &[T] {
        &self.items[..cx.get(self.len) as usize]
    }

    /// Takes out the member at this place of [`members`](Self::members). Returns it, and those
    /// that are left.
    #[inline(always)]
    pub fn remove(&mut self, cx: &mut impl Context, place: usize) -> (&T, &[T]) {
        let members = &mut self.items[..cx.get(self.len) as usize];
        let len = members.len() - 1;
        members.swap(place, len);
        cx.set(self.len, len as u64);
        (&members[len], &members[..len])
    }

    /// Asks of each member, from the last to the first, whether it stays. Returns those that do,
    /// and those that do not.
    #[inline(always)]
    pub fn try_retain<C: Context>(
        &mut self,
        cx: &mut C,
        mut stays: impl FnMut(&mut T, &mut C) -> Result<bool, Conflict>,
    ) -> Result<(&[T], &[T]), Conflict> {
        let members = &mut self.items[..cx.get(self.len) as usize];
        let mut len = members.len();
        for place in (0..len).rev() {
            if !stays(&mut members[place], cx)? {
                len -= 1;
                members.swap(place, len);
            }
        }
        if len < members.len() {
            cx.set(self.len, len as u64);
        }
        Ok(members.split_at(len))
    }

    /// [`try_retain`](Self::try_retain) with a question that cannot fail.
    #[inline(always)]
    pub fn retain<C: Context>(
        &mut self,
        cx: &mut C,
        mut stays: impl FnMut(&mut T, &mut C) -> bool,
    ) -> (&[T], &[T]) {
        self.try_retain(cx, |item, cx| Ok(stays(item, cx))).unwrap_or_default()
    }
}
