//! Ties a row to the columns that cross it, or a column to the rows: the line's queen is on a
//! square exactly if the crossing line's queen is. O(squares) a run.
//!
//! One link passes on what its own line knows. With one for every row and column, the two views
//! of the board are domain consistent with each other.

use csp_core::{Conflict, Constraint, Context, Definition, Event, IntVar, Post, Propagator, Setup};

#[derive(Clone)]
pub(super) struct Link {
    /// The line's own number, which is what a crossing line's variable would take.
    number: i64,
    /// The line's variable, and then those of the crossing lines.
    scope: Vec<IntVar>,
    /// The numbers of the crossing lines.
    crossings: Vec<i64>,
}

impl Link {
    /// `crossings` has the number and the variable of the crossing line at each free square.
    pub(super) fn constraint(
        number: usize,
        line: IntVar,
        crossings: impl Iterator<Item = (usize, IntVar)>,
    ) -> Constraint {
        let mut link = Self { number: number as i64, scope: vec![line], crossings: Vec::new() };
        for (number, crossing) in crossings {
            link.crossings.push(number as i64);
            link.scope.push(crossing);
        }
        Constraint::new(link)
    }
}

impl Definition for Link {
    fn kind(&self) -> &'static str {
        "link"
    }

    fn scope(&self) -> &[IntVar] {
        &self.scope
    }

    fn holds(&self, values: &[i64]) -> bool {
        !self.is_violated(&values.iter().copied().map(Some).collect::<Vec<_>>())
    }

    fn is_violated(&self, values: &[Option<i64>]) -> bool {
        let Some(queen) = values[0] else { return false };
        self.crossings.iter().zip(&values[1..]).any(|(&square, other)| {
            other.is_some_and(|other| (queen == square) != (other == self.number))
        })
    }

    fn post(&self, post: &mut Post) {
        post.add(self.clone());
    }
}

impl Propagator for Link {
    fn attach(&mut self, setup: &mut Setup) {
        setup.watch(self.scope[0], Event::Domain);
    }

    fn propagate(&mut self, cx: &mut impl Context) -> Result<(), Conflict> {
        let line = self.scope[0];
        for (&square, &crossing) in self.crossings.iter().zip(&self.scope[1..]) {
            if !cx.contains(line, square) {
                cx.remove(crossing, self.number, |why| why.push(line.is_not(square)))?;
            } else if cx.is_fixed(line) {
                cx.assign(crossing, self.number, |why| why.push(line.is(square)))?;
            }
        }
        Ok(())
    }
}
