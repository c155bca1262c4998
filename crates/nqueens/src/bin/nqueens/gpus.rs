//! Whether a count runs on the GPUs.

use std::num::NonZeroUsize;

use csp_console::note;
use nqueens::count::{GpuError, Gpus};

use crate::args::{Args, Method};

/// Below this, a few cores finish in about the time that a driver takes to start.
const SMALLEST_WORTHWHILE_N: usize = 20;
/// An assumption, which `docs/gpu.md` derives. It has not been measured with this kernel.
const MULTIPROCESSORS_PER_CORE: usize = 2;

/// The GPUs to count on, or `None` to count on the processor's `cores`.
pub(crate) fn choose(n: usize, cores: NonZeroUsize, args: &Args) -> Result<Option<Gpus>, GpuError> {
    if args.method == Method::Gpu {
        return open().map(Some);
    }
    // Whoever sets the threads may be running many counts side by side, each meant for its cores.
    let is_left_open =
        args.method == Method::Auto && args.counter.simd.is_none() && args.run.threads.is_none();
    if !is_left_open || n < SMALLEST_WORTHWHILE_N {
        return Ok(None);
    }
    Ok(match open() {
        Ok(gpus) => {
            (gpus.multiprocessors() >= MULTIPROCESSORS_PER_CORE * cores.get()).then_some(gpus)
        }
        Err(GpuError::NoDriver | GpuError::NoDevice) => None,
        Err(error) => {
            note(format_args!("warning: {error}\ncounting on the processor"));
            None
        }
    })
}

fn open() -> Result<Gpus, GpuError> {
    let gpus = Gpus::open()?;
    for error in gpus.left_out() {
        note(format_args!("warning: {error}\ncounting without that GPU"));
    }
    Ok(gpus)
}
