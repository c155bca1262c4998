//! The lines of a Sudoku file that hold words or numbers, but no cells.

use super::mark::Mark;
use super::sizes::{is_size, size_with_cells};
use super::spelling;
use crate::text::is_digits;
use crate::text::labels::{counting_up, ordinal};

const CHECKSUM_DIGITS: usize = 32;

pub(super) fn is_title(text: &str, marks: &[Mark]) -> bool {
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
pub(super) fn is_named_heading(words: &[&str]) -> bool {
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
