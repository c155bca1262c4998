use std::sync::{Arc, Mutex};

use super::medley::medley;
use super::{pigeons, tangle};
use crate::*;

fn depth_first(hand: &mut Stepper) -> Result<(), Stop> {
    if !hand.propagate()? {
        return Ok(());
    }
    let Some(x) = hand.variables().into_iter().find(|&x| !hand.domains().is_fixed(x)) else {
        return hand.accept();
    };
    let decision = x.is(hand.domains().min(x));
    [decision, !decision].into_iter().try_for_each(|branch| {
        hand.decide(branch);
        depth_first(hand).map(|()| _ = hand.undo())
    })
}

fn in_order() -> Strategy {
    Strategy::new().var_order(VarOrder::Input).value_order(ValueOrder::Min)
}

#[test]
fn depth_first_search_by_hand_shows_an_observer_the_engines_tree() {
    for seed in 0..100 {
        let model = tangle(seed, 6).model;
        let watch = |count: &dyn Fn(Solver) -> Count| {
            let seen = Arc::new(Mutex::new(Vec::new()));
            let log = seen.clone();
            let observer = Arc::new(Mutex::new(move |happening: Happening, _: &Domains| {
                if !matches!(happening, Happening::Narrowed { .. }) {
                    log.lock().unwrap().push(format!("{happening:?}"));
                }
            }));
            let effort =
                count(model.solver_with(&in_order().observe(&observer)).unwrap()).statistics;
            (effort.solutions, effort.nodes, effort.failures, seen.lock().unwrap().clone())
        };
        let by_hand = watch(&|solver| solver.count_by(u64::MAX, depth_first));
        assert_eq!(by_hand, watch(&Solver::count), "seed {seed}");
    }
}

#[test]
fn a_search_by_hand_finds_the_engines_optima() {
    for seed in 0..150 {
        let mut case = medley(seed);
        let objectives = [case.vars[0], case.vars[1]];
        case.model.maximize(objectives[0]);
        case.model.minimize(objectives[1]);
        let solver = case.model.solver().unwrap();
        let best =
            |it: Outcome| (it.verdict, it.bound, it.solution.map(|best| best.values(objectives)));
        assert_eq!(best(solver.clone().solve_by(depth_first)), best(solver.solve()), "seed {seed}");
    }
}

#[test]
fn a_search_by_hand_ends_at_a_limit_or_when_it_has_enough() {
    let solver = pigeons(12).solver_with(&Strategy::new().node_limit(50)).unwrap();
    assert_eq!(solver.clone().count_by(9, depth_first).status, Status::Stopped(Stop::NodeLimit));
    assert_eq!(solver.solve_by(depth_first).verdict, Verdict::Unknown);

    let mut coins = Model::new();
    coins.bool_vars(40);
    let count = coins.solver().unwrap().count_by(3, depth_first);
    assert_eq!((count.status, count.statistics.solutions), (Status::Unfinished, 3));
    let one = coins.solver().unwrap().solve_by(depth_first);
    assert_eq!((one.verdict, one.stop), (Verdict::Solved, None));
}

#[test]
fn a_search_by_hand_reports_each_solution_and_stops_at_the_gap() {
    let mut model = Model::new();
    let gain = model.int_var(1..=10);
    model.maximize(gain);
    let seen = Arc::new(Mutex::new(Vec::new()));
    let log = seen.clone();
    let note = move |report: &Report| log.lock().unwrap().push((report.objective, report.bound));
    let strategy = Strategy::new().on_report(note).stop_at_gap(1.0);
    let outcome = model.solver_with(&strategy).unwrap().solve_by(depth_first);
    assert_eq!(
        (outcome.stop, outcome.objective, outcome.bound),
        (Some(Stop::Gap), Some(5), Some(10))
    );
    assert!(seen.lock().unwrap().iter().copied().eq((1..=5).map(|gain| (Some(gain), Some(10)))));
}
