//! Writes placements as text or as a picture.
//!
//! ```
//! use nqueens::format::{Format, Writer};
//!
//! let mut text = Vec::new();
//! let mut writer = Writer::new(&mut text, Format::Json, 4)?;
//! writer.write([1, 3, 0, 2])?;
//! writer.finish()?;
//! assert_eq!(text, b"[[\".Q..\",\"...Q\",\"Q...\",\"..Q.\"]]\n");
//! # Ok::<(), nqueens::format::WriteError>(())
//! ```

mod svg;

use std::io::{self, Write};

#[doc(hidden)]
pub use svg::SVG_PIECES;

/// The widest board that is written square by square: 100 MB of text.
const MAX_DRAWN_N: usize = 10_000;

/// A way to write boards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Rows of `.` and `Q`, with an empty line between boards.
    #[default]
    Grid,
    /// One line of JSON: a list of boards, each a list of rows.
    Json,
    /// One placement a line, such as `1 3 0 2`.
    Columns,
    /// One picture of all the boards.
    Svg,
}

/// Why boards cannot be written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// The board is too wide to draw.
    #[error("a board of N={n} is too large to draw; this format takes N up to {max_n}")]
    #[non_exhaustive]
    TooWide {
        /// The board's size.
        n: usize,
        /// The largest that the format takes.
        max_n: usize,
    },
    /// There are more boards than one picture holds.
    #[error("a picture holds at most {most} boards of this size")]
    #[non_exhaustive]
    TooMany {
        /// How many it holds.
        most: usize,
    },
    /// The output failed.
    #[error("cannot write the boards: {0}")]
    Io(#[from] io::Error),
}

/// Writes boards of one size. The text formats are streamed; a picture is written at the end.
#[derive(Debug)]
pub struct Writer<W> {
    out: W,
    format: Format,
    n: usize,
    is_first: bool,
    /// The boards of a picture, whose size must be known before its first line.
    pictured: Vec<Vec<u32>>,
}

impl<W: Write> Writer<W> {
    /// A writer for `n`×`n` boards. It makes many small writes, so `out` should be buffered.
    pub fn new(out: W, format: Format, n: usize) -> Result<Self, WriteError> {
        let max_n = match format {
            Format::Grid | Format::Json => MAX_DRAWN_N,
            Format::Svg => svg::MAX_N,
            Format::Columns => usize::MAX,
        };
        if n > max_n {
            return Err(WriteError::TooWide { n, max_n });
        }
        Ok(Self { out, format, n, is_first: true, pictured: Vec::new() })
    }

    /// Writes one placement.
    pub fn write(&mut self, placement: impl IntoIterator<Item = u32>) -> Result<(), WriteError> {
        let (placement, is_first) = (placement.into_iter(), std::mem::take(&mut self.is_first));
        match self.format {
            Format::Grid => {
                // The board with no rows is an empty line, to tell it from no board at all.
                self.text(if is_first && self.n > 0 { "" } else { "\n" })?;
                self.rows(placement, ["", "", "\n"])?;
            }
            Format::Json => {
                self.text(if is_first { "[[" } else { ",[" })?;
                self.rows(placement, [",", "\"", "\""])?;
                self.text("]")?;
            }
            Format::Columns => {
                let mut digits = itoa::Buffer::new();
                for (row, column) in placement.enumerate() {
                    if row > 0 {
                        self.text(" ")?;
                    }
                    self.text(digits.format(column))?;
                }
                self.text("\n")?;
            }
            Format::Svg if self.pictured.len() == svg::most_boards(self.n) => {
                return Err(WriteError::TooMany { most: self.pictured.len() });
            }
            Format::Svg => self.pictured.push(placement.collect()),
        }
        Ok(())
    }

    /// Passes on what has been written so far.
    pub fn flush(&mut self) -> Result<(), WriteError> {
        Ok(self.out.flush()?)
    }

    /// Closes the list or draws the picture, and flushes.
    pub fn finish(mut self) -> Result<(), WriteError> {
        match self.format {
            Format::Grid | Format::Columns => {}
            Format::Json => self.text(if self.is_first { "[]\n" } else { "]\n" })?,
            Format::Svg => svg::draw(&mut self.out, self.n, &self.pictured)?,
        }
        self.flush()
    }

    fn rows(
        &mut self,
        placement: impl Iterator<Item = u32>,
        [between, before, after]: [&str; 3],
    ) -> io::Result<()> {
        let mut squares = vec![b'.'; self.n];
        for (row, queen) in placement.enumerate() {
            self.text(if row == 0 { "" } else { between })?;
            self.text(before)?;
            let off_board =
                || io::Error::new(io::ErrorKind::InvalidInput, "a queen is off the board");
            *squares.get_mut(queen as usize).ok_or_else(off_board)? = b'Q';
            self.out.write_all(&squares)?;
            squares[queen as usize] = b'.';
            self.text(after)?;
        }
        Ok(())
    }

    fn text(&mut self, text: &str) -> io::Result<()> {
        self.out.write_all(text.as_bytes())
    }
}
