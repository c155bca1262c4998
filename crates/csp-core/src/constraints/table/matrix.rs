//! The part of a table that never changes. An *entry* is one value of one column.

use std::ops::Range;

use crate::IntVar;

pub(super) struct Matrix {
    pub(super) columns: Vec<Column>,
    pub(super) height: usize,
    /// By entry. Those of one column are in increasing order.
    pub(super) values: Vec<i64>,
    /// By entry, the rows that have it.
    pub(super) masks: Vec<Mask>,
    /// The entries of each row in turn.
    cells: Vec<u32>,
}

pub(super) struct Column {
    pub(super) var: IntVar,
    pub(super) entries: Range<usize>,
}

/// A set of rows. Rare values are stored sparsely, so memory stays in proportion to the table.
pub(super) enum Mask {
    Dense(Box<[u64]>),
    /// The words that are not zero, each after its place.
    Sparse(Box<[(usize, u64)]>),
}

impl Matrix {
    /// Takes `columns` of `vars` and of `rows`.
    pub(super) fn new(vars: &[IntVar], rows: &[&[i64]], columns: &[usize]) -> Self {
        let mut matrix = Self {
            columns: Vec::new(),
            height: rows.len(),
            values: Vec::new(),
            masks: Vec::new(),
            cells: vec![0; rows.len() * columns.len()],
        };
        for (place, &column) in columns.iter().enumerate() {
            let mut by_value: Vec<(i64, usize)> =
                rows.iter().map(|row| row[column]).zip(0..).collect();
            by_value.sort_unstable();
            let first = matrix.values.len();
            for equal in by_value.chunk_by(|a, b| a.0 == b.0) {
                for &(_, row) in equal {
                    matrix.cells[row * columns.len() + place] = matrix.values.len() as u32;
                }
                matrix.values.push(equal[0].0);
                matrix.masks.push(Mask::new(equal, matrix.words()));
            }
            matrix.columns.push(Column { var: vars[column], entries: first..matrix.values.len() });
        }
        matrix
    }

    /// The length of a set of rows.
    pub(super) fn words(&self) -> usize {
        self.height.div_ceil(64)
    }

    pub(super) fn row(&self, row: usize) -> &[u32] {
        &self.cells[row * self.columns.len()..][..self.columns.len()]
    }
}

impl Mask {
    /// From sorted (value, row).
    fn new(rows: &[(i64, usize)], words: usize) -> Self {
        let word = |near: &[(i64, usize)]| {
            (near[0].1 / 64, near.iter().map(|(_, row)| 1 << (row % 64)).sum())
        };
        let filled: Box<[_]> = rows.chunk_by(|a, b| a.1 / 64 == b.1 / 64).map(word).collect();
        if filled.len() * 8 < words {
            return Mask::Sparse(filled);
        }
        let mut dense = vec![0; words];
        filled.iter().for_each(|&(place, word)| dense[place] = word);
        Mask::Dense(dense.into())
    }

    /// Offers words with their places until `is_wanted` takes one. A dense mask offers only those
    /// at `places`.
    #[inline(always)]
    pub(super) fn find_word(
        &self,
        places: impl IntoIterator<Item = usize>,
        mut is_wanted: impl FnMut(usize, u64) -> bool,
    ) -> Option<(usize, u64)> {
        let is_wanted = |&(place, word): &(usize, u64)| is_wanted(place, word);
        match self {
            Mask::Dense(words) => {
                places.into_iter().map(|place| (place, words[place])).find(is_wanted)
            }
            Mask::Sparse(words) => words.iter().copied().find(is_wanted),
        }
    }

    /// Visits at least the words at `places` that are not zero.
    #[inline(always)]
    pub(super) fn for_each_word(
        &self,
        places: impl IntoIterator<Item = usize>,
        mut visit: impl FnMut(usize, u64),
    ) {
        self.find_word(places, |place, word| {
            visit(place, word);
            false
        });
    }
}
