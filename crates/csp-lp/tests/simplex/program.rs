//! A linear program as plain data.

use csp_lp::{Column, Simplex};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Variable {
    pub(crate) lower: f64,
    pub(crate) upper: f64,
    pub(crate) cost: f64,
}

#[derive(Clone, Debug)]
pub(crate) struct Constraint {
    pub(crate) lower: f64,
    pub(crate) upper: f64,
    pub(crate) terms: Vec<(usize, f64)>,
}

#[derive(Clone, Debug)]
pub(crate) struct Program {
    pub(crate) columns: Vec<Variable>,
    pub(crate) rows: Vec<Constraint>,
}

impl Variable {
    pub(crate) fn add_to(&self, lp: &mut Simplex) {
        let column = lp.add_column(self.lower, self.upper).unwrap();
        lp.set_cost(column, self.cost).unwrap();
    }
}

impl Constraint {
    pub(crate) fn add_to(&self, lp: &mut Simplex) {
        let terms = self.terms.iter().map(|&(j, a)| (Column::new(j), a));
        lp.add_row(self.lower, self.upper, terms).unwrap();
    }
}

impl Program {
    pub(crate) fn load(&self) -> Simplex {
        let mut lp = Simplex::new();
        self.columns.iter().for_each(|column| column.add_to(&mut lp));
        self.rows.iter().for_each(|row| row.add_to(&mut lp));
        lp
    }
}
