//! Pictures side by side in one SVG document.

use std::fmt;

use nqueens::format::SVG_PIECES;

use super::{Anchor, INK, PAPER, Picture};

const MARGIN: f64 = 20.0;
const CAPTION_SIZE: f64 = 15.0;
const MOST_PICTURES: usize = 1000;
const MOST_BYTES: usize = 50 << 20;

/// Pictures in rows, each with a caption. It displays as an SVG document.
///
/// ```
/// use csp_puzzles::{Puzzle, Sheet, Sudoku};
///
/// let mut sheet = Sheet::new();
/// sheet.add(Sudoku::read("1... ..2. .3.. ...4")?.picture(None), "<easy>");
/// assert!(sheet.to_string().contains("&lt;easy&gt;"));
/// # Ok::<(), csp_puzzles::ReadError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Sheet {
    pictures: Vec<(Picture, String)>,
    bytes: usize,
}

impl Sheet {
    /// A sheet with nothing on it.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a picture after the others. The caption may be empty.
    pub fn add(&mut self, picture: Picture, caption: &str) {
        self.bytes += picture.elements.len();
        self.pictures.push((picture, caption.to_owned()));
    }

    /// Whether more would be too much for a viewer: it holds 1,000 pictures, or 50 MB.
    pub fn is_full(&self) -> bool {
        self.pictures.len() >= MOST_PICTURES || self.bytes >= MOST_BYTES
    }
}

impl fmt::Display for Sheet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let greatest = |measure: fn(&Picture, &str) -> f64| {
            self.pictures
                .iter()
                .map(|(picture, caption)| measure(picture, caption))
                .fold(0.0, f64::max)
        };
        let cell_width = greatest(|picture, caption| {
            picture.width.max(0.6 * CAPTION_SIZE * caption.chars().count() as f64)
        });
        let cell_height = greatest(|picture, caption| {
            picture.height + if caption.is_empty() { 0.0 } else { 2.0 * CAPTION_SIZE }
        });
        let (pitch_across, pitch_down) = (cell_width.ceil() + MARGIN, cell_height.ceil() + MARGIN);
        let count = self.pictures.len();
        let across = count.saturating_sub(1).isqrt() + 1;
        let width = across as f64 * pitch_across + MARGIN;
        let height = count.div_ceil(across) as f64 * pitch_down + MARGIN;

        write!(f, r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}""#)?;
        writeln!(
            f,
            r#" width="{width}" height="{height}" font-family="sans-serif" stroke-linecap="square">"#
        )?;
        f.write_str(SVG_PIECES)?;
        writeln!(f, r#"<rect width="{width}" height="{height}" fill="{PAPER}"/>"#)?;
        for (number, (picture, caption)) in self.pictures.iter().enumerate() {
            let indent = ((cell_width - picture.width) / 2.0).floor();
            let x = MARGIN + (number % across) as f64 * pitch_across + indent;
            let y = MARGIN + (number / across) as f64 * pitch_down;
            let mut below = Picture::blank(0.0, 0.0);
            if !caption.is_empty() {
                let place = [picture.width / 2.0, picture.height + 1.3 * CAPTION_SIZE];
                below.text(place, Anchor::Middle, CAPTION_SIZE, INK, caption);
            }
            writeln!(
                f,
                "<g transform=\"translate({x} {y})\">\n{}{}</g>",
                picture.elements, below.elements
            )?;
        }
        writeln!(f, "</svg>")
    }
}
