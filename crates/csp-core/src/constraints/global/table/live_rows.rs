//! The rows of a table that the domains still allow.

use std::sync::Arc;

use super::matrix::Matrix;
use crate::constraints::global::shrinking_set::ShrinkingSet;
use crate::{Cell, Context, Event, Setup};

#[derive(Clone)]
pub(super) struct LiveRows {
    pub(super) matrix: Arc<Matrix>,
    pub(super) columns: Vec<LiveColumn>,
    /// A bit for each row.
    pub(super) words: Vec<Cell>,
    /// The places of the words that are not zero.
    pub(super) filled: ShrinkingSet<usize>,
    scratch: Vec<u64>,
}

#[derive(Clone)]
pub(super) struct LiveColumn {
    /// The entries whose values the rows account for as present.
    pub(super) entries: ShrinkingSet<LiveEntry>,
    /// The size of the domain when that was last so.
    pub(super) size: Cell,
}

#[derive(Clone, Copy)]
pub(super) struct LiveEntry {
    pub(super) id: usize,
    pub(super) value: i64,
    /// The word of its mask that had a live row when one was last sought, after its place.
    pub(super) residue: (usize, u64),
}

/// The columns that lost entries.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Changed {
    None,
    One(usize),
    Several,
}

impl LiveRows {
    pub(super) fn new(matrix: Matrix) -> Self {
        let entry = |id| LiveEntry { id, value: matrix.values[id], residue: (0, 0) };
        let columns = matrix.columns.iter().map(|column| LiveColumn {
            entries: ShrinkingSet::new(column.entries.clone().map(entry)),
            size: Cell::default(),
        });
        Self {
            columns: columns.collect(),
            words: Vec::new(),
            filled: ShrinkingSet::new(0..matrix.words()),
            scratch: vec![0; matrix.words()],
            matrix: Arc::new(matrix),
        }
    }

    pub(super) fn attach(&mut self, setup: &mut Setup) {
        for (live, column) in self.columns.iter_mut().zip(&self.matrix.columns) {
            setup.watch(column.var, Event::Domain);
            live.entries.attach(setup);
            live.size = setup.cell(0);
        }
        setup.idempotent();
        self.filled.attach(setup);
        let rows_from = |word: usize| (self.matrix.height - 64 * word).min(64);
        let words = (0..self.matrix.words()).map(|word| setup.cell(!0 >> (64 - rows_from(word))));
        self.words = words.collect();
    }

    /// Drops the rows that have a lost value: by the masks of the values lost, or by those of the
    /// values kept, whichever are fewer.
    #[inline(always)]
    pub(super) fn update(&mut self, cx: &mut impl Context) -> Changed {
        let mut changed = Changed::None;
        for (place, (live, column)) in self.columns.iter_mut().zip(&self.matrix.columns).enumerate()
        {
            let size = cx.size(column.var);
            if size == cx.get(live.size) {
                continue;
            }
            cx.set(live.size, size);
            let (kept, lost) =
                live.entries.retain(cx, |entry, cx| cx.contains(column.var, entry.value));
            if lost.is_empty() {
                continue;
            }
            changed = if changed == Changed::None { Changed::One(place) } else { Changed::Several };

            let (entries, flip) = if lost.len() < kept.len() { (lost, !0) } else { (kept, 0) };
            let filled = self.filled.members(cx).iter().copied();
            filled.clone().for_each(|word| self.scratch[word] = 0);
            for entry in entries {
                let mask = &self.matrix.masks[entry.id];
                mask.for_each_word(filled.clone(), |word, rows| self.scratch[word] |= rows);
            }
            self.filled.retain(cx, |&mut word, cx| {
                let old = cx.get(self.words[word]);
                let new = old & (self.scratch[word] ^ flip);
                if new != old {
                    cx.set(self.words[word], new);
                }
                new != 0
            });
        }
        changed
    }
}
