//! Whether what a search has proved within the assumed bounds holds beyond them too.

use std::ops::RangeInclusive;

use csp_core::{Strategy, Verdict};

use crate::bounds::{Assumptions, compression};
use crate::set::Set;
use crate::syntax::{self, Value};
use crate::{Objective, translate};

/// What a complete search has shown about a model. [`Instance::confirms`](crate::Instance::confirms)
/// has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Claim {
    /// There is no solution.
    Unsatisfiable,
    /// The outputs and the objective can take no values but those that were listed.
    AllSolutions,
    /// No solution has a better objective than this.
    Optimum(i64),
    /// With this value of the objective, the outputs can take none but those that were listed.
    AllOptimal(i64),
}

impl Claim {
    /// The values of the objective that it speaks of. `None` if no value could refute it.
    pub(crate) fn scope(self, objective: Option<Objective>) -> Option<RangeInclusive<i64>> {
        Some(match (self, objective) {
            (Claim::Optimum(best), Some(objective)) if objective.var() == best.into() => {
                return None;
            }
            (Claim::Optimum(best), Some(Objective::Minimize(_))) => {
                i64::MIN..=best.saturating_sub(1)
            }
            (Claim::Optimum(best), Some(Objective::Maximize(_))) => {
                best.saturating_add(1)..=i64::MAX
            }
            (Claim::Optimum(_), None) => return None,
            (Claim::AllOptimal(best), _) => best..=best,
            (Claim::Unsatisfiable | Claim::AllSolutions, _) => i64::MIN..=i64::MAX,
        })
    }

    /// Tries three arguments, the cheapest first: inferred bounds, compression, and a search.
    pub(crate) fn holds_beyond_bounds(
        self,
        text: &str,
        objective: Option<Objective>,
        assumptions: &Assumptions,
        limit: impl FnOnce(Strategy) -> Strategy,
    ) -> bool {
        let Some(scope) = self.scope(objective) else { return true };
        let Some(doubt) = assumptions.doubt(&scope) else { return true };
        let mut program = syntax::parse(text).expect("it was read before");
        let objective = program.solve.objective.as_ref().map(|(_, value)| value.clone());
        if let Some(Value::Var(var)) = objective {
            let domain = &mut program.variables[var].domain;
            *domain = domain.intersection(&Set::range(*scope.start(), *scope.end()));
        }
        // Compressing a solution changes its unbounded variables, so a list must not show them.
        let is_list = matches!(self, Claim::AllSolutions | Claim::AllOptimal(_));
        let shows_unbounded = doubt.concerns(objective.as_slice())
            || program.shown.iter().any(|shown| doubt.concerns(&shown.items));
        if !(is_list && shows_unbounded) && compression::applies(&program, &doubt) {
            return true;
        }
        translate::relax(program, assumptions, &doubt).is_ok_and(|(model, strategy)| {
            let solver = model.solver_with(&limit(strategy));
            solver.is_ok_and(|solver| solver.solve().verdict == Verdict::Unsatisfiable)
        })
    }
}
