//! A set that loses members during a search, and regains them on backtracking.

use crate::{Cell, Conflict, Context, Setup};

/// The members stand in front, the one that left last straight after them. Backtracking only has
/// to restore their number.
#[derive(Clone)]
pub(super) struct ShrinkingSet<T> {
    items: Vec<T>,
    len: Cell,
}

impl<T> ShrinkingSet<T> {
    pub(super) fn new(items: impl IntoIterator<Item = T>) -> Self {
        Self { items: items.into_iter().collect(), len: Cell::default() }
    }

    pub(super) fn attach(&mut self, setup: &mut Setup) {
        self.len = setup.cell(self.items.len() as u64);
    }

    /// The members, and then all that have left.
    #[inline(always)]
    pub(super) fn all(&self) -> &[T] {
        &self.items
    }

    #[inline(always)]
    pub(super) fn members(&self, cx: &mut impl Context) -> &[T] {
        &self.items[..cx.get(self.len) as usize]
    }

    /// Asks of each member, from the last to the first, whether it stays. Returns those that do,
    /// and those that do not.
    #[inline(always)]
    pub(super) fn try_retain<C: Context>(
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
    pub(super) fn retain<C: Context>(
        &mut self,
        cx: &mut C,
        mut stays: impl FnMut(&mut T, &mut C) -> bool,
    ) -> (&[T], &[T]) {
        self.try_retain(cx, |item, cx| Ok(stays(item, cx))).unwrap_or_default()
    }
}
