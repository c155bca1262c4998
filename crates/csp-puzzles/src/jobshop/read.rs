//! Reads the OR-Library format: `JOBS MACHINES`, then a line a job of `MACHINE DURATION` pairs.

use super::{JobShop, Operation};
use crate::text::{self, Entry, Line, ReadError, counted, is_digits, without_zero_decimals};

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
            while lines.next_if(|&line| is_numbers(line) && line.fields().count() != 2).is_some() {}
        }
        entries.push(Entry { line: header.number, puzzle });
    }
    Entry::at_least_one(entries, "a line `JOBS MACHINES`, and then a line for each job")
}

/// Whether a line is data, if perhaps damaged, and not a title or a description.
fn is_numbers(line: Line) -> bool {
    let is_number = |field: &&str| is_digits(without_zero_decimals(field));
    let (numbers, fields) = (line.fields().filter(is_number).count(), line.fields().count());
    fields >= 2 && 4 * numbers >= 3 * fields
}

fn read_shop<'a>(
    header: Line,
    lines: &mut std::iter::Peekable<impl Iterator<Item = Line<'a>>>,
) -> Result<JobShop, ReadError> {
    let [jobs, machines] = header.fields().take(3).collect::<Vec<_>>()[..] else {
        return Err(header.error("a job shop begins with two numbers, `JOBS MACHINES`"));
    };
    let most = JobShop::MAX_OPERATIONS;
    let count = header.integer(jobs, "the number of jobs", [1, JobShop::MAX_PER_MACHINE])?;
    let machines = header.integer(machines, "the number of machines", [1, most])?;
    if count * machines > most {
        return Err(header.error(format!(
            "{count} jobs on {machines} machines are more than the limit of {most} operations"
        )));
    }
    let mut jobs = Vec::new();
    while jobs.len() < count {
        let begins_job = |line: &Line| {
            let is_header = machines > 1 && is_numbers(*line) && line.fields().count() == 2;
            !is_header && (is_numbers(*line) || line.fields().next().is_some_and(is_digits))
        };
        let Some(line) = lines.next_if(begins_job) else {
            let (promised, found) = (counted(count, "job"), jobs.len());
            return Err(header
                .error(format!("this line promises {promised}, but the list ends after {found}")));
        };
        jobs.push(read_job(line, machines)?);
    }
    if let Some(line) =
        lines.next_if(|&line| is_numbers(line) && line.fields().count() == 2 * machines)
    {
        return Err(line.error(format!(
            "this is one job more than the {count} that line {} promises",
            header.number
        )));
    }
    let shop = JobShop { machines, operations: jobs.concat() };
    let most = JobShop::MAX_PER_MACHINE;
    match shop.by_machine().iter().position(|operations| operations.len() > most) {
        Some(machine) => {
            Err(header
                .error(format!("machine {machine} has more than the limit of {most} operations")))
        }
        None => Ok(shop),
    }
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
