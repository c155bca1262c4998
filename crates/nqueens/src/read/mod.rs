//! Reads boards in the `grid`, `json` and `columns` formats, one at a time and in linear time.
//!
//! ```
//! let text = "1 3 0 2\n0 1 2 3\n";
//! let boards = nqueens::read::boards(text.as_bytes()).collect::<Result<Vec<_>, _>>()?;
//! assert_eq!(boards[0].solution, Ok(vec![1, 3, 0, 2]));
//! assert!(boards[1].solution.is_err());
//! assert_eq!(boards[1].line, 2);
//! # Ok::<(), nqueens::read::ReadError>(())
//! ```
//!
//! The first sign that is not blank tells the format. Columns may be separated by spaces, tabs,
//! commas or semicolons, and so may the squares of a grid. `q` stands for `Q` too, and `#` begins
//! a comment. A board may have up to 2^32 rows as columns, and takes about 5 bytes a row.

mod columns;
mod drawn;
mod scanner;

use std::io::{self, BufRead};

use crate::Fault;
use scanner::Scanner;

/// A board that was well formed, whether or not it is a solution.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Board {
    /// The line on which it begins, from 1.
    pub line: u64,
    /// Its placement, or why it is not a solution.
    pub solution: Result<Vec<u32>, Fault>,
}

/// Why a text cannot be read as boards.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The text is malformed.
    #[error("line {line}: {cause}")]
    #[non_exhaustive]
    Malformed {
        /// Where, from 1.
        line: u64,
        /// What is wrong.
        cause: String,
    },
    /// There is no text. That is more often a failed writer than an answer, so it is no success.
    #[error("there is no board to read")]
    Empty,
    /// The input failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Start,
    Columns,
    Grid,
    Json,
    Done,
}

/// The boards of a text. It ends after the first error.
pub fn boards(text: impl BufRead) -> impl Iterator<Item = Result<Board, ReadError>> {
    let (mut scanner, mut state) = (Scanner::new(text), State::Start);
    std::iter::from_fn(move || {
        let board = next_board(&mut scanner, &mut state).transpose();
        if !matches!(board, Some(Ok(_))) {
            state = State::Done;
        }
        board
    })
}

fn next_board(
    scanner: &mut Scanner<impl BufRead>,
    state: &mut State,
) -> Result<Option<Board>, ReadError> {
    if *state == State::Done {
        return Ok(None);
    }
    let is_first = *state == State::Start;
    let starts_with_line_end = is_first && matches!(scanner.peek()?, Some(b'\r' | b'\n'));
    let sign = if *state == State::Json { None } else { scanner.skip_empty_lines()? };
    if is_first {
        *state = match sign {
            None if starts_with_line_end && scanner.line == 2 => {
                *state = State::Done;
                return Ok(Some(Board { line: 1, solution: Ok(Vec::new()) }));
            }
            None => return Err(ReadError::Empty),
            Some(b'[') => State::Json,
            Some(b'0'..=b'9' | b'-') => State::Columns,
            Some(b'.' | b'Q' | b'q') => State::Grid,
            Some(_) => {
                return Err(scanner.unexpected("a board in the grid, json or columns format"));
            }
        };
    }
    match *state {
        State::Json if is_first => drawn::first_json_board(scanner),
        State::Json => drawn::next_json_board(scanner),
        _ if sign.is_none() => Ok(None),
        State::Columns => columns::board(scanner).map(Some),
        _ => drawn::grid_board(scanner).map(Some),
    }
}

#[cfg(test)]
mod tests;
