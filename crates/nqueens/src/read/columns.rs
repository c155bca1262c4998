//! A board as one line of column numbers.

use std::io::BufRead;

use super::cell::Cell;
use super::rows::Row;
use super::scanner::Scanner;
use super::{ReadError, malformed};

const EXPECTED: &str = "a column number, from 0";

pub(super) fn placement(row: &Row) -> Result<Vec<u32>, ReadError> {
    let mut placement = Vec::with_capacity(row.width());
    for cell in row.written() {
        let Cell::Number(column) = cell else {
            return Err(malformed(row.line, format!("expected {EXPECTED}, but found {cell}")));
        };
        placement.push(column);
    }
    Ok(placement)
}

/// Goes on with a line that is too long to hold.
pub(super) fn read_rest_of_line(
    scanner: &mut Scanner<impl BufRead>,
    placement: &mut Vec<u32>,
) -> Result<(), ReadError> {
    let is_separator = |byte| matches!(byte, b' ' | b'\t' | b',' | b';' | b'"');
    while scanner.take_while(is_separator)?.is_some_and(|sign| sign.is_ascii_digit()) {
        let mut column = Some(0u32);
        scanner.take_while(|sign| {
            let digit = char::from(sign).to_digit(10);
            digit
                .inspect(|&digit| {
                    column = column.and_then(|tens| tens.checked_mul(10)?.checked_add(digit))
                })
                .is_some()
        })?;
        let column = column.ok_or_else(|| too_large(scanner.line))?;
        placement
            .try_reserve(1)
            .map_err(|_| scanner.malformed("this board does not fit in memory"))?;
        placement.push(column);
    }
    if scanner.end_line()? { Ok(()) } else { Err(scanner.unexpected(EXPECTED)) }
}

pub(super) fn too_large(line: u64) -> ReadError {
    malformed(line, "a column is beyond 2^32")
}
