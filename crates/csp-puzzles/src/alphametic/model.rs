//! The rules of an alphametic, with a variable for each letter.

use csp_core::{Expr, Model, Strategy, Strength, all_different};

use super::{Alphametic, Term};
use crate::Formulation;

pub(super) fn formulate(puzzle: &Alphametic) -> Formulation {
    let mut model = Model::new();
    let digits = model.int_vars(puzzle.letters.len(), 0..=9);
    let digit = |sign: char| puzzle.digit(&digits, sign);
    let number =
        |word: &String| word.chars().fold(Expr::from(0), |high, sign| 10 * high + digit(sign));
    let term = |term: &Term| {
        let sign = Expr::from(if term.is_subtracted { -1 } else { 1 });
        term.words.iter().map(number).fold(sign, |product, factor| product * factor)
    };
    let [left, right] = puzzle.sides.each_ref().map(|side| side.iter().map(term).sum::<Expr>());

    model.require(left.equals(right).named("the equation"));
    model.require(all_different(&digits).named("the letters differ"));
    let words = puzzle.sides.iter().flatten().flat_map(|term| &term.words);
    for initial in words.filter_map(|word| word.chars().next()).filter(|sign| sign.is_alphabetic())
    {
        model.require(digit(initial).differs_from(0).named(format!("{initial} is not 0")));
    }
    // At this level, an eleventh letter fails at once.
    Formulation::new(model, digits, Strategy::new().strength(Strength::Bounds))
}
