//! Turns a failed allocation, which would abort the process, into a stop at the memory limit.

#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};

use csp_core::Stop;

use crate::watchdog;

/// The system's allocator. If it has no memory left while the [`Watch`](crate::Watch) is
/// [armed](crate::Watch::arm), the program ends as at the memory limit.
///
/// ```
/// #[global_allocator]
/// static ALLOCATOR: csp_console::Allocator = csp_console::Allocator;
/// # fn main() {}
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Allocator;

#[inline(always)]
fn checked(block: *mut u8) -> *mut u8 {
    if block.is_null() {
        run_out();
    }
    block
}

#[cold]
fn run_out() {
    watchdog::end_if_armed(Stop::MemoryLimit);
}

// SAFETY: every block comes from `System` and goes back to it, and `checked` does not unwind.
unsafe impl GlobalAlloc for Allocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's contract is that of `System`.
        checked(unsafe { System.alloc(layout) })
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's contract is that of `System`.
        checked(unsafe { System.alloc_zeroed(layout) })
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: the caller's contract is that of `System`.
        checked(unsafe { System.realloc(block, layout, size) })
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the caller's contract is that of `System`.
        unsafe { System.dealloc(block, layout) }
    }
}
