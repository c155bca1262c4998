//! The cells of one row as they are written, before it is known what kind of row that is.

use std::fmt;

/// A square, a column number, or a label.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cell {
    /// Nothing between two delimiters: an empty square, or a spreadsheet's padding.
    Blank,
    Number(u32),
    Sign(char),
}

/// What a square of a drawn board shows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mark {
    Queen,
    Empty,
    Blocked,
    /// It has no queen, but may be blocked or only the board's other colour.
    Dark,
}

pub(super) struct NumberTooLarge;

impl Cell {
    pub(super) fn mark(self) -> Option<Mark> {
        match self {
            Cell::Number(1) | Cell::Sign('Q' | 'q' | '♛' | '♕' | '👑') => Some(Mark::Queen),
            Cell::Blank | Cell::Number(0) => Some(Mark::Empty),
            Cell::Sign('.' | '·' | '_' | '-' | '0' | '□' | '▢' | '▫' | '◻' | '⬜') => {
                Some(Mark::Empty)
            }
            Cell::Sign('x' | 'X' | '×' | '✗' | '✖' | '❌') => Some(Mark::Blocked),
            Cell::Sign('■' | '▪' | '◼' | '⬛') => Some(Mark::Dark),
            _ => None,
        }
    }

    /// Its place in a sequence of labels: 1, 2, 3 or a, b, c.
    pub(super) fn ordinal(self) -> Option<i64> {
        match self {
            Cell::Number(number) => Some(number.into()),
            Cell::Sign(letter) if letter.is_ascii_alphabetic() => Some(-(letter as i64)),
            _ => None,
        }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Cell::Blank => f.write_str("nothing"),
            Cell::Number(number) => write!(f, "'{number}'"),
            Cell::Sign(sign) => write!(f, "{sign:?}"),
        }
    }
}

/// Splits a line at its grid lines or delimiters, and then at spaces.
pub(super) fn of_line(text: &str) -> Result<Vec<Cell>, NumberTooLarge> {
    // The program's own rows come by the million.
    if text.bytes().all(|sign| matches!(sign, b'.' | b'Q')) {
        return Ok(text.bytes().map(|sign| Cell::Sign(sign.into())).collect());
    }
    let mut cells = Vec::with_capacity(text.len().min(64));
    // In a row such as `0100`, alone or after a label, each digit is a square.
    let last = words(text).enumerate().take(3).last();
    let packed = last.filter(|&(place, word)| {
        place < 2 && word.len() >= 2 + place && word.bytes().all(|sign| matches!(sign, b'0' | b'1'))
    });
    let delimiter = text.chars().find(|&sign| is_bar(sign));
    let delimiter = delimiter.or([',', ';', '\t'].into_iter().find(|&sign| text.contains(sign)));
    for field in text.split(|sign| is_bar(sign) || Some(sign) == delimiter) {
        let before = cells.len();
        for word in words(field) {
            if packed.is_some_and(|(_, digits)| std::ptr::eq(digits, word)) {
                cells.extend(word.bytes().map(|digit| Cell::Number(u32::from(digit - b'0'))));
            } else {
                push_word(word, &mut cells)?;
            }
        }
        if cells.len() == before && delimiter.is_some() {
            cells.push(Cell::Blank);
        }
    }
    Ok(cells)
}

pub(super) fn push_word(word: &str, cells: &mut Vec<Cell>) -> Result<(), NumberTooLarge> {
    if let Some(number) = whole_number(word) {
        cells.push(Cell::Number(u32::try_from(number).map_err(|_| NumberTooLarge)?));
    } else if let Some(is_queen) = truth_value(word) {
        cells.push(Cell::Sign(if is_queen { 'Q' } else { '.' }));
    } else {
        for sign in word.chars() {
            match sign {
                // Variation selectors only choose how the sign before them looks.
                '\u{fe0e}' | '\u{fe0f}' | '\u{feff}' | '\u{1a}' => {}
                // Word processors turn three dots into one character.
                '…' => cells.extend([Cell::Sign('.'); 3]),
                _ => cells.push(Cell::Sign(sign)),
            }
        }
    }
    Ok(())
}

/// Data frames and NumPy write 1 as `1.0`, `1.` or `1.000000e+00`.
fn whole_number(word: &str) -> Option<u64> {
    if !word.starts_with(|sign: char| sign.is_ascii_digit()) {
        return None;
    }
    let real = || word.parse::<f64>().ok().filter(|real| real.fract() == 0.0);
    word.parse().ok().or_else(|| Some(real()? as u64))
}

fn truth_value(word: &str) -> Option<bool> {
    [("false", false), ("true", true)]
        .into_iter()
        .find_map(|(name, value)| word.eq_ignore_ascii_case(name).then_some(value))
}

fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    let is_gap = |sign: char| {
        sign.is_whitespace()
            || matches!(sign, ',' | ';' | ':' | '"' | '\'' | '(' | ')' | '{' | '}')
            || is_bar(sign)
    };
    text.split(is_gap).filter(|word| !word.is_empty())
}

pub(super) fn is_bar(sign: char) -> bool {
    matches!(sign, '|' | '│' | '┃' | '║')
}

/// A horizontal grid line, such as `+---+---+`. One of dashes alone may be a row, so it is none.
pub(super) fn is_rule(text: &str) -> bool {
    let is_stroke = |sign| matches!(sign, '+' | '=' | '\u{2500}'..='\u{257f}') && !is_bar(sign);
    let mut signs = words(text).flat_map(str::chars);
    signs.clone().all(|sign| is_stroke(sign) || sign == '-') && signs.any(is_stroke)
}

/// Words such as `Solution 3 of 92`. A line with more numbers or squares could hide a board.
pub(super) fn is_title(text: &str) -> bool {
    let is_data = |word: &&str| {
        whole_number(word).is_some()
            || truth_value(word).is_some()
            || word.chars().all(|sign| sign != '-' && Cell::Sign(sign).mark().is_some())
    };
    let is_prose = |word: &str| {
        let mut letters: Vec<char> = word.chars().filter(|sign| sign.is_alphabetic()).collect();
        letters.sort_unstable();
        letters.dedup();
        letters.len() >= 3 && !is_data(&word)
    };
    if text.starts_with("```") || text.starts_with("//") {
        return true;
    }
    // Every word of three different letters has one that neither a square nor a number has.
    text.contains(|sign: char| sign.is_alphabetic() && !matches!(sign, 'Q' | 'q' | 'X' | 'x'))
        && text
            .trim_start_matches([' ', '\t', ',', ';', '"', '{'])
            .starts_with(char::is_alphanumeric)
        && words(text).any(is_prose)
        && words(text).filter(is_data).count() <= 2
}
