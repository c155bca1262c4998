//! Constraints as values, and the trait that defines a kind of constraint.

use std::any::Any;
use std::fmt;
use std::sync::Arc;

use super::{Model, Post};
use crate::store::Domains;
use crate::vars::IntVar;

/// The most levels of nesting. Posting, checking and dropping all recurse, so whatever is deeper
/// is replaced as it is built by a marker that the model reports.
pub(crate) const DEEPEST: u16 = 256;

/// How much a constraint removes before the search has to guess.
///
/// Each level includes those before it. A constraint with no algorithm for a level uses its
/// nearest one, never with another set of solutions.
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
    /// Keeps a value only if it is part of a solution of the constraint.
    Domain,
    /// Also tries each value of the constraint's variables, and removes it if propagating the
    /// whole model then fails.
    Singleton,
}

/// A kind of constraint: what it means, and which propagators enforce it.
///
/// The built-in constraints implement this too. [`Propagator`](crate::Propagator) has an example.
pub trait Definition: Any + Send + Sync {
    /// A short name for messages, such as `all_different`.
    fn kind(&self) -> &'static str;

    /// The variables that the constraint is about. One may occur more than once.
    fn scope(&self) -> &[IntVar];

    /// The plain meaning: whether these values, one for each place in the scope, satisfy it.
    fn holds(&self, values: &[i64]) -> bool;

    /// Adds the propagators. Together they must fail on every assignment that does not hold.
    fn post(&self, post: &mut Post);

    /// Whether the fixed variables already violate the constraint, for [`Strength::Check`].
    /// By default it waits until all are fixed.
    fn is_violated(&self, values: &[Option<i64>]) -> bool {
        let values: Option<Vec<i64>> = values.iter().copied().collect();
        values.is_some_and(|values| !self.holds(&values))
    }

    /// What is wrong with the arguments, if they do not fit together. The model is then refused
    /// with [`ModelError::Malformed`](crate::ModelError::Malformed), and nothing is posted.
    /// A constraint that is made of others passes on theirs.
    fn flaw(&self) -> Option<String> {
        None
    }

    /// The constraint that holds exactly where this one does not, for `!` and reification.
    /// Without one, the negation removes nothing and is checked once all the variables are fixed.
    fn opposite(&self) -> Option<Constraint> {
        None
    }

    /// How far these values are from satisfying the constraint: 0 exactly where it holds. Local
    /// search makes the moves that lower this. By default it is 1 wherever the constraint fails.
    fn violation(&self, values: &[i64]) -> u64 {
        u64::from(!self.holds(values))
    }

    /// How [`Model::display`] writes it. By default that is its kind and its scope.
    fn show(&self, model: &Model) -> String {
        format!("{}({})", self.kind(), model.show_vars(self.scope()))
    }

    /// Whether `holds` could be wrong within these domains, because it cuts a power off.
    #[doc(hidden)]
    fn has_huge_power(&self, _: &Domains) -> bool {
        false
    }
}

/// A statement about variables. It takes effect once [`Model::require`](crate::Model::require)d.
///
/// ```
/// use csp_core::{Model, Strength, all_different};
///
/// let mut model = Model::new();
/// let seats = model.int_vars(3, 1..=3);
/// model.require(all_different(&seats).named("one guest a seat").strength(Strength::Domain));
/// assert_eq!(model.solver()?.count().exact(), Some(6));
/// # Ok::<(), csp_core::ModelError>(())
/// ```
#[derive(Clone)]
#[must_use = "a constraint does nothing until it is passed to `Model::require`"]
pub struct Constraint {
    pub(crate) definition: Arc<dyn Definition>,
    pub(crate) name: Option<Arc<str>>,
    pub(crate) strength: Option<Strength>,
    /// How many levels of constraints and operations lie inside it.
    pub(crate) depth: u16,
    /// Whether it runs a user's code.
    pub(crate) is_foreign: bool,
}

impl Constraint {
    /// A constraint of your own kind.
    pub fn new(definition: impl Definition) -> Self {
        Self { is_foreign: true, ..Self::built_in(definition) }
    }

    pub(crate) fn built_in(definition: impl Definition) -> Self {
        let definition = Arc::new(definition);
        Self { definition, name: None, strength: None, depth: 0, is_foreign: false }
    }

    /// Gives it the name that messages use.
    pub fn named(mut self, name: impl AsRef<str>) -> Self {
        self.name = Some(name.as_ref().into());
        self
    }

    /// Sets how much it propagates, whatever the [`Strategy`](crate::Strategy) says.
    pub fn strength(mut self, strength: Strength) -> Self {
        self.strength = Some(strength);
        self
    }

    /// A constraint built of parts, the deepest of which has this depth.
    pub(crate) fn above(depth: u16, definition: impl Definition) -> Self {
        if depth >= DEEPEST {
            return IntVar::TOO_DEEP.is(0).into();
        }
        Self { depth: depth + 1, ..Self::built_in(definition) }
    }

    /// The definition, if it is a `D`.
    pub(crate) fn downcast<D: Definition>(&self) -> Option<&D> {
        (&*self.definition as &dyn Any).downcast_ref()
    }

    /// How messages refer to the model's `number`th constraint.
    pub(crate) fn describe(&self, number: usize) -> String {
        match &self.name {
            Some(name) => format!("constraint `{name}`"),
            None => format!("constraint {number} ({})", self.definition.kind()),
        }
    }
}

impl From<&Constraint> for Constraint {
    fn from(constraint: &Constraint) -> Self {
        constraint.clone()
    }
}

impl fmt::Debug for Constraint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct(self.definition.kind());
        fields.field("name", &self.name).field("scope", &self.definition.scope()).finish()
    }
}
