//! Turns a program into a model and a strategy.

mod aliases;
mod builtins;
mod conditions;
mod globals;
mod leanings;
mod linear;
mod listing;
mod operands;
mod orders;
mod relaxation;
mod search;

use csp_core::{Atom, Constraint, Model, clause};

use crate::bounds::Assumptions;
use crate::error::quoted;
use crate::syntax::{Call, Control, Direction, Program};
use crate::{Error, Objective, Output};
use operands::Operands;
pub(crate) use relaxation::relax;
use search::Search;

/// Why a part of an item cannot be translated. The caller adds the line.
type Cause = String;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Fidelity {
    Simplified,
    Verbatim,
}

#[derive(Clone, Debug)]
pub(crate) struct Translation {
    pub(crate) model: Model,
    pub(crate) objective: Option<Objective>,
    pub(crate) outputs: Vec<Output>,
    pub(crate) search: Search,
}

pub(crate) fn translate(
    program: Program,
    assumptions: &Assumptions,
    fidelity: Fidelity,
) -> Result<Translation, Error> {
    let Program { variables, mut calls, shown, solve } = program;
    let leanings = leanings::towards_objective(&solve, &calls, &variables);
    let mut operands = Operands::new(&variables, &mut calls, fidelity);

    for call in calls {
        let mut constraint = constraint(&call, &mut operands).map_err(|cause| {
            Error::new(call.line, format!("{}: {cause}", quoted(call.predicate)))
        })?;
        if fidelity == Fidelity::Verbatim {
            let label = call.label.unwrap_or(call.predicate);
            constraint = constraint.named(format!("{label} on line {}", call.line));
        }
        operands.model.require(constraint);
    }

    let mut outputs = Vec::new();
    for item in shown {
        let vars = item.items.iter().map(|x| operands.int(x)).collect::<Result<_, _>>();
        outputs.push(Output {
            name: item.name.into(),
            kind: item.kind,
            index_sets: item.index_sets.iter().map(|&(first, last)| first..=last).collect(),
            vars: vars.map_err(|cause| Error::new(item.line, cause))?,
        });
    }

    let mut objective = None;
    if let Some((direction, value)) = &solve.objective {
        let x = operands.int(value);
        let x = x.map_err(|cause| Error::new(solve.line, format!("the objective: {cause}")))?;
        objective = Some(match direction {
            Direction::Minimize => Objective::Minimize(operands.model.minimize(x)),
            Direction::Maximize => Objective::Maximize(operands.model.maximize(x)),
        });
    }
    let search = Search::new(&solve, &outputs, &leanings, assumptions, &mut operands);
    Ok(Translation { model: operands.model, objective, outputs, search })
}

fn constraint(call: &Call, operands: &mut Operands) -> Result<Constraint, Cause> {
    if let Some(table) = linear::as_table(call, operands) {
        return Ok(table);
    }
    let (name, arguments, control) = call.without_control();
    let Some((control, truth)) = control else {
        return builtins::statement(name, arguments, call.strength, operands);
    };
    let statement = builtins::statement(name, arguments, None, operands)?;
    Ok(match (truth.as_int(), operands.atom(truth)?, control) {
        (Some(1), ..) => statement,
        (_, truth, Control::Equivalent) => truth.iff(statement),
        (_, truth, Control::Implies) => truth.implies(statement),
    })
}

fn contradiction() -> Constraint {
    clause([] as [Atom; 0])
}
