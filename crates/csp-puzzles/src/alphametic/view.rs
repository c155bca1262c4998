//! A solved alphametic as a line of numbers, and as a sum set out in columns.

use csp_core::{Grid, IntVar};
use csp_lab::Layout;

use super::Alphametic;
use crate::picture::{ANSWER_INK, Anchor, INK, Picture};

const COLUMN: f64 = 26.0;
const ROW: f64 = 36.0;
const TYPE_SIZE: f64 = 26.0;

/// Each word, with the sign before it. The first has none.
fn words(puzzle: &Alphametic) -> Vec<(&'static str, &str)> {
    let mut words = Vec::new();
    for (side, opening) in puzzle.sides.iter().zip(["", "="]) {
        for (index, term) in side.iter().enumerate() {
            let sign = if term.is_subtracted { "-" } else { "+" };
            let signs =
                [if index == 0 { opening } else { sign }].into_iter().chain(std::iter::repeat("*"));
            words.extend(signs.zip(term.words.iter().map(String::as_str)));
        }
    }
    words
}

fn digit(puzzle: &Alphametic, answer: &[i64], sign: char) -> char {
    puzzle.place_of(sign).map_or(sign, |place| char::from(b'0' + answer[place] as u8))
}

pub(super) fn text(puzzle: &Alphametic, answer: &[i64]) -> String {
    let equation: String =
        words(puzzle).iter().map(|(sign, word)| format!(" {sign} {word}")).collect();
    let equation: String =
        equation.trim().chars().map(|sign| digit(puzzle, answer, sign)).collect();
    let key = puzzle.letters.iter().zip(answer).map(|(letter, digit)| format!("{letter}={digit}"));
    format!("{equation}\n{}\n", key.collect::<Vec<_>>().join(" "))
}

/// The words one below the other, with their last digits in one column.
pub(super) fn layout(puzzle: &Alphametic, digits: &[IntVar]) -> Layout {
    let words = words(puzzle);
    let longest = longest(&words);
    let cells = Grid::from_fn(words.len(), longest, |row, column| {
        words[row].1.chars().rev().nth(longest - 1 - column).map(|sign| puzzle.digit(digits, sign))
    });
    Layout::ragged_grid(cells, words.iter().map(|(sign, _)| typeset(sign)), [""; 0])
}

fn longest(words: &[(&str, &str)]) -> usize {
    words.iter().map(|(_, word)| word.chars().count()).max().unwrap_or(0)
}

fn typeset(sign: &str) -> String {
    sign.replace('-', "−").replace('*', "×")
}

pub(super) fn picture(puzzle: &Alphametic, answer: Option<&[i64]>) -> Picture {
    let words = words(puzzle);
    let (width, gap) = ((longest(&words) + 1) as f64 * COLUMN, 2.0 * COLUMN);
    let whole_width = if answer.is_some() { 2.0 * width + gap } else { width };
    let mut picture = Picture::blank(whole_width, words.len() as f64 * ROW);
    let mut set_out = |left: f64, ink: &str, show: &dyn Fn(char) -> char| {
        for (row, &(sign, word)) in words.iter().enumerate() {
            let (top, y) = (row as f64 * ROW, (row as f64 + 0.5) * ROW);
            match sign {
                "" => {}
                "=" => picture.line([left, top], [left + width, top], 2.0, INK),
                _ => {
                    let sign = typeset(sign);
                    picture.text([left + COLUMN / 2.0, y], Anchor::Middle, TYPE_SIZE, INK, sign);
                }
            }
            for (index, sign) in word.chars().rev().enumerate() {
                let x = left + width - (index as f64 + 0.5) * COLUMN;
                picture.text([x, y], Anchor::Middle, TYPE_SIZE, ink, show(sign));
            }
        }
    };
    set_out(0.0, INK, &|sign| sign);
    if let Some(answer) = answer {
        set_out(width + gap, ANSWER_INK, &|sign| digit(puzzle, answer, sign));
    }
    picture
}
