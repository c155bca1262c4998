//! The sizes that a Sudoku can have.

use crate::Sudoku;

/// The usual height of a box: as near to square as can be, and never taller than wide.
pub(crate) fn box_height(size: usize) -> Option<usize> {
    (2..=size.isqrt()).rev().find(|&height| size.is_multiple_of(height))
}

pub(crate) fn is_size(size: usize) -> bool {
    size <= Sudoku::MAX_SIZE && box_height(size).is_some()
}

pub(super) fn has_square_boxes(size: usize) -> bool {
    is_size(size) && size.isqrt().pow(2) == size
}

pub(super) fn size_with_cells(cells: usize) -> Option<usize> {
    Some(cells.isqrt()).filter(|&size| size * size == cells && is_size(size))
}

/// The size that someone who wrote this many cells probably meant.
pub(super) fn nearest_size(cells: usize) -> usize {
    [4, 6, 9, 12, 16, 25].into_iter().min_by_key(|size| cells.abs_diff(size * size)).unwrap_or(9)
}
