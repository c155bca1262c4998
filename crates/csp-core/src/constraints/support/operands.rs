//! A global constraint on expressions. Each gets a hidden variable, and one that is undefined makes
//! the constraint false.

use crate::model::{Definedness, Estimate, Misuse};
use crate::{Constraint, Definition, Domains, Expr, IntVar, Model, Operand, Post, element};

/// The widest range of one variable over which an expression is listed, value by value.
const MOST_LISTED: u64 = 1 << 10;

/// The arguments of a constraint, in the order of its scope.
#[derive(Default)]
pub(crate) struct Operands {
    /// With a constant in the place of each expression.
    vars: Vec<IntVar>,
    expressions: Vec<(usize, Expr)>,
}

impl Operands {
    pub(crate) fn of(items: impl IntoIterator<Item: Operand>) -> Self {
        Self::default().and(items)
    }

    pub(crate) fn and(mut self, items: impl IntoIterator<Item: Operand>) -> Self {
        let items = items.into_iter();
        self.vars.reserve(items.size_hint().0);
        for item in items {
            self.vars.push(item.into_var().unwrap_or_else(|expr| {
                self.expressions.push((self.vars.len(), *expr));
                0.into()
            }));
        }
        self
    }

    /// `build` makes the constraint from its scope.
    pub(crate) fn constraint(self, build: fn(Vec<IntVar>) -> Constraint) -> Constraint {
        let Self { vars, expressions } = self;
        let Some(depth) = expressions.iter().map(|(_, expr)| expr.depth).max() else {
            return build(vars);
        };
        let mut scope = vars.clone();
        expressions.iter().for_each(|(_, expr)| expr.list_scope(&mut scope));
        Constraint::above(depth, OnExpressions { pattern: build(vars), build, expressions, scope })
    }
}

struct OnExpressions {
    /// The constraint on [`Operands::vars`].
    pattern: Constraint,
    build: fn(Vec<IntVar>) -> Constraint,
    expressions: Vec<(usize, Expr)>,
    /// That of the pattern, and then that of each expression.
    scope: Vec<IntVar>,
}

impl OnExpressions {
    /// The values for the pattern.
    fn evaluate(&self, values: &[i64]) -> Option<Vec<i64>> {
        let (own, mut rest) = values.split_at(self.pattern.scope().len());
        let mut operands = own.to_vec();
        for (place, expr) in &self.expressions {
            operands[*place] = expr.value_at(rest.split_off(..expr.scope().len())?.to_vec())?;
        }
        Some(operands)
    }
}

impl Definition for OnExpressions {
    fn kind(&self) -> &'static str {
        self.pattern.kind()
    }

    fn scope(&self) -> &[IntVar] {
        &self.scope
    }

    fn holds(&self, values: &[i64]) -> bool {
        self.evaluate(values).is_some_and(|values| self.pattern.definition.holds(&values))
    }

    fn violation(&self, values: &[i64]) -> u64 {
        self.evaluate(values).map_or(1, |values| self.pattern.definition.violation(&values))
    }

    fn show(&self, model: &Model) -> String {
        let mut operands: Vec<_> =
            self.pattern.scope().iter().map(|&x| model.show_var(x)).collect();
        self.expressions.iter().for_each(|(place, expr)| operands[*place] = model.show_expr(expr));
        format!("{}({})", self.kind(), operands.join(", "))
    }

    fn post(&self, post: &mut Post) {
        let mut vars = self.pattern.scope().to_vec();
        for (place, expr) in &self.expressions {
            let Some(((min, max), definedness)) = range(expr, post) else {
                return post.refuse(Misuse::Overflow);
            };
            let x = post.int_var(min..=max);
            let equation = as_lookup(expr, x, post).unwrap_or_else(|| expr.clone().equals(x));
            match definedness {
                Definedness::Everywhere => post.unguarded(|post, _| post.require(&equation)),
                _ => post.require(&equation),
            }
            vars[*place] = x;
        }
        post.require(&(self.build)(vars));
    }

    fn has_huge_power(&self, domains: &Domains) -> bool {
        self.expressions.iter().any(|(_, expr)| {
            range(expr, domains).is_none()
                || expr.clone().equals(0).definition.has_huge_power(domains)
        })
    }
}

/// Bounds on an expression, if a variable may have them, and where it is defined.
fn range(expr: &Expr, domains: &Domains) -> Option<((i64, i64), Definedness)> {
    let bounds: Vec<_> = expr.scope().iter().map(|&x| (domains.min(x), domains.max(x))).collect();
    let estimate = Estimate::new(expr, &bounds);
    estimate.range.as_domain().zip((estimate.cut_powers == 0).then_some(estimate.definedness))
}

/// `expr = result` with domain consistency, if `expr` is a function of one narrow variable.
fn as_lookup(expr: &Expr, result: IntVar, domains: &Domains) -> Option<Constraint> {
    let scope = expr.scope();
    let x = scope.first()?.base();
    let (min, max) = (domains.min(x), domains.max(x));
    if scope.iter().any(|view| view.id != x.id) || max.abs_diff(min) >= MOST_LISTED {
        return None;
    }
    let at = |value: i64| expr.value_at(scope.iter().map(|view| value + view.offset));
    Some(element((min..=max).map(at).collect::<Option<Vec<_>>>()?, x - min, result))
}
