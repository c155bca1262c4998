//! Tables: the variables take the values of one of some rows, or of none of them.
//!
//! Domain consistent, by Compact-Table (Demeulenaere and others, 2016; for forbidden rows,
//! Verhaeghe, Lecoutre and Schaus, 2017). The rows that the domains still allow are a set of bits,
//! and each value has the mask of its rows. O(n·d·r/64) a run at worst, for r rows.
//!
//! The `value` level and the binary encodings get the [`textbook`] algorithms instead.

mod allowed;
mod clauses;
mod forbidden;
mod live_rows;
mod matrix;
mod pair;
mod rows;
mod textbook;

use std::collections::HashMap;

use crate::constraints::support::listed::confine;
use crate::constraints::support::malformed::malformed;
use crate::model::{Arguments, Kind, arguments};
use crate::vars::int_vars;
use crate::{Constraint, Definition, Domains, IntVar, Post, RowWriter};
use live_rows::LiveRows;
use matrix::Matrix;

pub(super) const KINDS: &[Kind] = &[
    Kind { name: "table", build: |it| Ok(table(it.vars()?, it.next::<Vec<Vec<i64>>>()?)) },
    Kind {
        name: "forbidden_table",
        build: |it| Ok(forbidden_table(it.vars()?, it.next::<Vec<Vec<i64>>>()?)),
    },
];

/// The constraint that the values of `vars` are those of one of `rows`.
///
/// It is domain consistent, by Compact-Table. At [`Strength::Value`](crate::Strength::Value) it does
/// forward checking: it waits until one variable is left open. On two variables, it also follows an
/// [`Encoding::Binary`](crate::Encoding::Binary). Both count their checks, and need variables with
/// at most 4,096 values.
///
/// ```
/// use csp_core::{Model, table};
///
/// let mut model = Model::new();
/// let (from, to) = (model.int_var(1..=2), model.int_var(0..10));
/// model.require(table([from, to], [[1, 4], [1, 7], [2, 4], [3, 5]]));
/// assert_eq!(model.solver()?.count().exact(), Some(3));
/// # Ok::<(), csp_core::ModelError>(())
/// ```
pub fn table(
    vars: impl IntoIterator<Item: Into<IntVar>>,
    rows: impl IntoIterator<Item: AsRef<[i64]>>,
) -> Constraint {
    Table::constraint(Rows::Allowed, int_vars(vars), rows)
}

/// The constraint that the values of `vars` are not those of any of `rows`.
///
/// It is domain consistent, by Compact-Table with counting. Other strengths and encodings act as on
/// a [`table`].
///
/// ```
/// use csp_core::{Model, forbidden_table};
///
/// let mut model = Model::new();
/// let outfit = model.int_vars(2, 0..3);
/// model.require(forbidden_table(&outfit, [[0, 1], [2, 2]]));
/// assert_eq!(model.solver()?.count().exact(), Some(7));
/// # Ok::<(), csp_core::ModelError>(())
/// ```
pub fn forbidden_table(
    vars: impl IntoIterator<Item: Into<IntVar>>,
    rows: impl IntoIterator<Item: AsRef<[i64]>>,
) -> Constraint {
    Table::constraint(Rows::Forbidden, int_vars(vars), rows)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Rows {
    Allowed,
    Forbidden,
}

struct Table {
    meaning: Rows,
    vars: Vec<IntVar>,
    /// The rows, one after another.
    values: Vec<i64>,
    height: usize,
}

impl Table {
    fn constraint(
        meaning: Rows,
        vars: Vec<IntVar>,
        rows: impl IntoIterator<Item: AsRef<[i64]>>,
    ) -> Constraint {
        let mut table = Self { meaning, vars, values: Vec::new(), height: 0 };
        for row in rows {
            let (row, width) = (row.as_ref(), table.vars.len());
            table.height += 1;
            if row.len() != width {
                let flaw = format!(
                    "row {} has length {}, but `vars` has length {width}; \
                     give each row one value for each variable",
                    table.height,
                    row.len()
                );
                return malformed(table.kind(), flaw);
            }
            table.values.extend(row);
        }
        Constraint::built_in(table)
    }

    fn tuples(&self) -> impl Iterator<Item = &[i64]> {
        let width = self.vars.len();
        (0..self.height).map(move |row| &self.values[row * width..][..width])
    }

    /// The distinct rows that the domains allow, and one column for each variable that is not
    /// fixed. So the propagators never meet a variable twice.
    fn simplified(&self, domains: &Domains) -> (Vec<&[i64]>, Vec<usize>) {
        let mut seen = HashMap::new();
        let first_column = |(column, x): (usize, &IntVar)| *seen.entry(x.id).or_insert(column);
        let firsts: Vec<usize> = self.vars.iter().enumerate().map(first_column).collect();
        let fits = |row: &[i64], column: usize| {
            let (x, first) = (self.vars[column], firsts[column]);
            domains.contains(x, row[column]) && x.is(row[column]) == self.vars[first].is(row[first])
        };
        let columns = 0..self.vars.len();
        let mut rows: Vec<&[i64]> =
            self.tuples().filter(|row| columns.clone().all(|column| fits(row, column))).collect();
        rows.sort_unstable();
        rows.dedup();
        let is_kept =
            |&column: &usize| firsts[column] == column && !domains.is_fixed(self.vars[column]);
        (rows, columns.filter(is_kept).collect())
    }
}

impl Definition for Table {
    fn kind(&self) -> &'static str {
        match self.meaning {
            Rows::Allowed => "table",
            Rows::Forbidden => "forbidden_table",
        }
    }

    fn scope(&self) -> &[IntVar] {
        &self.vars
    }

    fn holds(&self, values: &[i64]) -> bool {
        self.tuples().any(|row| row == values) == (self.meaning == Rows::Allowed)
    }

    fn opposite(&self) -> Option<Constraint> {
        let meaning = if self.meaning == Rows::Allowed { Rows::Forbidden } else { Rows::Allowed };
        Some(Self::constraint(meaning, self.vars.clone(), self.tuples()))
    }

    fn violation(&self, values: &[i64]) -> u64 {
        if self.meaning == Rows::Forbidden {
            return u64::from(!self.holds(values));
        }
        let differences = |row: &[i64]| row.iter().zip(values).filter(|(a, b)| a != b).count();
        self.tuples().map(differences).min().unwrap_or(1) as u64
    }

    fn reaches_domain_level(&self) -> bool {
        true
    }

    fn post(&self, post: &mut Post) {
        if post.should_stop(16 * self.values.len()) || !post.has_room_for(16 * self.values.len()) {
            return;
        }
        if textbook::try_post(self, post) {
            return;
        }
        let (rows, columns) = self.simplified(post);
        if rows.is_empty() || columns.is_empty() {
            if rows.is_empty() == (self.meaning == Rows::Allowed) {
                post.fail();
            }
            return;
        }
        let matrix = Matrix::new(&self.vars, &rows, &columns);
        match self.meaning {
            Rows::Allowed => {
                let pair = pair::Pair::new(&matrix, post);
                for column in &matrix.columns {
                    confine(column.var, &matrix.values[column.entries.clone()], post);
                }
                let rows = LiveRows::new(matrix);
                let matrix = rows.matrix.clone();
                match pair {
                    Some(pair) => post.add(pair),
                    None => post.add(allowed::Allowed(rows)),
                }
                post.offer_clauses(move |out| clauses::write(&matrix, out));
            }
            Rows::Forbidden => post.add(forbidden::Forbidden::new(LiveRows::new(matrix))),
        }
    }

    fn rows(&self, out: &mut RowWriter) {
        if self.meaning == Rows::Allowed {
            rows::write(self, out);
        }
    }

    fn violation_work(&self) -> usize {
        8 * self.vars.len() + self.values.len() / 2
    }

    fn arguments(&self) -> Option<Arguments> {
        arguments!(self.vars, self.tuples().collect::<Vec<_>>())
    }
}

#[cfg(test)]
mod tests;
