//! A model as plain statements: what its constraints have posted, before any engine is built.

use super::{ClauseForm, Linear, Model, ModelError, Options, Post, RowForm, Sense, Strength};
use crate::limits::{Allowance, Stop};
use crate::propagate::{AnyPropagator, Scope};
use crate::store::Domains;
use crate::vars::{Atom, IntVar};

/// Variables and statements, with the same solutions as the model that they come from.
#[derive(Clone)]
pub(crate) struct Program {
    /// Of the model's variables and of the constraints' own, with every unit clause applied.
    pub(crate) domains: Domains,
    pub(crate) items: Vec<Posted>,
    /// The unit clauses on variables that it had before it was last extended.
    pub(crate) late_units: Vec<Atom>,
    /// Whether posting has shown that there is no solution.
    pub(crate) is_refuted: bool,
    /// How many of the model's constraints it holds.
    pub(crate) constraints: usize,
}

#[derive(Clone)]
pub(crate) struct Posted {
    pub(crate) statement: Statement,
    /// The statement applies where all of these are true. A clause has their opposites instead.
    pub(crate) guards: Box<[Atom]>,
    /// The place in the model of the constraint that posted it.
    pub(crate) source: u32,
}

#[derive(Clone)]
pub(crate) enum Statement {
    /// At least one of two or more atoms is true.
    Clause(Box<[Atom]>),
    Row(Row),
    /// No two of the views are equal, at the `value` level.
    Distinct(Box<[IntVar]>),
    Propagator(Opaque),
    /// A row that follows from a propagator beside it, for those who cannot see into that.
    Implied(Row),
    /// Writes more such rows, which only the relaxation needs.
    Relaxation(RowForm),
    /// Stronger filtering that is too costly for every search. Those for a bound take it on.
    Redundant(Opaque),
}

/// A sum of two or more terms that is at most zero, equals it or differs from it.
#[derive(Clone)]
pub(crate) struct Row {
    pub(crate) sum: Linear,
    pub(crate) sense: Sense,
    pub(crate) strength: Option<Strength>,
}

/// A propagator that has not been attached. Each engine gets a copy.
#[derive(Clone)]
pub(crate) struct Opaque {
    pub(crate) propagator: Box<dyn AnyPropagator>,
    /// The variables of its constraint.
    pub(crate) scope: Option<Scope>,
    pub(crate) clause_form: Option<ClauseForm>,
    pub(crate) is_foreign: bool,
}

/// Why a program is incomplete, and of no use.
#[derive(Debug)]
pub(crate) enum Refusal {
    Mistake(ModelError),
    Stopped(Stop),
}

impl Program {
    pub(crate) fn over(domains: Domains) -> Self {
        Self {
            domains,
            items: Vec::new(),
            late_units: Vec::new(),
            is_refuted: false,
            constraints: 0,
        }
    }

    pub(crate) fn empty() -> Self {
        Self::over(Domains::empty())
    }

    /// A copy in which all of `atoms` are true.
    pub(crate) fn assuming(&self, atoms: &[Atom]) -> Self {
        let mut program = self.clone();
        program.is_refuted |= atoms.iter().any(|&atom| program.domains.enforce(atom).is_err());
        program
    }

    /// About how many atoms, terms and variables it has.
    pub(crate) fn size(&self) -> u64 {
        let size = |item: &Posted| match &item.statement {
            Statement::Clause(atoms) => atoms.len(),
            Statement::Row(row) => row.sum.terms.len(),
            Statement::Distinct(vars) => vars.len(),
            Statement::Propagator(opaque) => opaque.scope.as_ref().map_or(1, |scope| scope.len()),
            _ => 0,
        };
        (self.domains.var_count() + self.items.iter().map(size).sum::<usize>()) as u64
    }

    /// Posts the variables and the constraints that `model` has gained since the last call.
    pub(crate) fn extend(
        &mut self,
        model: &Model,
        options: &Options,
        allowance: &Allowance,
    ) -> Result<(), Refusal> {
        let known = self.domains.var_count();
        model.validate(known).map_err(Refusal::Mistake)?;
        let posted = std::mem::replace(&mut self.constraints, model.constraints.len());
        let mut post = Post::new(self, model, options, allowance);
        model.variables().skip(known).for_each(|x| post.declare(model.domain_of(x)));
        let mut added = model.constraints.iter().zip(0..).skip(posted);
        added.try_for_each(|(constraint, source)| post.require_whole(constraint, source))
    }
}
