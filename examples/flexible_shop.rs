//! A flexible job shop: each step of a job runs on one of several machines, which need a set-up
//! between steps of different kinds. When can all the jobs be done?
//!
//!     cargo run --release --example flexible_shop

use csp_core::{IntVar, Model, ModelError, Task, alternative, disjunctive_with_setups, max_of};

struct Shop {
    machines: usize,
    jobs: Vec<Vec<Step>>,
    /// From each kind of step to each other.
    setup: Vec<Vec<i64>>,
}

struct Step {
    kind: usize,
    /// The machines that can do it, each with the time that it takes there.
    ways: Vec<(usize, i64)>,
}

/// A step as one machine might run it: (task, job, kind).
type Work = (Task, usize, usize);

/// Returns the makespan, and the work that each machine may get.
fn plan(model: &mut Model, shop: &Shop) -> (IntVar, Vec<Vec<Work>>) {
    let longest_setup = shop.setup.iter().flatten().max().unwrap_or(&0);
    let horizon =
        shop.jobs.iter().flatten().map(|step| step.ways[0].1 + longest_setup).sum::<i64>();
    let (mut machines, mut ends) = (vec![Vec::<Work>::new(); shop.machines], Vec::new());
    for (job, steps) in shop.jobs.iter().enumerate() {
        let mut previous = Task::new(0, 0);
        for step in steps {
            let time = model.int_var(0..=horizon);
            let task = model.task(0..=horizon, time);
            let mut options = Vec::new();
            for &(machine, time) in &step.ways {
                let option = Task::new(task.start, time).only_if(model.bool_var());
                machines[machine].push((option, job, step.kind));
                options.push(option);
            }
            model.require(alternative(task, options) & previous.precedes(task));
            previous = task;
        }
        ends.push(previous.end());
    }
    for work in &machines {
        let setup = |a: usize, b: usize| shop.setup[work[a].2][work[b].2];
        model.require(disjunctive_with_setups(work.iter().map(|it| it.0), setup));
    }
    (model.minimize(max_of(ends)), machines)
}

/// Four jobs on three machines, in which parts are cut (0), drilled (1) and polished (2).
fn workshop() -> Shop {
    let step = |kind, ways: &[(usize, i64)]| Step { kind, ways: ways.to_vec() };
    let jobs = vec![
        vec![step(0, &[(0, 5), (1, 7)]), step(1, &[(1, 4), (2, 6)]), step(2, &[(2, 3)])],
        vec![step(1, &[(0, 6), (1, 3)]), step(0, &[(0, 4), (2, 5)]), step(2, &[(1, 6), (2, 4)])],
        vec![step(0, &[(0, 3), (2, 4)]), step(2, &[(0, 8), (2, 5)])],
        vec![step(1, &[(1, 5), (2, 5)]), step(0, &[(0, 6), (1, 6)]), step(1, &[(0, 4), (1, 2)])],
    ];
    Shop { machines: 3, jobs, setup: vec![vec![0, 2, 3], vec![1, 0, 3], vec![4, 4, 0]] }
}

/// A line for each machine, with the letter of a job for each hour of work on it.
fn chart(shop: &Shop) -> Result<Vec<String>, ModelError> {
    let mut model = Model::new();
    let (makespan, machines) = plan(&mut model, shop);
    let best = model.solver()?.solve().solution.expect("the horizon leaves room for a plan");
    let letter = |work: &[Work], hour: i64| {
        let runs = |task: Task| {
            best.satisfies(task.presence & task.start.le(hour) & task.end().greater_than(hour))
        };
        work.iter().find(|it| runs(it.0)).map_or('.', |it| char::from(b'A' + it.1 as u8))
    };
    let line =
        |work: &Vec<Work>| (0..best.value(makespan)).map(|hour| letter(work, hour)).collect();
    Ok(machines.iter().map(line).collect())
}

fn main() -> Result<(), ModelError> {
    let lines = chart(&workshop())?;
    (1..).zip(&lines).for_each(|(number, line)| println!("machine {number}  {line}"));
    println!("All is done after {} hours.", lines[0].len());
    Ok(())
}

#[test]
fn the_workshop_is_done_in_its_least_time() {
    assert_eq!(chart(&workshop()).unwrap()[0].len(), 19);
}

#[test]
fn a_machine_takes_the_order_with_the_shorter_setup() {
    let job = |kind| vec![Step { kind, ways: vec![(0, 2)] }];
    let shop =
        Shop { machines: 1, jobs: vec![job(0), job(1)], setup: vec![vec![0, 5], vec![1, 0]] };
    assert_eq!(chart(&shop).unwrap(), ["BB.AA"]);
}
