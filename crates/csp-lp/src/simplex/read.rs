//! The results, in the caller's unscaled terms.

use super::Simplex;
use crate::{Column, Row};

impl Simplex {
    /// The number of columns.
    pub fn column_count(&self) -> usize {
        self.variable_of_column.len()
    }

    /// The number of rows.
    pub fn row_count(&self) -> usize {
        self.rows.len()
    }

    /// The work done so far, in units of about one nonzero touched. It is the same on every run.
    pub fn work(&self) -> u64 {
        self.work + self.lu.work
    }

    /// The number of pivots so far.
    pub fn iterations(&self) -> u64 {
        self.iterations
    }

    /// The optimum, or after an early stop a lower bound on it that the duals prove.
    pub fn objective(&self) -> f64 {
        (self.objective - self.duality_gap()) / self.scaling.objective
    }

    /// A column's value. Unless the solve was optimal, a basic column may be outside its bounds.
    pub fn value(&self, column: Column) -> f64 {
        self.unscaled_value(self.variable_of_column[column.index()])
    }

    /// The sum of a row's terms at the present values.
    pub fn activity(&self, row: Row) -> f64 {
        -self.unscaled_value(self.slack_of_row[row.index()])
    }

    fn unscaled_value(&self, variable: u32) -> f64 {
        self.scaled_value(variable) * self.variables[variable as usize].scale
    }

    /// A row's multiplier: positive for its lower side, negative for its upper side, and never for
    /// a side that is infinite. It is zero if the slack is basic.
    pub fn dual(&self, row: Row) -> f64 {
        self.scaled_dual(row.0) * self.row_factor(row.0) / self.scaling.objective
    }

    /// The nonzero duals, by ascending row. This takes time linear in the number of rows.
    pub fn duals(&self) -> impl Iterator<Item = (Row, f64)> {
        let rows = (0..self.rows.len() as u32).filter(|&row| self.scaled_dual(row) != 0.0);
        rows.map(|row| (Row(row), self.dual(Row(row))))
    }

    fn scaled_dual(&self, row: u32) -> f64 {
        let dual = -self.status[self.slack_of_row[row as usize] as usize].reduced_cost;
        // Dropping a multiplier whose side is only implied by the columns cannot weaken the bound.
        if dual != 0.0 && self.has_side(row, dual) { dual } else { 0.0 }
    }

    /// A column's cost minus the sum of its coefficients times their rows' duals. At an optimum it
    /// is positive only at the lower bound and negative only at the upper bound. This takes time
    /// linear in the column's length.
    pub fn reduced_cost(&self, column: Column) -> f64 {
        let j = self.variable_of_column[column.index()];
        let priced: f64 = self.columns[j].iter().map(|&(row, a)| a * self.scaled_dual(row)).sum();
        let variable = &self.variables[j as usize];
        variable.cost - priced / (variable.scale * self.scaling.objective)
    }

    /// After [`Outcome::Infeasible`](crate::Outcome::Infeasible), multipliers with the signs of
    /// [`dual`](Self::dual) whose sum of rows no values within the bounds can satisfy. It is empty
    /// after any other outcome. The rows are in no particular order.
    pub fn farkas_ray(&self) -> &[(Row, f64)] {
        &self.ray
    }

    /// Whether a column is basic.
    pub fn is_basic(&self, column: Column) -> bool {
        self.status[self.variable_of_column[column.index()] as usize].is_basic()
    }

    /// Whether a row's slack is basic, so that the row does not hold the solution in place.
    pub fn is_slack_basic(&self, row: Row) -> bool {
        self.status[self.slack_of_row[row.index()] as usize].is_basic()
    }

    /// A basic column's row of the basis inverse, or `None` if the column is not basic.
    ///
    /// The sum of the rows with these multipliers has the coefficient 1 for this column and 0 for
    /// the other basic columns. Only rows with nonbasic slacks occur, in no particular order, and
    /// the signs say nothing about their sides.
    pub fn inverse_row(&mut self, column: Column) -> Option<impl Iterator<Item = (Row, f64)>> {
        if self.stale.factors {
            self.refresh();
        }
        let j = self.variable_of_column[column.index()] as usize;
        let status = Some(self.status[j]).filter(|status| status.is_basic())?;
        self.lu.solve_transposed(&[(status.position, 1.0)], &mut self.inverse_row);
        let (this, scale) = (&*self, self.variables[j].scale);
        let entries = this.inverse_row.iter().filter(|&&(row, _)| !this.is_slack_basic(Row(row)));
        Some(entries.map(move |&(row, a)| (Row(row), a * this.row_factor(row) * scale)))
    }
}
