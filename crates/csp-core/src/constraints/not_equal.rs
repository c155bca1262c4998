//! `x ≠ y`, domain consistent: once one side is fixed, the other loses that value. O(1).

use crate::{
    Conflict, Constraint, Context, Definition, Event, IntVar, Post, Priority, Propagator, Setup,
};

impl IntVar {
    /// The constraint `self ≠ other`.
    ///
    /// ```
    /// # let mut model = csp_core::Model::new();
    /// let (x, y) = (model.int_var(0..3), model.int_var(0..3));
    /// model.require(x.differs_from(y + 1));
    /// assert_eq!(model.solver()?.count().exact(), Some(7));
    /// # Ok::<(), csp_core::ModelError>(())
    /// ```
    pub fn differs_from(self, other: impl Into<IntVar>) -> Constraint {
        Constraint::new(NotEqual([self, other.into()]))
    }
}

#[derive(Clone)]
struct NotEqual([IntVar; 2]);

impl Definition for NotEqual {
    fn kind(&self) -> &'static str {
        "not_equal"
    }

    fn scope(&self) -> &[IntVar] {
        &self.0
    }

    fn holds(&self, values: &[i64]) -> bool {
        values[0] != values[1]
    }

    fn post(&self, post: &mut Post) {
        if self.0[0] == self.0[1] {
            post.fail();
        } else if !post.try_disequalities(&self.0) {
            post.add(self.clone());
        }
    }
}

impl Propagator for NotEqual {
    fn attach(&mut self, setup: &mut Setup) {
        setup.watch_all(&self.0, Event::Fixed);
        setup.priority(Priority::Cheap);
        setup.idempotent();
    }

    fn propagate(&mut self, cx: &mut impl Context) -> Result<(), Conflict> {
        let [x, y] = self.0;
        for (fixed, other) in [(x, y), (y, x)] {
            if let Some(value) = cx.value(fixed) {
                return cx.remove(other, value, |why| why.push(fixed.is(value)));
            }
        }
        Ok(())
    }
}
