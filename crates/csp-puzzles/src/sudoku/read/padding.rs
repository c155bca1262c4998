//! Tells the empty rows and columns that a spreadsheet adds from those of the puzzle.

use super::line::{self, Row};
use super::mark::Mark;
use super::sizes::has_square_boxes;
use crate::text::most_common;

/// Removes the padding from rows that follow each other with no title between them.
pub(super) fn remove(rows: &mut Vec<Row>) {
    remove_columns(rows);
    remove_rows(rows);
}

pub(super) fn is_empty(row: &Row) -> bool {
    row.marks.iter().all(|&mark| mark == Mark::Empty)
}

fn remove_columns(rows: &mut [Row]) {
    let filled = || rows.iter().filter(|row| !is_empty(row));
    let width = most_common(filled().map(|row| row.marks.len()));
    if has_square_boxes(width) {
        return;
    }
    let is_unused = |column: usize| {
        filled().all(|row| row.marks.get(column).is_none_or(|&mark| mark == Mark::Empty))
    };
    let unused: Vec<usize> = (0..width).filter(|&column| is_unused(column)).collect();
    let fits = |size: usize| {
        has_square_boxes(size)
            && (rows.len().is_multiple_of(size) || filled().count().is_multiple_of(size))
    };
    let dropped = if fits(width - unused.len()) {
        unused
    } else if width > 0 && unused.last() == Some(&(width - 1)) && unused[0] > 0 && fits(width - 1) {
        vec![width - 1]
    } else {
        return;
    };
    for row in rows {
        let mut columns = 0..;
        row.marks.retain(|_| columns.next().is_some_and(|column| !dropped.contains(&column)));
    }
}

fn remove_rows(rows: &mut Vec<Row>) {
    let size = most_common(rows.iter().map(|row| row.marks.len()));
    rows.retain(|row| !is_empty(row) || row.marks.len() == size);
    let filled = rows.iter().filter(|row| !is_empty(row)).count();
    if filled == 0 {
        // Only an empty grid of just the right size is meant as one.
        return rows.truncate(if rows.len() < size { 0 } else { rows.len() });
    }
    let is_between_grids = rows.split(is_empty).all(|grid| grid.len().is_multiple_of(size));
    if is_between_grids || filled.is_multiple_of(size) && !rows.len().is_multiple_of(size) {
        return line::remove_rows(rows, |_, row| is_empty(row));
    }
    // A grid with empty rows of its own: the surplus is padding if it can lie at one end only.
    let leading = rows.iter().take_while(|row| is_empty(row)).count();
    let trailing = rows.iter().rev().take_while(|row| is_empty(row)).count();
    let surplus = rows.len().saturating_sub(size);
    if surplus < size && surplus <= leading + trailing {
        if leading == 0 || surplus == leading + trailing {
            rows.drain(..leading);
            rows.truncate(size);
        } else if trailing == 0 {
            rows.drain(..surplus);
        }
    }
}
