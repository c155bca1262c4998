//! Sizes the work by how long it took, since devices differ a hundredfold in speed.

use std::time::Duration;

use super::batch::MAX_BOARDS;

/// From a launch to its results, with any wait behind the launch before. A launch may get twice
/// the boards that fit in it, which is still short against a desktop's watchdog of two seconds.
const LAUNCH_TIME: Duration = Duration::from_millis(200);
/// Little enough for the slowest device.
pub(super) const FIRST_BOARDS: usize = 32;
/// A small sample says little, so sizes grow by at most this factor a step.
const MOST_GROWTH: usize = 4;
const MAX_POSITIONS: u64 = 1 << 24;

/// How many boards to aim for in a launch, after one of `boards` took `elapsed`.
pub(super) fn next_aim(aim: usize, boards: usize, elapsed: Duration) -> usize {
    let fitting = |boards| (boards as f64 * LAUNCH_TIME.div_duration_f64(elapsed)) as usize;
    let next = match elapsed > LAUNCH_TIME {
        // A small launch that was slow has waited behind a full one.
        true => fitting(boards.max(aim)),
        false => fitting(boards).min(boards * MOST_GROWTH).max(aim),
    };
    next.clamp(1, MAX_BOARDS / 2)
}

/// How many positions of the split should give `aim` boards, after `positions` gave `boards`.
pub(super) fn next_positions(aim: usize, positions: u64, boards: u64) -> u64 {
    let fitting = (positions * aim as u64).checked_div(boards).unwrap_or(u64::MAX);
    fitting.min(positions * MOST_GROWTH as u64).clamp(1, MAX_POSITIONS)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn launches_settle_at_their_time_on_slow_and_fast_devices_and_never_overshoot() {
        for boards_a_second in [300.0, 10_000.0, 200_000.0] {
            let time = |boards| Duration::from_secs_f64(0.05 + boards as f64 / boards_a_second);
            let mut aim = FIRST_BOARDS;
            for _ in 0..12 {
                assert!(time(aim) < 2 * LAUNCH_TIME);
                aim = next_aim(aim, aim, time(aim));
            }
            assert!(time(aim).abs_diff(LAUNCH_TIME) < LAUNCH_TIME / 10, "{boards_a_second}");
        }
    }

    #[test]
    fn a_short_last_launch_leaves_the_aim_and_a_slow_one_lowers_it() {
        assert_eq!(next_aim(5000, 3, Duration::from_millis(50)), 5000);
        assert_eq!(next_aim(5000, 3, 2 * LAUNCH_TIME), 2500);
        assert_eq!(next_aim(5000, 5000, 4 * LAUNCH_TIME), 1250);
        assert_eq!(next_aim(MAX_BOARDS / 2, MAX_BOARDS, Duration::ZERO), MAX_BOARDS / 2);
    }

    #[test]
    fn a_run_of_positions_grows_while_it_is_empty_and_is_never_none() {
        assert_eq!(next_positions(100, 10, 0), 40);
        assert_eq!(next_positions(100, 1000, 50), 2000);
        assert_eq!(next_positions(100, 1, 50_000), 1);
    }
}
