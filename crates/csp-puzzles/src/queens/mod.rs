//! N-Queens, with the model of the `nqueens` crate.

use csp_core::{IntVar, Strategy};
use csp_lab::Layout;
use nqueens::Queens;
use nqueens::format::{Format, Writer};
use serde_json::json;

use crate::text::quoted;
use crate::{Formulation, Picture, Purpose, Puzzle, ReadError};

const SQUARE_PIXELS: f64 = 40.0;
const MOST_PIXELS: f64 = 1200.0;

/// An N×N board to put N queens on. An answer is the column of each row's queen, from 0.
///
/// ```
/// use csp_puzzles::{Chessboard, Inquiry};
///
/// assert_eq!(Inquiry::new(&Chessboard::read("8")?).count()?.exact(), Some(92));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Chessboard(Queens);

impl Chessboard {
    /// The largest N.
    pub const MAX_SIZE: usize = Queens::MAX_N;

    /// Reads N.
    pub fn read(text: &str) -> Result<Self, ReadError> {
        let queens = text.trim().parse().ok().and_then(|size| Queens::new(size).ok());
        queens.map(Self).ok_or_else(|| {
            let (most, found) = (Self::MAX_SIZE, quoted(text.trim()));
            ReadError::of_whole(format!("N must be a whole number from 0 to {most}, not {found}"))
        })
    }
}

impl Puzzle for Chessboard {
    fn formulate(&self, purpose: Purpose, _: Option<i64>) -> Formulation {
        // Restarts and a careful order pay only on a board too large to list.
        let is_listable = purpose == Purpose::All && self.0.column.len() <= 20;
        let strategy = if is_listable { Strategy::new() } else { self.0.quickest_order() };
        Formulation::new(self.0.model.clone(), self.0.column.clone(), strategy)
    }

    fn layout(&self, answer: &[IntVar]) -> Layout {
        Layout::Chessboard(answer.into())
    }

    fn text(&self, answer: &[i64]) -> String {
        let mut text = Vec::new();
        Writer::new(&mut text, Format::Grid, answer.len())
            .and_then(|mut writer| writer.write(answer.iter().map(|&column| column as u32)))
            .expect("an answer's queens are on the board");
        String::from_utf8_lossy(&text).into_owned()
    }

    fn json(&self, answer: &[i64]) -> String {
        json!(answer).to_string()
    }

    fn picture(&self, answer: Option<&[i64]>) -> Picture {
        let size = self.0.column.len() as f64;
        let square = SQUARE_PIXELS.min((MOST_PIXELS / size).floor()).max(1.0);
        let mut picture = Picture::blank(size * square, size * square);
        picture.element(format_args!(
            r#"<rect width="{size}" height="{size}" transform="scale({square})" fill="url(#squares)"/>"#
        ));
        for (row, &column) in answer.unwrap_or_default().iter().enumerate() {
            picture.queen([column as f64 * square, row as f64 * square], square);
        }
        picture
    }
}
