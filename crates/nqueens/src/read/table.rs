//! The rows of a text's boards, with everything else taken away.

use std::collections::VecDeque;
use std::io::BufRead;

use super::cell::Cell;
use super::layout::{Form, Layout};
use super::rows::{Item, Row, Rows};
use super::scanner::Scanner;
use super::{ReadError, malformed};

/// The layout is judged by this many cells, or by the first rows if those have more.
const SAMPLE_CELLS: usize = 1 << 16;
const FEWEST_SAMPLE_ITEMS: usize = 5;

pub(crate) struct Table<R> {
    rows: Rows<R>,
    /// What was read to learn the layout.
    ahead: VecDeque<Result<Item, ReadError>>,
    layout: Layout,
}

impl<R: BufRead> Table<R> {
    /// A text of drawn boards.
    pub(crate) fn drawn(text: R) -> Result<Self, ReadError> {
        Self::new(Scanner::new(text), |sample, _| Layout::drawn(sample))
    }

    pub(super) fn of_either_form(scanner: Scanner<R>) -> Result<Self, ReadError> {
        Self::new(scanner, Layout::of_either_form)
    }

    fn new(scanner: Scanner<R>, judge: fn(&[&Row], bool) -> Layout) -> Result<Self, ReadError> {
        let (mut rows, mut ahead) = (Rows::new(scanner), VecDeque::new());
        let (mut cells, mut is_whole) = (0, false);
        while cells < SAMPLE_CELLS || ahead.len() < FEWEST_SAMPLE_ITEMS {
            let Some(item) = rows.next().transpose() else {
                is_whole = true;
                break;
            };
            let is_last = matches!(item, Err(_) | Ok(Item::Placement { .. }));
            cells += as_row(&item).map_or(1, Row::width);
            ahead.push_back(item);
            if is_last {
                break;
            }
        }
        remove_size_line(&mut ahead);
        let sample: Vec<&Row> = ahead.iter().filter_map(as_row).collect();
        let layout = judge(&sample, is_whole);
        layout.check_widths(&sample)?;
        Ok(Self { rows, ahead, layout })
    }

    pub(super) fn form(&self) -> Form {
        self.layout.form
    }

    /// The line that reading has reached.
    pub(super) fn line(&self) -> u64 {
        self.rows.line()
    }

    pub(super) fn next(&mut self) -> Result<Option<Item>, ReadError> {
        loop {
            let item =
                self.ahead.pop_front().map_or_else(|| self.rows.next(), |it| it.map(Some))?;
            let Some(Item::Row(row)) = item else { return Ok(item) };
            if let Some(row) = self.layout.trim(row)? {
                return Ok(Some(Item::Row(row)));
            }
        }
    }

    /// The first row of the next drawn board.
    pub(crate) fn first_row(&mut self) -> Result<Option<Row>, ReadError> {
        loop {
            match self.next()? {
                Some(Item::Break) => {}
                Some(Item::Row(row)) => return Ok(Some(row)),
                Some(Item::Placement { line, .. } | Item::EmptyList { line }) => {
                    return Err(malformed(line, "expected a row of `Q`, `.` and `x`"));
                }
                None => return Ok(None),
            }
        }
    }
}

fn as_row(item: &Result<Item, ReadError>) -> Option<&Row> {
    if let Ok(Item::Row(row)) = item { Some(row) } else { None }
}

/// N may stand alone above the first board.
fn remove_size_line(items: &mut VecDeque<Result<Item, ReadError>>) {
    let mut rows =
        items.iter().enumerate().filter_map(|(place, item)| Some((place, as_row(item)?)));
    if let (Some((place, first)), Some((_, next))) = (rows.next(), rows.next())
        && let [Cell::Number(n @ 2..)] = first.written().take(2).collect::<Vec<_>>()[..]
        && [next.width(), next.written().count()].contains(&(n as usize))
        && (first.width() == 1 || next.written().count() > 2)
    {
        items.remove(place);
    }
}
