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
mod search;

use csp_core::{Atom, Constraint, Model, clause};

use crate::bounds::Assumptions;
use crate::error::quoted;
use crate::syntax::{Call, Direction, Program};
use crate::{Error, Objective, Output};
use aliases::Aliases;
use conditions::Conditions;
use operands::Operands;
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
    let (mut aliases, mut conditions) = (Aliases::new(&variables), Conditions::new(&variables));
    let leanings = leanings::towards_objective(&solve, &calls, &variables);
    if fidelity == Fidelity::Simplified {
        calls.retain(|call| !aliases.absorb(call));
        calls.retain(|call| !conditions.absorb(call, &aliases));
    }
    let mut operands = Operands::new(&variables, aliases, conditions, fidelity);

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

/// How a constraint's last argument relates to the rest.
#[derive(Clone, Copy)]
enum Control {
    /// It is true exactly where the rest holds.
    Equivalent,
    /// If it is true, the rest holds.
    Implies,
}

fn constraint(call: &Call, operands: &mut Operands) -> Result<Constraint, Cause> {
    if let Some(table) = linear::as_table(call, operands) {
        return Ok(table);
    }
    let (name, control) = match (call.predicate, call.arguments.len()) {
        (name @ ("bool_and" | "bool_or" | "bool_xor"), 3)
        | (name @ ("array_bool_and" | "array_bool_or" | "array_bool_xor"), 2) => {
            (name, Some(Control::Equivalent))
        }
        (name, _) => match (name.strip_suffix("_reif"), name.strip_suffix("_imp")) {
            (Some(name), _) => (name, Some(Control::Equivalent)),
            (_, Some(name)) => (name, Some(Control::Implies)),
            _ => (name, None),
        },
    };
    let Some((control, (truth, arguments))) = control.zip(call.arguments.split_last()) else {
        return builtins::statement(name, &call.arguments, call.strength, operands);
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
