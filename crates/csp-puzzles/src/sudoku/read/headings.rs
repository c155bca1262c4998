//! Removes the numbers or letters that head a grid's rows and columns. They look like cells, and
//! only their order and the grid's shape give them away.

use super::line::{Dashes, Row, remove_rows};
use super::mark::Mark;
use super::padding::is_empty;
use super::sizes::{has_square_boxes, is_size};
use crate::text::labels::counting_up;
use crate::text::most_common;

/// A spreadsheet may add this many empty columns after a grid whose rows alone have labels.
const MOST_PADDING: usize = 2;

pub(super) fn remove(rows: &mut Vec<Row>) {
    let mut is_heading = vec![false; rows.len()];
    let filled: Vec<usize> = (0..rows.len()).filter(|&place| is_filled(&rows[place])).collect();
    let (mut at, mut last_end) = (0, 0);
    while at < filled.len() {
        let ahead = filled[at..].iter().map(|&place| &rows[place]);
        let (start, size) = if let Some(size) = headed_and_labelled(ahead.clone(), at == last_end) {
            is_heading[filled[at]] = true;
            (at + 1, size)
        } else if let Some(size) = labelled(ahead, filled.len()) {
            (at, size)
        } else {
            at += 1;
            continue;
        };
        at = start + size;
        remove_labels(rows, &filled[start..at]);
        // The heading may be repeated below the last row.
        if let [last] = filled[at..] {
            is_heading[last] = heading_widths(&rows[last]).any(|width| width == size);
        }
        last_end = at;
    }
    if last_end == 0 {
        mark_lone_headings(rows, &mut is_heading);
    }
    remove_rows(rows, |place, _| is_heading[place]);
}

fn is_filled(row: &Row) -> bool {
    !is_empty(row) && row.dashes != Dashes::Only
}

fn written(row: &Row) -> impl Iterator<Item = Mark> + Clone {
    row.marks.iter().copied().filter(|&mark| mark != Mark::Empty)
}

fn indent(row: &Row) -> usize {
    row.marks.iter().take_while(|&&mark| mark == Mark::Empty).count()
}

/// The number of columns that a row could head, without a corner cell and with one.
fn heading_widths(row: &Row) -> impl Iterator<Item = usize> {
    [0, 1].into_iter().filter_map(|corner| {
        let labels = written(row).skip(corner);
        let width = counting_up(labels.clone().map(Mark::ordinal));
        (is_size(width) && width == labels.count()).then_some(width)
    })
}

/// The same for a heading with a corner, and with one label lost or mistyped.
fn damaged_heading_width(row: &Row) -> Option<usize> {
    let size = row.marks.len() - 1;
    let misses = |first| {
        (first..)
            .zip(&row.marks[1..])
            .filter(|&(label, mark)| mark.ordinal() != Some(label))
            .count()
    };
    let is_close = [0, 1, 10].into_iter().any(|first| misses(first) == 1);
    let has_no_value = matches!(row.marks[0], Mark::Empty | Mark::Unknown(_));
    (is_close && has_no_value && is_size(size) && !has_square_boxes(size + 1)).then_some(size)
}

/// The size of a grid that begins with a heading, and has a label before each row.
fn headed_and_labelled<'a>(
    mut rows: impl Iterator<Item = &'a Row> + Clone,
    is_at_start: bool,
) -> Option<usize> {
    let heading = rows.next()?;
    heading_widths(heading).chain(damaged_heading_width(heading)).find(|&size| {
        let grid: Vec<&Row> = rows.clone().take(size).collect();
        let Some(width) = width_after_label(&grid).filter(|_| grid.len() == size) else {
            return false;
        };
        let labels = grid.iter().map(|row| written(row).next()?.ordinal());
        // Read as cells, labels that count up would clash in the first box.
        if width >= size && counting_up(labels) == size {
            return is_at_start || !has_square_boxes(size + 1);
        }
        let has_bare_corner = written(heading).count() == size
            && (indent(heading) == indent(grid[0]) + 1 || heading.marks.len() == size);
        width == size && has_bare_corner && !has_square_boxes(size + 1)
    })
}

/// The size of a grid that has a label before each row, and could not be a grid with them.
fn labelled<'a>(rows: impl Iterator<Item = &'a Row> + Clone, all_rows: usize) -> Option<usize> {
    let labels = rows.clone().map(|row| written(row).next()?.ordinal());
    // As on a chessboard, the rows may count down to 1.
    let top = labels.clone().next()?.filter(|&top| top > 1);
    let downwards =
        top.filter(|&top| labels.clone().take(top as usize).eq((1..=top).rev().map(Some)));
    let size = downwards.map_or_else(|| counting_up(labels), |top| top as usize);
    let grid: Vec<&Row> = rows.take(size).collect();
    let width = width_after_label(&grid)?;
    let most_cells = size + 1 + usize::from(repeats_label(&grid, size));
    let whole = grid[0].marks.len();
    let fits = (size..=size + MOST_PADDING).contains(&width)
        && grid.iter().all(|row| written(row).count() <= most_cells);
    (is_size(size) && fits && !has_square_boxes(whole) && whole != all_rows).then_some(size)
}

/// How many cells follow the labels, if those stand in one column.
fn width_after_label(grid: &[&Row]) -> Option<usize> {
    let column = indent(grid.first()?);
    let width = most_common(grid.iter().map(|row| row.marks.len()));
    grid.iter().all(|row| indent(row) == column).then(|| width - column - 1)
}

fn repeats_label(grid: &[&Row], size: usize) -> bool {
    grid.iter().all(|row| row.marks.get(indent(row) + size + 1) == row.marks.get(indent(row)))
}

fn remove_labels(rows: &mut [Row], grid: &[usize]) {
    let size = grid.len();
    let has_both_sides = repeats_label(&grid.iter().map(|&at| &rows[at]).collect::<Vec<_>>(), size);
    for &place in grid {
        let (column, marks) = (indent(&rows[place]), &mut rows[place].marks);
        marks.drain(..=column);
        if has_both_sides {
            marks.remove(size);
        }
    }
    rows[grid[0]].follows_gap = true;
}

/// Without labels, a first row that counts up is a heading only if whole grids follow it.
fn mark_lone_headings(rows: &[Row], is_heading: &mut [bool]) {
    let Some(first) = rows.iter().position(is_filled) else { return };
    let heading = &rows[first];
    let Some(size) = heading_widths(heading).find(|&size| size == written(heading).count()) else {
        return;
    };
    let is_repeat = |row: &Row| row.marks == heading.marks;
    let has_digits = |row: &Row| row.marks.iter().any(|mark| matches!(mark, Mark::Digit(1..)));
    let is_headed = |grid: &[Row]| {
        let filled = grid.iter().filter(|row| is_filled(row)).count();
        // A row of the grid would be as long as the others, in their alphabet, and clash with none.
        let is_unlike = |row: &Row| {
            let mut pairs = row.marks.iter().zip(&heading.marks);
            row.marks.len() != heading.marks.len()
                || has_digits(row) && !has_digits(heading)
                || pairs.any(|(a, b)| a == b && *a != Mark::Empty)
        };
        filled > 0 && filled.is_multiple_of(size)
            || filled < size
                && grid.len() >= size
                && grid.iter().filter(|row| is_filled(row)).any(is_unlike)
    };
    if rows[first + 1..].split(is_repeat).all(is_headed) {
        is_heading.iter_mut().zip(rows).for_each(|(flag, row)| *flag = is_repeat(row));
    }
}
