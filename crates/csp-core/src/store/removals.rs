//! A table from a removed value to the step that removed it, which spares a walk over all the
//! holes of a domain. The rows of narrow domains are never cleared: the reader checks the step that
//! an entry names.

use std::collections::HashMap;

use super::Domains;
use super::history::NO_STEP;
use crate::vars::IntVar;

const MOST_ENTRIES: usize = 1 << 24;

#[derive(Clone, Copy)]
enum Row {
    /// The variable has had no hole yet.
    Unmade,
    /// Its holes are among the scattered ones.
    Wide,
    At {
        start: u32,
        lowest: i64,
    },
}

#[derive(Clone)]
pub(super) struct Removals {
    rows: Vec<Row>,
    positions: Vec<u32>,
    scattered: HashMap<(u32, i64), u32>,
    widest_row: u64,
}

impl Removals {
    pub(super) fn new(widest_row: u64) -> Self {
        Self { rows: Vec::new(), positions: Vec::new(), scattered: HashMap::new(), widest_row }
    }

    pub(super) fn make_room_for(&mut self, vars: usize) {
        self.rows.resize(vars, Row::Unmade);
    }

    #[inline]
    pub(super) fn note(&mut self, var: u32, value: i64, position: u32, root: &Domains) {
        if let Row::Unmade = self.rows[var as usize] {
            self.make_row(var, root);
        }
        if let Row::At { start, lowest } = self.rows[var as usize] {
            self.positions[start as usize + (value - lowest) as usize] = position;
        } else {
            self.scattered.insert((var, value), position);
        }
    }

    #[inline]
    pub(super) fn forget(&mut self, var: u32, value: i64) {
        if !self.scattered.is_empty() {
            self.scattered.remove(&(var, value));
        }
    }

    /// Where a value of the root's domain was last removed.
    #[inline]
    pub(super) fn get(&self, var: u32, value: i64) -> u32 {
        match self.rows[var as usize] {
            Row::Unmade => NO_STEP,
            Row::Wide => self.scattered.get(&(var, value)).copied().unwrap_or(NO_STEP),
            Row::At { start, lowest } => self.positions[start as usize + (value - lowest) as usize],
        }
    }

    #[cold]
    fn make_row(&mut self, var: u32, root: &Domains) {
        let (lowest, start) = (root.min(IntVar::at(var)), self.positions.len());
        let span = root.max(IntVar::at(var)).abs_diff(lowest);
        self.rows[var as usize] = if span < self.widest_row && start < MOST_ENTRIES {
            self.positions.resize(start + span as usize + 1, NO_STEP);
            Row::At { start: start as u32, lowest }
        } else {
            Row::Wide
        };
    }
}
