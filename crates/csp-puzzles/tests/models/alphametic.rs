use csp_puzzles::{Alphametic, Inquiry};

use crate::{assert_answers, assert_explained, sequences};

/// Each with its letters in the order of first use, those that begin words, and its meaning.
type Case = (&'static str, &'static str, &'static str, fn(&[i64]) -> bool);

const CASES: [Case; 8] = [
    ("A + B = C", "ABC", "ABC", |d| d[0] + d[1] == d[2]),
    ("A + B = A", "AB", "AB", |d| d[1] == 0),
    ("A = B", "AB", "AB", |d| d[0] == d[1]),
    ("to + go == out", "TOGU", "TGO", |d| {
        10 * d[0] + 10 * d[2] + 2 * d[1] == 100 * d[1] + 10 * d[3] + d[0]
    }),
    ("AB - BA - C = 2C", "ABC", "ABC", |d| 9 * (d[0] - d[1]) - d[2] == 20 + d[2]),
    ("AB * C + 1 = CA * 2", "ABC", "AC", |d| {
        (10 * d[0] + d[1]) * d[2] + 1 == (10 * d[2] + d[0]) * 2
    }),
    ("A * A * A = BCA", "ABC", "AB", |d| d[0].pow(3) == 100 * d[1] + 10 * d[2] + d[0]),
    ("é + ж = éж - 9", "ÉЖ", "ÉЖ", |d| d[0] == 1),
];

#[test]
fn short_equations_have_exactly_the_answers_of_brute_force_and_minimal_conflicts() {
    for (text, letters, initials, is_true) in CASES {
        let puzzle = Alphametic::read(text).unwrap();
        let all = sequences(letters.chars().count(), 0..=9, |_| true);
        let keeps = |digits: &[i64], holds: &dyn Fn(&str) -> bool| {
            let differ = (0..digits.len()).all(|at| !digits[..at].contains(&digits[at]));
            let may_be_zero =
                |letter| !initials.contains(letter) || !holds(&format!("{letter} is not 0"));
            (is_true(digits) || !holds("the equation"))
                && (differ || !holds("the letters differ"))
                && letters
                    .chars()
                    .zip(digits)
                    .all(|(letter, &digit)| digit > 0 || may_be_zero(letter))
        };
        let expected: Vec<_> =
            all.iter().filter(|digits| keeps(digits, &|_| true)).cloned().collect();
        assert_answers(&puzzle, None, &expected);
        assert_explained(Inquiry::new(&puzzle), |holds| {
            all.iter().any(|digits| keeps(digits, holds))
        });
    }
}

#[test]
fn eleven_letters_have_no_answer() {
    assert_answers(&Alphametic::read("ABCDE + FGHIJ = KABCD").unwrap(), None, &[]);
}

#[test]
fn the_longest_words_add_up_beyond_a_machine_word() {
    let side = |letter: &str, times| vec![letter.repeat(Alphametic::MAX_DIGITS); times].join("+");
    let puzzle = Alphametic::read(&format!("{} = {}", side("A", 200), side("B", 50))).unwrap();
    assert_answers(&puzzle, None, &[vec![1, 4], vec![2, 8]]);
}
