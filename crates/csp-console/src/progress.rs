//! A progress bar with an estimate of the time left.

use std::io::{self, IsTerminal};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use csp_core::Strategy;
use indicatif::{ProgressFinish, ProgressStyle};

/// A run that ends sooner than this shows no bar.
const DELAY: Duration = Duration::from_secs(1);
/// Steps differ in length, so fewer than this say too little about the pace.
const STEPS_FOR_AN_ESTIMATE: u64 = 10;
/// The bar moves in tenths of a percent.
const POSITIONS: u64 = 1000;

/// A bar on standard error. It appears only on a terminal and only after a second, follows
/// `NO_COLOR`, and is erased when dropped.
///
/// The estimate takes the steps to be equally long on average, so report them in such units.
///
/// ```
/// let bar = csp_console::ProgressBar::new();
/// for done in 0..=100 {
///     bar.update(done, 100);
/// }
/// drop(bar);
/// println!("the answer");
/// ```
#[derive(Debug, Default)]
pub struct ProgressBar {
    /// The time and the steps done at the first update.
    start: OnceLock<(Instant, u64)>,
    /// Set after the delay: to `None` if there is no terminal.
    drawn: OnceLock<Option<indicatif::ProgressBar>>,
}

impl ProgressBar {
    /// A bar whose clock starts at its first update.
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives a function that has a strategy report its count to this bar. Off a terminal it
    /// changes nothing, since reporting progress splits the search.
    ///
    /// It does not keep the bar alive: dropping the bar erases it even if a worker lingers.
    pub fn follower(self: &Arc<Self>) -> impl Fn(Strategy) -> Strategy + use<> {
        let bar = Arc::downgrade(self);
        move |strategy| {
            if !io::stderr().is_terminal() {
                return strategy;
            }
            let bar = bar.clone();
            let report = move |done, all| _ = bar.upgrade().inspect(|bar| bar.update(done, all));
            report(0, 1);
            strategy.on_progress(report)
        }
    }

    /// Reports that `done` of `total` steps are done. Call it at the start, and then some times a
    /// second from any thread. Steps done before the first call, as by an earlier run, do not
    /// count towards the pace.
    pub fn update(&self, done: u64, total: u64) {
        let &(began, done_before) = self.start.get_or_init(|| (Instant::now(), done));
        let elapsed = began.elapsed();
        if elapsed < DELAY {
            return;
        }
        let on_terminal = || io::stderr().is_terminal().then(|| draw().with_elapsed(elapsed));
        let Some(bar) = self.drawn.get_or_init(on_terminal) else { return };
        let position = u128::from(done.min(total)) * u128::from(POSITIONS);
        let position = (position / u128::from(total.max(1))) as u64;
        let left = estimate(elapsed, done.saturating_sub(done_before), total.saturating_sub(done));
        bar.set_position(position);
        bar.set_message(format!("{}.{}%, {left}", position / 10, position % 10));
    }
}

fn draw() -> indicatif::ProgressBar {
    let style = ProgressStyle::with_template("{elapsed_precise} [{bar:30.cyan}] {msg}")
        .expect("the template is well formed")
        .progress_chars("=> ");
    indicatif::ProgressBar::new(POSITIONS).with_style(style).with_finish(ProgressFinish::AndClear)
}

/// From the mean pace of the whole run, which is steadier than the recent pace.
fn estimate(elapsed: Duration, done: u64, left: u64) -> String {
    const UNITS: [(&str, f64); 4] =
        [("years", 31_557_600.0), ("days", 86_400.0), ("hours", 3600.0), ("minutes", 60.0)];
    if done < STEPS_FOR_AN_ESTIMATE {
        return "no estimate yet".into();
    }
    let seconds = elapsed.as_secs_f64() * left as f64 / done as f64;
    let fitting = UNITS.into_iter().find(|&(_, length)| seconds >= 2.0 * length);
    let (unit, length) = fitting.unwrap_or(("s", 1.0));
    let amount = (seconds / length).max(1.0);
    // More than two leading digits would claim a precision that the estimate lacks.
    let step = 10f64.powf((amount.log10().floor() - 1.0).max(0.0));
    format!("about {} {unit} left", (amount / step).round() * step)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_estimate_scales_the_time_so_far_and_claims_two_digits_at_most() {
        let after_ten_seconds = |done, left| estimate(Duration::from_secs(10), done, left);
        assert_eq!(after_ten_seconds(0, 100), "no estimate yet");
        assert_eq!(after_ten_seconds(100, 0), "about 1 s left");
        assert_eq!(after_ten_seconds(100, 300), "about 30 s left");
        assert_eq!(after_ten_seconds(100, 9000), "about 15 minutes left");
        assert_eq!(after_ten_seconds(10, 123 * 86_400), "about 120 days left");
        assert_eq!(after_ten_seconds(10, u64::MAX), "about 580000000000 years left");
    }
}
