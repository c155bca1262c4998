//! A sheet of chessboards, in units of one square.

use std::io::{self, Write};

/// The definitions of `#queen` and of the pattern `#squares`, in units of one square. `csp-puzzles`
/// draws with them too, so they are public, but they are no part of the stable interface.
pub const SVG_PIECES: &str = include_str!("pieces.svg");

pub(super) const MAX_N: usize = 1000;
const MOST_QUEENS: usize = 50_000;
const PIXELS_PER_SQUARE: usize = 32;
const MOST_PIXELS_ACROSS: usize = 1200;

pub(super) fn most_boards(n: usize) -> usize {
    MOST_QUEENS / n.max(1)
}

pub(super) fn draw(out: &mut impl Write, n: usize, placements: &[Vec<u32>]) -> io::Result<()> {
    let count = placements.len();
    let across = count.saturating_sub(1).isqrt() + 1;
    let pitch = n + 1;
    let (width, height) = (across * pitch + 1, count.div_ceil(across) * pitch + 1);
    let pixels_across = MOST_PIXELS_ACROSS.min(width * PIXELS_PER_SQUARE);
    let pixels_down = pixels_across * height / width;

    write!(out, r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}""#)?;
    writeln!(out, r#" width="{pixels_across}" height="{pixels_down}">"#)?;
    writeln!(out, "<title>{n}-Queens: {count} shown</title>")?;
    out.write_all(SVG_PIECES.as_bytes())?;
    for (number, placement) in placements.iter().enumerate() {
        let (x, y) = (number % across * pitch + 1, number / across * pitch + 1);
        writeln!(out, r#"<g transform="translate({x} {y})">"#)?;
        writeln!(out, r#"<rect width="{n}" height="{n}" fill="url(#squares)"/>"#)?;
        for (row, column) in placement.iter().enumerate() {
            writeln!(out, r##"<use href="#queen" x="{column}" y="{row}"/>"##)?;
        }
        writeln!(out, "</g>")?;
    }
    writeln!(out, "</svg>")
}
