//! A partial board as rows of `Q`, `.` and `x`.

use super::PartialBoard;
use super::read::{Line, malformed};
use crate::Square;
use crate::read::ReadError;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    Queen,
    Empty,
    Blocked,
}

pub(super) fn board<'a>(
    lines: impl Iterator<Item = Line<'a>> + Clone,
) -> Result<PartialBoard, ReadError> {
    let rows = lines.clone().filter(|line| !line.text.chars().all(is_separator));
    let first = rows.clone().next().ok_or(ReadError::Empty)?;
    let n = width(first)?;
    refuse_blank_squares(lines)?;
    let mut board = PartialBoard::new(n).map_err(|error| malformed(first.number, error))?;

    let mut height = 0;
    for line in rows {
        let refuse = |cause: String| Err(malformed(line.number, cause));
        match width(line)? {
            width if width != n => {
                return refuse(format!("this row has {width} squares, but the first has {n}"));
            }
            _ if height == n => {
                return refuse(format!(
                    "this row is one too many for a board {n} wide; give one square board"
                ));
            }
            _ => {}
        }
        for (column, mark) in marks(line).enumerate() {
            let square = Square { row: height, column };
            let marked = match mark? {
                Mark::Queen => board.place(square),
                Mark::Blocked => board.block(square),
                Mark::Empty => Ok(()),
            };
            marked.expect("the row and its width were checked");
        }
        height += 1;
    }
    if height < n {
        let cause = format!("this board is {n} wide but {height} high; it must be square");
        return Err(malformed(first.number, cause));
    }
    Ok(board)
}

/// Where empty squares are left blank, skipping the blanks would read a smaller board.
fn refuse_blank_squares<'a>(
    mut lines: impl Iterator<Item = Line<'a>> + Clone,
) -> Result<(), ReadError> {
    if lines.clone().any(|line| marks(line).any(|mark| matches!(mark, Ok(Mark::Empty)))) {
        return Ok(());
    }
    let has_blank =
        |line: &Line| line.text.replace(", ", ",").split([' ', '\t', ',', ';']).any(str::is_empty);
    match lines.find(has_blank) {
        Some(line) => Err(malformed(line.number, "a square is blank; write `.` for an empty one")),
        None => Ok(()),
    }
}

fn width(line: Line) -> Result<usize, ReadError> {
    marks(line).try_fold(0, |width, mark| mark.map(|_| width + 1))
}

fn marks(line: Line) -> impl Iterator<Item = Result<Mark, ReadError>> {
    line.text.chars().filter(|&sign| !is_separator(sign)).map(move |sign| match sign {
        'Q' | 'q' | '♛' | '♕' => Ok(Mark::Queen),
        '.' | '·' => Ok(Mark::Empty),
        'x' | 'X' | '×' => Ok(Mark::Blocked),
        _ => Err(malformed(
            line.number,
            format!("expected `Q`, `.` or `x`, but found {sign:?}; a comment begins with `#`"),
        )),
    })
}

fn is_separator(sign: char) -> bool {
    sign.is_whitespace() || matches!(sign, ',' | ';' | '"' | '|')
}
