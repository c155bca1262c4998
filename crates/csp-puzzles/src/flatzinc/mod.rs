//! Any MiniZinc model, once it is compiled to FlatZinc.

mod view;

use csp_core::{IntVar, Model, Solution};
use csp_flatzinc::{Instance, Objective};

use crate::{Formulation, Picture, Purpose, Puzzle, ReadError};

const CUT_OFF: &str = "a `var int` has no bounds, and is searched only within ±2^61";

/// A FlatZinc model. An answer is the values of its outputs, and then that of any objective.
///
/// ```
/// use csp_puzzles::{FlatZinc, Inquiry, Puzzle};
///
/// let model = FlatZinc::read("var 1..9: x :: output_var; constraint int_lt(x, 5); solve maximize x;")?;
/// let best = Inquiry::new(&model).solve()?;
/// assert_eq!(model.json(&best.answer.unwrap()), r#"{"x":4}"#);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct FlatZinc {
    instance: Instance,
    /// Kept so that it can be loaded again, item by item, to explain a conflict.
    text: String,
    warnings: Vec<String>,
}

impl FlatZinc {
    /// Reads what `minizinc -c --solver csp` writes.
    pub fn read(text: &str) -> Result<Self, ReadError> {
        let instance =
            Instance::parse(text).map_err(|error| ReadError::at(error.line, error.cause))?;
        let mut warnings: Vec<_> = instance.warnings().iter().map(ToString::to_string).collect();
        warnings.extend((!instance.is_exact()).then(|| CUT_OFF.into()));
        Ok(Self { instance, text: text.into(), warnings })
    }
}

impl Puzzle for FlatZinc {
    fn formulate(&self, purpose: Purpose, bound: Option<i64>) -> Formulation {
        // Only values at the very end of the range load in one way and not in the other.
        let verbatim = (purpose == Purpose::Why).then(|| Instance::parse_verbatim(&self.text).ok());
        let instance = verbatim.as_ref().and_then(Option::as_ref).unwrap_or(&self.instance);
        let mut model = instance.model().clone();
        name_outputs(instance, &mut model);
        if let Some((objective, bound)) = instance.objective().zip(bound) {
            model.clear_objectives();
            model.require(match objective {
                Objective::Minimize(x) => x.le(bound),
                Objective::Maximize(x) => x.ge(bound),
            });
        }
        let shown = instance.outputs().iter().flat_map(|output| output.vars.iter().copied());
        let answer = shown.chain(instance.objective().map(Objective::var)).collect();
        Formulation::new(model, answer, instance.strategy())
    }

    fn text(&self, answer: &[i64]) -> String {
        view::lines(self.instance.outputs(), answer).map(|line| line + "\n").collect()
    }

    fn json(&self, answer: &[i64]) -> String {
        view::json(self.instance.outputs(), answer)
    }

    fn picture(&self, answer: Option<&[i64]>) -> Picture {
        view::picture(self.instance.outputs(), answer)
    }

    fn objective(&self) -> Option<&'static str> {
        self.instance.objective().map(|_| "objective")
    }

    fn is_maximised(&self) -> bool {
        matches!(self.instance.objective(), Some(Objective::Maximize(_)))
    }

    fn cost(&self, answer: &[i64]) -> Option<i64> {
        self.instance.objective().and(answer.last().copied())
    }

    fn warnings(&self) -> &[String] {
        &self.warnings
    }

    fn omission(&self) -> Option<&str> {
        (!self.instance.is_exact()).then_some(CUT_OFF)
    }

    fn confirms_optimum(&self, best: &Solution) -> bool {
        self.instance.confirms_optimum(best)
    }
}

/// Arrays count from 1, as in FlatZinc. A view or a constant has no variable of its own to name.
fn name_outputs(instance: &Instance, model: &mut Model) {
    for output in instance.outputs() {
        for (&x, number) in output.vars.iter().zip(1..) {
            if x.is(0).var() == x && x != IntVar::from(0) {
                let index = (!output.index_sets.is_empty()).then(|| format!("[{number}]"));
                model.name(x, format!("{}{}", output.name, index.unwrap_or_default()));
            }
        }
    }
}
