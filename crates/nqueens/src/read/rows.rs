//! Cuts a text into rows of cells. A row is a line, or the innermost of some nested lists.

use std::io::BufRead;

use super::cell::{self, Cell, NumberTooLarge};
use super::lists::Lists;
use super::scanner::Scanner;
use super::{ReadError, columns};

/// A longer line can only be column numbers, which are then read without holding their text.
pub(super) const LONGEST_HELD_LINE: usize = 1 << 20;

#[derive(Clone)]
pub(crate) struct Row {
    pub(crate) line: u64,
    pub(super) cells: Vec<Cell>,
    pub(super) spacing: Spacing,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Spacing {
    Plain,
    /// Between vertical grid lines.
    Bars,
    /// With spaces that separate nothing, and so may be meant as squares.
    Loose,
}

pub(super) enum Item {
    Row(Row),
    /// Column numbers that need no interpreting: a very long line, or the empty board.
    Placement {
        line: u64,
        placement: Vec<u32>,
    },
    /// `[]`, which says that there is no board.
    EmptyList {
        line: u64,
    },
    /// A title or the end of a list, which no board continues across.
    Break,
}

impl Row {
    pub(crate) fn width(&self) -> usize {
        self.cells.len()
    }

    pub(super) fn written(&self) -> impl DoubleEndedIterator<Item = Cell> + Clone {
        self.cells.iter().copied().filter(|&cell| cell != Cell::Blank)
    }

    pub(crate) fn is_blank(&self) -> bool {
        self.written().next().is_none()
    }
}

pub(super) struct Rows<R> {
    scanner: Scanner<R>,
    lists: Lists,
    text: Vec<u8>,
}

impl<R: BufRead> Rows<R> {
    pub(super) fn new(scanner: Scanner<R>) -> Self {
        Self { scanner, lists: Lists::default(), text: Vec::new() }
    }

    pub(super) fn line(&self) -> u64 {
        self.scanner.line
    }

    pub(super) fn next(&mut self) -> Result<Option<Item>, ReadError> {
        loop {
            let item = match self.scanner.peek()? {
                _ if self.lists.is_open() => self.lists.step(&mut self.scanner)?,
                Some(b'[') => self.lists.step(&mut self.scanner)?,
                Some(_) => self.read_line()?,
                None => return Ok(None),
            };
            if item.is_some() {
                return Ok(item);
            }
        }
    }

    /// Reads to the end of the line, or to the start of a list.
    fn read_line(&mut self) -> Result<Option<Item>, ReadError> {
        let line = self.scanner.line;
        self.hold_line()?;
        let text = String::from_utf8_lossy(&self.text);
        if text.len() < LONGEST_HELD_LINE && cell::is_title(&text) {
            self.scanner.end_line()?;
            return Ok(Some(Item::Break));
        }
        let cells = if cell::is_rule(&text) { Ok(Vec::new()) } else { cell::of_line(&text) };
        let cells = cells.map_err(|NumberTooLarge| columns::too_large(line))?;
        let row = Row { line, cells, spacing: spacing(&text) };
        if self.text.len() >= LONGEST_HELD_LINE {
            let mut placement = columns::placement(&row)?;
            columns::read_rest_of_line(&mut self.scanner, &mut placement)?;
            return Ok(Some(Item::Placement { line, placement }));
        }
        if self.scanner.end_line()? {
            Ok((row.width() > 0).then_some(Item::Row(row)))
        } else if row.is_blank() {
            Ok(None)
        } else {
            Err(self.scanner.unexpected("the end of the row"))
        }
    }

    /// Fills `text` with what comes before the line's end, its comment or a list.
    fn hold_line(&mut self) -> Result<(), ReadError> {
        let (scanner, text) = (&mut self.scanner, &mut self.text);
        text.clear();
        loop {
            let next = scanner.take_while(|byte| {
                // Going on through digits keeps a number whole.
                let room = if byte.is_ascii_digit() { 100 } else { 0 } + LONGEST_HELD_LINE;
                let is_text =
                    text.len() < room && !matches!(byte, b'\r' | b'\n' | b'[' | b'#' | b'$' | b'%');
                text.extend(is_text.then_some(byte));
                is_text
            })?;
            let next = next.filter(|_| text.len() < LONGEST_HELD_LINE);
            let Some(mark @ (b'#' | b'$' | b'%')) = next else { return Ok(()) };
            scanner.take(mark)?;
            if begins_comment(text.last().copied(), mark, scanner.peek()?) {
                text.truncate(text.trim_ascii_end().len());
                return scanner.skip_comment();
            }
            text.push(mark);
        }
    }
}

/// The marks in `.Q#.` and `$3` are more likely part of the row.
fn begins_comment(before: Option<u8>, mark: u8, after: Option<u8>) -> bool {
    if mark == b'#' {
        after == Some(b' ') || !before.is_some_and(|sign| b".QqxX".contains(&sign))
    } else {
        before.is_none_or(|sign| sign.is_ascii_whitespace())
            && !after.is_some_and(|sign| sign.is_ascii_digit())
    }
}

fn spacing(text: &str) -> Spacing {
    if text.contains(cell::is_bar) {
        Spacing::Bars
    } else if text.split(' ').any(str::is_empty) && !text.contains([',', ';', '\t']) {
        Spacing::Loose
    } else {
        Spacing::Plain
    }
}
