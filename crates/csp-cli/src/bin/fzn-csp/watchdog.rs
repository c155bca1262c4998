//! Ends the run at the time limit or on a signal, whatever it is busy with.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use csp_core::Cancel;
use signal_hook::consts::{SIGINT, SIGTERM};

use crate::printer::{Proof, printer};

const BETWEEN_LOOKS: Duration = Duration::from_millis(20);

/// How long the search gets to stop by itself, with its statistics. Loading cannot stop at all.
const GRACE: Duration = Duration::from_millis(200);

/// Returns the flag that asks the search to stop.
pub(crate) fn start(time_limit: Option<Duration>) -> std::io::Result<Cancel> {
    let (began, is_signalled) = (Instant::now(), Arc::new(AtomicBool::new(false)));
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register(signal, is_signalled.clone())?;
    }
    let cancel = Cancel::new();
    let flag = cancel.clone();
    thread::Builder::new().spawn(move || {
        while !is_signalled.load(Ordering::Relaxed)
            && time_limit.is_none_or(|limit| began.elapsed() < limit)
        {
            thread::sleep(BETWEEN_LOOKS);
        }
        flag.cancel();
        thread::sleep(GRACE);
        // The lock is held to the end, so that no solution can follow the status line.
        let mut printer = printer();
        _ = printer.finish(Proof::Incomplete, &[]);
        std::process::exit(0);
    })?;
    Ok(cancel)
}
