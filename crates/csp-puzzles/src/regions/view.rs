//! The regions and their queens, as text and as a picture.

use super::Regions;
use crate::picture::{INK, Picture, tint};

const CELL: f64 = 40.0;

/// The grid as it was written, with each queen's cell in brackets.
pub(super) fn text(regions: &Regions, answer: &[i64]) -> String {
    let width = regions.labels.iter().map(|label| label.chars().count()).max().unwrap_or(1);
    let line = |(row, &queen): (&[usize], &i64)| {
        let cell = |(&region, column): (&usize, i64)| {
            let [open, close] = if column == queen { ['[', ']'] } else { [' ', ' '] };
            format!("{open}{:>width$}{close}", regions.labels[region])
        };
        row.iter().zip(0..).map(cell).collect::<String>().trim_end().to_owned() + "\n"
    };
    regions.rows().zip(answer).map(line).collect()
}

pub(super) fn picture(regions: &Regions, answer: Option<&[i64]>) -> Picture {
    let size = regions.size();
    let corner = |place: usize| [place % size, place / size].map(|index| index as f64 * CELL);
    let mut picture = Picture::blank(size as f64 * CELL, size as f64 * CELL);
    for (place, &region) in regions.cells.iter().enumerate() {
        picture.rect(corner(place), [CELL, CELL], &tint(region));
    }
    picture.grid([0.0, 0.0], CELL, [size; 2], [size; 2]);
    for (place, &region) in regions.cells.iter().enumerate() {
        let [x, y] = corner(place);
        if place % size > 0 && regions.cells[place - 1] != region {
            picture.line([x, y], [x, y + CELL], 2.0, INK);
        }
        if place >= size && regions.cells[place - size] != region {
            picture.line([x, y], [x + CELL, y], 2.0, INK);
        }
    }
    for (row, &column) in answer.unwrap_or_default().iter().enumerate() {
        picture.queen(corner(row * size + column as usize), CELL);
    }
    picture
}
