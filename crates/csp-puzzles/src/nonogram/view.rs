//! A nonogram as rows of `#` and `.`, and as a picture with its clues.

use super::Nonogram;
use crate::picture::{Anchor, INK, Picture};

const CELL: f64 = 18.0;
const TITLE_HEIGHT: f64 = 32.0;
const LONGEST_TITLE: usize = 80;

pub(super) fn rows(nonogram: &Nonogram, answer: &[i64]) -> impl Iterator<Item = String> {
    let row = |cells: &[i64]| cells.iter().map(|&cell| if cell == 1 { '#' } else { '.' }).collect();
    answer.chunks(nonogram.columns.len()).map(row)
}

pub(super) fn picture(nonogram: &Nonogram, answer: Option<&[i64]>) -> Picture {
    let (across, down) = (nonogram.columns.len(), nonogram.rows.len());
    let room = |clues: &[Vec<usize>]| clues.iter().map(Vec::len).fold(1, usize::max) as f64 * CELL;
    let left = room(&nonogram.rows);
    let top = room(&nonogram.columns) + if nonogram.title.is_some() { TITLE_HEIGHT } else { 0.0 };
    let width = left + across as f64 * CELL;
    let mut picture = Picture::blank(width, top + down as f64 * CELL);

    if let Some(title) = &nonogram.title {
        let title: String = title.chars().take(LONGEST_TITLE).collect();
        let size = (1.6 * width / title.chars().count() as f64).min(17.0);
        picture.text([width / 2.0, 10.0], Anchor::Middle, size, INK, title);
    }
    for (along, away, run) in clue_places(&nonogram.rows) {
        picture.text([left - away, top + along], Anchor::Middle, 11.0, INK, run);
    }
    for (along, away, run) in clue_places(&nonogram.columns) {
        picture.text([left + along, top - away], Anchor::Middle, 11.0, INK, run);
    }
    for (place, _) in answer.unwrap_or_default().iter().enumerate().filter(|&(_, &cell)| cell == 1)
    {
        let corner = [left + (place % across) as f64 * CELL, top + (place / across) as f64 * CELL];
        picture.rect(corner, [CELL, CELL], "#33405a");
    }
    picture.grid([left, top], CELL, [across, down], [5, 5]);
    picture
}

/// Each run, with how far along the grid's edge and how far away from it its number stands.
fn clue_places(clues: &[Vec<usize>]) -> impl Iterator<Item = (f64, f64, usize)> {
    let middle = |index: usize| (index as f64 + 0.5) * CELL;
    clues.iter().enumerate().flat_map(move |(line, runs)| {
        let runs = if runs.is_empty() { &[0] } else { &runs[..] };
        runs.iter().rev().enumerate().map(move |(index, &run)| (middle(line), middle(index), run))
    })
}
