//! Element in two dimensions. A hidden variable picks a cell, and three lookups by it give the
//! row, the column and the result. That is domain consistent, as they are, at O(cells) a run.

use crate::constraints::support::decomposed::decomposed;
use crate::constraints::support::malformed::malformed;
use crate::vars::int_vars;
use crate::{Constraint, IntVar, element};

/// The constraint `rows[row][column] = result`, with both indices counted from zero. The items may
/// be constants, variables or both. For a [`Grid`](crate::Grid), pass its `rows()`.
///
/// It is domain consistent if no variable occurs twice.
///
/// ```
/// use csp_core::{Model, element_2d};
///
/// let fares = vec![vec![0, 4, 9], vec![4, 0, 6], vec![9, 6, 0]];
/// let mut model = Model::new();
/// let (from, to, fare) = (model.int_var(0..3), model.int_var(0..3), model.int_var(5..=10));
/// model.require(element_2d(&fares, from, to, fare));
/// assert_eq!(model.solver()?.count().exact(), Some(4));
/// # Ok::<(), csp_core::ModelError>(())
/// ```
pub fn element_2d(
    rows: impl IntoIterator<Item: IntoIterator<Item: Into<IntVar>>>,
    row: impl Into<IntVar>,
    column: impl Into<IntVar>,
    result: impl Into<IntVar>,
) -> Constraint {
    let rows: Vec<Vec<IntVar>> = rows.into_iter().map(int_vars).collect();
    let (height, width) = (rows.len() as i64, rows.first().map_or(0, Vec::len) as i64);
    if let Some(odd) = rows.iter().position(|row| row.len() as i64 != width) {
        let (number, len) = (odd + 1, rows[odd].len());
        let flaw = format!("row {number} has length {len}, but row 1 has {width}; make them equal");
        return malformed("element_2d", flaw);
    }
    decomposed(
        "element_2d",
        [rows.concat(), vec![row.into(), column.into(), result.into()]].concat(),
        move |values| {
            let (cells, [row, column, result]) = parts(values);
            match (0..height).contains(&row) && (0..width).contains(&column) {
                true => cells[(row * width + column) as usize].abs_diff(result),
                false => 1,
            }
        },
        move |scope, post| {
            let (cells, [row, column, result]) = parts(scope);
            let (places, chosen) = (0..height * width, post.int_var(0..cells.len()));
            post.require(&element(places.clone().map(|place| place / width), chosen, row));
            post.require(&element(places.map(|place| place % width), chosen, column));
            post.require(&element(cells, chosen, result));
        },
    )
}

fn parts<T: Copy>(scope: &[T]) -> (&[T], [T; 3]) {
    let (cells, &last) = scope.split_last_chunk().expect("the scope ends in these three");
    (cells, last)
}
