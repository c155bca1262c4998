//! Reads an equation of words, such as `SEND + MORE = MONEY`.

use super::{Alphametic, Term};
use crate::text::{ReadError, quoted};

const EXAMPLE: &str = "as in \"SEND + MORE = MONEY\"";

pub(super) fn read(text: &str) -> Result<Alphametic, ReadError> {
    let refuse = |cause: String| Err(ReadError::of_whole(cause));
    if text.len() > Alphametic::MAX_BYTES {
        return refuse(format!(
            "an alphametic may be {} bytes long at most",
            Alphametic::MAX_BYTES
        ));
    }
    let text = text.trim_matches(|sign: char| sign.is_whitespace() || "\u{feff}\"'".contains(sign));
    let text = text.replace("==", "=").replace(['−', '–'], "-").replace(['×', '·'], "*");
    let text: String = text.chars().map(upper_case).collect();
    let is_known = |sign: char| is_symbol(sign) || sign.is_whitespace() || "+-*=".contains(sign);
    if let Some(sign) = text.chars().find(|&sign| !is_known(sign)) {
        return refuse(format!("{sign:?} has no meaning here; use letters, digits, +, -, * and ="));
    }
    let Some((left, right)) = text.split_once('=').filter(|(_, right)| !right.contains('=')) else {
        return refuse(format!("an alphametic needs exactly one =, {EXAMPLE}"));
    };
    let mut letters = Vec::new();
    for letter in text.chars().filter(|sign| sign.is_alphabetic()) {
        if !letters.contains(&letter) {
            letters.push(letter);
        }
    }
    if letters.is_empty() {
        return refuse(format!("there is no letter to solve for; write words, {EXAMPLE}"));
    }
    Ok(Alphametic { letters, sides: [side(left)?, side(right)?] })
}

/// `ß` has no upper case of one letter, and stays as it is.
fn upper_case(sign: char) -> char {
    let mut upper = sign.to_uppercase();
    upper.next().filter(|_| upper.next().is_none()).unwrap_or(sign)
}

fn is_symbol(sign: char) -> bool {
    sign.is_alphabetic() || sign.is_ascii_digit()
}

fn side(text: &str) -> Result<Vec<Term>, ReadError> {
    let signs = std::iter::once("+").chain(text.matches(['+', '-']));
    let term = |(sign, product): (&str, &str)| {
        let words: Vec<String> = product.split('*').map(word).collect::<Result<_, _>>()?;
        if words.iter().map(|word| word.chars().count()).sum::<usize>() > Alphametic::MAX_DIGITS {
            let (found, most) = (quoted(product.trim()), Alphametic::MAX_DIGITS);
            return Err(ReadError::of_whole(format!(
                "{found} is too long; a word or a product may have {most} letters"
            )));
        }
        Ok(Term { is_subtracted: sign == "-", words })
    };
    signs.zip(text.split(['+', '-'])).map(term).collect()
}

fn word(text: &str) -> Result<String, ReadError> {
    let word = text.trim();
    let cause = if word.is_empty() {
        format!("each +, -, * and = needs a word on both sides, {EXAMPLE}")
    } else if !word.chars().all(is_symbol) {
        format!("{} needs +, - or * between its words", quoted(word))
    } else if word.len() > 1 && word.starts_with('0') {
        format!("{} starts with 0, which no word may", quoted(word))
    } else {
        return Ok(word.to_owned());
    };
    Err(ReadError::of_whole(cause))
}
