//! Tells a row of nothing but dashes, each a blank, from a grid line.

use super::line::{Dashes, Row, remove_rows};
use super::mark::Mark;
use super::sizes::box_height;
use crate::text::most_common;

/// Removes the lines of dashes that cannot be rows: by their width, or because blanks are
/// written another way.
pub(super) fn remove_rules(rows: &mut Vec<Row>) {
    if !rows.iter().any(is_doubtful) {
        return;
    }
    let others = || rows.iter().filter(|row| !is_doubtful(row));
    let is_clue = |mark: &Mark| !matches!(mark, Mark::Blank | Mark::Empty | Mark::Digit(0));
    let may_be_blanks = others().any(|row| row.dashes == Dashes::Some)
        || others().all(|row| row.marks.iter().all(is_clue));
    let width = match others().next() {
        Some(_) => most_common(others().map(|row| row.marks.len())),
        None => rows.len(),
    };
    remove_rows(rows, |_, row| is_doubtful(row) && !(may_be_blanks && row.marks.len() == width));
}

/// The ways to read the remaining lines of dashes, the likeliest first.
pub(super) fn readings(rows: Vec<Row>) -> Vec<Vec<Row>> {
    let Some(size) = rows.iter().find(|row| is_doubtful(row)).map(|row| row.marks.len()) else {
        return vec![rows];
    };
    let band = box_height(size).unwrap_or(size);
    let mut all_rules = rows.clone();
    remove_rows(&mut all_rules, |_, row| is_doubtful(row));

    let mut rules_between_bands = rows.clone();
    let (mut kept, mut follows_rule) = (0usize, false);
    remove_rows(&mut rules_between_bands, |_, row| {
        let is_between = kept.is_multiple_of(band) && !kept.is_multiple_of(size);
        follows_rule = is_doubtful(row) && is_between && !follows_rule;
        kept += usize::from(!follows_rule);
        follows_rule
    });

    let are_bands_whole = rows.split(is_doubtful).all(|run| run.len().is_multiple_of(band));
    if are_bands_whole && !all_rules.is_empty() || super::are_small_puzzles(&all_rules) {
        vec![all_rules, rows, rules_between_bands]
    } else if all_rules.is_empty() {
        vec![rows]
    } else {
        vec![rows, rules_between_bands, all_rules]
    }
}

fn is_doubtful(row: &Row) -> bool {
    row.dashes == Dashes::Only
}
