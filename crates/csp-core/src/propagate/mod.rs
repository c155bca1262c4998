//! The propagator interface, and the engine that runs propagators to a fixpoint.

mod attached;
mod changes;
mod context;
mod engine;
mod installing;
mod observer;
mod observer_link;
mod optional;
mod past;
mod queue;
mod reason;
mod recorder;
mod setup;
mod singleton;
mod sparse_set;
mod state;
mod trailed_vec;
mod watchers;

pub use changes::Changes;
pub use context::Context;
pub use observer::{Happening, Observer, Source};
pub use past::Past;
pub use queue::{Priority, QueueOrder};
pub use reason::{Reason, unexplained};
pub use setup::Setup;
pub use sparse_set::SparseSet;
pub use trailed_vec::TrailedVec;

pub(crate) use attached::{AnyPropagator, Origin, Scope};
pub(crate) use context::{Bulk, Internal, Private};
pub(crate) use engine::{Engine, Halt, Runner, Section, Watchdog};
pub(crate) use observer::SourceId;
pub(crate) use observer_link::{ObservedRun, ObserverLink, SharedObserver};
pub(crate) use singleton::{probe, probe_values};
pub(crate) use state::State;

use crate::store::Conflict;

/// A filtering algorithm: it removes values that cannot be part of a solution.
///
/// It runs once at the start, and again whenever something that it watches changes. It may
/// remove as little as it likes, but once all its variables are fixed it must fail unless they
/// satisfy the constraint. Its fields are not restored on backtracking: keep what must be in a
/// [`Cell`](crate::Cell).
///
/// ```
/// use csp_core::*;
///
/// /// The first variable is greater than the second.
/// #[derive(Clone)]
/// struct Above([IntVar; 2]);
///
/// impl Propagator for Above {
///     fn attach(&mut self, setup: &mut Setup) {
///         setup.watch_all(&self.0, Event::Bounds);
///     }
///
///     fn propagate(&mut self, cx: &mut impl Context) -> Result<(), Conflict> {
///         let [x, y] = self.0;
///         cx.raise_min(x, cx.min(y) + 1, |why| why.min_of(y))?;
///         cx.lower_max(y, cx.max(x) - 1, |why| why.max_of(x))
///     }
/// }
///
/// impl Definition for Above {
///     fn kind(&self) -> &'static str { "above" }
///     fn scope(&self) -> &[IntVar] { &self.0 }
///     fn holds(&self, values: &[i64]) -> bool { values[0] > values[1] }
///     fn post(&self, post: &mut Post) { post.add(self.clone()) }
/// }
///
/// let mut model = Model::new();
/// let pair = [model.int_var(0..4), model.int_var(0..4)];
/// model.require(Constraint::new(Above(pair)));
/// assert_eq!(model.solver()?.count().exact(), Some(6));
/// # Ok::<(), ModelError>(())
/// ```
pub trait Propagator: Clone + Send + Sync + 'static {
    /// Says what to watch, and sets the priority and the cells. It is called before the search,
    /// once for each copy of the propagator that is made from the posted one.
    fn attach(&mut self, setup: &mut Setup);

    /// Removes values, each with its reason, or finds a conflict.
    fn propagate(&mut self, cx: &mut impl Context) -> Result<(), Conflict>;

    /// Gives a reason that was put off with [`Reason::later`]. By default it is the domains of
    /// all the variables that it watches or that its constraint is about.
    fn explain(&self, hint: u32, past: &mut Past) {
        _ = hint;
        past.push_all_domains();
    }
}
