//! The eight rotations and reflections of a board, which sort the solutions into classes.
//!
//! ```
//! use nqueens::symmetry::{is_least, least};
//!
//! assert_eq!(least(&[2, 0, 3, 1]), [1, 3, 0, 2]);
//! assert!(is_least(&[1, 3, 0, 2]));
//! ```

/// Whether no rotation or reflection of the solution comes before it in increasing order.
///
/// # Panics
/// If a column is off the board.
pub fn is_least(placement: &[u32]) -> bool {
    let transposed = transpose(placement);
    images(placement, &transposed).all(|image| image.ge(placement.iter().copied()))
}

/// The least of the solution's rotations and reflections.
///
/// # Panics
/// If a column is off the board.
pub fn least(placement: &[u32]) -> Vec<u32> {
    let transposed = transpose(placement);
    let least = images(placement, &transposed).min_by(|a, b| a.clone().cmp(b.clone()));
    least.into_iter().flatten().collect()
}

fn transpose(placement: &[u32]) -> Vec<u32> {
    let mut rows = vec![0; placement.len()];
    placement.iter().zip(0..).for_each(|(&column, row)| rows[column as usize] = row);
    rows
}

/// Each symmetry is a choice of three: transpose or not, flip the rows, flip the columns.
fn images<'a>(
    placement: &'a [u32],
    transposed: &'a [u32],
) -> impl Iterator<Item = impl Iterator<Item = u32> + Clone> {
    let n = placement.len();
    (0..8).map(move |choice| {
        let source = if choice & 1 == 0 { placement } else { transposed };
        (0..n).map(move |row| {
            let column = source[if choice & 2 == 0 { row } else { n - 1 - row }];
            if choice & 4 == 0 { column } else { n as u32 - 1 - column }
        })
    })
}
