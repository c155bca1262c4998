//! A first schedule, which bounds the start times and gives the search somewhere to begin.

use std::cmp::Reverse;

use super::JobShop;

/// Always starts the operation that can start first; of several, that of the job with the most
/// work left.
pub(super) fn first_schedule(shop: &JobShop) -> Vec<i64> {
    struct Job {
        /// The places of the operations that are not yet scheduled.
        waiting: std::ops::Range<usize>,
        free_at: i64,
        work_left: i64,
    }
    let job = |(number, operations): (usize, &[super::Operation])| Job {
        waiting: number * shop.machines..(number + 1) * shop.machines,
        free_at: 0,
        work_left: operations.iter().map(|operation| operation.duration).sum(),
    };
    let mut jobs: Vec<Job> = shop.operations.chunks(shop.machines).enumerate().map(job).collect();
    let mut machine_free_at = vec![0; shop.machines];
    let mut starts = vec![0; shop.operations.len()];
    loop {
        let earliest = |job: &Job| {
            job.free_at.max(machine_free_at[shop.operations[job.waiting.start].machine])
        };
        let unfinished = jobs.iter_mut().filter(|job| !job.waiting.is_empty());
        let Some(job) = unfinished.min_by_key(|job| (earliest(job), Reverse(job.work_left))) else {
            return starts;
        };
        let (place, start) = (job.waiting.start, earliest(job));
        let operation = shop.operations[place];
        starts[place] = start;
        job.waiting.start += 1;
        job.work_left -= operation.duration;
        job.free_at = start + operation.duration;
        machine_free_at[operation.machine] = job.free_at;
    }
}
