//! How to solve a model, as opposed to what it says.

use std::time::Duration;

use super::branching::Phase;
use super::limits::Limits;
use super::{Cancel, Restarts, ValueOrder, VarOrder};
use crate::model::{IntVar, Strength, int_vars};

/// The choices and limits for a search. None of them changes the set of solutions.
///
/// What is left open gets a default. [`Solver::solve`](crate::Solver::solve) uses
/// [`DomWdeg`](VarOrder::DomWdeg) with Luby restarts; listing and counting use
/// [`FirstFail`](VarOrder::FirstFail). Values are tried from the least. Once a variable order
/// is given, there are no restarts unless you ask for them.
///
/// ```
/// use std::time::Duration;
/// use csp_core::{Model, Strategy, Strength, ValueOrder, VarOrder, all_different};
///
/// let mut model = Model::new();
/// let x = model.int_vars(3, 1..=3);
/// model.require(all_different(&x));
/// let strategy = Strategy::new()
///     .strength(Strength::Domain)
///     .var_order(VarOrder::Input)
///     .value_order(ValueOrder::Max)
///     .time_limit(Duration::from_secs(60));
/// let first = model.solver_with(&strategy)?.solutions().next().unwrap();
/// assert_eq!(first.values(&x), [3, 2, 1]);
/// # Ok::<(), csp_core::ModelError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Strategy {
    pub(super) strength: Option<Strength>,
    pub(super) phases: Vec<Phase>,
    pub(super) var_order: Option<VarOrder>,
    pub(super) value_order: Option<ValueOrder>,
    pub(super) restarts: Option<Restarts>,
    pub(super) seed: u64,
    pub(super) limits: Limits,
}

impl Strategy {
    /// All defaults, and no limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the strength of every constraint that has none of its own.
    pub fn strength(mut self, strength: Strength) -> Self {
        self.strength = Some(strength);
        self
    }

    /// Sets the order of the variables that no [`branch_on`](Self::branch_on) covers.
    pub fn var_order(mut self, order: VarOrder) -> Self {
        self.var_order = Some(order);
        self
    }

    /// Sets the order of the values for the same variables.
    pub fn value_order(mut self, order: ValueOrder) -> Self {
        self.value_order = Some(order);
        self
    }

    /// Fixes `vars` in their own way, after those of earlier calls and before all others.
    pub fn branch_on(
        mut self,
        vars: impl IntoIterator<Item: Into<IntVar>>,
        var_order: VarOrder,
        value_order: ValueOrder,
    ) -> Self {
        self.phases.push(Phase { vars: int_vars(vars), var_order, value_order });
        self
    }

    /// Sets the schedule of restarts.
    pub fn restarts(mut self, restarts: Restarts) -> Self {
        self.restarts = Some(restarts);
        self
    }

    /// Seeds every random choice. The same seed gives the same run; the default is 0.
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// Stops the search this long after it begins, also in the middle of propagation.
    pub fn time_limit(mut self, limit: Duration) -> Self {
        self.limits.time = Some(limit);
        self
    }

    /// Stops the search when it would visit more nodes than this.
    pub fn node_limit(mut self, limit: u64) -> Self {
        self.limits.nodes = Some(limit);
        self
    }

    /// Stops the search when `cancel` is raised.
    pub fn cancel_with(mut self, cancel: &Cancel) -> Self {
        self.limits.cancel = Some(cancel.clone());
        self
    }
}
