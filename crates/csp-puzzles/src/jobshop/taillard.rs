//! Taillard's layout of a job shop: a matrix of durations, then one of machines, a row a job.

use super::read::{Lines, is_numbers};
use super::{JobShop, Operation};
use crate::text::{Line, ReadError, counted};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Matrix {
    Times,
    Machines,
}

/// The matrix that a line announces, such as `Times` or `processing times :`.
pub(super) fn label(line: Line) -> Option<Matrix> {
    let words =
        line.fields().map(|word| word.trim_end_matches(':')).filter(|word| !word.is_empty());
    match words.take(3).collect::<Vec<_>>().join(" ").to_lowercase().as_str() {
        "times" | "processing times" | "durations" => Some(Matrix::Times),
        "machines" => Some(Matrix::Machines),
        _ => None,
    }
}

/// Whether the lines after a header are in this layout. Many copies leave out the labels.
pub(super) fn follows<'a>(
    lines: &Lines<impl Iterator<Item = Line<'a>> + Clone>,
    machines: usize,
) -> bool {
    let mut ahead = lines.clone().take(2).peekable();
    ahead.peek().is_some_and(|&line| label(line).is_some())
        || ahead.filter(|&line| is_numbers(line) && line.fields().count() == machines).count() == 2
}

pub(super) fn operations<'a>(
    header: Line,
    lines: &mut Lines<impl Iterator<Item = Line<'a>>>,
    [jobs, machines]: [usize; 2],
) -> Result<Vec<Operation>, ReadError> {
    let (mut times, mut orders) = (None, None);
    for usual in [Matrix::Times, Matrix::Machines] {
        let matrix = lines.next_if(|&line| label(line).is_some()).and_then(label).unwrap_or(usual);
        let rows = rows(header, lines, matrix, [jobs, machines])?;
        *(if matrix == Matrix::Times { &mut times } else { &mut orders }) = Some(rows);
    }
    let (times, orders) = times.zip(orders).ok_or_else(|| {
        header.error("this job shop needs one matrix of `Times` and one of `Machines`")
    })?;

    // Taillard counts machines from 1, and some copies from 0.
    let first = usize::from(orders[0].fields().all(|field| field != "0"));
    let mut operations = Vec::new();
    for (times, order) in times.into_iter().zip(orders) {
        let mut is_visited = vec![false; machines];
        for (time, machine) in times.fields().zip(order.fields()) {
            let number = order.integer(machine, "a machine", [first, first + machines - 1])?;
            if std::mem::replace(&mut is_visited[number - first], true) {
                return Err(order.error(format!("this job visits machine {number} twice")));
            }
            let duration = times.integer(time, "a duration", [0, JobShop::MAX_DURATION])? as i64;
            operations.push(Operation { machine: number - first, duration });
        }
    }
    Ok(operations)
}

fn rows<'a>(
    header: Line,
    lines: &mut Lines<impl Iterator<Item = Line<'a>>>,
    matrix: Matrix,
    [jobs, machines]: [usize; 2],
) -> Result<Vec<Line<'a>>, ReadError> {
    let name = if matrix == Matrix::Times { "times" } else { "machines" };
    let mut rows = Vec::new();
    while rows.len() < jobs {
        let starts_with_digit = |line: &Line| {
            line.fields().next().is_some_and(|field| field.starts_with(char::is_numeric))
        };
        let Some(line) = lines.next_if(starts_with_digit) else {
            let (promised, found) = (counted(jobs, "job"), counted(rows.len(), "row"));
            return Err(
                header.error(format!("this line promises {promised}, but the {name} have {found}"))
            );
        };
        let found = line.fields().count();
        if found != machines {
            let (is_transposed, found) = (found == jobs, counted(found, "number"));
            // Taillard's flow shops have a row for each machine, and no second matrix.
            let advice = if is_transposed { "; is this a flow shop?" } else { "" };
            return Err(line.error(format!(
                "this row of {name} has {found}, but needs one for each of the {machines} machines{advice}"
            )));
        }
        rows.push(line);
    }
    Ok(rows)
}
