//! The counter gives the right counts, and can be watched and stopped.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use nqueens::count::{CountError, Counter, Counting, Kernel, MAX_N, Outcome};

/// OEIS A000170 and A002562, from N=0.
const ALL: [u128; 15] = [1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14_200, 73_712, 365_596];
const UNIQUE: [u128; 15] = [1, 1, 0, 0, 1, 2, 1, 6, 12, 46, 92, 341, 1787, 9233, 45_752];

fn count(counter: Counter) -> u128 {
    counter.count().unwrap().complete().unwrap()
}

fn plain_solutions(n: usize, columns: &mut Vec<usize>, found: &mut Vec<Vec<usize>>) {
    let row = columns.len();
    if row == n {
        return found.push(columns.clone());
    }
    for column in 0..n {
        if columns.iter().enumerate().all(|(r, &c)| c != column && c.abs_diff(column) != row - r) {
            columns.push(column);
            plain_solutions(n, columns, found);
            columns.pop();
        }
    }
}

fn least_image(solution: &[usize]) -> Vec<usize> {
    let mut images = vec![solution.to_vec()];
    for _ in 0..4 {
        let flipped: Vec<usize> = images.last().unwrap().iter().rev().copied().collect();
        let mut transposed = flipped.clone();
        for (row, &column) in flipped.iter().enumerate() {
            transposed[column] = row;
        }
        images.extend([flipped, transposed]);
    }
    images.into_iter().min().unwrap()
}

#[test]
fn every_kernel_gives_the_known_counts() {
    for kernel in Kernel::available() {
        for n in 0..ALL.len() {
            let counter = Counter::new(n).unwrap().kernel(kernel);
            assert_eq!(count(counter.clone()), ALL[n], "N={n}, {kernel}");
            assert_eq!(count(counter.counting(Counting::Unique)), UNIQUE[n], "N={n}, {kernel}");
        }
    }
}

#[test]
fn the_smallest_board_that_is_joined_gives_the_known_count() {
    assert_eq!(count(Counter::new(16).unwrap().counting(Counting::Unique)), 1_846_955);
}

#[test]
fn counts_agree_with_a_plain_enumeration() {
    for n in 0..=10 {
        let mut solutions = Vec::new();
        plain_solutions(n, &mut Vec::new(), &mut solutions);
        let classes: BTreeSet<_> = solutions.iter().map(|solution| least_image(solution)).collect();
        let counter = Counter::new(n).unwrap();
        assert_eq!(count(counter.clone()), solutions.len() as u128);
        assert_eq!(count(counter.counting(Counting::Unique)), classes.len() as u128);
    }
}

#[test]
fn the_number_of_threads_does_not_matter() {
    for threads in [1, 2, 7] {
        let threads = NonZeroUsize::new(threads).unwrap();
        assert_eq!(count(Counter::new(12).unwrap().threads(threads)), ALL[12]);
    }
    assert_eq!(count(Counter::new(5).unwrap().threads(NonZeroUsize::MAX)), ALL[5]);
}

#[test]
fn progress_runs_from_nothing_to_everything() {
    let reports = RefCell::new(Vec::new());
    count(Counter::new(12).unwrap().on_progress(&|progress| reports.borrow_mut().push(progress)));
    let reports = reports.into_inner();
    let (first, last) = (reports[0], reports[reports.len() - 1]);
    assert_eq!((first.done, last.done), (0, first.total));
    assert!(first.total > 0 && reports.is_sorted_by_key(|progress| progress.done));
}

#[test]
fn a_single_request_stops_a_count_of_any_size() {
    for n in [14, 18, 23, 24, MAX_N] {
        let polls = AtomicU32::new(0);
        let stop = || polls.fetch_add(1, Relaxed) == 300;
        let counter = Counter::new(n).unwrap().counting(Counting::Unique).stop_when(&stop);
        let Outcome::Incomplete(partial) = counter.count().unwrap() else {
            panic!("N={n} was not stopped");
        };
        assert!(partial.progress.done < partial.progress.total);
    }
}

#[test]
#[should_panic(expected = "from the predicate")]
fn a_panic_in_one_thread_ends_the_others() {
    let polls = AtomicU32::new(0);
    let stop = || {
        assert!(polls.fetch_add(1, Relaxed) != 10, "from the predicate");
        false
    };
    let threads = NonZeroUsize::new(3).unwrap();
    count(Counter::new(26).unwrap().threads(threads).stop_when(&stop));
}

#[test]
fn a_board_beyond_the_masks_is_refused() {
    assert!(matches!(Counter::new(MAX_N + 1), Err(CountError::TooLarge(33))));
}

#[test]
fn a_kernel_runs_exactly_if_it_is_listed_as_available() {
    for kernel in [Kernel::Avx512, Kernel::Avx2, Kernel::Scalar] {
        let result = Counter::new(6).unwrap().kernel(kernel).count();
        let refused = matches!(result, Err(CountError::KernelUnavailable(_)));
        assert_eq!(refused, Kernel::available().all(|listed| listed != kernel));
    }
}
