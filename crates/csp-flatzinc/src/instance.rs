//! A loaded FlatZinc model.

use std::fmt::Display;

use csp_core::{IntVar, Model, Solution, Strategy};

use crate::bounds::{self, Assumptions};
use crate::output::Assignments;
use crate::translate::{Fidelity, Translation, translate};
use crate::{Error, Output, syntax};

/// What a model optimises.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Objective {
    /// The least value of the variable is sought.
    Minimize(IntVar),
    /// The greatest value of the variable is sought.
    Maximize(IntVar),
}

impl Objective {
    /// The variable that holds the objective's value.
    pub fn var(self) -> IntVar {
        let (Objective::Minimize(x) | Objective::Maximize(x)) = self;
        x
    }
}

/// A FlatZinc model: its constraints, its search, its objective and what it shows.
///
/// Before you report that a search was complete, ask [`is_exact`](Self::is_exact) or
/// [`confirms_optimum`](Self::confirms_optimum): a variable without bounds may have been given some.
///
/// ```
/// let instance = csp_flatzinc::Instance::parse(
///     "var int: x :: output_var;
///      var int: y :: output_var;
///      constraint int_times(x, y, 7);
///      solve satisfy;",
/// )?;
/// let count = instance.model().solver_with(&instance.strategy())?.count();
/// assert!(instance.is_exact());
/// assert_eq!(count.exact(), Some(4));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Instance {
    translation: Translation,
    assumptions: Assumptions,
}

impl Instance {
    /// Loads FlatZinc text for solving. Constraints that only give a value a second name, such as
    /// `bool2int`, leave no trace in the model.
    pub fn parse(text: impl AsRef<[u8]>) -> Result<Self, Error> {
        Self::load(text.as_ref(), Fidelity::Simplified)
    }

    /// Loads FlatZinc text for explaining or tracing: each variable keeps its name, and each
    /// constraint item becomes one constraint, named after its line. The solutions are the same.
    ///
    /// ```
    /// let text = "var 1..3: x;\nconstraint int_lt(x, 2);\nsolve satisfy;";
    /// let instance = csp_flatzinc::Instance::parse_verbatim(text)?;
    /// assert_eq!(instance.model().constraints()[0].name(), Some("int_lt on line 2"));
    /// # Ok::<(), csp_flatzinc::Error>(())
    /// ```
    pub fn parse_verbatim(text: impl AsRef<[u8]>) -> Result<Self, Error> {
        Self::load(text.as_ref(), Fidelity::Verbatim)
    }

    fn load(bytes: &[u8], fidelity: Fidelity) -> Result<Self, Error> {
        let text = str::from_utf8(bytes).map_err(|error| {
            let line = bytes[..error.valid_up_to()].split(|&byte| byte == b'\n').count();
            Error::new(line, "this is not UTF-8 text")
        })?;
        let mut program = syntax::parse(text)?;
        let assumptions = bounds::make_finite(&mut program)?;
        Ok(Self { translation: translate(program, &assumptions, fidelity)?, assumptions })
    }

    /// The variables, the constraints and the objective.
    pub fn model(&self) -> &Model {
        &self.translation.model
    }

    /// The search that the annotations ask for. Solutions that show the same values count as one.
    pub fn strategy(&self) -> Strategy {
        self.translation.search.annotated.clone()
    }

    /// As [`strategy`](Self::strategy), but the engine alternates that search with its own.
    pub fn free_strategy(&self) -> Strategy {
        self.translation.search.free.clone()
    }

    /// The objective, which the [`model`](Self::model) already has.
    pub fn objective(&self) -> Option<Objective> {
        self.translation.objective
    }

    /// What a solution shows, in the order of declaration.
    pub fn outputs(&self) -> &[Output] {
        &self.translation.outputs
    }

    /// A solution of the model as FlatZinc prints it: a line `name = value;` for each output.
    pub fn display<'a>(&'a self, solution: &'a Solution) -> impl Display + 'a {
        Assignments { outputs: self.outputs(), solution }
    }

    /// The search annotations that were not understood, and so are ignored.
    pub fn warnings(&self) -> &[Error] {
        &self.translation.search.warnings
    }

    /// Whether the model has all the solutions of the text. If not, some `var int` has no bounds
    /// that follow from the constraints, and was cut off at ±2^61. Solutions are then still
    /// right, but a complete search proves neither a count nor that there is none.
    pub fn is_exact(&self) -> bool {
        self.assumptions.variables().next().is_none()
    }

    /// Whether `best`, which is optimal in the model, is optimal in the text as well. That often
    /// holds without [`is_exact`](Self::is_exact), because the objective bounds the rest.
    ///
    /// ```
    /// let instance = csp_flatzinc::Instance::parse(
    ///     "var int: end; constraint int_le(5, end); solve minimize end;",
    /// )?;
    /// let best = instance.model().solver()?.solve().solution.unwrap();
    /// assert!(!instance.is_exact() && instance.confirms_optimum(&best));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn confirms_optimum(&self, best: &Solution) -> bool {
        let value = self.objective().map(|objective| best.value(objective.var()));
        value.is_none_or(|value| self.assumptions.cover_better_than(value))
    }
}
