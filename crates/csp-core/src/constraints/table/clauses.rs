//! A table as clauses: each row has a variable that implies its values, and each value implies one
//! of its rows (Bacchus, 2007). With two columns, the other value serves for the row.

use super::matrix::Matrix;
use crate::Atom;
use crate::model::ClauseWriter;

pub(super) fn write(matrix: &Matrix, out: &mut ClauseWriter) {
    let width = matrix.columns.len();
    let cells = |row: usize| {
        let entries = matrix.row(row).iter().zip(&matrix.columns);
        entries.map(|(&id, column)| (id as usize, column.var.is(matrix.values[id as usize])))
    };
    let is_live = |&row: &usize| cells(row).all(|(_, atom)| !out.is_false(atom));
    let rows: Vec<usize> = (0..matrix.height).filter(is_live).collect();
    if !out.allows(3 * width * rows.len()) {
        return;
    }
    let mut supports: Vec<Vec<Atom>> = vec![Vec::new(); matrix.values.len()];
    for row in rows {
        if width == 2 {
            cells(row).zip(cells(row).rev()).for_each(|(own, other)| supports[own.0].push(other.1));
            continue;
        }
        let chosen = out.fresh();
        for (id, atom) in cells(row) {
            out.implies(chosen, [atom]);
            supports[id].push(chosen);
        }
    }
    for column in &matrix.columns {
        for id in column.entries.clone() {
            out.implies(column.var.is(matrix.values[id]), supports[id].iter().copied());
        }
    }
}
