//! The relaxation's rows for routes, against plain search.

use super::portfolio::{alone, assert_optimum};
use super::*;

#[test]
fn the_relaxation_keeps_the_shortest_routes_within_their_windows() {
    let mut bounded = 0;
    for seed in 0..150 {
        let mut case = Case::empty(seed);
        let Case { model, rng, .. } = &mut case;
        let (stops, vehicles) = (rng.usize(4..=7), rng.usize(1..=4));
        let road = Grid::from_fn(stops, stops, |_, _| rng.i64(0..=6));
        let routes = model.routes(stops, vehicles, |from, to| road[(from, to)]);
        let window = |stop| {
            let opens = if stop == 0 { 16 } else { rng.i64(0..=12) };
            model.int_var(opens..=opens + rng.i64(2..=12))
        };
        let clock: Vec<IntVar> = (0..stops).map(window).collect();
        model.require(routes.accumulate(clock, |from, to| road[(to, from)] - 1));
        model.minimize(routes.length());

        let plain = model.solver_with(&Strategy::new().learning(Learning::Off)).unwrap().solve();
        let sources = assert_optimum(&case, alone(Technique::Relaxation, seed), plain.objective);
        bounded += usize::from(sources.contains(&Technique::Relaxation));
    }
    assert!(bounded > 50, "the relaxation took part in only {bounded} cases");
}
