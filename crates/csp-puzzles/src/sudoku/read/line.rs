//! What one line of a Sudoku file is, judged by itself.

use super::sizes::{is_size, size_with_cells};
use super::spelling;
use crate::text::labels::{counting_up, ordinal};
use crate::text::{DELIMITERS, Line, is_bar, is_digits, is_rule, quoted, without_zero_decimals};

/// A word of this many cells is a whole puzzle: no row is as long.
const SHORTEST_ONE_WORD_PUZZLE: usize = 36;
const CHECKSUM_DIGITS: usize = 32;
const DASHES: [char; 3] = ['-', '–', '—'];

/// A cell as it is written. What a symbol stands for depends on the whole grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mark {
    /// Nothing between two delimiters: a blank, or a spreadsheet's padding.
    Empty,
    Blank,
    Digit(u8),
    /// Two digits.
    Number(u8),
    /// In upper case.
    Letter(u8),
    Unknown(char),
}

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
    let text = line.without_comment().text;
    let dashes = if text.contains(DASHES) { Dashes::Some } else { Dashes::None };
    let row = |marks| Row {
        line: line.number,
        marks,
        spoilt: None,
        box_width: None,
        follows_gap: false,
        dashes,
    };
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
    if is_named_heading(text) {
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
        Kind::Row(Row { box_width: box_width(text), ..row(marks) })
    }
}

/// The puzzles that are written as one word each. Beside them may stand a name, a rating or a
/// solution, as in `puzzle:count:solution`.
fn one_word_puzzles(text: &str) -> Vec<Vec<Mark>> {
    let is_gap = |sign: char| sign.is_whitespace() || ",;:\"'".contains(sign);
    let is_puzzle = |marks: &Vec<Mark>| {
        let cells = marks.iter().filter(|mark| mark.fits(marks.len().isqrt() + 1)).count();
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

fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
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

fn is_title(text: &str, marks: &[Mark]) -> bool {
    let trimmed = text.trim_matches(|sign: char| sign.is_whitespace() || ",;\"".contains(sign));
    let is_only_field = marks.iter().all(|&mark| mark != Mark::Empty);
    let is_letter = |sign: char| sign.is_alphabetic() && !sign.eq_ignore_ascii_case(&'x');
    let has_word = trimmed.split(|sign| !is_letter(sign)).any(|word| word.chars().count() >= 2);
    let is_column_heading = marks.len() <= 9
        && marks.len() >= 4
        && marks.iter().zip(b'A'..).all(|(&mark, letter)| mark == Mark::Letter(letter));
    has_word && !is_lettered_row(trimmed, marks)
        || is_only_field && is_label(trimmed)
        || is_column_heading
        || is_program_record(trimmed)
}

/// The heading of a grid's columns that could not be cells: `c1 c2 c3 c4`, or `row,1,2,3,4`.
fn is_named_heading(text: &str) -> bool {
    let words: Vec<&str> = words(text).collect();
    let is_name =
        |word: &&str| word.contains(char::is_alphabetic) && Mark::of_field(word).is_none();
    let counts_up = |labels: &[&str], prefix: &str| {
        let ordinals = labels.iter().map(|label| ordinal(label.strip_prefix(prefix)?));
        is_size(labels.len()) && counting_up(ordinals) == labels.len()
    };
    let Some(last) = words.last() else { return false };
    let prefix = last.trim_end_matches(|sign: char| sign.is_ascii_digit());
    let has_prefix = is_name(last) && prefix.len() < last.len();
    let has_corner = is_name(&words[0]) && !spelling::is_missing(words[0]);
    (0..words.len().min(3)).any(|corner| {
        has_prefix && counts_up(&words[corner..], prefix)
            || has_corner && counts_up(&words[corner..], "")
    })
}

/// A row of a grid so large that it needs letters, which may then stand side by side.
fn is_lettered_row(text: &str, marks: &[Mark]) -> bool {
    let size = size_with_cells(marks.len()).filter(|&size| size >= 10).unwrap_or(marks.len());
    let is_prose = text.contains(char::is_lowercase) && text.contains(char::is_uppercase);
    let blanks = marks.iter().filter(|&&mark| matches!(mark, Mark::Blank | Mark::Empty)).count();
    let is_whole = is_size(size) && !is_prose && marks.iter().all(|mark| mark.fits(size));
    // One with a cell too few or a slip of the finger should be named as that.
    let is_damaged = size >= 10 && 4 * blanks >= marks.len() && !text.contains(['-', '*', '_']);
    size >= 10 && is_whole || is_damaged && !is_prose
}

/// A number or a date above a grid, such as `12.`, `9 9`, `9x9` or `2024-05-31`.
fn is_label(text: &str) -> bool {
    let digits_between = |separator: char| -> Vec<usize> {
        text.split(separator).map(|part| if is_digits(part) { part.len() } else { 0 }).collect()
    };
    let number = text.trim_start_matches(char::is_alphabetic).trim_end_matches(['.', ')', ':']);
    let is_shape = |(height, width): (&str, &str)| {
        height == width && ["3", "4", "6", "9", "16", "25"].contains(&height)
    };
    is_digits(number) && text.len() <= 3
        || text.split_once([' ', 'x', 'X', '×']).is_some_and(is_shape)
        || matches!(digits_between('-')[..], [4, 2, 2])
        || matches!(digits_between('/')[..], [1..=4, 1..=2, 1..=4])
}

/// A move in the history of a `.ss` file, such as `E47004`, or a checksum.
fn is_program_record(text: &str) -> bool {
    let numbers = text.strip_prefix(['I', 'E', 'i', 'e']);
    numbers.is_some_and(|numbers| is_digits(numbers) && (3..=5).contains(&numbers.len()))
        || text.len() == CHECKSUM_DIGITS
            && text.bytes().all(|sign| sign.is_ascii_hexdigit())
            && !is_digits(text)
}

impl Mark {
    fn of_sign(sign: char) -> Mark {
        match sign {
            '.' | '_' | '*' | '-' | '–' | '—' | '?' | '·' => Mark::Blank,
            '0'..='9' => Mark::Digit(sign as u8 - b'0'),
            '０'..='９' => Mark::Digit((sign as u32 - '０' as u32) as u8),
            'a'..='z' | 'A'..='Z' => Mark::Letter(sign.to_ascii_uppercase() as u8),
            _ => Mark::Unknown(sign),
        }
    }

    /// `None` if the field is more than one cell.
    fn of_field(field: &str) -> Option<Mark> {
        let mut marks = field.chars().map(Mark::of_sign);
        match [marks.next(), marks.next(), marks.next()] {
            [None, ..] => Some(Mark::Empty),
            [only, None, _] => only,
            [Some(Mark::Blank), Some(Mark::Blank), None] => Some(Mark::Blank),
            [Some(Mark::Digit(tens)), Some(Mark::Digit(ones)), None] => {
                Some(Mark::Number(10 * tens + ones))
            }
            _ => None,
        }
    }

    /// Its place in a sequence of labels.
    pub(super) fn ordinal(self) -> Option<u32> {
        match self {
            Mark::Digit(number) | Mark::Number(number) => Some(number.into()),
            Mark::Letter(letter) => char::from(letter).to_digit(36),
            _ => None,
        }
    }

    /// Whether it could be a cell of a grid of this size, in some alphabet.
    fn fits(self, size: usize) -> bool {
        match self {
            Mark::Unknown(_) => false,
            Mark::Letter(letter) => letter == b'X' || usize::from(letter - b'A') < size,
            _ => true,
        }
    }
}
