//! Why a count cannot start or go on.

use std::io;
use std::path::PathBuf;

use super::{Defect, Kernel, MAX_N};

/// Why a count cannot start or go on. Being stopped is no error: see [`Outcome`](super::Outcome).
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CountError {
    /// The board is wider than the counter's masks.
    #[error(
        "cannot count for N={0}: the counter takes N up to {MAX_N}, and no count is known beyond N=27"
    )]
    TooLarge(usize),
    /// The processor lacks the instructions of the chosen kernel.
    #[error("this processor cannot run the {0} kernel; the fastest that it can run is {fastest}", fastest = Kernel::fastest())]
    KernelUnavailable(Kernel),
    /// A GPU cannot count. The checkpoint keeps its last saved state.
    #[cfg(feature = "gpu")]
    #[error(transparent)]
    Gpu(#[from] super::GpuError),
    /// The system would not start the threads.
    #[error("cannot start {threads} threads: {cause}; ask for fewer")]
    Threads {
        /// How many were needed.
        threads: usize,
        /// What the system reported.
        cause: io::Error,
    },
    /// The checkpoint exists, but cannot be read.
    #[error("{}: cannot read the checkpoint: {cause}; check the path and its permissions", .path.display())]
    ReadCheckpoint {
        /// The checkpoint.
        path: PathBuf,
        /// What the system reported.
        cause: io::Error,
    },
    /// The checkpoint cannot be saved. Its last saved state is still good.
    #[error("{}: cannot save the checkpoint: {cause}; it needs a folder that exists, can be written and has room", .path.display())]
    WriteCheckpoint {
        /// The checkpoint.
        path: PathBuf,
        /// What the system reported.
        cause: io::Error,
    },
    /// The file is not a sound checkpoint. It is left as it is.
    #[error("{}: this is not a usable checkpoint: {defect}; name another file, or delete this one to start again", .path.display())]
    BadCheckpoint {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        defect: Defect,
    },
    /// The checkpoint belongs to another job. It is left as it is.
    #[error("{}: this checkpoint is for {found}, not for {wanted}; name another file", .path.display())]
    ForeignCheckpoint {
        /// The checkpoint.
        path: PathBuf,
        /// Its job, in words.
        found: String,
        /// The job that was asked for, in words.
        wanted: String,
    },
}
