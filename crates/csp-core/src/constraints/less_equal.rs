//! `x + gap ≤ y`, domain consistent: only the bounds matter. O(1).

use crate::{
    Conflict, Constraint, Context, Definition, Event, IntVar, Post, Priority, Propagator, Setup,
};

/// The order constraints.
///
/// ```
/// # let mut model = csp_core::Model::new();
/// let (start, end) = (model.int_var(0..10), model.int_var(0..10));
/// model.require((start + 7).at_most(end));
/// model.require(start.greater_than(1));
/// assert_eq!(model.solver()?.count().exact(), Some(1));
/// # Ok::<(), csp_core::ModelError>(())
/// ```
impl IntVar {
    /// The constraint `self ≤ other`.
    pub fn at_most(self, other: impl Into<IntVar>) -> Constraint {
        Constraint::new(LessEqual { vars: [self, other.into()], gap: 0 })
    }

    /// The constraint `self < other`.
    pub fn less_than(self, other: impl Into<IntVar>) -> Constraint {
        Constraint::new(LessEqual { vars: [self, other.into()], gap: 1 })
    }

    /// The constraint `self ≥ other`.
    pub fn at_least(self, other: impl Into<IntVar>) -> Constraint {
        other.into().at_most(self)
    }

    /// The constraint `self > other`.
    pub fn greater_than(self, other: impl Into<IntVar>) -> Constraint {
        other.into().less_than(self)
    }
}

#[derive(Clone)]
struct LessEqual {
    vars: [IntVar; 2],
    gap: i64,
}

impl Definition for LessEqual {
    fn kind(&self) -> &'static str {
        if self.gap == 0 { "at_most" } else { "less_than" }
    }

    fn scope(&self) -> &[IntVar] {
        &self.vars
    }

    fn holds(&self, values: &[i64]) -> bool {
        values[0] + self.gap <= values[1]
    }

    fn post(&self, post: &mut Post) {
        let [x, y] = self.vars;
        if x.id != y.id {
            post.add(self.clone());
        } else if !self.holds(&[post.min(x), post.min(y)]) {
            post.fail();
        }
    }
}

impl Propagator for LessEqual {
    fn attach(&mut self, setup: &mut Setup) {
        setup.watch(self.vars[0], Event::Min);
        setup.watch(self.vars[1], Event::Max);
        setup.priority(Priority::Cheap);
        setup.idempotent();
    }

    fn propagate(&mut self, cx: &mut impl Context) -> Result<(), Conflict> {
        let [x, y] = self.vars;
        cx.raise_min(y, cx.min(x) + self.gap, |why| why.min_of(x))?;
        cx.lower_max(x, cx.max(y) - self.gap, |why| why.max_of(y))
    }
}
