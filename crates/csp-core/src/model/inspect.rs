//! Reading a model back, for tools that work on any model.

use super::{Constraint, Model, ModelError};
use crate::vars::{IntVar, VarId};

/// What a model holds.
///
/// ```
/// let mut model = csp_core::Model::new();
/// let x = model.int_var(0..3);
/// model.name(x, "x");
/// model.require(x.is_not(1));
/// assert!(model.declared_vars().eq([x]));
/// assert_eq!(model.name_of(x), Some("x"));
/// assert_eq!(model.constraints()[0].scope(), [x]);
/// ```
impl Model {
    /// The variables, in the order in which they were declared.
    pub fn declared_vars(&self) -> impl Iterator<Item = IntVar> + '_ {
        self.variables().filter(|x| x.id.owner != VarId::ZERO.owner)
    }

    /// The name of the variable that `x` is or is a view of, if it is this model's and has one.
    pub fn name_of(&self, x: IntVar) -> Option<&str> {
        self.admit(x).ok().and_then(|()| self.vars[x.index()].name.as_deref())
    }

    /// The constraints, in the order in which they were required.
    pub fn constraints(&self) -> &[Constraint] {
        &self.constraints
    }

    /// Finds a mistake in `constraint` at once, and not only when a solver is built. It leaves
    /// out those that show while it is posted: a huge power, and a lack of memory.
    ///
    /// ```
    /// use csp_core::{Model, inverse};
    ///
    /// let (mut model, other) = (Model::new(), Model::new());
    /// let x = model.int_var(0..3);
    /// assert!(model.vet(&inverse([x], [x])).is_ok());
    /// assert!(model.vet(&inverse([x], [x, x])).is_err());
    /// assert!(other.vet(&inverse([x], [x])).is_err());
    /// ```
    pub fn vet(&self, constraint: &Constraint) -> Result<(), ModelError> {
        let place = || constraint.describe(self.constraints.len() + 1);
        if let Some(flaw) = constraint.flaw() {
            return Err(ModelError::Malformed { place: place(), flaw });
        }
        // A variable that this model declared needs no look-up, which would often miss the cache.
        let is_own = |x: &IntVar| x.id.owner == self.identity && x.offset == 0;
        let mut others =
            constraint.scope().iter().filter(|x| !is_own(x) || **x == IntVar::TOO_DEEP);
        others.try_for_each(|&x| self.admit(x)).map_err(|misuse| misuse.at(place()))
    }
}

impl Constraint {
    /// The name that [`named`](Self::named) gave it.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// What kind of constraint it is, such as `all_different`.
    pub fn kind(&self) -> &'static str {
        self.definition.kind()
    }

    /// The variables that it is about.
    pub fn scope(&self) -> &[IntVar] {
        self.definition.scope()
    }

    /// What is wrong with its arguments, if they do not fit together.
    pub fn flaw(&self) -> Option<String> {
        self.definition.flaw()
    }
}
