//! Domains that do not fit one word: bounds, a size and holes, with a trail of their own.

use super::Events;
use super::domains::Slot;
use super::holes::Holes;
use crate::vars::IntSet;

#[derive(Clone, Default)]
pub(super) struct LargeDomains {
    domains: Vec<Large>,
    saves: Vec<Save>,
    /// The holes made, as (large domain, value).
    holes_made: Vec<(u32, i64)>,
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
            low = domain.holes.present_at_or_above(low);
            high = domain.holes.present_at_or_below(high);
            if low > high {
                return None;
            }
            size = domain.size
                - domain.holes.present_in(old.0, low)
                - domain.holes.present_in(high + 1, old.1 + 1);
        }
        if (low, high) != old {
            self.save(var, slot, level).size = size;
            (slot.low, slot.high) = (low, high);
            self.changes.push((var, Events::between_bounds(old, (low, high))));
        }
        Some(())
    }

    /// Removes a value that lies strictly between the bounds.
    #[inline]
    pub(super) fn make_hole(&mut self, var: u32, slot: &Slot, value: i64, level: u32) {
        if !self.domains[place(slot)].holes.insert(value) {
            return;
        }
        self.save(var, slot, level).size -= 1;
        if level > 0 {
            self.holes_made.push((place(slot) as u32, value));
        }
        let bounds = (slot.low, slot.high);
        self.changes.push((var, Events::between_bounds(bounds, bounds)));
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

    pub(super) fn changed_since(&self, mark: usize) -> impl Iterator<Item = usize> {
        self.saves[mark..].iter().map(|save| save.var as usize)
    }

    pub(super) fn undo(&mut self, mark: usize, slots: &mut [Slot]) {
        for (large, value) in self.holes_made.drain(self.saves[mark].holes_made..) {
            self.domains[large as usize].holes.remove(value);
        }
        for save in self.saves.drain(mark..).rev() {
            let slot = &mut slots[save.var as usize];
            (slot.low, slot.high) = (save.low, save.high);
            let domain = &mut self.domains[place(slot)];
            (domain.size, domain.saved_at) = (save.size, save.saved_at);
        }
        self.changes.clear();
    }
}

#[inline]
fn place(slot: &Slot) -> usize {
    slot.large.expect("only large domains come here") as usize
}
