//! Every call of the CUDA driver, which is loaded at run time.

#![allow(unsafe_code)]

use std::sync::Arc;

use cudarc::driver::sys::{self, CUdevice_attribute, CUresult};
use cudarc::driver::{
    CudaContext, CudaFunction, CudaStream, DriverError, LaunchConfig, PushKernelArg,
};
use cudarc::nvrtc::Ptx;

use super::batch::Batch;
use super::{GpuError, GpuFault};

const PTX: &str = include_str!("count.ptx");
/// The size of a block, as in `count.cu`.
pub(super) const THREADS: u32 = 128;

/// The number of devices, which is at least 1.
pub(super) fn device_count() -> Result<usize, GpuError> {
    // Any other call of cudarc panics if the library is missing.
    // SAFETY: this runs the initialisers of the installed driver, as every CUDA program does.
    if !unsafe { sys::is_culib_present() } {
        return Err(GpuError::NoDriver);
    }
    match CudaContext::device_count() {
        Ok(count @ 1..) => Ok(count as usize),
        Ok(_) | Err(DriverError(CUresult::CUDA_ERROR_NO_DEVICE)) => Err(GpuError::NoDevice),
        Err(error) => Err(GpuError::Driver(in_words(error))),
    }
}

/// A device with the kernel loaded.
#[derive(Debug)]
pub(super) struct Card {
    pub(super) name: String,
    pub(super) multiprocessors: u32,
    /// As many as run at once. Their threads then draw all the work.
    blocks: u32,
    stream: Arc<CudaStream>,
    kernel: CudaFunction,
}

impl Card {
    pub(super) fn open(number: usize) -> Result<Self, GpuFault> {
        let context = CudaContext::new(number)?;
        let kernel = context.load_module(Ptx::from_src(PTX))?.load_function("count_boards")?;
        let multiprocessors =
            context.attribute(CUdevice_attribute::CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT)? as u32;
        let each = kernel.occupancy_max_active_blocks_per_multiprocessor(THREADS, 0, None)?;
        Ok(Self {
            name: context.name()?,
            multiprocessors,
            blocks: (multiprocessors * each).max(1),
            stream: context.default_stream(),
            kernel,
        })
    }

    /// Runs the kernel on a batch that is not empty, and gives the result of each board.
    pub(super) fn launch(&self, batch: &Batch) -> Result<Vec<u64>, GpuFault> {
        let stream = &self.stream;
        let boards = stream.clone_htod(batch.words())?;
        let (count, tickets) = (batch.len() as u32, batch.tickets());
        let mut drawn = stream.alloc_zeros::<u32>(1)?;
        let mut results = stream.alloc_zeros::<u64>(batch.len())?;
        let shape = LaunchConfig {
            grid_dim: (self.blocks, 1, 1),
            block_dim: (THREADS, 1, 1),
            shared_mem_bytes: 0,
        };
        let mut call = stream.launch_builder(&self.kernel);
        call.arg(&boards).arg(&count).arg(&tickets).arg(&mut drawn).arg(&mut results);
        // SAFETY: the arguments have the types and order of `count_boards`. It touches `count`
        // boards and results, and `Batch` admits no board that could overrun a thread's stack.
        unsafe { call.launch(shape) }?;
        stream.synchronize()?;

        let mut copy = vec![0; batch.len()];
        stream.memcpy_dtoh(&results, &mut copy)?;
        stream.synchronize()?;
        Ok(copy)
    }
}

impl From<DriverError> for GpuFault {
    fn from(error: DriverError) -> Self {
        Self::Driver(in_words(error))
    }
}

fn in_words(error: DriverError) -> String {
    let text = error.error_string().map_or("unknown error".into(), |text| text.to_string_lossy());
    let advice = match error.0 {
        CUresult::CUDA_ERROR_UNSUPPORTED_PTX_VERSION => "; install a driver for CUDA 12 or later",
        _ => "",
    };
    format!("{text} (CUDA error {}){advice}", error.0 as u32)
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_ptx_was_made_from_this_source() {
        let checksum = crc32fast::hash(include_str!("count.cu").replace('\r', "").as_bytes());
        let is_current = super::PTX.contains(&format!("CRC-32 {checksum:08x}"));
        assert!(is_current, "run tools/gpu/make_ptx.py");
    }
}
