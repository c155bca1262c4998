//! Follows the annotations of the solve item.

use csp_core::{IntVar, Learning, Restarts, Strategy, VarOrder};

use super::operands::{Operands, array, constant, same_length, small_constant};
use super::orders::{split_towards_zero, value_order, var_order};
use super::{Cause, sets};
use crate::bounds::{ASSUMED, Assumptions};
use crate::error::quoted;
use crate::syntax::{Solve, Value};
use crate::{Error, Output};

#[derive(Clone, Debug)]
pub(crate) struct Search {
    pub(crate) annotated: Strategy,
    /// With the branching as advice, and without the restarts.
    pub(crate) free: Strategy,
    /// The variables that were cut off, but for the objective.
    unbounded: Vec<IntVar>,
    pub(crate) warnings: Vec<Error>,
}

impl Search {
    pub(super) fn new(
        solve: &Solve,
        outputs: &[Output],
        leanings: &[(usize, i64)],
        assumptions: &Assumptions,
        of: &mut Operands,
    ) -> Self {
        let shown = Strategy::new().project_on(outputs.iter().flat_map(|output| &output.vars));
        // Starting from an assumed bound would give right answers, but absurd ones.
        let is_objective = |var| matches!(solve.objective, Some((_, Value::Var(x))) if x == var);
        let unbounded = assumptions.variables().filter(|&var| !is_objective(var));
        let unbounded: Vec<_> = unbounded.map(|var| of.var(var)).collect();
        // Without learning, a search refutes the values of such a variable one by one.
        let shown = if unbounded.is_empty() { shown } else { shown.learning(Learning::On) };
        let shown = shown.hint(unbounded.iter().map(|&x| (x, 0)));
        let leanings = leanings.iter().filter(|(_, value)| value.abs() != ASSUMED);
        let leanings = leanings.map(|&(var, value)| (of.var(var), value));
        let free = shown.clone().free_search();
        let free = if solve.annotations.is_empty() { free.hint(leanings) } else { free };
        let annotated = if solve.annotations.is_empty() { free.clone() } else { shown };
        let mut search = Self { annotated, free, unbounded, warnings: Vec::new() };
        search.follow_all(&solve.annotations, solve.line, of);
        search
    }

    pub(crate) fn listing(&self) -> Strategy {
        if self.unbounded.is_empty() {
            return self.free.clone();
        }
        self.free.clone().branch_on(&self.unbounded, VarOrder::FirstFail, split_towards_zero())
    }

    fn follow_all(&mut self, annotations: &[Value], line: usize, of: &mut Operands) {
        for (name, arguments) in annotations.iter().filter_map(Value::as_annotation) {
            if let ("seq_search" | "warm_start_array", [Value::Array(parts)]) = (name, arguments) {
                self.follow_all(parts, line, of);
            } else if let Err(cause) = self.follow(name, arguments, of) {
                self.warnings.push(Error::new(line, format!("ignoring {}: {cause}", quoted(name))));
            }
        }
    }

    fn follow(&mut self, name: &str, arguments: &[Value], of: &mut Operands) -> Result<(), Cause> {
        match (name, arguments) {
            ("int_search" | "bool_search", [items, choice, division, ..]) => {
                let vars = of.ints(items)?;
                let (choice, division) = (var_order(choice, of)?, value_order(division)?);
                update(&mut self.free, |it| it.branch_on(&vars, choice.clone(), division.clone()));
                update(&mut self.annotated, |it| it.branch_on(vars, choice, division));
            }
            ("set_search", [items, _, division, ..]) => {
                let (vars, order) = sets::search(items, division, of)?;
                update(&mut self.free, |it| it.branch_on(&vars, VarOrder::Input, order.clone()));
                update(&mut self.annotated, |it| it.branch_on(vars, VarOrder::Input, order));
            }
            (
                "warm_start" | "warm_start_int" | "warm_start_bool" | "warm_start_set",
                [items, values],
            ) => {
                same_length(&[array(items)?.len(), array(values)?.len()])?;
                let mut hint = Vec::new();
                for (item, value) in array(items)?.iter().zip(array(values)?) {
                    match value {
                        Value::Set(_) => hint.extend(sets::hint(item, value, of)?),
                        _ => hint.push((of.int(item)?, small_constant(value)?)),
                    }
                }
                update(&mut self.annotated, |it| it.hint(hint.clone()));
                update(&mut self.free, |it| it.hint(hint));
            }
            ("relax_and_reconstruct", [items, ..]) => {
                let vars = of.ints(items)?;
                update(&mut self.annotated, |it| it.neighbourhoods(vars));
            }
            _ => {
                let restarts = restarts(name, arguments)?;
                update(&mut self.annotated, |it| it.restarts(restarts));
            }
        }
        Ok(())
    }
}

fn update(strategy: &mut Strategy, change: impl FnOnce(Strategy) -> Strategy) {
    *strategy = change(std::mem::take(strategy));
}

fn restarts(name: &str, arguments: &[Value]) -> Result<Restarts, Cause> {
    let failures = |scale: &Value| constant(scale).map(|scale| scale.max(1) as u64);
    Ok(match (name, arguments) {
        ("restart_none", []) => Restarts::None,
        ("restart_luby", [scale]) => Restarts::Luby { scale: failures(scale)? },
        ("restart_linear", [scale]) => Restarts::Linear { scale: failures(scale)? },
        ("restart_constant", [scale]) => {
            Restarts::Geometric { scale: failures(scale)?, factor: 1.0 }
        }
        ("restart_geometric", [factor, scale]) => {
            let factor = if let &Value::Float(it) = factor { it } else { constant(factor)? as f64 };
            Restarts::Geometric { scale: failures(scale)?, factor }
        }
        _ => return Err("it is not a known search annotation".into()),
    })
}
