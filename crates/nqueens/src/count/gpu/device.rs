//! One GPU, which the threads that feed it share, and whose every launch is checked.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::time::Instant;

use super::batch::{Batch, divide};
use super::driver::Card;
use super::{GpuError, pace};
use crate::count::schedule::Halt;
use crate::count::split::Split;
use crate::count::{CountError, Stopped};

/// The processor recounts this many boards of each launch, at about a millisecond each.
const RECOUNTS: usize = 4;

#[derive(Debug)]
pub(super) struct Device {
    number: usize,
    pub(super) card: Card,
    /// Held during a launch, so that each can be timed, and a stop waits for only one.
    turn: Mutex<()>,
    aim: AtomicUsize,
}

impl Device {
    /// Fails unless the device agrees with the processor on every board of `trial`.
    pub(super) fn open(number: usize, trial: &Batch) -> Result<Self, GpuError> {
        let blame = |fault| GpuError::Device { number, fault };
        let card = Card::open(number).map_err(blame)?;
        trial.total(&card.launch(trial).map_err(blame)?, 0..trial.len()).map_err(blame)?;
        Ok(Self { number, card, turn: Mutex::new(()), aim: pace::FIRST_BOARDS.into() })
    }

    /// How many boards suit one launch. Up to twice as many will do.
    pub(super) fn aim(&self) -> usize {
        self.aim.load(Relaxed)
    }

    /// The weighted solutions of a batch. `rng` picks the boards to recount.
    pub(super) fn count(
        &self,
        batch: &Batch,
        rng: &mut fastrand::Rng,
        stop: &dyn Fn() -> bool,
    ) -> Result<u128, Halt> {
        if batch.len() == 0 {
            return Ok(0);
        }
        let blame = |fault| CountError::from(GpuError::Device { number: self.number, fault });
        let turn = self.turn.lock().unwrap_or_else(PoisonError::into_inner);
        if stop() {
            return Err(Stopped.into());
        }
        let began = Instant::now();
        let results = self.card.launch(batch).map_err(blame)?;
        self.aim.store(pace::next_aim(self.aim(), batch.len(), began.elapsed()), Relaxed);
        drop(turn);

        let recounted = rng.choose_multiple(0..batch.len(), RECOUNTS);
        Ok(batch.total(&results, recounted).map_err(blame)?)
    }
}

/// Boards of real counts: from no free row to the most that the kernel takes, and up to 32 wide.
pub(super) fn trial() -> Batch {
    let mut batch = Batch::default();
    for (n, pieces) in [(1, 1), (5, 5), (12, 20), (21, 2), (32, 2)] {
        let split = Split::new(n);
        for piece in (0..split.len()).filter_map(|position| split.piece(position)).take(pieces) {
            divide(piece.board).take(1).for_each(|board| batch.push(board, piece.weight));
        }
    }
    batch
}
