//! What one line of a Sudoku file is, judged by itself.

use super::mark::Mark;
use super::sizes::is_size;
use super::spelling;
use super::titles::{is_named_heading, is_title};
use crate::text::{DELIMITERS, Line, is_bar, is_digits, is_rule, quoted, without_zero_decimals};

/// A word of this many cells is a whole puzzle: no row is as long.
const SHORTEST_ONE_WORD_PUZZLE: usize = 36;
const DASHES: [char; 3] = ['-', '–', '—'];

#[derive(Clone, Debug)]
pub(super) struct Row {
    pub(super) line: usize,
    pub(super) marks: Vec<Mark>,
    /// A field that is no cell, ready for a message. The marks then only keep the row's place.
    pub(super) spoilt: Option<String>,
    /// How many cells stand between one vertical grid line and the next.
    pub(super) box_width: Option<usize>,
    /// Whether a blank line or a rule comes before it.
    pub(super) follows_gap: bool,
    pub(super) dashes: Dashes,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Dashes {
    None,
    Some,
    /// So the row may be a grid line.
    Only,
}

/// Removes rows, by their place and themselves. Each leaves a gap.
pub(super) fn remove_rows(rows: &mut Vec<Row>, mut is_removed: impl FnMut(usize, &Row) -> bool) {
    let (mut place, mut follows_gap) = (0, false);
    rows.retain_mut(|row| {
        row.follows_gap |= follows_gap;
        follows_gap = is_removed(place, row);
        place += 1;
        !follows_gap
    });
}

pub(super) enum Kind {
    /// Says nothing, not even that a grid has ended.
    Comment,
    /// A blank line or a rule: between boxes, or between grids.
    Gap,
    /// Words, which no grid continues across.
    Title,
    Row(Row),
    Puzzles(Vec<Row>),
}

pub(super) fn classify(line: Line) -> Kind {
    if line.is_comment() {
        return Kind::Comment;
    }
    let row = |marks| Row {
        line: line.number,
        marks,
        spoilt: None,
        box_width: None,
        follows_gap: false,
        dashes: Dashes::None,
    };
    // The usual line of a long list needs none of the questions below.
    let is_plain = |sign: u8| sign == b'.' || sign.is_ascii_digit();
    if line.text.len() >= SHORTEST_ONE_WORD_PUZZLE && line.text.bytes().all(is_plain) {
        let marks = line.text.bytes().map(|sign| Mark::of_sign(sign.into()));
        return Kind::Puzzles(vec![row(marks.collect())]);
    }
    let text = line.without_comment().text;
    let is_row_of_tabs = text.matches('\t').count() >= 3;
    if text.trim().is_empty() && !is_row_of_tabs {
        return Kind::Gap;
    }
    if is_rule(text) {
        let is_dashes = text.chars().all(|sign| DASHES.contains(&sign) || is_separator(sign));
        let marks = Some(marks_of(text)).filter(|marks| {
            is_dashes && marks.len() < SHORTEST_ONE_WORD_PUZZLE && marks.len() >= 4
        });
        return marks.map_or(Kind::Gap, |marks| {
            Kind::Row(Row { dashes: Dashes::Only, box_width: box_width(text), ..row(marks) })
        });
    }
    let whole = one_word_puzzles(text);
    if !whole.is_empty() {
        return Kind::Puzzles(whole.into_iter().map(row).collect());
    }
    if is_named_heading(&words(text).collect::<Vec<_>>()) {
        return Kind::Title;
    }
    let text = &*spelling::plain(text);
    if let Some(field) = spoilt_field(text) {
        return Kind::Row(Row {
            spoilt: Some(quoted(field)),
            ..row(vec![Mark::Blank; text.split([',', ';']).count()])
        });
    }
    let marks = marks_of(text);
    if is_title(text, &marks) {
        Kind::Title
    } else if marks.is_empty() {
        Kind::Gap
    } else if marks.len() >= SHORTEST_ONE_WORD_PUZZLE {
        Kind::Puzzles(vec![row(marks)])
    } else {
        let dashes = if text.contains(DASHES) { Dashes::Some } else { Dashes::None };
        Kind::Row(Row { box_width: box_width(text), dashes, ..row(marks) })
    }
}

/// The puzzles that are written as one word each. Beside them may stand a name, a rating or a
/// solution, as in `puzzle:count:solution`.
fn one_word_puzzles(text: &str) -> Vec<Vec<Mark>> {
    let is_gap = |sign: char| sign.is_whitespace() || ",;:\"'".contains(sign);
    let is_puzzle = |marks: &Vec<Mark>| {
        let size = marks.len().isqrt() + 1;
        let cells = marks.iter().filter(|mark| mark.fits(size)).count();
        marks.len() >= SHORTEST_ONE_WORD_PUZZLE && 4 * cells >= 3 * marks.len()
    };
    let is_open = |marks: &Vec<Mark>| {
        let zeros = marks.iter().filter(|&&mark| mark == Mark::Digit(0)).count();
        marks.contains(&Mark::Blank) || zeros > marks.len().isqrt()
    };
    let mut puzzles = text.split(is_gap).map(packed_marks).filter(is_puzzle);
    puzzles.next().into_iter().chain(puzzles.filter(is_open)).collect()
}

fn marks_of(text: &str) -> Vec<Mark> {
    // A list in JSON or Python, whose comma after the last bracket separates nothing.
    let text = text
        .rfind([']', '}', ')'])
        .filter(|&end| text[end..].starts_with(']') || text[end + 1..].chars().all(is_separator))
        .map_or(text, |end| &text[..end]);
    // A 4×4 puzzle and its `:count:solution`.
    let text =
        text.split_once(':').filter(|(head, _)| head.len() == 16).map_or(text, |(head, _)| head);
    if let Some(marks) = delimited_marks(text) {
        return marks;
    }
    let words: Vec<&str> = words(text).collect();
    // Fewer words than this are boxes, as in `12 34`, and not numbers of two digits.
    let spaced = words.iter().map(|word| Mark::of_field(word)).collect::<Option<Vec<_>>>();
    spaced.filter(|marks| marks.len() >= 9).unwrap_or_else(|| packed_marks(&words.concat()))
}

/// The cells of a row from a spreadsheet or a Markdown table, where a blank may be nothing at all.
fn delimited_marks(text: &str) -> Option<Vec<Mark>> {
    let table = text.trim().strip_prefix('|').and_then(|rest| rest.strip_suffix('|'));
    let (text, delimiter) = match table.filter(|cells| cells.matches('|').count() >= 8) {
        Some(cells) => (cells, '|'),
        None => (text, DELIMITERS.into_iter().find(|&sign| text.matches(sign).count() >= 3)?),
    };
    let fields = text.split(delimiter).map(|field| field.trim_matches(is_wrapping));
    fields.map(without_zero_decimals).map(Mark::of_field).collect()
}

/// The one field that is no cell, in a row of a spreadsheet that is otherwise sound.
fn spoilt_field(text: &str) -> Option<&str> {
    let fields: Vec<&str> =
        text.split([',', ';']).map(|field| field.trim_matches(is_wrapping)).collect();
    let is_cell = |field: &str| Mark::of_field(without_zero_decimals(field)).is_some();
    let has_clue = fields.iter().any(|field| is_cell(field) && is_digits(field));
    let mut spoilt = fields.iter().filter(|field| !is_cell(field));
    spoilt.next().filter(|_| has_clue && is_size(fields.len()) && spoilt.next().is_none()).copied()
}

fn is_wrapping(sign: char) -> bool {
    sign.is_whitespace()
        || matches!(sign, '"' | '\'' | '[' | ']' | '{' | '}' | '(' | ')')
        || is_bar(sign)
}

fn is_separator(sign: char) -> bool {
    is_wrapping(sign) || DELIMITERS.contains(&sign)
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_separator).filter(|word| !word.is_empty())
}

fn packed_marks(word: &str) -> Vec<Mark> {
    // Word processors turn three dots into one character.
    let repeats = |sign| if sign == '…' { ('.', 3) } else { (sign, usize::from(!is_bar(sign))) };
    let signs =
        word.chars().map(repeats).flat_map(|(sign, times)| std::iter::repeat_n(sign, times));
    signs.map(Mark::of_sign).collect()
}

fn box_width(text: &str) -> Option<usize> {
    let groups = text.split(is_bar).map(|group| marks_of(group).len());
    let groups: Vec<usize> = groups.filter(|&cells| cells > 0).collect();
    let is_even = groups.len() > 1 && groups.iter().all(|&cells| cells == groups[0] && cells > 1);
    is_even.then(|| groups[0])
}
