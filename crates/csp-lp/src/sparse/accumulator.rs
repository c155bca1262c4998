//! A dense vector with one bit for each entry that may be nonzero.
//!
//! Following the bits visits the nonzeros in order for `len / 64` steps more than their number. A
//! triangular solve is thus hypersparse without the usual depth-first search for its pattern.

use super::{Entry, Lists, TINY};

#[derive(Clone, Debug, Default)]
pub(crate) struct Accumulator {
    values: Vec<f64>,
    marks: Vec<u64>,
}

impl Accumulator {
    /// Any entries that are cut off must be zero.
    pub(crate) fn resize(&mut self, len: usize) {
        self.values.resize(len, 0.0);
        self.marks.resize(len.div_ceil(64), 0);
    }

    pub(crate) fn clear(&mut self) {
        self.drain_up(|_, _, _| ());
    }

    /// The work of one pass over the marks.
    pub(crate) fn scan_work(&self) -> u64 {
        self.marks.len() as u64 / 4 + 4
    }

    #[inline]
    pub(crate) fn get(&self, index: u32) -> f64 {
        self.values[index as usize]
    }

    #[inline]
    pub(crate) fn add(&mut self, index: u32, value: f64) {
        self.add_multiple(&[(index, value)], 1.0);
    }

    #[inline]
    pub(crate) fn add_multiple(&mut self, entries: &[Entry], factor: f64) {
        let (values, marks) = (&mut self.values[..], &mut self.marks[..]);
        for &(index, value) in entries {
            values[index as usize] += factor * value;
            marks[index as usize / 64] |= 1 << (index % 64);
        }
    }

    /// Like `add_multiple`, but faster. Only `drain_down_densely` finds what it adds.
    #[inline]
    pub(crate) fn add_multiple_unmarked(&mut self, entries: &[Entry], factor: f64) {
        let values = &mut self.values[..];
        for &(index, value) in entries {
            values[index as usize] += factor * value;
        }
    }

    /// Adds a combination of lists, and returns the work done.
    pub(crate) fn add_combination(&mut self, lists: &Lists<Entry>, factors: &[Entry]) -> u64 {
        let entries: usize = factors.iter().map(|&(list, _)| lists[list].len()).sum();
        if 2 * entries < self.values.len() {
            factors.iter().for_each(|&(list, factor)| self.add_multiple(&lists[list], factor));
        } else {
            // One pass over the values costs less than marking so many entries one by one.
            factors
                .iter()
                .for_each(|&(list, factor)| self.add_multiple_unmarked(&lists[list], factor));
            for (marks, values) in self.marks.iter_mut().zip(self.values.chunks(64)) {
                *marks =
                    values.iter().rfold(0, |marks, &value| marks << 1 | u64::from(value != 0.0));
            }
        }
        entries as u64 + self.scan_work()
    }

    /// Takes out each entry, lowest index first. `visit` may add to higher indices.
    #[inline]
    pub(crate) fn drain_up(&mut self, mut visit: impl FnMut(&mut Self, u32, f64)) {
        let mut word = 0;
        while let Some(skipped) = self.marks[word..].iter().position(|&marks| marks != 0) {
            word += skipped;
            while self.marks[word] != 0 {
                let bit = self.marks[word].trailing_zeros();
                self.marks[word] &= self.marks[word] - 1;
                self.take(word as u32 * 64 + bit, &mut visit);
            }
        }
    }

    /// Takes out each entry, highest index first. `visit` may add to lower indices.
    #[inline]
    pub(crate) fn drain_down(&mut self, mut visit: impl FnMut(&mut Self, u32, f64)) {
        let mut end = self.marks.len();
        while let Some(word) = self.marks[..end].iter().rposition(|&marks| marks != 0) {
            while self.marks[word] != 0 {
                let bit = self.marks[word].ilog2();
                self.marks[word] ^= 1 << bit;
                self.take(word as u32 * 64 + bit, &mut visit);
            }
            end = word;
        }
    }

    /// Like `drain_down`, but looks at every index, marked or not.
    #[inline]
    pub(crate) fn drain_down_densely(&mut self, mut visit: impl FnMut(&mut Self, u32, f64)) {
        (0..self.values.len() as u32).rev().for_each(|index| self.take(index, &mut visit));
        self.marks.fill(0);
    }

    #[inline]
    fn take(&mut self, index: u32, visit: &mut impl FnMut(&mut Self, u32, f64)) {
        let value = std::mem::take(&mut self.values[index as usize]);
        if value.abs() > TINY {
            visit(self, index, value);
        }
    }
}
