//! Domains that do not fit one word: bounds, a size and holes, with a trail of their own.

use std::ops::Range;

use super::Events;
use super::domains::Slot;
use super::holes::Holes;
use crate::vars::IntSet;

#[derive(Clone, Default)]
pub(super) struct LargeDomains {
    domains: Vec<Large>,
    saves: Vec<Save>,
    /// The holes made, as (large domain, first value of a word, bits).
    holes_made: Vec<(u32, i64, u64)>,
    /// Changes that have not yet woken their watchers.
    pub(super) changes: Vec<(u32, Events)>,
}

#[derive(Clone)]
struct Large {
    size: u64,
    /// The level that last saved this domain. Saving once a level keeps memory bounded when
    /// bounds creep across a wide range.
    saved_at: u32,
    holes: Holes,
}

/// A domain as it was before a level first changed it.
#[derive(Clone, Copy)]
struct Save {
    var: u32,
    saved_at: u32,
    low: i64,
    high: i64,
    size: u64,
    holes_made: usize,
}

impl LargeDomains {
    pub(super) fn add(&mut self, set: &IntSet) -> u32 {
        let size = set.runs().iter().map(|&(first, last)| last.abs_diff(first) + 1).sum();
        self.domains.push(Large { size, saved_at: 0, holes: Holes::of(set) });
        self.domains.len() as u32 - 1
    }

    pub(super) fn add_copy(&mut self, other: &LargeDomains, large: u32) -> u32 {
        self.domains.push(other.domains[large as usize].clone());
        self.domains.len() as u32 - 1
    }

    #[inline]
    pub(super) fn size(&self, large: u32) -> u64 {
        self.domains[large as usize].size
    }

    #[inline]
    pub(super) fn holes(&self, large: u32) -> &Holes {
        &self.domains[large as usize].holes
    }

    /// Drops the values outside `from..=to`, unless that leaves none.
    #[inline]
    pub(super) fn keep_range(
        &mut self,
        var: u32,
        slot: &mut Slot,
        (from, to): (i64, i64),
        level: u32,
    ) -> Option<()> {
        let old = (slot.low, slot.high);
        let (mut low, mut high) = (from.max(old.0), to.min(old.1));
        if low > high {
            return None;
        }
        let domain = &self.domains[place(slot)];
        let mut size = high.abs_diff(low) + 1;
        if domain.size <= old.1.abs_diff(old.0) {
            (low, high, size) = domain.within((low, high), old)?;
        }
        if (low, high) != old {
            self.save(var, slot, level).size = size;
            (slot.low, slot.high) = (low, high);
            self.changes.push((var, Events::between_bounds(old, (low, high))));
        }
        Some(())
    }

    /// Removes `first + i` for each bit `i`. These are present, and lie strictly between the bounds.
    /// `first` is a multiple of 64.
    #[inline(always)]
    pub(super) fn make_holes(&mut self, var: u32, slot: &Slot, first: i64, bits: u64, level: u32) {
        let domain = self.save(var, slot, level);
        domain.holes.insert(first, bits);
        domain.size -= if bits.is_power_of_two() { 1 } else { u64::from(bits.count_ones()) };
        if level > 0 {
            self.holes_made.push((place(slot) as u32, first, bits));
        }
        let bounds = (slot.low, slot.high);
        let change = (var, Events::between_bounds(bounds, bounds));
        if self.changes.last() != Some(&change) {
            self.changes.push(change);
        }
    }

    #[inline]
    fn save(&mut self, var: u32, slot: &Slot, level: u32) -> &mut Large {
        let domain = &mut self.domains[place(slot)];
        if domain.saved_at != level {
            self.saves.push(Save {
                var,
                saved_at: domain.saved_at,
                low: slot.low,
                high: slot.high,
                size: domain.size,
                holes_made: self.holes_made.len(),
            });
            domain.saved_at = level;
        }
        domain
    }

    /// A level's first change is always a save, so the saves alone mark both trails.
    #[inline]
    pub(super) fn mark(&self) -> usize {
        self.saves.len()
    }

    pub(super) fn changed_in(&self, marks: Range<usize>) -> impl Iterator<Item = usize> {
        self.saves[marks].iter().map(|save| save.var as usize)
    }

    pub(super) fn undo(&mut self, mark: usize, slots: &mut [Slot]) {
        let kept = self.saves[mark].holes_made;
        for &(large, first, bits) in &self.holes_made[kept..] {
            self.domains[large as usize].holes.remove(first, bits);
        }
        self.holes_made.truncate(kept);
        for save in self.saves[mark..].iter().rev() {
            let slot = &mut slots[save.var as usize];
            (slot.low, slot.high) = (save.low, save.high);
            let domain = &mut self.domains[place(slot)];
            (domain.size, domain.saved_at) = (save.size, save.saved_at);
        }
        self.saves.truncate(mark);
        self.changes.clear();
    }
}

impl Large {
    /// The bounds and the size of what a domain with holes has of a range within its `old` bounds.
    fn within(&self, (from, to): (i64, i64), old: (i64, i64)) -> Option<(i64, i64, u64)> {
        let low = if from == old.0 { from } else { self.holes.present_at_or_above(from) };
        let high = if to == old.1 { to } else { self.holes.present_at_or_below(to) };
        if low >= high {
            return (low == high).then_some((low, high, 1));
        }
        // It counts what stays or what goes, whichever is the shorter stretch.
        let size = if high.abs_diff(low) <= old.1.abs_diff(old.0) / 2 + 64 {
            self.holes.present_in(low, high)
        } else {
            let lost = |from, to| if from <= to { self.holes.present_in(from, to) } else { 0 };
            self.size - lost(old.0, low - 1) - lost(high + 1, old.1)
        };
        Some((low, high, size))
    }
}

#[inline]
fn place(slot: &Slot) -> usize {
    slot.large.expect("only large domains come here") as usize
}
