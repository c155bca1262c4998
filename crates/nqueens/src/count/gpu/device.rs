//! One GPU, which the threads that feed it share, and whose every launch is checked.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::time::Instant;

use super::batch::{Batch, divide};
use super::driver::{Card, Stream};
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
    /// Launches take these in turn. As one runs out of tickets, the next fills the idle threads.
    streams: [Mutex<Stream>; 2],
    launches: AtomicUsize,
    aim: AtomicUsize,
}

impl Device {
    /// Fails unless the device agrees with the processor on every board of `trial`.
    pub(super) fn open(number: usize, trial: &Batch) -> Result<Self, GpuError> {
        let blame = |fault| GpuError::Device { number, fault };
        let card = Card::open(number)?;
        let mut streams = [card.new_stream().map_err(blame)?, card.new_stream().map_err(blame)?];
        let results = card.launch(&mut streams[0], trial).map_err(blame)?;
        trial.total(&results, 0..trial.len()).map_err(blame)?;
        let streams = streams.map(Mutex::new);
        Ok(Self { number, card, streams, launches: 0.into(), aim: pace::FIRST_BOARDS.into() })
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
        let turn = self.launches.fetch_add(1, Relaxed) % self.streams.len();
        let mut stream = self.streams[turn].lock().unwrap_or_else(PoisonError::into_inner);
        if stop() {
            return Err(Stopped.into());
        }
        let began = Instant::now();
        let results = self.card.launch(&mut stream, batch).map_err(blame)?;
        self.aim.store(pace::next_aim(self.aim(), batch.len(), began.elapsed()), Relaxed);
        drop(stream);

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
