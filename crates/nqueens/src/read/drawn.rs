//! A board as rows of squares. Both verifying and completing read one here.

use std::io::BufRead;

use super::cell::Cell;
use super::rows::{Item, Row};
use super::{Board, Mark, ReadError, Table, checked, malformed};
use crate::{Fault, Square};

/// Reads the board that begins with `first`, and passes each square that is not empty to `put`,
/// which may refuse it. A board ends when it is square, so nothing need stand between two.
pub(crate) fn read_squares(
    table: &mut Table<impl BufRead>,
    first: Row,
    mut put: impl FnMut(Square, Mark) -> Result<(), &'static str>,
) -> Result<(), ReadError> {
    let has_blanks = first.cells.contains(&Cell::Blank);
    let advice = if has_blanks {
        "; blank cells count, unless empty squares are written as `.`"
    } else {
        ""
    };
    let (line, n, mut first) = (first.line, first.width(), Some(Item::Row(first)));
    for row in 0..n {
        let Some(Item::Row(drawn)) =
            first.take().map_or_else(|| table.next(), |it| Ok(Some(it)))?
        else {
            let cause = format!("this board is {n} wide but {row} high; it must be square{advice}");
            return Err(malformed(line, cause));
        };
        let refuse = |cause: &str| malformed(drawn.line, cause);
        if let Some(cell) = drawn.cells.iter().find(|cell| cell.mark().is_none()) {
            let advice = "a comment begins with `#`";
            return Err(refuse(&format!("expected `Q`, `.` or `x`, but found {cell}; {advice}")));
        }
        if drawn.width() != n {
            let width = drawn.width();
            return Err(refuse(&format!("this row has {width} squares, but the first has {n}")));
        }
        for (column, mark) in drawn.cells.iter().filter_map(|cell| cell.mark()).enumerate() {
            if mark != Mark::Empty {
                put(Square { row, column }, mark).map_err(refuse)?;
            }
        }
    }
    Ok(())
}

/// The board that begins with `first`, judged as a solution.
pub(super) fn board(table: &mut Table<impl BufRead>, first: Row) -> Result<Board, ReadError> {
    let (line, n) = (first.line, first.width());
    let (mut placement, mut fault) = (Vec::with_capacity(n), None);
    read_squares(table, first, |square, mark| {
        if mark == Mark::Queen && fault.is_none() {
            match placement.get(square.row) {
                Some(&column) => {
                    fault =
                        Some(Fault::Attack(Square { column: column as usize, ..square }, square))
                }
                None if placement.len() < square.row => {
                    fault = Some(Fault::EmptyRow(placement.len()))
                }
                None => placement.push(square.column as u32),
            }
        }
        Ok(())
    })?;
    Ok(match fault.or((placement.len() < n).then_some(Fault::EmptyRow(placement.len()))) {
        Some(fault) => Board { line, solution: Err(fault) },
        None => checked(line, placement),
    })
}
