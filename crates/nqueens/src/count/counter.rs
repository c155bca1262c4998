//! The settings of a count, and the run that follows them.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::checkpoint::Checkpoint;
#[cfg(feature = "gpu")]
use super::gpu::{GpuPieces, Gpus};
use super::job::{Counted, Job};
use super::join::{self, JoinPieces};
use super::kernel::Cpu;
use super::record::Record;
use super::schedule::{self, Work};
use super::split::BorderPieces;
use super::{CountError, Counting, Kernel, MAX_N, Outcome, Part, Partial, Progress, Shard};

const TIME_BETWEEN_SAVES: Duration = Duration::from_secs(1);

/// A count of the solutions for one board size. See the [module](super) for examples.
#[derive(Clone)]
#[must_use]
pub struct Counter<'a> {
    n: u32,
    counting: Counting,
    kernel: Kernel,
    #[cfg(feature = "gpu")]
    gpus: Option<&'a Gpus>,
    threads: NonZeroUsize,
    checkpoint: Option<PathBuf>,
    on_progress: &'a dyn Fn(Progress),
    stop: &'a (dyn Fn() -> bool + Sync),
}

impl<'a> Counter<'a> {
    /// A count of all solutions for `n` queens, with the fastest kernel on all cores.
    ///
    /// # Errors
    /// If `n` is above [`MAX_N`].
    pub fn new(n: usize) -> Result<Self, CountError> {
        if n > MAX_N {
            return Err(CountError::TooLarge(n));
        }
        Ok(Self {
            n: n as u32,
            counting: Counting::All,
            kernel: Kernel::fastest(),
            #[cfg(feature = "gpu")]
            gpus: None,
            threads: std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN),
            checkpoint: None,
            on_progress: &|_| {},
            stop: &|| false,
        })
    }

    /// Chooses between all solutions and the unique ones.
    pub fn counting(self, counting: Counting) -> Self {
        Self { counting, ..self }
    }

    /// Chooses the kernel. The run fails if this processor lacks it.
    pub fn kernel(self, kernel: Kernel) -> Self {
        Self { kernel, ..self }
    }

    /// Counts on these GPUs, in place of the processor's kernel. Each needs one thread to feed it,
    /// and gets up to three if [`threads`](Self::threads) allows. [`Gpus`] has an example.
    #[cfg(feature = "gpu")]
    pub fn gpus(self, gpus: &'a Gpus) -> Self {
        Self { gpus: Some(gpus), ..self }
    }

    /// Sets the most threads that count.
    pub fn threads(self, threads: NonZeroUsize) -> Self {
        Self { threads, ..self }
    }

    /// Resumes from the file if it exists, and saves to it at the start, about once a second and
    /// at the end. The kernel, the GPUs and the number of threads may differ from run to run.
    pub fn checkpoint(self, path: impl Into<PathBuf>) -> Self {
        Self { checkpoint: Some(path.into()), ..self }
    }

    /// Calls `on_progress` on the calling thread: at the start, ten times a second and at the end.
    pub fn on_progress(self, on_progress: &'a dyn Fn(Progress)) -> Self {
        Self { on_progress, ..self }
    }

    /// Ends the run as [`Outcome::Incomplete`] once `stop` returns `true`.
    ///
    /// Every thread calls it every few milliseconds or more often, so it should be cheap. A launch
    /// on a GPU runs to its end, which takes a fraction of a second.
    pub fn stop_when(self, stop: &'a (dyn Fn() -> bool + Sync)) -> Self {
        Self { stop, ..self }
    }

    /// Runs the whole count.
    ///
    /// # Errors
    /// If the kernel or the threads are not to be had, the checkpoint cannot be used, or a GPU fails.
    pub fn count(&self) -> Result<Outcome<u128>, CountError> {
        let job = self.job(Shard::WHOLE);
        let total = |counted: Counted| counted.tally.count(self.counting);
        // A file must name the split that all kernels share, so the join serves plain runs alone.
        let may_join = self.checkpoint.is_none() && join::SIZES.contains(&self.n);
        #[cfg(feature = "gpu")]
        let may_join = may_join && self.gpus.is_none();
        if may_join {
            let pieces = JoinPieces::new(self.n, self.counting, self.cpu()?);
            self.run(job, &pieces, self.threads.get(), total)
        } else {
            self.search(job, total)
        }
    }

    /// Runs one shard of the count. [`Merge`](super::Merge) adds up the parts.
    ///
    /// # Errors
    /// As for [`count`](Self::count).
    pub fn count_shard(&self, shard: Shard) -> Result<Outcome<Part>, CountError> {
        let job = self.job(shard);
        self.search(job, |counted| Part(Record { job, counted }))
    }

    /// Counts the pieces of the split by border queens.
    fn search<T>(
        &self,
        job: Job,
        answer: impl FnOnce(Counted) -> T,
    ) -> Result<Outcome<T>, CountError> {
        let threads = self.threads.get();
        #[cfg(feature = "gpu")]
        if let Some(gpus) = self.gpus {
            return self.run(job, &GpuPieces::new(job, gpus), gpus.feeders(threads), answer);
        }
        self.run(job, &BorderPieces::new(job, self.cpu()?), threads, answer)
    }

    fn job(&self, shard: Shard) -> Job {
        Job { n: self.n, counting: self.counting, shard }
    }

    fn cpu(&self) -> Result<Cpu, CountError> {
        Cpu::detect(self.kernel).ok_or(CountError::KernelUnavailable(self.kernel))
    }

    fn run<T>(
        &self,
        job: Job,
        work: &impl Work,
        threads: usize,
        answer: impl FnOnce(Counted) -> T,
    ) -> Result<Outcome<T>, CountError> {
        let total = work.pieces();
        let checkpoint = self.checkpoint.as_deref().map(|path| Checkpoint { path, job });
        let save = |counted| checkpoint.as_ref().map_or(Ok(()), |file| file.save(counted));
        let saved = checkpoint.as_ref().map_or(Ok(None), |file| file.load(total))?;

        let start = saved.unwrap_or_default();
        let progress =
            |counted: Counted| Progress { done: counted.pieces, total, resumed: start.pieces };
        // A finished checkpoint is only read. Any other must prove at once that it can be saved.
        if saved.is_none() || start.pieces < total {
            save(start)?;
        }
        (self.on_progress)(progress(start));

        let mut last_save = Instant::now();
        let end = schedule::run(work, start, threads, self.stop, |counted| {
            if last_save.elapsed() >= TIME_BETWEEN_SAVES {
                last_save = Instant::now();
                save(counted)?;
            }
            (self.on_progress)(progress(counted));
            Ok(())
        })?;
        if end != start {
            save(end)?;
        }
        (self.on_progress)(progress(end));

        Ok(if end.pieces == total {
            Outcome::Complete(answer(end))
        } else {
            let at_least = end.tally.count(self.counting);
            Outcome::Incomplete(Partial { at_least, progress: progress(end) })
        })
    }
}
