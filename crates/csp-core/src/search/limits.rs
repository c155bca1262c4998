//! What can stop a search before it is complete.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// The work between two looks at the clock: some tens of microseconds.
const WORK_PER_CHECK: i64 = 1 << 15;

/// Why a search ended without a proof.
///
/// ```
/// use csp_core::{Model, Status, Stop, Strategy};
///
/// let mut model = Model::new();
/// model.int_vars(30, 0..10);
/// let count = model.solver_with(&Strategy::new().node_limit(1000))?.count();
/// assert_eq!(count.status, Status::Stopped(Stop::NodeLimit));
/// # Ok::<(), csp_core::ModelError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stop {
    /// [`Strategy::time_limit`](crate::Strategy::time_limit) ran out.
    TimeLimit,
    /// [`Strategy::node_limit`](crate::Strategy::node_limit) was reached.
    NodeLimit,
    /// [`Cancel::cancel`] was called.
    Cancelled,
}

/// Stops searches from another thread. Clones share one flag.
///
/// ```
/// use csp_core::{Cancel, Model, Status, Stop, Strategy};
///
/// let mut model = Model::new();
/// model.int_vars(30, 0..10);
/// let cancel = Cancel::new();
/// let solver = model.solver_with(&Strategy::new().cancel_with(&cancel))?;
/// let worker = std::thread::spawn(|| solver.count());
/// cancel.cancel();
/// assert_eq!(worker.join().unwrap().status, Status::Stopped(Stop::Cancelled));
/// # Ok::<(), csp_core::ModelError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// A flag that is not yet raised.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops every search that was given this flag, now and later.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) has been called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Limits {
    pub(super) time: Option<Duration>,
    pub(super) nodes: Option<u64>,
    pub(super) cancel: Option<Cancel>,
}

/// The limits of a search under way. Search and propagation both report their work to it.
#[derive(Clone)]
pub(crate) struct Budget {
    deadline: Option<Instant>,
    cancels: Vec<Cancel>,
    nodes: u64,
    work_until_check: i64,
}

impl Budget {
    pub(crate) fn starting_now(limits: &Limits) -> Self {
        Self {
            deadline: limits.time.and_then(|time| Instant::now().checked_add(time)),
            cancels: limits.cancel.iter().cloned().collect(),
            nodes: limits.nodes.unwrap_or(u64::MAX),
            work_until_check: 0,
        }
    }

    pub(crate) fn unlimited() -> Self {
        Self::starting_now(&Limits::default())
    }

    /// What is left for a search that follows one of `nodes` nodes.
    pub(super) fn after(&self, nodes: u64) -> Self {
        Self { nodes: self.nodes.saturating_sub(nodes), ..self.clone() }
    }

    pub(super) fn share_among(&mut self, workers: usize) {
        self.nodes /= workers as u64;
    }

    pub(super) fn also_cancel_with(&mut self, cancel: &Cancel) {
        self.cancels.push(cancel.clone());
    }

    /// Allows one more node after `visited`. Choosing its decision may read every variable.
    #[inline(always)]
    pub(super) fn spend_node(&mut self, visited: u64, vars: usize) -> Result<(), Stop> {
        if visited >= self.nodes { Err(Stop::NodeLimit) } else { self.spend(vars as u32) }
    }

    #[inline(always)]
    pub(crate) fn spend(&mut self, work: u32) -> Result<(), Stop> {
        self.work_until_check -= i64::from(work);
        if self.work_until_check < 0 { self.check() } else { Ok(()) }
    }

    #[cold]
    fn check(&mut self) -> Result<(), Stop> {
        if self.cancels.iter().any(Cancel::is_cancelled) {
            return Err(Stop::Cancelled);
        }
        if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            return Err(Stop::TimeLimit);
        }
        self.work_until_check = WORK_PER_CHECK;
        Ok(())
    }
}
