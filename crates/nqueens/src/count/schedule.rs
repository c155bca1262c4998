//! Hands pieces to threads in order, and sums their tallies in order.
//!
//! So the state of a run is always one number and one tally, whatever the number of threads.

use std::collections::BTreeMap;
use std::io;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::job::{Counted, Tally};
use super::{CountError, Stopped};

const TICK: Duration = Duration::from_millis(100);

/// Work that comes in numbered pieces, which can be counted in any order.
pub(super) trait Pieces: Sync {
    /// The buffers that one thread keeps from piece to piece.
    type Workspace;

    fn len(&self) -> u64;
    fn workspace(&self) -> Self::Workspace;
    fn tally(
        &self,
        piece: u64,
        workspace: &mut Self::Workspace,
        stop: &dyn Fn() -> bool,
    ) -> Result<Tally, Stopped>;
}

/// Counts the pieces after `start` until none is left, `stop` says so, or `tick` fails.
///
/// The calling thread does no counting. It calls `tick` ten times a second.
pub(super) fn run(
    pieces: &impl Pieces,
    start: Counted,
    threads: usize,
    stop: &(dyn Fn() -> bool + Sync),
    mut tick: impl FnMut(Counted) -> Result<(), CountError>,
) -> Result<Counted, CountError> {
    let left = usize::try_from(pieces.len() - start.pieces).unwrap_or(usize::MAX);
    let threads = threads.min(left);
    if threads == 0 {
        return Ok(start);
    }
    let pool = (rayon::ThreadPoolBuilder::new().num_threads(threads).build())
        .map_err(|cause| CountError::Threads { threads, cause: io::Error::other(cause) })?;

    let shared = &Shared {
        next: AtomicU64::new(start.pieces),
        halted: AtomicBool::new(false),
        ledger: Mutex::new(Ledger { counted: start, early: BTreeMap::new() }),
    };
    pool.in_place_scope(|scope| {
        let _guard = HaltOnPanic(&shared.halted);
        // Nothing is ever sent: the channel closes when the last worker ends.
        let (working, all_ended) = mpsc::channel::<()>();
        for working in std::iter::repeat_n(working, threads) {
            scope.spawn(move |_| {
                let _working = working;
                shared.work(pieces, stop);
            });
        }
        while all_ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
            tick(shared.counted()).inspect_err(|_| shared.halted.store(true, Relaxed))?;
        }
        Ok(shared.counted())
    })
}

struct Shared {
    /// The first piece that no thread has taken.
    next: AtomicU64,
    halted: AtomicBool,
    ledger: Mutex<Ledger>,
}

impl Shared {
    fn work(&self, pieces: &impl Pieces, stop: &dyn Fn() -> bool) {
        let _guard = HaltOnPanic(&self.halted);
        // One `true` from the predicate stops all threads, even if it never says so again.
        let stop = || {
            if stop() {
                self.halted.store(true, Relaxed);
            }
            self.halted.load(Relaxed)
        };
        let mut workspace = pieces.workspace();
        loop {
            let piece = self.next.fetch_add(1, Relaxed);
            if piece >= pieces.len() || stop() {
                return;
            }
            match pieces.tally(piece, &mut workspace, &stop) {
                Ok(tally) => self.ledger().enter(piece, tally),
                Err(Stopped) => return,
            }
        }
    }

    fn counted(&self) -> Counted {
        self.ledger().counted
    }

    fn ledger(&self) -> MutexGuard<'_, Ledger> {
        // A worker's panic reaches the caller through the scope.
        self.ledger.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

struct Ledger {
    counted: Counted,
    /// Pieces that were finished while an earlier one was still running.
    early: BTreeMap<u64, Tally>,
}

impl Ledger {
    fn enter(&mut self, piece: u64, tally: Tally) {
        self.early.insert(piece, tally);
        while let Some(tally) = self.early.remove(&self.counted.pieces) {
            self.counted.tally += tally;
            self.counted.pieces += 1;
        }
    }
}

/// Without this, a panic in a callback would surface only once the other threads had finished.
struct HaltOnPanic<'a>(&'a AtomicBool);

impl Drop for HaltOnPanic<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.store(true, Relaxed);
        }
    }
}

/// The sum of all pieces, on three threads.
#[cfg(test)]
pub(super) fn tally_all(pieces: &impl Pieces) -> Tally {
    let counted = run(pieces, Counted::default(), 3, &|| false, |_| Ok(())).unwrap();
    assert_eq!(counted.pieces, pieces.len());
    counted.tally
}
