//! Reads job shops. Each begins with `JOBS MACHINES`. In the OR-Library's layout, a line a job of
//! `MACHINE DURATION` pairs follows.

use super::{JobShop, Operation, taillard};
use crate::text::{self, Entry, Line, ReadError, counted, is_digits, without_zero_decimals};

pub(super) type Lines<I> = std::iter::Peekable<I>;

/// Taillard adds two seeds and two bounds.
const MOST_HEADER_FIELDS: usize = 6;

pub(super) fn read_all(text: &str) -> Vec<Entry<JobShop>> {
    let lines = text::lines(text).map(Line::without_comment);
    let mut lines = lines.filter(|line| line.fields().next().is_some()).peekable();
    let mut entries = Vec::new();
    while let Some(header) = lines.find(|&line| is_numbers(line)) {
        if entries.len() == JobShop::MAX_INSTANCES {
            let cause =
                format!("a file may hold {} job shops; split it here", JobShop::MAX_INSTANCES);
            entries.push(Entry::refused(header.number, cause));
            break;
        }
        let puzzle = read_shop(header, &mut lines);
        if puzzle.is_err() {
            skip_rest_of_shop(&mut lines);
        }
        entries.push(Entry { line: header.number, puzzle });
    }
    Entry::at_least_one(entries, "a line `JOBS MACHINES`, and then a line for each job")
}

fn skip_rest_of_shop<'a>(lines: &mut Lines<impl Iterator<Item = Line<'a>> + Clone>) {
    loop {
        let is_header = |line: Line| {
            let next = lines.clone().nth(1).and_then(taillard::label);
            line.fields().count() == 2 || next == Some(taillard::Matrix::Times)
        };
        let is_rest =
            |line| taillard::label(line).is_some() || is_numbers(line) && !is_header(line);
        if !lines.clone().next().is_some_and(is_rest) {
            return;
        }
        lines.next();
    }
}

/// Whether a line is data, if perhaps damaged, and not a title or a description.
pub(super) fn is_numbers(line: Line) -> bool {
    let is_number = |field: &&str| is_digits(without_zero_decimals(field));
    let (numbers, fields) = (line.fields().filter(is_number).count(), line.fields().count());
    fields >= 2 && 4 * numbers >= 3 * fields
}

fn read_shop<'a>(
    header: Line,
    lines: &mut Lines<impl Iterator<Item = Line<'a>> + Clone>,
) -> Result<JobShop, ReadError> {
    let fields: Vec<&str> = header.fields().take(MOST_HEADER_FIELDS + 1).collect();
    let is_taillard = without_zero_decimals(fields[1])
        .parse()
        .is_ok_and(|machines| taillard::follows(lines, machines));
    if fields.len() > if is_taillard { MOST_HEADER_FIELDS } else { 2 } {
        return Err(header.error("a job shop begins with two numbers, `JOBS MACHINES`"));
    }
    let most = JobShop::MAX_OPERATIONS;
    let jobs = header.integer(fields[0], "the number of jobs", [1, JobShop::MAX_PER_MACHINE])?;
    let machines = header.integer(fields[1], "the number of machines", [1, most])?;
    if jobs * machines > most {
        return Err(header.error(format!(
            "{jobs} jobs on {machines} machines are more than the limit of {most} operations"
        )));
    }
    let (operations, row_width) = if is_taillard {
        (taillard::operations(header, lines, [jobs, machines])?, machines)
    } else {
        (read_jobs(header, lines, [jobs, machines])?, 2 * machines)
    };
    // In Taillard's layout, the next header can be as long as a row.
    let may_be_header = is_taillard && [2, MOST_HEADER_FIELDS].contains(&row_width);
    let is_surplus = |line: &Line| is_numbers(*line) && line.fields().count() == row_width;
    if let Some(line) = lines.next_if(|line| is_surplus(line) && !may_be_header) {
        return Err(line.error(format!(
            "this is one job more than the {jobs} that line {} promises",
            header.number
        )));
    }
    let shop = JobShop { machines, operations };
    let most = JobShop::MAX_PER_MACHINE;
    match shop.by_machine().iter().position(|operations| operations.len() > most) {
        Some(machine) => {
            Err(header
                .error(format!("machine {machine} has more than the limit of {most} operations")))
        }
        None => Ok(shop),
    }
}

fn read_jobs<'a>(
    header: Line,
    lines: &mut Lines<impl Iterator<Item = Line<'a>>>,
    [jobs, machines]: [usize; 2],
) -> Result<Vec<Operation>, ReadError> {
    let begins_job = |line: &Line| {
        let is_header = machines > 1 && is_numbers(*line) && line.fields().count() == 2;
        !is_header && (is_numbers(*line) || line.fields().next().is_some_and(is_digits))
    };
    let mut operations = Vec::new();
    for found in 0..jobs {
        let Some(line) = lines.next_if(begins_job) else {
            let promised = counted(jobs, "job");
            return Err(header
                .error(format!("this line promises {promised}, but the list ends after {found}")));
        };
        operations.extend(read_job(line, machines)?);
    }
    Ok(operations)
}

fn read_job(line: Line, machines: usize) -> Result<Vec<Operation>, ReadError> {
    let found = line.fields().count();
    if found != 2 * machines {
        let (found, needed) = (counted(found, "number"), 2 * machines);
        return Err(line.error(format!(
            "this job has {found}, but needs {needed}: a machine and a duration for each step"
        )));
    }
    let operation = |pair: &[&str]| {
        Ok(Operation {
            machine: line.integer(pair[0], "a machine", [0, machines - 1])?,
            duration: line.integer(pair[1], "a duration", [0, JobShop::MAX_DURATION])? as i64,
        })
    };
    line.fields().collect::<Vec<_>>().chunks(2).map(operation).collect()
}
