//! Different searches on the same whole problem, one to a thread. They share the best solution,
//! and the first to finish has proved it for all.

use super::neighbourhoods::Neighbourhoods;
use super::worker::Worker;
use crate::model::IntVar;

/// Turns a copy of the learning search into member `number`. `vars` are for neighbourhoods.
pub(super) fn specialise(worker: &mut Worker, number: usize, vars: &[IntVar], seed: u64) {
    let seed = seed.wrapping_add(number as u64);
    if number > 0 {
        worker.tree.brancher.reseed(seed, worker.tree.style.given_phases);
    }
    if number == 2 {
        worker.tree.style.give_up_learning();
    } else if number % 2 == 1 && worker.tree.incumbent.is_some() {
        worker.neighbourhoods = Some(Neighbourhoods::new(vars.to_vec(), seed));
    }
}
