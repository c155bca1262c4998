//! A reservoir: a level that events raise and lower, and that stays within limits.
//!
//! Each limit is a [`cumulative`] (Simonis and Cornelissens, 1995). A rise is a task that lasts from
//! its event to beyond the last one, and a fall is a task that lasts from before the first event up
//! to its own. The filtering is that of the time-table, O(n²) a run.

use std::ops::RangeInclusive;

use super::{Task, cumulative};
use crate::constraints::support::decomposed::decomposed;
use crate::constraints::support::malformed::unequal_lists;
use crate::constraints::support::violation::total_excess;
use crate::model::Misuse;
use crate::vars::int_vars;
use crate::{Constraint, IntVar, Post, Strength};

/// The constraint that a level, which is `initial` at first and changes by `changes[i]` at
/// `times[i]`, is always one of `levels`. Changes at the same time count as one. For an optional
/// event, let its change be a variable that can be zero.
///
/// It is a mistake if the sum of the changes, or twice the range of the times, nears 2^62.
///
/// ```
/// use csp_core::{Model, reservoir};
///
/// // A tank of 10 holds 4. Two jobs draw 5 each, and one delivery brings 6.
/// let mut model = Model::new();
/// let [first_job, second_job, delivery] = [(); 3].map(|()| model.int_var(0..3));
/// model.require(reservoir([first_job, second_job, delivery], [-5, -5, 6], 4, 0..=10));
/// assert_eq!(model.solver()?.count().exact(), Some(9 + 4 + 1));
/// # Ok::<(), csp_core::ModelError>(())
/// ```
pub fn reservoir(
    times: impl IntoIterator<Item: Into<IntVar>>,
    changes: impl IntoIterator<Item: Into<IntVar>>,
    initial: i64,
    levels: RangeInclusive<i64>,
) -> Constraint {
    let (times, changes) = (int_vars(times), int_vars(changes));
    let len = times.len();
    if changes.len() != len {
        return unequal_lists("reservoir", [("times", len), ("changes", changes.len())]);
    }
    // How far the level may fall from the initial one, and how far it may rise.
    let [least, initial, most] = [*levels.start(), initial, *levels.end()].map(i128::from);
    let (fall, rise) = (initial - least, most - initial);
    decomposed(
        "reservoir",
        [times, changes].concat(),
        move |values| {
            let mut events: Vec<_> = values[..len].iter().zip(&values[len..]).collect();
            events.sort_unstable();
            let mut level = 0;
            let levels = events.chunk_by(|a, b| a.0 == b.0).map(|at_once| {
                level += at_once.iter().map(|event| i128::from(*event.1)).sum::<i128>();
                level
            });
            total_excess(levels.chain([0]).map(|level| (level - rise).max(-level - fall)))
        },
        move |scope, post| {
            let (times, changes) = scope.split_at(len);
            let negated: Vec<IntVar> =
                changes.iter().map(|&change| negation(change, post)).collect();
            limit_rise(times, changes, rise, post);
            limit_rise(times, &negated, fall, post);
        },
    )
}

fn negation(x: IntVar, post: &mut Post) -> IntVar {
    post.value(x).map(|value| IntVar::from(-value)).unwrap_or_else(|| {
        let negated = post.int_var(-post.max(x)..=-post.min(x));
        post.unguarded(|post, _| post.require(&(x + negated).equals(0)));
        negated
    })
}

fn limit_rise(times: &[IntVar], changes: &[IntVar], room: i128, post: &mut Post) {
    if room < 0 {
        return post.fail();
    } else if changes.iter().map(|&x| i128::from(post.max(x).max(0))).sum::<i128>() <= room {
        return;
    }
    let first = times.iter().map(|&time| post.min(time)).min().unwrap_or(0);
    let last = times.iter().map(|&time| post.max(time)).max().unwrap_or(0);
    let long = last.saturating_sub(first).saturating_add(1);
    let (mut tasks, mut demands, mut capacity) = (Vec::new(), Vec::new(), room);
    for (&time, &change) in times.iter().zip(changes) {
        // A change is its greatest fall, and a rise that gives back what it does not fall by.
        let fall = -post.min(change).min(0);
        tasks.extend([Task::new(time - long, long), Task::new(time, long)]);
        demands.extend([fall.into(), change + fall]);
        capacity += i128::from(fall);
    }
    match i64::try_from(capacity) {
        Ok(capacity) => {
            post.require(&cumulative(tasks, demands, capacity).strength(Strength::Value))
        }
        Err(_) => post.refuse(Misuse::Overflow),
    }
}
