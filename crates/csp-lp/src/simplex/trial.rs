//! A solve under other bounds that leaves no trace, as strong branching needs.

use std::mem::{swap, take};

use super::Simplex;
use crate::{Column, Error, Limits, Trial};

const WORK_PER_COPIED_VARIABLE: u64 = 8;

impl Simplex {
    /// Solves with other bounds on one column, and then returns to the present bounds, basis and
    /// results. Only the counts of work and pivots go on.
    pub fn try_bounds(
        &mut self,
        column: Column,
        lower: f64,
        upper: f64,
        limits: Limits,
    ) -> Result<Trial, Error> {
        // After this no solve changes the matrix, so the copy can borrow it.
        self.refresh();
        let mut lent =
            (take(&mut self.rows), take(&mut self.columns), take(&mut self.lu.elimination));
        let mut copy = self.clone();
        let mut exchange = |simplex: &mut Self| {
            swap(&mut simplex.rows, &mut lent.0);
            swap(&mut simplex.columns, &mut lent.1);
            swap(&mut simplex.lu.elimination, &mut lent.2);
        };
        exchange(&mut copy);
        let trial = copy.set_bounds(column, lower, upper).map(|()| {
            let outcome = copy.solve(limits);
            Trial { outcome, objective: copy.objective() }
        });
        exchange(&mut copy);
        exchange(self);
        self.work +=
            copy.work() - self.work() + WORK_PER_COPIED_VARIABLE * self.variables.len() as u64;
        self.iterations = copy.iterations;
        trial
    }
}
