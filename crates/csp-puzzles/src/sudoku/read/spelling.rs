//! Rewrites a row as programs and data frames spell it into plain cells.

use std::borrow::Cow;

use crate::text::{DELIMITERS, is_bar, is_digits, lists};

const MISSING_VALUES: [&str; 4] = ["na", "nan", "none", "null"];

pub(super) fn plain(text: &str) -> Cow<'_, str> {
    let list = lists::unwrapped(text);
    let text = list.unwrap_or_else(|| without_row_name(text));
    let is_gap = |sign: char| !sign.is_alphanumeric() && !matches!(sign, '.' | '+');
    let words = || text.split(is_gap).filter(|word| !word.is_empty());
    // Outside a list, `5.` is a clue and a blank.
    let real = |word: &str| {
        let is_real = word.starts_with(|sign: char| sign.is_ascii_digit())
            && (word.ends_with(".0")
                || word.contains(['e', 'E']) && word.contains('+')
                || list.is_some() && word.ends_with('.'));
        word.parse::<f64>().ok().filter(|real| is_real && real.fract() == 0.0)
    };
    let is_computed = |word| is_missing(word) || real(word).is_some();
    let is_numeric = || words().all(|word| is_computed(word) || is_digits(word));
    if !words().any(is_computed) || words().count() < 4 || !words().any(is_missing) && !is_numeric()
    {
        return text.into();
    }
    let respell = |piece: &str| {
        let (word, gap) = piece.split_at(piece.trim_end_matches(is_gap).len());
        match real(word) {
            Some(real) => format!("{real}{gap}"),
            None if is_missing(word) => format!(".{gap}"),
            None => piece.to_owned(),
        }
    };
    text.split_inclusive(is_gap).map(respell).collect()
}

pub(super) fn is_missing(word: &str) -> bool {
    MISSING_VALUES.iter().any(|name| word.eq_ignore_ascii_case(name))
}

/// Drops a label that cannot be a cell, such as `r1`, `Row 1`, `1:` or `A)`.
fn without_row_name(text: &str) -> &str {
    let start = text.trim_start_matches(|sign: char| sign == ' ' || sign == '"' || is_bar(sign));
    let (name, rest) =
        start.split_at(start.len() - start.trim_start_matches(char::is_alphabetic).len());
    let is_named = name.eq_ignore_ascii_case("r") || name.eq_ignore_ascii_case("row");
    let number = if is_named { rest.trim_start_matches([' ', '_']) } else { rest };
    let after = number.trim_start_matches(|sign: char| sign.is_ascii_digit());
    let digits = number.len() - after.len();
    let is_short = matches!((name.len(), digits), (1, 0) | (0, 1 | 2));
    let is_named = is_named && (1..=2).contains(&digits);

    let cells = match after.strip_prefix([':', ')']) {
        Some(cells) if is_named || is_short => Some(cells),
        _ if is_named => {
            let after = after.trim_start_matches('"');
            let is_apart = after.starts_with(|sign| sign == ' ' || is_bar(sign));
            after.strip_prefix(DELIMITERS).or(is_apart.then_some(after))
        }
        // A dot is also a blank, but not in a word of two signs beside single ones.
        _ if is_short => after.strip_prefix(". ").filter(|cells| {
            let mut words = cells.split_whitespace();
            words.clone().count() >= 4 && words.all(|word| word.chars().count() == 1)
        }),
        _ => None,
    };
    // With nothing after it, a bare number is a title.
    let is_mark = |sign: char| !sign.is_whitespace() && !DELIMITERS.contains(&sign);
    cells.filter(|cells| is_named || cells.contains(is_mark)).unwrap_or(text)
}
