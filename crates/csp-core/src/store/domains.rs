//! The domains of all variables: their layout, how to read them, and how they are restored.

use std::num::NonZeroU64;

use super::holes::run_bits;
use super::large::{self, LargeDomains};
use super::{Event, Events};
use crate::vars::{Atom, IntSet, IntVar, Relation};

/// A read-only view of the values that each variable can still take. No domain is ever empty.
///
/// A [`Context`](crate::Context) and a [`Reason`](crate::Reason) both dereference to this.
///
/// ```
/// use csp_core::{Domains, IntVar};
///
/// fn gap_above_minimum(domains: &Domains, x: IntVar) -> Option<i64> {
///     let min = domains.min(x);
///     domains.value_above(x, min).map(|second| second - min)
/// }
/// ```
#[derive(Clone)]
pub struct Domains {
    pub(super) slots: Vec<Slot>,
    /// Earlier contents of one-word domains, as (variable, bits), up to `top`.
    pub(super) trail: Vec<(u32, u64)>,
    pub(super) top: usize,
    /// The trail doubles as the list of changes; those below this have woken their watchers.
    announced: usize,
    pub(super) large: LargeDomains,
    pub(crate) level: u32,
    /// The variable whose domain the latest conflict would have emptied.
    pub(crate) last_emptied: u32,
}

/// One variable's domain.
///
/// In a domain of up to 64 neighbouring values, bit `i` of `bits` stands for `low + i`, and
/// `high` is `low + 63`. A larger one keeps all bits set, and its bounds in `low` and `high`.
/// So the same arithmetic gives the bounds of both kinds, without a branch.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub(super) bits: u64,
    pub(super) low: i64,
    pub(super) high: i64,
    /// The place of the rest of a large domain in [`LargeDomains`].
    pub(super) large: Option<u32>,
}

impl Slot {
    #[inline]
    pub(super) fn min(&self) -> i64 {
        self.low + i64::from(self.bits.trailing_zeros())
    }

    #[inline]
    pub(super) fn max(&self) -> i64 {
        self.high - i64::from(self.bits.leading_zeros())
    }

    /// The bit that stands for `value` in a one-word domain, or none if it is out of reach.
    #[inline]
    pub(super) fn bit(&self, value: i64) -> u64 {
        let position = value.wrapping_sub(self.low) as u64;
        u64::from(position < 64) << (position % 64)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Mark {
    words: usize,
    large: large::Mark,
}

impl Domains {
    /// The least value left.
    #[inline]
    pub fn min(&self, x: IntVar) -> i64 {
        self.slot(x).min() + x.offset
    }

    /// The greatest value left.
    #[inline]
    pub fn max(&self, x: IntVar) -> i64 {
        self.slot(x).max() + x.offset
    }

    /// The number of values left.
    #[inline]
    pub fn size(&self, x: IntVar) -> u64 {
        let slot = self.slot(x);
        match slot.large {
            None => u64::from(slot.bits.count_ones()),
            Some(large) => self.large.size(large),
        }
    }

    /// Whether one value is left.
    #[inline]
    pub fn is_fixed(&self, x: IntVar) -> bool {
        let slot = self.slot(x);
        (slot.bits & slot.bits.wrapping_sub(1) == 0) | (slot.low == slot.high)
    }

    /// The value of a fixed variable.
    #[inline]
    pub fn value(&self, x: IntVar) -> Option<i64> {
        self.is_fixed(x).then(|| self.min(x))
    }

    /// Whether `x` can still take `value`.
    #[inline(always)]
    pub fn contains(&self, x: IntVar, value: i64) -> bool {
        let (slot, value) = (self.slot(x), value.saturating_sub(x.offset));
        match slot.large {
            None => slot.bits & slot.bit(value) != 0,
            Some(large) => {
                (slot.low..=slot.high).contains(&value) && !self.large.holes(large).contains(value)
            }
        }
    }

    /// The least value left that is greater than `value`.
    ///
    /// Unlike [`values`](Self::values), this lets a propagator remove values as it walks.
    #[inline(always)]
    pub fn value_above(&self, x: IntVar, value: i64) -> Option<i64> {
        let (slot, value) = (self.slot(x), value.saturating_sub(x.offset));
        if value >= slot.high {
            return None;
        }
        let from = (value + 1).max(slot.low);
        let found = match slot.large {
            None => {
                from + i64::from(NonZeroU64::new(slot.bits >> (from - slot.low))?.trailing_zeros())
            }
            Some(large) => self.large.holes(large).present_at_or_above(from),
        };
        Some(found + x.offset)
    }

    /// The greatest value left that is less than `value`.
    #[inline]
    pub fn value_below(&self, x: IntVar, value: i64) -> Option<i64> {
        let (slot, value) = (self.slot(x), value.saturating_sub(x.offset));
        if value <= slot.min() {
            return None;
        }
        let from = (value - 1).min(slot.high);
        let found = match slot.large {
            None => from - i64::from((slot.bits << (slot.high - from)).leading_zeros()),
            Some(large) => self.large.holes(large).present_at_or_below(from),
        };
        Some(found + x.offset)
    }

    /// The values left, in increasing order.
    #[inline(always)]
    pub fn values(&self, x: IntVar) -> impl Iterator<Item = i64> + '_ {
        let (mut first, max) = (self.min(x), self.max(x));
        let mut bits = self.word_from(x, first);
        std::iter::from_fn(move || {
            if bits == 0 {
                first = self.value_above(x, Some(first + 63).filter(|&it| it < max)?)?;
                bits = self.word_from(x, first);
            }
            let value = first + i64::from(bits.trailing_zeros());
            bits &= bits - 1;
            Some(value)
        })
    }

    /// Bit `i` says whether `x` can still take `first + i`.
    #[inline(always)]
    pub(crate) fn word_from(&self, x: IntVar, first: i64) -> u64 {
        let (slot, first) = (self.slot(x), first.saturating_sub(x.offset));
        if first > slot.high || first < slot.low - 63 {
            return 0;
        }
        let from = first.max(slot.low);
        let bits = match slot.large {
            None => slot.bits >> (from - slot.low),
            Some(large) => {
                run_bits(from, from, slot.high) & !self.large.holes(large).word_from(from)
            }
        };
        bits << (from - first)
    }

    /// Whether `atom` holds for every value left.
    #[inline(always)]
    pub fn is_true(&self, atom: Atom) -> bool {
        let x = atom.int_var();
        match atom.relation {
            Relation::AtLeast => self.min(x) >= atom.value,
            Relation::AtMost => self.max(x) <= atom.value,
            Relation::Is => self.value(x) == Some(atom.value),
            Relation::IsNot => !self.contains(x, atom.value),
        }
    }

    /// Whether `atom` holds for no value left.
    #[inline]
    pub fn is_false(&self, atom: Atom) -> bool {
        self.is_true(!atom)
    }

    /// The first run of missing values above `value` and inside the bounds, as (first, last).
    pub(crate) fn gap_above(&self, x: IntVar, value: i64) -> Option<(i64, i64)> {
        let slot = self.slot(x);
        let from = self.value_above(x, value.saturating_sub(1))? - x.offset;
        let missing = match slot.large {
            None => from + i64::from((slot.bits >> (from - slot.low)).trailing_ones()),
            Some(large) => self.large.holes(large).missing_above(from)?,
        };
        let next = self.value_above(x, missing + x.offset)?;
        Some((missing + x.offset, next - 1))
    }

    pub(crate) fn set_of(&self, x: IntVar) -> IntSet {
        let run_from =
            |first: i64| first..=self.gap_above(x, first).map_or(self.max(x), |gap| gap.0 - 1);
        let next =
            |run: &std::ops::RangeInclusive<i64>| self.value_above(x, *run.end()).map(run_from);
        std::iter::successors(Some(run_from(self.min(x))), next).collect()
    }

    /// The first of the unfixed variables with the fewest values. `vars` holds at least one.
    #[inline]
    pub(crate) fn smallest_open(&self, vars: &[IntVar]) -> IntVar {
        let mut best = (u64::MAX, vars[0]);
        for &x in vars {
            // A fixed variable's size wraps round to the greatest, which spares a branch.
            let excess = self.size(x).wrapping_sub(2);
            best = if excess < best.0 { (excess, x) } else { best };
            if excess == 0 {
                break;
            }
        }
        best.1
    }

    #[inline]
    pub(super) fn slot(&self, x: IntVar) -> &Slot {
        &self.slots[x.index()]
    }
}

impl Domains {
    pub(crate) fn empty() -> Self {
        let (slots, trail, large) = Default::default();
        Self { slots, trail, top: 0, announced: 0, large, level: 0, last_emptied: 0 }
    }

    pub(crate) fn new<'a>(declared: impl Iterator<Item = &'a IntSet>) -> Self {
        let mut domains = Self::empty();
        declared.for_each(|set| _ = domains.add(set));
        domains
    }

    /// Copies the variables that `other` has beyond those here. Both are at the root.
    pub(crate) fn add_vars(&mut self, other: &Domains) {
        let added = other.slots.iter().skip(self.slots.len());
        self.slots.extend(added.map(|&slot| Slot {
            large: slot.large.map(|large| self.large.add_copy(&other.large, large)),
            ..slot
        }));
    }

    /// Adds a variable at the root, and returns its index.
    pub(crate) fn add(&mut self, set: &IntSet) -> u32 {
        let (low, high) = set.bounds().expect("the model refuses empty domains");
        self.slots.push(if high.abs_diff(low) < 64 {
            let run =
                |&(first, last): &(i64, i64)| (!0 << (first - low)) & (!0 >> (63 - (last - low)));
            Slot { bits: set.runs().iter().map(run).sum(), low, high: low + 63, large: None }
        } else {
            Slot { bits: !0, low, high, large: Some(self.large.add(set)) }
        });
        self.slots.len() as u32 - 1
    }

    pub(crate) fn var_count(&self) -> usize {
        self.slots.len()
    }

    /// Reports each change made since the last call, as (variable, what happened). It may skip
    /// those outside `interest`.
    #[inline(always)]
    pub(crate) fn announce_changes(
        &mut self,
        interest: Events,
        mut report: impl FnMut(usize, Events),
    ) {
        let is_any_change_news = interest != Event::Fixed.into();
        for &(var, old) in &self.trail[self.announced..self.top] {
            let new = self.slots[var as usize].bits;
            if is_any_change_news || new & new.wrapping_sub(1) == 0 {
                report(var as usize, Events::between_words(old, new));
            }
        }
        self.announced = self.top;
        while let Some((var, events)) = self.large.changes.pop() {
            report(var as usize, events);
        }
    }

    /// How many changes have not been reported.
    #[inline(always)]
    pub(crate) fn unannounced(&self) -> usize {
        self.top - self.announced + self.large.changes.len()
    }

    /// Passes over the changes so far, of which nobody needs to hear.
    #[inline(always)]
    pub(crate) fn skip_announcements(&mut self) {
        self.announced = self.top;
        self.large.changes.clear();
    }

    pub(super) fn changed_at(
        &self,
        level: u32,
        from: Mark,
        to: Mark,
    ) -> impl Iterator<Item = usize> {
        let words = self.trail[from.words..to.words].iter().map(|&(var, _)| var as usize);
        words.chain(self.large.changed_at(level, from.large, to.large).map(|var| var as usize))
    }

    #[inline]
    pub(super) fn mark(&self) -> Mark {
        Mark { words: self.top, large: self.large.mark() }
    }

    #[inline(always)]
    pub(super) fn undo(&mut self, mark: Mark) {
        for &(var, old) in self.trail[mark.words..self.top].iter().rev() {
            self.slots[var as usize].bits = old;
        }
        self.top = mark.words;
        self.announced = mark.words;
        if self.large.mark() != mark.large {
            self.large.undo(mark.large, &mut self.slots);
        }
    }
}
