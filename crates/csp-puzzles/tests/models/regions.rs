use csp_puzzles::{Inquiry, Regions};
use fastrand::Rng;

use crate::{assert_answers, assert_explained, sequences};

#[test]
fn random_regions_have_exactly_the_answers_of_brute_force_and_minimal_conflicts() {
    let (mut rng, mut conflicts) = (Rng::with_seed(3), 0);
    for size in (1..=6).cycle().take(60) {
        let letters: Vec<char> = ('A'..).take(size).collect();
        let mut cells = letters.clone();
        cells.resize_with(size * size, || letters[rng.usize(..size)]);
        rng.shuffle(&mut cells);
        let text: String = cells.chunks(size).flat_map(|row| row.iter().chain(&['\n'])).collect();
        let regions = Regions::read(&text).unwrap();

        let placements = sequences(size, 0..=size as i64 - 1, |columns| {
            let (last, above) = columns.split_last().unwrap();
            !above.contains(last) && above.last().is_none_or(|previous| (previous - last).abs() > 1)
        });
        let keeps = |columns: &[i64], holds: &dyn Fn(&str) -> bool| {
            let queens_in = |letter| {
                (0..size).filter(|&row| cells[row * size + columns[row] as usize] == letter).count()
            };
            letters
                .iter()
                .all(|&letter| queens_in(letter) == 1 || !holds(&format!("region {letter}")))
        };
        let expected: Vec<_> =
            placements.iter().filter(|columns| keeps(columns, &|_| true)).cloned().collect();
        assert_answers(&regions, None, &expected);
        let has_answer =
            |holds: &dyn Fn(&str) -> bool| placements.iter().any(|columns| keeps(columns, holds));
        conflicts += usize::from(assert_explained(Inquiry::new(&regions), has_answer));
    }
    assert!((21..55).contains(&conflicts));
}
