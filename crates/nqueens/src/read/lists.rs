//! Rows in nested lists, as JSON, Python and NumPy write them. Line ends mean nothing here.

use std::io::BufRead;
use std::mem;

use super::cell::{self, Cell, NumberTooLarge};
use super::rows::{Item, LONGEST_HELD_LINE, Row, Spacing};
use super::scanner::Scanner;
use super::{ReadError, columns};

const MOST_CELLS: usize = 1 << 24;

#[derive(Default)]
pub(super) struct Lists {
    depth: usize,
    /// Whether the innermost list has had nothing in it so far.
    is_empty: bool,
    /// Its cells, and the line on which it begins.
    cells: Vec<Cell>,
    line: u64,
    word: Vec<u8>,
}

impl Lists {
    pub(super) fn is_open(&self) -> bool {
        self.depth > 0
    }

    /// Reads one bracket, string or word, and returns the item that it completes.
    pub(super) fn step(
        &mut self,
        scanner: &mut Scanner<impl BufRead>,
    ) -> Result<Option<Item>, ReadError> {
        let Some(sign) = scanner.skip_across_lines(is_gap)? else {
            return Err(scanner.unexpected("`,` or `]`"));
        };
        if self.cells.len() > MOST_CELLS {
            return Err(scanner.malformed("this list is too long; write it without brackets"));
        }
        let was_empty = mem::replace(&mut self.is_empty, false);
        match sign {
            b'[' | b'(' if self.cells.is_empty() => {
                scanner.take(sign)?;
                (self.depth, self.is_empty, self.line) = (self.depth + 1, true, scanner.line);
                Ok(None)
            }
            b'[' | b'(' => Err(scanner.unexpected("a square, a number or `]`")),
            b']' | b')' => {
                scanner.take(sign)?;
                self.depth -= 1;
                Ok(Some(self.close(was_empty)))
            }
            b'"' | b'\'' => self.string(scanner, sign),
            _ => {
                self.hold(scanner, |byte| !is_gap(byte) && !b"[]()\"'#".contains(&byte))?;
                cell::push_word(&String::from_utf8_lossy(&self.word), &mut self.cells)
                    .map_err(|NumberTooLarge| columns::too_large(scanner.line))?;
                Ok(None)
            }
        }
    }

    fn close(&mut self, is_empty: bool) -> Item {
        let (line, cells) = (self.line, mem::take(&mut self.cells));
        match (is_empty, self.depth) {
            (true, 0) => Item::EmptyList { line },
            (true, _) => Item::Placement { line, placement: Vec::new() },
            _ if cells.is_empty() => Item::Break,
            _ => Item::Row(Row { line, cells, spacing: Spacing::Plain }),
        }
    }

    /// A string is one cell of a row, or else a whole row.
    fn string(
        &mut self,
        scanner: &mut Scanner<impl BufRead>,
        quote: u8,
    ) -> Result<Option<Item>, ReadError> {
        let line = scanner.line;
        scanner.take(quote)?;
        self.hold(scanner, |byte| byte != quote)?;
        if !scanner.take(quote)? {
            return Err(scanner.unexpected("the row's closing quote"));
        }
        let cells = cell::of_line(&String::from_utf8_lossy(&self.word))
            .map_err(|NumberTooLarge| columns::too_large(line))?;
        match cells[..] {
            [] => self.cells.push(Cell::Blank),
            [_, _, ..] if self.cells.is_empty() => {
                return Ok(Some(Item::Row(Row { line, cells, spacing: Spacing::Plain })));
            }
            _ => self.cells.extend(cells),
        }
        Ok(None)
    }

    fn hold(
        &mut self,
        scanner: &mut Scanner<impl BufRead>,
        accept: impl Fn(u8) -> bool,
    ) -> Result<(), ReadError> {
        self.word.clear();
        scanner.take_while(|byte| {
            let is_held = accept(byte)
                && !matches!(byte, b'\r' | b'\n')
                && self.word.len() < LONGEST_HELD_LINE;
            self.word.extend(is_held.then_some(byte));
            is_held
        })?;
        Ok(())
    }
}

fn is_gap(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b',' | b';')
}
