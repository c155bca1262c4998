//! Hands pieces to threads in order, and sums their tallies in order.
//!
//! So the state of a run is always one number and one tally, whatever the number of threads.

use std::collections::BTreeMap;
use std::io;
use std::ops::Range;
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

/// The same for workers that take a run of pieces at a time, and that can fail.
pub(super) trait Work: Sync {
    type Worker;

    fn pieces(&self) -> u64;
    fn worker(&self, number: usize) -> Self::Worker;
    /// How many pieces the worker wants next: at least one.
    fn appetite(&self, worker: &Self::Worker) -> u64;
    fn tally_run(
        &self,
        run: Range<u64>,
        worker: &mut Self::Worker,
        stop: &dyn Fn() -> bool,
    ) -> Result<Tally, Halt>;
}

/// Why a run of pieces has no tally: an error, or else the stop predicate.
pub(super) struct Halt(Option<CountError>);

impl From<Stopped> for Halt {
    fn from(_: Stopped) -> Self {
        Self(None)
    }
}

impl From<CountError> for Halt {
    fn from(error: CountError) -> Self {
        Self(Some(error))
    }
}

impl<P: Pieces> Work for P {
    type Worker = P::Workspace;

    fn pieces(&self) -> u64 {
        self.len()
    }

    fn worker(&self, _: usize) -> P::Workspace {
        self.workspace()
    }

    fn appetite(&self, _: &P::Workspace) -> u64 {
        1
    }

    fn tally_run(
        &self,
        run: Range<u64>,
        workspace: &mut P::Workspace,
        stop: &dyn Fn() -> bool,
    ) -> Result<Tally, Halt> {
        Ok(self.tally(run.start, workspace, stop)?)
    }
}

/// Counts the pieces after `start` until none is left, `stop` says so, or a worker or `tick` fails.
///
/// The calling thread does no counting. It calls `tick` ten times a second.
pub(super) fn run(
    work: &impl Work,
    start: Counted,
    threads: usize,
    stop: &(dyn Fn() -> bool + Sync),
    mut tick: impl FnMut(Counted) -> Result<(), CountError>,
) -> Result<Counted, CountError> {
    let left = usize::try_from(work.pieces() - start.pieces).unwrap_or(usize::MAX);
    let threads = threads.min(left);
    if threads == 0 {
        return Ok(start);
    }
    let pool = (rayon::ThreadPoolBuilder::new().num_threads(threads).build())
        .map_err(|cause| CountError::Threads { threads, cause: io::Error::other(cause) })?;

    let shared = &Shared {
        next: AtomicU64::new(start.pieces),
        halted: AtomicBool::new(false),
        ledger: Mutex::new(Ledger { counted: start, early: BTreeMap::new(), error: None }),
    };
    pool.in_place_scope(|scope| {
        let _guard = HaltOnPanic(&shared.halted);
        // Nothing is ever sent: the channel closes when the last worker ends.
        let (working, all_ended) = mpsc::channel::<()>();
        for (number, working) in std::iter::repeat_n(working, threads).enumerate() {
            scope.spawn(move |_| {
                let _working = working;
                shared.work(work, number, stop);
            });
        }
        while all_ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
            tick(shared.counted()).inspect_err(|_| shared.halted.store(true, Relaxed))?;
        }
        let mut ledger = shared.ledger();
        ledger.error.take().map_or(Ok(ledger.counted), Err)
    })
}

struct Shared {
    /// The first piece that no thread has taken.
    next: AtomicU64,
    halted: AtomicBool,
    ledger: Mutex<Ledger>,
}

impl Shared {
    fn work(&self, work: &impl Work, number: usize, stop: &dyn Fn() -> bool) {
        let _guard = HaltOnPanic(&self.halted);
        // One `true` from the predicate stops all threads, even if it never says so again.
        let stop = || {
            if stop() {
                self.halted.store(true, Relaxed);
            }
            self.halted.load(Relaxed)
        };
        let mut worker = work.worker(number);
        loop {
            let appetite = work.appetite(&worker);
            let first = self.next.fetch_add(appetite, Relaxed);
            let run = first..work.pieces().min(first + appetite);
            if run.is_empty() || stop() {
                return;
            }
            match work.tally_run(run.clone(), &mut worker, &stop) {
                Ok(tally) => self.ledger().enter(run, tally),
                Err(Halt(None)) => return,
                Err(Halt(Some(error))) => {
                    self.ledger().error.get_or_insert(error);
                    return self.halted.store(true, Relaxed);
                }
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
    /// Runs that were finished while an earlier one was still going: by first piece, with their end.
    early: BTreeMap<u64, (u64, Tally)>,
    /// The first that a worker met.
    error: Option<CountError>,
}

impl Ledger {
    fn enter(&mut self, run: Range<u64>, tally: Tally) {
        self.early.insert(run.start, (run.end, tally));
        while let Some((end, tally)) = self.early.remove(&self.counted.pieces) {
            self.counted.tally += tally;
            self.counted.pieces = end;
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
