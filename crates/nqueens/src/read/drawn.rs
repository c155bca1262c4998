//! A board as rows of `.` and `Q`: on lines of their own, or as JSON strings.

use std::io::BufRead;

use super::scanner::{Scanner, is_separator};
use super::{Board, ReadError};
use crate::{Fault, Square};

/// The rows read so far.
struct Drawing {
    line: u64,
    width: usize,
    height: usize,
    placement: Vec<u32>,
    fault: Option<Fault>,
}

impl Drawing {
    fn new(line: u64) -> Self {
        Self { line, width: 0, height: 0, placement: Vec::new(), fault: None }
    }

    fn read_row(
        &mut self,
        scanner: &mut Scanner<impl BufRead>,
        skip: fn(u8) -> bool,
    ) -> Result<(), ReadError> {
        let (row, mut width, mut queen) = (self.height, 0, None);
        let next = scanner.take_while(|sign| {
            if matches!(sign, b'Q' | b'q') {
                let here = Square { row, column: width };
                if let Some(other) = queen.replace(here) {
                    self.fault.get_or_insert(Fault::Attack(other, here));
                }
            }
            let is_square = matches!(sign, b'Q' | b'q' | b'.');
            width += usize::from(is_square);
            is_square || skip(sign)
        })?;
        if !matches!(next, None | Some(b'\r' | b'\n' | b'#' | b'"')) {
            return Err(scanner.unexpected("`.` or `Q`"));
        }
        if row > 0 && width != self.width {
            return Err(scanner.malformed(format!(
                "this row has {width} squares, but the first has {}",
                self.width
            )));
        }
        match queen {
            Some(queen) => self.placement.push(queen.column as u32),
            None => _ = self.fault.get_or_insert(Fault::EmptyRow(row)),
        }
        (self.width, self.height) = (width, row + 1);
        Ok(())
    }

    fn finish(self) -> Result<Board, ReadError> {
        let Drawing { line, width, height, placement, fault } = self;
        if width != height {
            let cause = format!("this board is {width} wide but {height} high; it must be square");
            return Err(ReadError::Malformed { line, cause });
        }
        let verdict = fault.map_or_else(|| crate::check(&placement), Err);
        Ok(Board { line, solution: verdict.map(|()| placement) })
    }
}

/// A board ends when it is square, so empty lines may stand anywhere, or nowhere.
pub(super) fn grid_board(scanner: &mut Scanner<impl BufRead>) -> Result<Board, ReadError> {
    let mut drawing = Drawing::new(scanner.line);
    loop {
        drawing.read_row(scanner, is_separator)?;
        if drawing.height >= drawing.width || scanner.skip_empty_lines()?.is_none() {
            return drawing.finish();
        }
    }
}

pub(super) fn first_json_board(
    scanner: &mut Scanner<impl BufRead>,
) -> Result<Option<Board>, ReadError> {
    expect(scanner, b'[', "`[`")?;
    if take(scanner, b']')? { end_of_json(scanner) } else { json_board(scanner).map(Some) }
}

pub(super) fn next_json_board(
    scanner: &mut Scanner<impl BufRead>,
) -> Result<Option<Board>, ReadError> {
    if take(scanner, b']')? {
        return end_of_json(scanner);
    }
    expect(scanner, b',', "`,` or `]`")?;
    json_board(scanner).map(Some)
}

fn json_board(scanner: &mut Scanner<impl BufRead>) -> Result<Board, ReadError> {
    expect(scanner, b'[', "a board, as a list of rows")?;
    let mut drawing = Drawing::new(scanner.line);
    while !take(scanner, b']')? {
        if drawing.height > 0 {
            expect(scanner, b',', "`,` or `]`")?;
        }
        expect(scanner, b'"', "a row in quotes")?;
        drawing.read_row(scanner, |sign| sign == b' ')?;
        expect(scanner, b'"', "the row's closing quote")?;
    }
    drawing.finish()
}

fn end_of_json(scanner: &mut Scanner<impl BufRead>) -> Result<Option<Board>, ReadError> {
    match scanner.skip_across_lines(is_blank)? {
        None => Ok(None),
        Some(_) => Err(scanner.unexpected("nothing after the list of boards")),
    }
}

fn take(scanner: &mut Scanner<impl BufRead>, sign: u8) -> Result<bool, ReadError> {
    scanner.skip_across_lines(is_blank)?;
    Ok(scanner.take(sign)?)
}

fn expect(scanner: &mut Scanner<impl BufRead>, sign: u8, what: &str) -> Result<(), ReadError> {
    if take(scanner, sign)? { Ok(()) } else { Err(scanner.unexpected(what)) }
}

fn is_blank(sign: u8) -> bool {
    matches!(sign, b' ' | b'\t')
}
