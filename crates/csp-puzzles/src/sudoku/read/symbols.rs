//! What the symbols of a grid stand for. Beyond 9×9 there are four customs.

use super::mark::Mark;
use crate::sudoku::Alphabet;

/// The values of a grid's cells, with 0 for a blank; or the place of a mark that has none.
pub(super) fn decode(marks: &[Mark], size: usize) -> Result<(Alphabet, Vec<u8>), (usize, String)> {
    let has_blanks = marks.iter().any(|mark| matches!(mark, Mark::Blank | Mark::Empty));
    let repeats = |mark: Mark| {
        marks.chunks(size).any(|row| row.iter().filter(|&&other| other == mark).count() > 1)
    };
    let x = Mark::Letter(b'X');
    let is_zero_blank = size > 9 && !has_blanks && !repeats(x) && repeats(Mark::Digit(0));
    let alphabet = alphabet(marks, size, is_zero_blank);
    let is_x_value =
        alphabet == Alphabet::Letters && size >= 24 && (has_blanks || is_zero_blank || !repeats(x));

    let value = |mark: Mark| match (mark, alphabet) {
        (Mark::Empty | Mark::Blank, _) => Some(0),
        (Mark::Letter(b'X'), _) if !is_x_value => Some(0),
        (Mark::Digit(digit), Alphabet::FromZero) => Some(digit + 1),
        // Beside other blanks, a 0 among letters is one symbol too many.
        (Mark::Digit(0), Alphabet::FromOne) if has_blanks => None,
        (Mark::Digit(0), _) => Some(0),
        (Mark::Digit(number) | Mark::Number(number), Alphabet::Numbers | Alphabet::FromOne) => {
            Some(number)
        }
        (Mark::Letter(letter), Alphabet::FromZero) => Some(letter - b'A' + 11),
        (Mark::Letter(letter), Alphabet::FromOne) => Some(letter - b'A' + 10),
        (Mark::Letter(letter), Alphabet::Letters) => Some(letter - b'A' + 1),
        _ => None,
    };
    let cell = |(place, &mark): (usize, &Mark)| {
        let fitting = value(mark).filter(|&value| usize::from(value) <= size);
        fitting.ok_or_else(|| (place, refusal(mark, size, alphabet)))
    };
    Ok((alphabet, marks.iter().enumerate().map(cell).collect::<Result<_, _>>()?))
}

fn alphabet(marks: &[Mark], size: usize, is_zero_blank: bool) -> Alphabet {
    if size <= 9 || marks.iter().any(|mark| matches!(mark, Mark::Number(_))) {
        return Alphabet::Numbers;
    }
    let letters = marks.iter().filter_map(|&mark| match mark {
        Mark::Letter(letter) if letter != b'X' => Some(usize::from(letter - b'A') + 10),
        _ => None,
    });
    let has_digits = marks.iter().any(|mark| matches!(mark, Mark::Digit(1..)));
    let is_zero_value = marks.contains(&Mark::Digit(0)) && !is_zero_blank;
    match letters.max() {
        Some(greatest) if greatest > size && !has_digits => Alphabet::Letters,
        Some(greatest) if greatest == size => Alphabet::FromOne,
        _ if is_zero_value => Alphabet::FromZero,
        Some(_) if size == 16 && !is_zero_blank => Alphabet::FromZero,
        Some(_) => Alphabet::FromOne,
        None => Alphabet::Numbers,
    }
}

fn refusal(mark: Mark, size: usize, alphabet: Alphabet) -> String {
    let written = match mark {
        Mark::Digit(number) | Mark::Number(number) => format!("'{number}'"),
        Mark::Letter(letter) => format!("{:?}", char::from(letter)),
        Mark::Unknown(sign) => format!("{sign:?}"),
        Mark::Empty | Mark::Blank => "a blank".into(),
    };
    let (first, last) = (alphabet.symbol(1), alphabet.symbol(size as i64));
    format!(
        "{written} is no cell of this {size}×{size} Sudoku; write {first} to {last}, or . for a blank"
    )
}
