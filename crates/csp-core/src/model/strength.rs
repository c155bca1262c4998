//! The levels of consistency.

/// How much a constraint removes before the search has to guess.
///
/// Each level up to `Singleton` includes those before it. A constraint with no algorithm for a
/// level uses its nearest one, never with another set of solutions.
///
/// ```
/// use csp_core::{Model, Strategy, Strength, all_different};
///
/// let mut model = Model::new();
/// let pigeons = model.int_vars(20, 0..19);
/// model.require(all_different(&pigeons));
/// let count = model.solver_with(&Strategy::new().strength(Strength::Bounds))?.count();
/// assert_eq!((count.exact(), count.statistics.nodes), (Some(0), 1));
/// # Ok::<(), csp_core::ModelError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Strength {
    /// Removes nothing, and fails as soon as the fixed variables violate the constraint.
    Check,
    /// Removes the values that a fixed variable rules out.
    Value,
    /// Keeps a bound only if it has support with the other variables anywhere between theirs.
    Bounds,
    /// Keeps a value only if it is part of a solution of the constraint, be that one with `&`, `|`
    /// or arithmetic in it.
    ///
    /// Sums with `≤` or `≠`, all-different, element, tables and automata reach that at any size.
    /// Any other constraint reaches it once its variables, of which there may be 64, have at most
    /// 65,536 combinations of values left. A conjunction with an all-different is also tried with
    /// up to 2^32, for a bounded effort, which is enough for nine digits and their sum. Until then,
    /// each part filters as well as it can alone. So does a single global constraint that has more
    /// combinations than that from the start. A [`Definition`](crate::Definition) of your own
    /// gets no such help.
    Domain,
    /// Also tries each value of the constraint's variables, and removes it if propagating the
    /// whole model then fails.
    Singleton,
    /// The constraint chooses, as it does where no strength is given. Its cheap filtering always
    /// runs. A search that goes on for long tries the costly filtering, keeps it while it removes
    /// enough for its work, and else lets it rest. A [`Stepper`](crate::Stepper) never tries it.
    Adaptive,
}
