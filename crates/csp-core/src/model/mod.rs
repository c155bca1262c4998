//! What users write: variables and constraints, gathered in a [`Model`].

mod atom;
mod check;
mod clause_form;
mod constraint;
mod display;
mod error;
mod expr;
mod grid;
mod inspect;
mod linear;
mod objective;
mod options;
mod post;
mod program;
mod row_form;
mod solution;
mod violation;

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

pub use constraint::{Constraint, Definition, Strength};
pub use error::ModelError;
pub use expr::{Expr, Operand, max_of, min_of};
pub use grid::Grid;
pub use options::{Encoding, Revision};
pub use post::Post;
pub use solution::Solution;
pub use violation::Violation;

pub(crate) use check::Check;
pub(crate) use clause_form::{ClauseForm, ClauseWriter};
pub(crate) use constraint::DEEPEST;
pub(crate) use error::Misuse;
pub(crate) use expr::{Definedness, Estimate, Interval, Operation, Operator};
pub(crate) use linear::{Linear, Sense, Term};
pub(crate) use objective::Objective;
pub(crate) use options::Options;
pub(crate) use program::{Opaque, Posted, Program, Refusal, Row, Statement};
pub(crate) use row_form::{Factor, MixedRow, RowForm, RowWriter};
pub(crate) use violation::Checker;

use crate::store::Domains;
use crate::vars::{BoolVar, IntSet, IntVar, VarId};

/// A problem: variables, and the constraints that they must satisfy.
///
/// Building a model cannot fail. Mistakes surface once, in [`solver`](Self::solver). A model can
/// be solved any number of times, and grown in between.
///
/// ```
/// use csp_core::Model;
///
/// let mut model = Model::new();
/// let (x, y) = (model.int_var(1..=3), model.int_var(1..=3));
/// model.require(x.less_than(y));
/// assert_eq!(model.solver()?.count().exact(), Some(3));
/// model.require(y.differs_from(3));
/// assert_eq!(model.solver()?.count().exact(), Some(1));
/// # Ok::<(), csp_core::ModelError>(())
/// ```
#[derive(Debug)]
pub struct Model {
    pub(crate) identity: u32,
    /// A solver's copy of the model shares these.
    vars: Arc<Vec<Declaration>>,
    pub(crate) constraints: Vec<Constraint>,
    pub(crate) objectives: Vec<Objective>,
    pub(crate) first_mistake: Option<ModelError>,
}

#[derive(Clone, Debug)]
struct Declaration {
    owner: u32,
    domain: IntSet,
    name: Option<Box<str>>,
}

impl Model {
    /// A model with no variables and no constraints.
    pub fn new() -> Self {
        let zero = Declaration { owner: VarId::ZERO.owner, domain: [0].into(), name: None };
        Self {
            identity: fresh_identity(),
            vars: Arc::new(vec![zero]),
            constraints: Vec::new(),
            objectives: Vec::new(),
            first_mistake: None,
        }
    }

    /// Declares a variable that takes one value of `domain`: a range, a list or an [`IntSet`].
    pub fn int_var(&mut self, domain: impl Into<IntSet>) -> IntVar {
        let index = u32::try_from(self.vars.len()).expect("a model has fewer than 2^32 variables");
        Arc::make_mut(&mut self.vars).push(Declaration {
            owner: self.identity,
            domain: domain.into(),
            name: None,
        });
        IntVar { id: VarId { index, owner: self.identity }, offset: 0 }
    }

    /// Declares `count` variables with the same domain.
    pub fn int_vars(&mut self, count: usize, domain: impl Into<IntSet>) -> Vec<IntVar> {
        let domain = domain.into();
        (0..count).map(|_| self.int_var(domain.clone())).collect()
    }

    /// Declares a variable that is true or false.
    pub fn bool_var(&mut self) -> BoolVar {
        BoolVar(self.int_var(0..=1).id)
    }

    /// Declares `count` variables that are true or false.
    pub fn bool_vars(&mut self, count: usize) -> Vec<BoolVar> {
        (0..count).map(|_| self.bool_var()).collect()
    }

    /// Gives a variable the name that messages use.
    pub fn name(&mut self, x: impl Into<IntVar>, name: impl AsRef<str>) {
        let (x, name) = (x.into(), name.as_ref());
        match self.admit(x) {
            Ok(()) => Arc::make_mut(&mut self.vars)[x.index()].name = Some(name.into()),
            Err(misuse) => {
                _ = self.first_mistake.get_or_insert(misuse.at(format!("the name `{name}`")))
            }
        }
    }

    /// Names each of `vars` by its place: `name[0]`, `name[1]` and so on.
    pub fn name_all(&mut self, vars: impl IntoIterator<Item: Into<IntVar>>, name: impl AsRef<str>) {
        for (place, x) in vars.into_iter().enumerate() {
            self.name(x, format!("{}[{place}]", name.as_ref()));
        }
    }

    /// Adds a constraint that every solution must satisfy.
    pub fn require(&mut self, constraint: impl Into<Constraint>) {
        self.constraints.push(constraint.into());
    }

    /// Finds the first mistake in the variables from `first` on.
    fn validate(&self, first: usize) -> Result<(), ModelError> {
        for x in self.variables().skip(first) {
            if self.vars[x.index()].domain.bounds().is_none() {
                return Err(ModelError::EmptyDomain { place: self.describe(x) });
            }
            self.admit(x).map_err(|misuse| misuse.at(self.describe(x)))?;
        }
        self.first_mistake.clone().map_or(Ok(()), Err)
    }

    /// Checks that a handle is this model's, and that its values are in range.
    pub(crate) fn admit(&self, x: IntVar) -> Result<(), Misuse> {
        if x.id == VarId::OVERFLOWED {
            return Err(Misuse::Overflow);
        }
        if x.id == IntVar::TOO_DEEP.id {
            return Err(Misuse::TooDeep);
        }
        let declared = self.vars.get(x.index()).filter(|declared| declared.owner == x.id.owner);
        Misuse::check_range(
            declared.ok_or(Misuse::Foreign)?.domain.bounds().unwrap_or_default(),
            x.offset,
        )
    }

    /// Every variable, in the order of declaration, with the constant zero first.
    pub(crate) fn variables(&self) -> impl Iterator<Item = IntVar> + '_ {
        let handle = |(declared, index): (&Declaration, u32)| IntVar {
            id: VarId { index, owner: declared.owner },
            offset: 0,
        };
        self.vars.iter().zip(0..).map(handle)
    }

    /// The declared domain of the variable that `x` is or is a view of.
    pub(crate) fn domain_of(&self, x: IntVar) -> &IntSet {
        &self.vars[x.index()].domain
    }

    pub(crate) fn domains(&self) -> Domains {
        Domains::new(self.vars.iter().map(|declared| &declared.domain))
    }

    /// Skips the indices below `count`, which a running solver has given to variables of its own.
    /// Like the constant zero, the stand-ins have no owner.
    pub(crate) fn reserve_indices(&mut self, count: usize) {
        let vars = Arc::make_mut(&mut self.vars);
        vars.resize(count.max(vars.len()), vars[0].clone());
    }

    fn describe(&self, x: IntVar) -> String {
        match &self.vars[x.index()].name {
            Some(name) => format!("variable `{name}`"),
            None => format!("variable {}", x.index()),
        }
    }
}

impl Default for Model {
    fn default() -> Self {
        Self::new()
    }
}

/// The copy accepts the variables declared so far. Later ones belong to one of the two alone.
impl Clone for Model {
    fn clone(&self) -> Self {
        Self {
            identity: fresh_identity(),
            vars: self.vars.clone(),
            constraints: self.constraints.clone(),
            objectives: self.objectives.clone(),
            first_mistake: self.first_mistake.clone(),
        }
    }
}

fn fresh_identity() -> u32 {
    static NEXT: AtomicU32 = AtomicU32::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

#[cfg(test)]
mod tests;

#[cfg(doctest)]
#[doc = include_str!("../../../../docs/expressions.md")]
struct ExpressionsManual;
