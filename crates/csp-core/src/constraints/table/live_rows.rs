//! The rows of a table that the domains still allow.

use std::sync::Arc;

use super::matrix::{Mask, Matrix};
use crate::SparseSet;
use crate::{Cell, Context, Event, Setup};

#[derive(Clone)]
pub(super) struct LiveRows {
    pub(super) matrix: Arc<Matrix>,
    pub(super) columns: Vec<LiveColumn>,
    /// A bit for each row.
    pub(super) words: Vec<Cell>,
    /// The words that are not zero.
    pub(super) filled: SparseSet<Word>,
    scratch: Vec<u64>,
}

#[derive(Clone, Copy)]
pub(super) struct Word {
    pub(super) place: u32,
    cell: Cell,
}

#[derive(Clone)]
pub(super) struct LiveColumn {
    /// The entries whose values the rows account for as present.
    pub(super) entries: SparseSet<LiveEntry>,
    /// The size of the domain when that was last so.
    pub(super) size: Cell,
}

#[derive(Clone, Copy)]
pub(super) struct LiveEntry {
    pub(super) id: usize,
    pub(super) value: i64,
    /// The word of its mask that had a live row when one was last sought, after its cell.
    pub(super) residue: (Cell, u64),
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
        Self {
            columns: Vec::new(),
            words: Vec::new(),
            filled: SparseSet::new([]),
            scratch: vec![0; matrix.words()],
            matrix: Arc::new(matrix),
        }
    }

    pub(super) fn attach(&mut self, setup: &mut Setup) {
        setup.idempotent();
        let matrix = &*self.matrix;
        let rows_from = |word: usize| (matrix.height - 64 * word).min(64);
        self.words =
            (0..matrix.words()).map(|word| setup.cell(!0 >> (64 - rows_from(word)))).collect();
        self.filled =
            SparseSet::new(self.words.iter().zip(0..).map(|(&cell, place)| Word { place, cell }));
        self.filled.attach(setup);
        for column in &matrix.columns {
            setup.watch(column.var, Event::Domain);
            let entry =
                |id| LiveEntry { id, value: matrix.values[id], residue: (self.words[0], 0) };
            let mut entries = SparseSet::new(column.entries.clone().map(entry));
            entries.attach(setup);
            self.columns.push(LiveColumn { entries, size: setup.cell(0) });
        }
    }

    /// Counts the work of a run, which is at worst linear in the size of the table.
    #[inline(always)]
    pub(super) fn should_stop(&self, cx: &mut impl Context) -> bool {
        let words = self.filled.members(cx).len() * self.columns.len();
        cx.should_stop(words + self.matrix.values.len() / 4)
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
            let masks = &self.matrix.masks;
            // One value lost, or one left, is the usual case, and its mask needs no copy.
            let rows = match (entries, entries.first().map(|entry| &masks[entry.id])) {
                ([_], Some(Mask::Dense(rows))) => rows,
                _ => {
                    let filled = self.filled.members(cx).iter().map(|word| word.place as usize);
                    let union = &mut self.scratch[..];
                    filled.clone().for_each(|place| union[place] = 0);
                    for entry in entries {
                        masks[entry.id]
                            .for_each_word(filled.clone(), |place, rows| union[place] |= rows);
                    }
                    &*union
                }
            };
            self.filled.retain(cx, |word, cx| {
                let new = cx.get(word.cell) & (rows[word.place as usize] ^ flip);
                cx.set(word.cell, new);
                new != 0
            });
        }
        changed
    }
}
