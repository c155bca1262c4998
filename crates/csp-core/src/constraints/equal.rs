//! `x = y`. At the `domain` level, the default, each side also takes over the other's holes, at a
//! cost in proportion to their number. Below that level only the bounds are shared.

use crate::{
    Conflict, Constraint, Context, Definition, Event, IntVar, Post, Priority, Propagator, Setup,
    Strength,
};

/// The most values removed one by one for a hole. A wider hole waits until a bound reaches it.
const MOST_COPIED: u64 = 1 << 16;

impl IntVar {
    /// The constraint `self = other`.
    ///
    /// ```
    /// # let mut model = csp_core::Model::new();
    /// let (x, y) = (model.int_var([1, 4, 9]), model.int_var([2, 3, 5, 7]));
    /// model.require(y.equals(x + 1));
    /// assert_eq!(model.solver()?.count().exact(), Some(2));
    /// # Ok::<(), csp_core::ModelError>(())
    /// ```
    pub fn equals(self, other: impl Into<IntVar>) -> Constraint {
        Constraint::new(Equal { vars: [self, other.into()], event: Event::Domain })
    }
}

#[derive(Clone)]
struct Equal {
    vars: [IntVar; 2],
    event: Event,
}

impl Definition for Equal {
    fn kind(&self) -> &'static str {
        "equals"
    }

    fn scope(&self) -> &[IntVar] {
        &self.vars
    }

    fn holds(&self, values: &[i64]) -> bool {
        values[0] == values[1]
    }

    fn post(&self, post: &mut Post) {
        let [x, y] = self.vars;
        if x.id == y.id {
            if x != y {
                post.fail();
            }
        } else if let Some(value) = post.value(y) {
            post.enforce(x.is(value));
        } else if post.strength().is_some_and(|strength| strength < Strength::Domain) {
            post.add(Equal { event: Event::Bounds, ..*self });
        } else {
            post.add(self.clone());
        }
    }
}

impl Propagator for Equal {
    fn attach(&mut self, setup: &mut Setup) {
        setup.watch_all(&self.vars, self.event);
        setup.priority(Priority::Cheap);
    }

    fn propagate(&mut self, cx: &mut impl Context) -> Result<(), Conflict> {
        let [x, y] = self.vars;
        for (from, to) in [(x, y), (y, x)] {
            cx.raise_min(to, cx.min(from), |why| why.min_of(from))?;
            cx.lower_max(to, cx.max(from), |why| why.max_of(from))?;
            if self.event == Event::Domain {
                copy_holes(from, to, cx)?;
            }
        }
        Ok(())
    }
}

fn copy_holes(from: IntVar, to: IntVar, cx: &mut impl Context) -> Result<(), Conflict> {
    let mut position = cx.min(from);
    while let Some((first, last)) = cx.gap_above(from, position) {
        let mut previous = first - 1;
        while last.abs_diff(first).min(cx.size(to)) < MOST_COPIED
            && let Some(value) = cx.value_above(to, previous).filter(|&value| value <= last)
        {
            cx.remove(to, value, |why| why.push(from.is_not(value)))?;
            previous = value;
        }
        position = last;
    }
    Ok(())
}
