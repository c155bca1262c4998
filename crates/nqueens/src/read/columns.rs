//! A board as one line of column numbers.

use std::io::BufRead;

use super::scanner::{Scanner, is_separator};
use super::{Board, ReadError};

pub(super) fn board(scanner: &mut Scanner<impl BufRead>) -> Result<Board, ReadError> {
    let line = scanner.line;
    let mut placement: Vec<u32> = Vec::new();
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
        let column = column.ok_or_else(|| scanner.malformed("a column is beyond 2^32"))?;
        placement
            .try_reserve(1)
            .map_err(|_| scanner.malformed("this board does not fit in memory"))?;
        placement.push(column);
    }
    if !scanner.end_line()? {
        return Err(scanner.unexpected("a column number, from 0"));
    }
    Ok(Board { line, solution: crate::check(&placement).map(|()| placement) })
}
