//! Tells a propagator which of its variables changed, so that it need not read them all.

/// A handle to the list of changes that [`Setup::track`](crate::Setup::track) keeps.
///
/// The list has each variable that has changed since the propagator last took it, and at times
/// others: at the start it has all. A run that finds no conflict must empty it. The default value
/// is a placeholder for the time before `attach`; using it panics.
///
/// ```
/// use csp_core::*;
///
/// /// No two of the variables are equal.
/// #[derive(Clone)]
/// struct Distinct(Vec<IntVar>, Changes);
///
/// impl Propagator for Distinct {
///     fn attach(&mut self, setup: &mut Setup) {
///         self.1 = setup.track(self.0.iter().map(|&x| (x, Event::Fixed)));
///     }
///
///     fn propagate(&mut self, cx: &mut impl Context) -> Result<(), Conflict> {
///         while let Some(place) = cx.next_change(self.1) {
///             let x = self.0[place];
///             let Some(value) = cx.value(x) else { continue };
///             for &other in self.0[..place].iter().chain(&self.0[place + 1..]) {
///                 cx.remove(other, value, |why| why.push(x.is(value)))?;
///             }
///         }
///         Ok(())
///     }
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Changes(pub(super) u32);

impl Default for Changes {
    fn default() -> Self {
        Changes(u32::MAX)
    }
}

#[derive(Clone, Default)]
pub(super) struct ChangeLists {
    lists: Vec<ChangeList>,
    /// The lists that may have something in them, each once.
    filled: Vec<Changes>,
}

#[derive(Clone)]
struct ChangeList {
    places: Vec<u32>,
    is_listed: Vec<bool>,
    is_among_filled: bool,
}

impl ChangeLists {
    pub(super) fn len(&self) -> u32 {
        self.lists.len() as u32
    }

    /// Adds a list that holds all of its `len` places.
    pub(super) fn add(&mut self, len: usize) -> Changes {
        let (changes, is_listed) = (Changes(self.len()), vec![false; len]);
        self.lists.push(ChangeList { places: Vec::new(), is_listed, is_among_filled: false });
        self.note_all(changes);
        changes
    }

    pub(super) fn note_all(&mut self, changes: Changes) {
        let len = self.lists[changes.0 as usize].is_listed.len() as u32;
        (0..len).rev().for_each(|place| self.note(changes, place));
    }

    #[inline(always)]
    pub(super) fn note(&mut self, changes: Changes, place: u32) {
        let list = &mut self.lists[changes.0 as usize];
        if !std::mem::replace(&mut list.is_listed[place as usize], true) {
            list.places.push(place);
            if !std::mem::replace(&mut list.is_among_filled, true) {
                self.filled.push(changes);
            }
        }
    }

    #[inline(always)]
    pub(super) fn take(&mut self, changes: Changes) -> Option<usize> {
        let list = &mut self.lists[changes.0 as usize];
        let place = list.places.pop()? as usize;
        list.is_listed[place] = false;
        Some(place)
    }

    /// Drops the changes of a level that is about to be undone.
    #[inline]
    pub(super) fn clear(&mut self) {
        while let Some(changes) = self.filled.pop() {
            while self.take(changes).is_some() {}
            self.lists[changes.0 as usize].is_among_filled = false;
        }
    }
}
