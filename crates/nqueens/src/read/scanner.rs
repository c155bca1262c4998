//! A byte at a time, with the line number. One line can be gigabytes long.

use std::io::{self, BufRead};

use super::{ReadError, malformed};

pub(super) struct Scanner<R> {
    text: R,
    pub(super) line: u64,
}

impl<R: BufRead> Scanner<R> {
    pub(super) fn new(text: R) -> Self {
        Self { text, line: 1 }
    }

    pub(super) fn peek(&mut self) -> io::Result<Option<u8>> {
        Ok(self.text.fill_buf()?.first().copied())
    }

    /// Takes `byte` if it comes next.
    pub(super) fn take(&mut self, byte: u8) -> io::Result<bool> {
        let is_next = self.peek()? == Some(byte);
        self.text.consume(usize::from(is_next));
        Ok(is_next)
    }

    /// Takes bytes for as long as `accept` wants them. It must not want a line end.
    pub(super) fn take_while(
        &mut self,
        mut accept: impl FnMut(u8) -> bool,
    ) -> io::Result<Option<u8>> {
        loop {
            let buffer = self.text.fill_buf()?;
            let taken = buffer.iter().take_while(|&&byte| accept(byte)).count();
            let refused = buffer.get(taken).copied();
            self.text.consume(taken);
            if taken == 0 || refused.is_some() {
                return Ok(refused);
            }
        }
    }

    /// Takes a comment and the end of the line, if they come next. Returns whether the line is over.
    pub(super) fn end_line(&mut self) -> Result<bool, ReadError> {
        if self.take(b'#')? {
            self.skip_comment()?;
        }
        let ended = self.take(b'\r')? | self.take(b'\n')?;
        self.line += u64::from(ended);
        Ok(ended || self.peek()?.is_none())
    }

    /// A spreadsheet's error also begins with `#`, and must not hide the board on its line.
    pub(super) fn skip_comment(&mut self) -> Result<(), ReadError> {
        const ERRORS: [&str; 7] = ["N/A", "REF!", "NUM!", "NULL!", "NAME?", "VALUE!", "DIV/0!"];
        let mut start = Vec::new();
        self.take_while(|byte| {
            start.extend((start.len() < 8).then_some(byte));
            !matches!(byte, b'\r' | b'\n')
        })?;
        match ERRORS.iter().find(|error| start.starts_with(error.as_bytes())) {
            Some(error) => Err(self.malformed(format!("a cell holds the error #{error}; mend it"))),
            None => Ok(()),
        }
    }

    /// Skips these bytes, comments and line ends, and returns the byte after them.
    pub(super) fn skip_across_lines(
        &mut self,
        skip: fn(u8) -> bool,
    ) -> Result<Option<u8>, ReadError> {
        loop {
            let sign = self.take_while(skip)?;
            if sign.is_none() || !self.end_line()? {
                return Ok(sign);
            }
        }
    }

    pub(super) fn malformed(&self, cause: impl ToString) -> ReadError {
        malformed(self.line, cause)
    }

    /// The error for finding what comes next in place of `expected`.
    pub(super) fn unexpected(&mut self, expected: &str) -> ReadError {
        let found = match self.text.fill_buf() {
            Err(error) => return error.into(),
            Ok([]) => "the end of the text".into(),
            Ok(rest) => {
                format!("{:?}", String::from_utf8_lossy(rest).chars().next().unwrap_or_default())
            }
        };
        self.malformed(format!("expected {expected}, but found {found}"))
    }
}
