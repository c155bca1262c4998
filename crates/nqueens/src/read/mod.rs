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
//! The first rows tell the format. A drawn board may also be a matrix of 0 and 1, and have grid
//! lines, coordinates, or a spreadsheet's blank cells. Nested lists may hold either kind of board.
//! `docs/nqueens.md` in the repository lists the forms.
//!
//! A board may have up to 2^32 rows as columns, and takes about 5 bytes a row.

mod cell;
mod columns;
pub(crate) mod drawn;
mod layout;
mod lists;
mod rows;
mod scanner;
mod table;

use std::io::{self, BufRead};

use crate::Fault;
pub(crate) use cell::Mark;
use layout::Form;
use rows::Item;
use scanner::Scanner;
pub(crate) use table::Table;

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

pub(crate) fn malformed(line: u64, cause: impl ToString) -> ReadError {
    ReadError::Malformed { line, cause: cause.to_string() }
}

/// The boards of a text. It ends after the first error.
pub fn boards(text: impl BufRead) -> impl Iterator<Item = Result<Board, ReadError>> {
    let (mut unread, mut table) = (Some(text), None);
    std::iter::from_fn(move || {
        let board = match unread.take() {
            Some(text) => first_board(text, &mut table),
            None => next_board(table.as_mut()?, &mut false),
        };
        if !matches!(board, Ok(Some(_))) {
            table = None;
        }
        board.transpose()
    })
}

fn first_board<R: BufRead>(
    text: R,
    table: &mut Option<Table<R>>,
) -> Result<Option<Board>, ReadError> {
    let mut scanner = Scanner::new(text);
    let starts_with_line_end = matches!(scanner.peek()?, Some(b'\r' | b'\n'));
    let table = table.insert(Table::of_either_form(scanner)?);
    let mut has_empty_list = false;
    match next_board(table, &mut has_empty_list)? {
        None if has_empty_list => Ok(None),
        // One empty line is how the board with no rows is written.
        None if starts_with_line_end && table.line() == 2 => Ok(Some(checked(1, Vec::new()))),
        None => Err(ReadError::Empty),
        board => Ok(board),
    }
}

fn next_board(
    table: &mut Table<impl BufRead>,
    has_empty_list: &mut bool,
) -> Result<Option<Board>, ReadError> {
    loop {
        return Ok(Some(match table.next()? {
            None => return Ok(None),
            Some(Item::Break) => continue,
            Some(Item::EmptyList { .. }) => {
                *has_empty_list = true;
                continue;
            }
            // No solution begins with an empty row, so this one stands between boards.
            Some(Item::Row(row)) if row.is_blank() => continue,
            Some(Item::Row(row)) if table.form() == Form::Drawn => drawn::board(table, row)?,
            Some(Item::Row(row)) => checked(row.line, columns::placement(&row)?),
            Some(Item::Placement { line, placement }) => checked(line, placement),
        }));
    }
}

fn checked(line: u64, placement: Vec<u32>) -> Board {
    Board { line, solution: crate::check(&placement).map(|()| placement) }
}

#[cfg(test)]
mod tests;
