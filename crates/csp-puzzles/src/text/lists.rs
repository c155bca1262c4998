//! Rows that are written as lists, in JSON or in a program.

use std::borrow::Cow;

use unicode_segmentation::UnicodeSegmentation;

use super::{Line, is_digits, without_zero_decimals};

/// A line that may have been rewritten into a form that the reader of rows takes.
pub(crate) struct Edited<'a> {
    pub(crate) number: usize,
    pub(crate) text: Cow<'a, str>,
}

impl Edited<'_> {
    pub(crate) fn line(&self) -> Line<'_> {
        Line { number: self.number, text: &self.text }
    }
}

/// Joins each list that is printed with one cell a line, as indented JSON is.
pub(crate) fn joined<'a>(
    mut lines: impl Iterator<Item = Line<'a>> + Clone,
) -> impl Iterator<Item = Edited<'a>> {
    std::iter::from_fn(move || {
        let Line { number, text } = lines.next()?;
        if text.trim_end().ends_with('[') {
            let mut rest = lines.clone();
            if let Some(row) = rest_of_list(&mut rest) {
                lines = rest;
                return Some(Edited { number, text: row.into() });
            }
        }
        Some(Edited { number, text: text.into() })
    })
}

fn rest_of_list<'a>(lines: impl Iterator<Item = Line<'a>>) -> Option<String> {
    let mut cells = Vec::new();
    for text in lines.map(|line| line.text.trim()) {
        if text.starts_with(']') {
            return Some(format!("[{}]", cells.join(",")));
        }
        let cell = text.trim_matches([',', '"', '\'']);
        let number = without_zero_decimals(cell);
        let is_cell = cell.graphemes(true).nth(1).is_none() && cell != "["
            || is_digits(number) && number.len() <= 2
            || cell.eq_ignore_ascii_case("null");
        cells.push(is_cell.then_some(cell)?);
    }
    None
}

/// The list on a line, without what stands around it: `board = `, `array(`, or a comma.
pub(crate) fn unwrapped(text: &str) -> Option<&str> {
    let assigned = text.split_once('=').map(|(_, value)| value);
    let value = assigned.filter(|value| value.contains(['[', '{', '('])).unwrap_or(text);
    let (start, close) = [('[', ']'), ('{', '}'), ('(', ')')]
        .into_iter()
        .find_map(|(open, close)| Some((value.find(open)?, close)))?;
    let (before, list) = value.split_at(start);
    let before = before.trim_matches(|sign: char| sign.is_whitespace() || ",{".contains(sign));
    let list = list.rfind(close).map_or(list, |end| &list[..=end]);
    let is_row = list.matches([',', ' ']).count() >= 3;
    (is_row && (before.is_empty() || before.ends_with([':', '(']))).then_some(list)
}
