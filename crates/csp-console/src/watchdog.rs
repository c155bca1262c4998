//! Ends the program when work that cannot be interrupted outlasts a limit.

use std::io::{self, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use csp_core::Stop;

use crate::exit::incomplete;
use crate::{Watch, memory, note};

const BETWEEN_LOOKS: Duration = Duration::from_millis(20);
/// How long the work gets to stop by itself. The rest of a second is for giving its memory back.
const GRACE: Duration = Duration::from_millis(600);
/// How far past the memory limit the work may go meanwhile: these bytes, and a twentieth.
const SPARE_BYTES: usize = 16 << 20;

/// What to print on standard output before ending the program. `None` forbids ending it.
/// Nothing allocates while this is locked, so a failed allocation may lock it too.
static LAST_WORDS: Mutex<Option<String>> = Mutex::new(None);

pub(crate) fn last_words() -> MutexGuard<'static, Option<String>> {
    LAST_WORDS.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(crate) fn start(watch: Watch) {
    // Its buffer is made on first use, when there may be no memory left.
    _ = io::stdout();
    // Without the thread, the work still stops wherever it polls the limits.
    _ = thread::Builder::new().stack_size(1 << 16).spawn(move || keep(&watch));
}

fn keep(watch: &Watch) {
    let mut due_since = None;
    loop {
        thread::sleep(BETWEEN_LOOKS);
        let excess = memory::in_use().saturating_sub(watch.memory_limit());
        if excess > 0 {
            watch.note_memory_limit();
        }
        if excess > SPARE_BYTES + watch.memory_limit() / 20 {
            end_if_armed(Stop::MemoryLimit);
        }
        // Memory that has been given back is no reason to end the program.
        let due = watch.stop().filter(|&stop| stop != Stop::MemoryLimit || excess > 0);
        due_since = due.and(due_since.or_else(|| Some(Instant::now())));
        if let Some((stop, since)) = due.zip(due_since)
            && since.elapsed() >= GRACE
        {
            end_if_armed(stop);
        }
    }
}

/// Allocates nothing.
pub(crate) fn end_if_armed(stop: Stop) {
    // Both locks are held to the end, so that nothing is printed within or after the last words.
    let words = last_words();
    let Some(words) = &*words else { return };
    let mut out = io::stdout().lock();
    _ = out.write_all(words.as_bytes()).and_then(|()| out.flush());
    let (code, message) = incomplete(stop);
    note(message);
    std::process::exit(code.into());
}
