//! A model as flat, typed statements. Every stage after flattening reads this alone.
//!
//! It lists what the model *states*: clauses, rows, definitions and global constraints. A
//! definition or a global is followed by its *parts*, the statements and propagators that enforce
//! it. An engine runs the clauses, rows and propagators. Those who want to know what the model
//! means, as local search does, read what is stated.

use std::sync::{Arc, Mutex};

use super::{ClauseForm, Global, Linear, ModelError, Operator, Sense, Strength};
use crate::limits::Stop;
use crate::propagate::{AnyPropagator, Scope, SourceId};
use crate::store::Domains;
use crate::vars::{Atom, IntVar};

/// Variables and statements, with the same solutions as the model that they come from.
#[derive(Clone)]
pub(crate) struct Program {
    /// Of the model's variables and of the hidden ones, with every unit clause applied.
    pub(crate) domains: Domains,
    pub(crate) items: Vec<Posted>,
    /// The hidden variables that only parts have, by index.
    pub(crate) part_vars: Vec<u32>,
    /// The variables of the constraints at the `singleton` level, each once.
    pub(crate) probed: Vec<IntVar>,
    /// The unit clauses on variables that it had before it was last extended.
    pub(crate) late_units: Vec<Atom>,
    /// Whether posting has shown that there is no solution.
    pub(crate) is_refuted: bool,
    /// `None` if all parts are posted at once.
    pub(crate) postponed: Option<Postponed>,
}

/// The globals whose parts are so many that they wait until an engine needs them.
#[derive(Clone, Default)]
pub(crate) struct Postponed {
    /// Whether long lookups wait too. A large tour has one for the distances from each stop.
    pub(crate) takes_lookups: bool,
    /// Among the items, in order.
    pub(crate) places: Vec<usize>,
    /// The program with those parts, once it has been made.
    pub(crate) whole: Arc<Mutex<Option<Arc<Program>>>>,
}

#[derive(Clone)]
pub(crate) struct Posted {
    pub(crate) statement: Statement,
    /// The statement applies where all of these are true. A clause has their opposites instead.
    pub(crate) guards: Box<[Atom]>,
    pub(crate) source: SourceId,
    pub(crate) strength: Option<Strength>,
    pub(crate) is_part: bool,
}

#[derive(Clone)]
pub(crate) enum Statement {
    /// At least one of the atoms is true.
    Clause(Box<[Atom]>),
    Row(Row),
    Global(Global),
    /// The variable, which may be a view, has the value of the function.
    Define {
        var: IntVar,
        function: Function,
    },
    /// The atom is true exactly where a clause, a row or a global holds.
    Reify {
        truth: Atom,
        of: Box<Statement>,
    },
    /// No two of the views are equal, at the `value` level. Only a part.
    Distinct(Box<[IntVar]>),
    /// Only a part.
    Propagator(Opaque),
    /// Stronger filtering that a search runs while it pays. Only a part.
    Redundant(Opaque),
}

/// A sum that is compared with zero. One that an engine is to run has two or more terms, and its
/// sense is not `Above`.
#[derive(Clone)]
pub(crate) struct Row {
    pub(crate) sum: Linear,
    pub(crate) sense: Sense,
    pub(crate) strength: Option<Strength>,
}

#[derive(Clone)]
pub(crate) enum Function {
    Sum(Box<Linear>),
    Apply(Box<Application>),
    /// A boolean that chooses one side of a disjunction. It can be 1 wherever all that it guards
    /// holds. It need not be, so no part enforces this.
    Choice,
}

#[derive(Clone)]
pub(crate) struct Application {
    pub(crate) operator: Operator,
    pub(crate) operands: Vec<IntVar>,
    /// True exactly where the operation has a result. Elsewhere the variable has the value `fallback`.
    pub(crate) is_defined: Atom,
    pub(crate) fallback: i64,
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
            part_vars: Vec::new(),
            probed: Vec::new(),
            late_units: Vec::new(),
            is_refuted: false,
            postponed: None,
        }
    }

    pub(crate) fn empty() -> Self {
        Self::over(Domains::empty())
    }

    /// What the model states, without the parts.
    pub(crate) fn stated(&self) -> impl Iterator<Item = &Posted> + Clone {
        self.items.iter().filter(|item| !item.is_part)
    }

    /// A copy in which all of `atoms` are true.
    pub(crate) fn assuming(&self, atoms: &[Atom]) -> Self {
        let mut program = self.clone();
        program.postponed.iter_mut().for_each(|postponed| postponed.whole = Arc::default());
        program.is_refuted |= atoms.iter().any(|&atom| program.domains.enforce(atom).is_err());
        program
    }

    pub(crate) fn runs_foreign_code(&self) -> bool {
        self.items.iter().any(|item| item.statement.is_foreign())
    }

    /// The pairs of stops or tasks for which an engine takes memory.
    pub(crate) fn pairs(&self) -> u64 {
        self.stated()
            .filter_map(Posted::unconditional_global)
            .map(|global| global.role().pairs())
            .sum()
    }

    /// About how many atoms, terms and variables an engine for it has.
    pub(crate) fn size(&self) -> u64 {
        (self.domains.var_count() + self.items.iter().map(Posted::size).sum::<usize>()) as u64
    }
}

impl Posted {
    /// About how many atoms, terms and variables it adds to an engine.
    pub(crate) fn size(&self) -> usize {
        match &self.statement {
            Statement::Clause(atoms) => atoms.len(),
            Statement::Row(row) => row.sum.terms.len(),
            Statement::Distinct(vars) => vars.len(),
            Statement::Propagator(opaque) => opaque.scope.as_ref().map_or(1, |scope| scope.len()),
            _ => 0,
        }
    }

    /// The global constraint, if it is one that always applies.
    pub(crate) fn unconditional_global(&self) -> Option<&Global> {
        let Statement::Global(global) = &self.statement else { return None };
        self.guards.is_empty().then_some(global)
    }

    /// Visits each occurrence of a variable, in the guards too.
    pub(crate) fn for_each_var(&self, visit: &mut dyn FnMut(IntVar)) {
        self.guards.iter().for_each(|guard| visit(guard.var()));
        self.statement.for_each_var(visit);
    }
}

impl Statement {
    fn is_foreign(&self) -> bool {
        match self {
            Statement::Global(global) => global.is_foreign,
            Statement::Propagator(opaque) => opaque.is_foreign,
            Statement::Reify { of, .. } => of.is_foreign(),
            _ => false,
        }
    }

    pub(crate) fn for_each_var(&self, visit: &mut dyn FnMut(IntVar)) {
        match self {
            Statement::Clause(atoms) => atoms.iter().for_each(|atom| visit(atom.var())),
            Statement::Row(row) => row.sum.vars().for_each(visit),
            Statement::Global(global) => global.scope().iter().copied().for_each(visit),
            Statement::Define { var, function } => {
                visit(*var);
                match function {
                    Function::Sum(sum) => sum.vars().for_each(visit),
                    Function::Apply(it) => it.operands.iter().copied().for_each(visit),
                    Function::Choice => {}
                }
            }
            Statement::Reify { truth, of } => {
                visit(truth.var());
                of.for_each_var(visit);
            }
            Statement::Distinct(vars) => vars.iter().copied().for_each(visit),
            Statement::Propagator(_) | Statement::Redundant(_) => {}
        }
    }
}
