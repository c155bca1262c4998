//! Workers on a pool of threads, which send their solutions to the one that reads them.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};

use super::worker::Worker;
use super::{Cancel, Solution, Statistics, Stop};

/// How many solutions may wait to be read. Beyond that the workers wait, so the search stays lazy.
const WAITING_SOLUTIONS: usize = 256;

/// A worker's number, its effort so far, and its next solution, its end, or its panic.
type Report = (usize, Statistics, std::thread::Result<Result<Option<Solution>, Stop>>);

pub(super) struct Team {
    reports: Receiver<Report>,
    dismiss: Cancel,
    efforts: Vec<Statistics>,
    /// If set, each worker searches the whole problem, and one that ends has proved all.
    is_race: bool,
    is_proved: bool,
    stop: Option<Stop>,
}

impl Team {
    /// `None` if the system will not start the threads.
    pub(super) fn start(workers: Vec<Worker>, is_race: bool) -> Option<Self> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(workers.len()).build().ok()?;
        let (sender, reports) = sync_channel(WAITING_SOLUTIONS);
        let team = Self {
            reports,
            dismiss: Cancel::new(),
            efforts: vec![Statistics::default(); workers.len()],
            is_race,
            is_proved: false,
            stop: None,
        };
        for (number, mut worker) in workers.into_iter().enumerate() {
            let sender = sender.clone();
            worker.tree.budget.also_cancel_with(&team.dismiss);
            pool.spawn(move || work(number, worker, &sender));
        }
        Some(team)
    }

    /// The next solution from any worker, or `None` once all is searched.
    pub(super) fn next(&mut self) -> Result<Option<Solution>, Stop> {
        for (number, effort, outcome) in &self.reports {
            self.efforts[number] = effort;
            match outcome.unwrap_or_else(|panic| resume_unwind(panic)) {
                Ok(Some(solution)) => return Ok(Some(solution)),
                // The reading goes on: the solution that this proof rests on may still be on its way.
                Ok(None) if self.is_race => {
                    self.is_proved = true;
                    self.dismiss.cancel();
                }
                Ok(None) => {}
                Err(stop) => _ = self.stop.get_or_insert(stop),
            }
        }
        self.stop.filter(|_| !self.is_proved).map_or(Ok(None), Err)
    }

    /// Stops the workers, and waits for the last word on their effort.
    pub(super) fn dismiss(&mut self) {
        self.dismiss.cancel();
        while let Ok(Some(_)) = self.next() {}
    }

    pub(super) fn statistics(&self) -> Statistics {
        self.efforts.iter().fold(Statistics::default(), |sum, &effort| sum.plus(effort))
    }
}

impl Drop for Team {
    fn drop(&mut self) {
        self.dismiss.cancel();
    }
}

fn work(number: usize, mut worker: Worker, reports: &SyncSender<Report>) {
    loop {
        let outcome = catch_unwind(AssertUnwindSafe(|| worker.next()));
        let goes_on = matches!(outcome, Ok(Ok(Some(_))));
        if reports.send((number, worker.tree.statistics(), outcome)).is_err() || !goes_on {
            return;
        }
    }
}
