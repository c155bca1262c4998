//! The kinds of change that wake propagators.

use crate::vars::{Atom, Relation};

/// A kind of change to a domain, for [`Setup::watch`](crate::Setup::watch).
///
/// Each kind includes the variable becoming fixed.
///
/// ```
/// use csp_core::{Event, IntVar, Setup};
///
/// // `x ≤ y` has news only when x's minimum rises or y's maximum falls.
/// fn attach(x: IntVar, y: IntVar, setup: &mut Setup) {
///     setup.watch(x, Event::Min);
///     setup.watch(y, Event::Max);
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// One value is left.
    Fixed,
    /// The minimum rose.
    Min,
    /// The maximum fell.
    Max,
    /// Either bound moved.
    Bounds,
    /// Any value was removed.
    Domain,
}

/// A set of things that happened to one domain, or that a propagator waits for.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Events(u8);

impl Events {
    const FIXED: u8 = 1;
    const MIN: u8 = 2;
    const MAX: u8 = 4;
    const ANY: u8 = 8;

    /// What happened to a domain that went from the bounds `old` to the bounds `new`.
    #[inline]
    pub(crate) fn between_bounds(old: (i64, i64), new: (i64, i64)) -> Self {
        Self::of_change(new.0 == new.1, new.0 != old.0, new.1 != old.1)
    }

    /// What happened to a one-word domain that went from `old` to its proper subset `new`.
    #[inline]
    pub(crate) fn between_words(old: u64, new: u64) -> Self {
        let lost = old ^ new;
        let lowest = old & old.wrapping_neg();
        Self::of_change(new & new.wrapping_sub(1) == 0, lost & lowest != 0, lost > new)
    }

    #[inline]
    fn of_change(fixed: bool, min_rose: bool, max_fell: bool) -> Self {
        let flag = |happened: bool, flag: u8| u8::from(happened) * flag;
        Self(
            flag(fixed, Self::FIXED)
                | flag(min_rose, Self::MIN)
                | flag(max_fell, Self::MAX)
                | Self::ANY,
        )
    }

    #[inline]
    pub(crate) fn meets(self, other: Events) -> bool {
        self.0 & other.0 != 0
    }

    /// Those that `other` has too.
    #[inline]
    pub(crate) fn among(self, other: Events) -> Self {
        Self(self.0 & other.0)
    }

    /// The same, but a variable that becomes fixed counts only if the watched bound moves.
    pub(crate) fn moves_only(self) -> Self {
        Self(if self.0 & (Self::MIN | Self::MAX) == 0 { self.0 } else { self.0 & !Self::FIXED })
    }

    #[inline]
    pub(crate) fn add(&mut self, other: Events) {
        self.0 |= other.0;
    }
}

impl From<Event> for Events {
    fn from(event: Event) -> Self {
        Self(match event {
            Event::Fixed => Self::FIXED,
            Event::Min => Self::FIXED | Self::MIN,
            Event::Max => Self::FIXED | Self::MAX,
            Event::Bounds => Self::FIXED | Self::MIN | Self::MAX,
            Event::Domain => Self::ANY,
        })
    }
}

impl Atom {
    /// The least to watch so as to see it become true.
    pub(crate) fn event_that_makes_true(self) -> Event {
        match self.relation {
            Relation::AtLeast => Event::Min,
            Relation::AtMost => Event::Max,
            Relation::Is => Event::Fixed,
            Relation::IsNot => Event::Domain,
        }
    }
}
