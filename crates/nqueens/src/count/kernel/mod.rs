//! The choice of instruction set. Each hot loop is written once and compiled for all of them.

mod lanes;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::fmt;

pub(super) use lanes::Lanes;

/// The lanes of the widest kernel.
pub(super) const MAX_WIDTH: usize = 16;

/// The instruction set that does the counting. All kernels give the same results.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kernel {
    /// 512-bit vectors, on x86-64.
    Avx512,
    /// 256-bit vectors, on x86-64.
    Avx2,
    /// Portable code, on any processor.
    Scalar,
}

impl Kernel {
    /// The kernels that this processor can run, fastest first.
    pub fn available() -> impl Iterator<Item = Self> {
        [Self::Avx512, Self::Avx2, Self::Scalar]
            .into_iter()
            .filter(|&kernel| Cpu::detect(kernel).is_some())
    }

    /// The fastest kernel that this processor can run.
    pub fn fastest() -> Self {
        Self::available().next().unwrap_or(Self::Scalar)
    }
}

impl fmt::Display for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Avx512 => "avx512",
            Self::Avx2 => "avx2",
            Self::Scalar => "scalar",
        })
    }
}

/// A loop to be compiled for each instruction set. `run` must be `#[inline(always)]`.
pub(super) trait HotLoop {
    type Output;
    fn run<L: Lanes>(self, lanes: L) -> Self::Output;
}

/// A kernel that this processor is known to have.
#[derive(Clone, Copy, Debug)]
pub(super) enum Cpu {
    #[cfg(target_arch = "x86_64")]
    Avx512(x86::Avx512),
    #[cfg(target_arch = "x86_64")]
    Avx2(x86::Avx2),
    Scalar,
}

impl Cpu {
    pub(super) fn detect(kernel: Kernel) -> Option<Self> {
        match kernel {
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx512 => x86::Avx512::detect().map(Self::Avx512),
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx2 => x86::Avx2::detect().map(Self::Avx2),
            #[cfg(not(target_arch = "x86_64"))]
            Kernel::Avx512 | Kernel::Avx2 => None,
            Kernel::Scalar => Some(Self::Scalar),
        }
    }

    pub(super) fn run<H: HotLoop>(self, hot_loop: H) -> H::Output {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(lanes) => lanes.run(hot_loop),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(lanes) => lanes.run(hot_loop),
            Self::Scalar => hot_loop.run(lanes::Scalar),
        }
    }
}
