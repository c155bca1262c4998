//! The cells of one line.

use unicode_segmentation::UnicodeSegmentation;

use super::LONGEST_LINE;
use crate::Regions;
use crate::text::{Line, is_bar, is_digits, lists, without_zero_decimals};

pub(super) struct Row<'a> {
    pub(super) line: usize,
    /// Each is a letter, a symbol or an emoji, or a number of up to two digits.
    pub(super) cells: Vec<&'a str>,
    /// Whether a blank line, a rule or a comment comes before it.
    pub(super) follows_gap: bool,
    /// Whether it is written as a title would be, such as `Queens`, `Level4` or the size.
    pub(super) is_wordlike: bool,
}

/// `None` for a title.
pub(super) fn row(line: Line, follows_gap: bool) -> Option<Row> {
    let list = lists::unwrapped(line.text).filter(|list| list.starts_with('['));
    let fields = Line { text: list.unwrap_or(line.text), ..line }.fields();
    let words = fields.flat_map(|field| field.split(|sign| is_bar(sign) || "[]'".contains(sign)));
    let words: Vec<&str> =
        words.filter(|word| !word.is_empty()).map(without_zero_decimals).collect();
    let is_cell =
        |word: &&str| word.graphemes(true).count() == 1 || word.len() == 2 && is_digits(word);
    let (cells, is_wordlike) = match words[..] {
        [] => return None,
        [word] => {
            let is_capitalised = word.starts_with(char::is_uppercase)
                && word.chars().skip(1).all(|sign| !sign.is_uppercase())
                && word.contains(char::is_lowercase);
            let is_wordlike = is_capitalised
                || word.contains(|sign: char| sign.is_ascii_punctuation())
                || is_size(word)
                || word.split_once(['x', 'X', '×']).is_some_and(|(a, b)| a == b && is_size(a));
            (word.graphemes(true).collect(), is_wordlike)
        }
        [height, width] if height == width && is_size(height) => (words, true),
        _ if words.iter().all(is_cell) => (words, false),
        // A row with one spoilt cell should be named as that, if it turns out to be in a grid.
        [_, _, _, _, _, ..] if words.iter().filter(|word| !is_cell(word)).count() == 1 => {
            (words, true)
        }
        // A list of rows, each a string.
        _ if list.is_some()
            && words.iter().all(|word| word.graphemes(true).count() == words.len()) =>
        {
            (words.iter().flat_map(|word| word.graphemes(true)).collect(), false)
        }
        _ => return None,
    };
    Some(Row { line: line.number, cells, follows_gap, is_wordlike })
}

/// Whether a line may hold a whole grid, and so be longer than a row.
pub(super) fn is_one_list(line: Line) -> bool {
    line.text.contains("[[") && line.text.len() <= LONGEST_LINE * Regions::MAX_SIZE
}

fn is_size(word: &str) -> bool {
    is_digits(word) && word.len() <= 2
}

/// The rows of a whole grid that is written as one list, or else the row itself.
pub(super) fn unfolded<'a>(row: Row<'a>, line: Line) -> Vec<Row<'a>> {
    let size = row.cells.len().isqrt();
    let (lists, quotes) = (line.text.matches(']').count(), line.text.matches(['"', '\'']).count());
    let is_nested = lists == size + 1 || lists == 1 && quotes == 2 * size;
    if size < 2 || size * size != row.cells.len() || !is_nested {
        return vec![row];
    }
    let part = |(place, cells): (usize, &[&'a str])| Row {
        cells: cells.to_vec(),
        follows_gap: place == 0,
        ..row
    };
    row.cells.chunks(size).enumerate().map(part).collect()
}
