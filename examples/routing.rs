//! Deliveries with time windows: vans of limited capacity leave one depot, and drive as little as
//! they can.
//!
//!     cargo run --release --example routing

use csp_core::{IntVar, Model, ModelError, Routes};

/// Stop 0 is the depot. Its window is the time by which the vans are back.
struct Day {
    vans: usize,
    capacity: i64,
    /// The minutes that a delivery takes.
    service: i64,
    /// The minutes from each stop to each other.
    road: Vec<Vec<i64>>,
    demand: Vec<i64>,
    /// The first and the last minute at which a delivery may begin.
    window: Vec<(i64, i64)>,
}

/// Returns the routes, and the minute at which each delivery begins.
fn plan(model: &mut Model, day: &Day) -> (Routes, Vec<IntVar>) {
    let routes = model.routes(day.road.len(), day.vans, |from, to| day.road[from][to]);

    let load = model.int_vars(day.road.len(), 0..=day.capacity);
    model.require(routes.accumulate(load, |_, to| day.demand[to]));

    let clock: Vec<_> =
        day.window.iter().map(|&(opens, closes)| model.int_var(opens..=closes)).collect();
    let stay = |stop| if stop == 0 { 0 } else { day.service };
    model.require(routes.accumulate(&clock, |from, to| stay(from) + day.road[from][to]));

    model.minimize(routes.length());
    (routes, clock)
}

/// Ten shops in a town whose streets form a grid.
fn monday() -> Day {
    // (x, y, crates, opens, closes)
    let stops: [(i64, i64, i64, i64, i64); 11] = [
        (0, 0, 0, 0, 240),
        (12, 5, 4, 0, 60),
        (18, -9, 6, 30, 120),
        (-7, 14, 3, 60, 150),
        (-15, -4, 7, 0, 45),
        (4, 21, 2, 20, 90),
        (9, -16, 5, 90, 180),
        (-20, 10, 4, 30, 100),
        (23, 12, 6, 0, 200),
        (-6, -18, 3, 100, 160),
        (2, 8, 5, 150, 210),
    ];
    let roads = |a: &(i64, i64, _, _, _)| {
        stops.iter().map(|b| (a.0 - b.0).abs() + (a.1 - b.1).abs()).collect()
    };
    Day {
        vans: 4,
        capacity: 16,
        service: 10,
        road: stops.iter().map(roads).collect(),
        demand: stops.iter().map(|stop| stop.2).collect(),
        window: stops.iter().map(|stop| (stop.3, stop.4)).collect(),
    }
}

fn report(day: &Day) -> Result<Vec<String>, ModelError> {
    let mut model = Model::new();
    let (routes, clock) = plan(&mut model, day);
    let outcome = model.solver()?.solve();
    let Some(best) = outcome.solution else { return Ok(vec!["There is no plan.".into()]) };
    let van = |(number, stops): (u32, Vec<usize>)| {
        let calls = stops.iter().map(|&stop| format!("shop {stop} at {}", best.value(clock[stop])));
        format!("van {number}: {}", calls.collect::<Vec<_>>().join(", "))
    };
    let total =
        format!("{:?}: {} minutes of driving", outcome.verdict, best.value(routes.length()));
    Ok((1..).zip(routes.stops(&best)).map(van).chain([total]).collect())
}

fn main() -> Result<(), ModelError> {
    println!("{}", report(&monday())?.join("\n"));
    Ok(())
}

#[test]
fn monday_is_planned_with_the_least_driving() {
    assert_eq!(report(&monday()).unwrap().last().unwrap(), "Optimal: 258 minutes of driving");
}

#[test]
fn two_vans_cannot_carry_it_all() {
    assert_eq!(report(&Day { vans: 2, ..monday() }).unwrap(), ["There is no plan."]);
}
