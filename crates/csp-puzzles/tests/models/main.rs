//! Each model against a brute force that knows only the puzzle's rules.

mod alphametic;
mod coloring;
mod jobshop;
mod nonogram;
mod regions;
mod sudoku;

use std::ops::{ControlFlow, RangeInclusive};

use csp_core::{Diagnosis, Learning, Verdict};
use csp_puzzles::shard::Shard;
use csp_puzzles::{Inquiry, Puzzle};

/// Every list of `length` values whose beginnings all pass `fits`, in increasing order.
fn sequences(
    length: usize,
    values: RangeInclusive<i64>,
    fits: impl Fn(&[i64]) -> bool,
) -> Vec<Vec<i64>> {
    (0..length).fold(vec![vec![]], |beginnings, _| {
        let longer = beginnings
            .iter()
            .flat_map(|head| values.clone().map(move |value| [&head[..], &[value]].concat()));
        longer.filter(|sequence| fits(sequence)).collect()
    })
}

/// Every way of asking agrees with `expected`, the answers in increasing order.
fn assert_answers(
    puzzle: &(impl Puzzle + std::fmt::Debug),
    at_most: Option<i64>,
    expected: &[Vec<i64>],
) {
    for (learning, threads) in [(None, 1), (Some(Learning::Off), 1), (Some(Learning::On), 2)] {
        let case = format!("{puzzle:?}, at most {at_most:?}, learning {learning:?}");
        let mut inquiry = Inquiry::new(puzzle).steered_by(|own| match learning {
            Some(learning) => own.learning(learning).threads(threads),
            None => own,
        });
        if let Some(bound) = at_most {
            inquiry = inquiry.at_most(bound);
        }

        let finding = inquiry.solve_and_check_unique().unwrap();
        let verdict = match expected {
            [] => Verdict::Unsatisfiable,
            _ if puzzle.objective().is_some() && at_most.is_none() => Verdict::Optimal,
            _ => Verdict::Solved,
        };
        assert_eq!(finding.verdict, verdict, "{case}");
        assert!(finding.answer.is_none_or(|answer| expected.contains(&answer)), "{case}");
        assert_eq!(
            finding.is_unique,
            (!expected.is_empty()).then_some(expected.len() == 1),
            "{case}"
        );

        let mut listed = Vec::new();
        let take = |finding: &csp_puzzles::Finding| {
            listed.extend(finding.answer.clone());
            ControlFlow::Continue(())
        };
        inquiry.list(take).unwrap();
        listed.sort();
        assert_eq!(listed, expected, "{case}");

        let count = expected.len() as u64;
        assert_eq!(inquiry.count().unwrap().exact(), Some(count), "{case}");
        let part = |index| inquiry.count_shard(Shard::new(index, 3).unwrap()).unwrap().exact();
        assert_eq!((0..3).map(part).sum::<Option<u64>>(), Some(count), "{case}");
    }
}

/// If there is no answer, `why` names clues that have none together, and one if any is dropped.
/// `has_answer` says so by brute force, given which names hold. Returns whether there was none.
fn assert_explained(
    mut inquiry: Inquiry,
    has_answer: impl Fn(&dyn Fn(&str) -> bool) -> bool,
) -> bool {
    let Diagnosis::Conflict(names) = inquiry.why().unwrap() else {
        assert!(has_answer(&|_| true));
        return false;
    };
    let is_named = |name: &str| names.iter().any(|named| named == name);
    assert!(!has_answer(&is_named), "{names:?} do not conflict");
    for dropped in &names {
        assert!(
            has_answer(&|name| name != dropped && is_named(name)),
            "{names:?} need no {dropped}"
        );
    }
    true
}
