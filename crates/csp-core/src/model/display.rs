//! A model and its parts as text, in the user's names.

use std::fmt;

use super::{Constraint, Expr, Model, Operation, Operator, Sense};
use crate::vars::{Atom, IntSet, IntVar, VarId};

/// One line for each variable, constraint and objective.
///
/// ```
/// let mut model = csp_core::Model::new();
/// let (start, end) = (model.int_var(8..=12), model.int_var([12, 17]));
/// model.name(start, "start");
/// model.require((start + 4).at_most(end).named("long enough"));
/// model.maximize(start);
/// assert_eq!(model.to_string(), "\
/// var start in {8..=12}
/// var _2 in {12, 17}
/// require start + 4 ≤ _2  // long enough
/// maximize start
/// ");
/// ```
impl fmt::Display for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for x in self.declared_vars() {
            writeln!(f, "var {} in {}", self.show_var(x), self.domain_of(x))?;
        }
        for constraint in &self.constraints {
            let name = constraint.name().map(|name| format!("  // {name}")).unwrap_or_default();
            writeln!(f, "require {}{name}", constraint.definition.show(self))?;
        }
        self.objectives.iter().try_for_each(|objective| {
            let verb = if objective.is_minimized() { "minimize" } else { "maximize" };
            writeln!(f, "{verb} {}", self.show_var(objective.var))
        })
    }
}

/// As in `{1, 2, 5..=9}`.
impl fmt::Display for IntSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let run = |&(first, last): &(i64, i64)| match last.abs_diff(first) {
            0 => first.to_string(),
            1 => format!("{first}, {last}"),
            _ => format!("{first}..={last}"),
        };
        write!(f, "{{{}}}", self.runs().iter().map(run).collect::<Vec<_>>().join(", "))
    }
}

/// A coefficient, and the text that it multiplies. A constant has an empty text.
type Term = (i128, String);

impl Model {
    /// A variable, an expression, an atom or a constraint as text, with the variables'
    /// [names](Self::name). One without a name goes by its number, as in `_7`.
    ///
    /// ```
    /// let mut model = csp_core::Model::new();
    /// let x = model.int_vars(2, 0..10);
    /// model.name_all(&x, "x");
    /// assert_eq!(model.display(2 * x[0] - x[1] % 3).to_string(), "2 * x[0] - x[1] % 3");
    /// assert_eq!(model.display(x[1].lt(5)).to_string(), "x[1] ≤ 4");
    /// ```
    pub fn display<T: Into<Expr>>(&self, item: T) -> impl fmt::Display + use<T> {
        let expr: Expr = item.into();
        match (&expr.terms[..], &expr.operations[..], expr.constant) {
            ([], [(1, Operation::Truth(constraint))], 0) => constraint.definition.show(self),
            _ => self.show_expr(&expr),
        }
    }

    pub(crate) fn show_var(&self, x: IntVar) -> String {
        self.show_expr(&x.into())
    }

    pub(crate) fn show_vars(&self, vars: &[IntVar]) -> String {
        vars.iter().map(|&x| self.show_var(x)).collect::<Vec<_>>().join(", ")
    }

    pub(crate) fn show_expr(&self, expr: &Expr) -> String {
        show_sum(self.terms_of(expr))
    }

    pub(crate) fn show_atom(&self, atom: Atom) -> String {
        match atom.var {
            VarId::ZERO => atom.accepts(0).to_string(),
            _ => format!("{} {} {}", self.show_var(atom.var()), atom.relation, atom.value),
        }
    }

    /// Constraints with `connective` between them.
    pub(crate) fn show_joined(&self, parts: &[Constraint], connective: &str) -> String {
        let part = |part: &Constraint| format!("({})", part.definition.show(self));
        parts.iter().map(part).collect::<Vec<_>>().join(connective)
    }

    /// `difference` against zero, with each term on the side where it is positive.
    pub(crate) fn show_comparison(&self, difference: &Expr, sense: Sense) -> String {
        let mut terms = self.terms_of(difference);
        let is_one_sided = terms.iter().all(|term| term.0 >= 0 || term.1.is_empty());
        let (mut constant, _) = terms.pop().expect("the last term is the constant");
        let sign = match sense {
            Sense::Equal => "=",
            Sense::NotEqual => "≠",
            Sense::AtMost => "≤",
            Sense::Above => {
                constant = constant.saturating_sub(1);
                "≥"
            }
        };
        let (mut left, mut right): (Vec<Term>, _) = terms.into_iter().partition(|it| it.0 >= 0);
        let side = if constant < 0 || is_one_sided { &mut right } else { &mut left };
        side.push((constant, String::new()));
        right.iter_mut().for_each(|term| term.0 = term.0.saturating_neg());
        format!("{} {sign} {}", show_sum(left), show_sum(right))
    }

    fn terms_of(&self, expr: &Expr) -> Vec<Term> {
        let vars = expr.terms.iter().map(|&(coefficient, id)| {
            let name = self.name_of(IntVar { id, offset: 0 });
            (coefficient.into(), name.map_or_else(|| format!("_{}", id.index), String::from))
        });
        let operations = expr.operations.iter().map(|(coefficient, operation)| {
            (i128::from(*coefficient), self.show_operation(operation, *coefficient))
        });
        vars.chain(operations).chain([(expr.constant, String::new())]).collect()
    }

    fn show_operation(&self, operation: &Operation, coefficient: i64) -> String {
        let (operator, operands) = match operation {
            Operation::Truth(constraint) => {
                return format!("[{}]", constraint.definition.show(self));
            }
            Operation::Apply(operator, operands) => (operator, operands.iter()),
        };
        let operands = operands.map(|operand| self.show_expr(operand));
        let sign = match operator {
            Operator::Product => " * ",
            Operator::Quotient => " / ",
            Operator::Remainder => " % ",
            Operator::Power => return show_call("pow", operands),
            Operator::Abs => return show_call("abs", operands),
            Operator::Min => return show_call("min", operands),
            Operator::Max => return show_call("max", operands),
        };
        let wrapped = |text: String| if text.contains(' ') { format!("({text})") } else { text };
        let text = operands.map(wrapped).collect::<Vec<_>>().join(sign);
        if coefficient.unsigned_abs() == 1 { text } else { wrapped(text) }
    }
}

fn show_call(function: &str, arguments: impl Iterator<Item = String>) -> String {
    format!("{function}({})", arguments.collect::<Vec<_>>().join(", "))
}

fn show_sum(terms: Vec<Term>) -> String {
    let mut sum = String::new();
    for (coefficient, text) in terms.into_iter().filter(|it| it.0 != 0 || !it.1.is_empty()) {
        sum += match (sum.is_empty(), coefficient < 0) {
            (true, false) => "",
            (true, true) => "-",
            (false, false) => " + ",
            (false, true) => " - ",
        };
        sum += &match coefficient.unsigned_abs() {
            size if text.is_empty() => size.to_string(),
            1 => text,
            size => format!("{size} * {text}"),
        };
    }
    if sum.is_empty() { "0".into() } else { sum }
}
