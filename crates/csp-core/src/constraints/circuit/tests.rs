use crate::audit::Case;
use crate::constraints::support::trials::{assert_count, assert_sound};
use crate::{IntVar, MAX_VALUE, Model, circuit, subcircuit};

#[test]
fn circuit_agrees_with_brute_force() {
    assert_sound(120, |case| {
        let len = case.rng.usize(..=4);
        circuit(case.operands(len, -1..=len as i64))
    });
}

#[test]
fn circuit_agrees_with_brute_force_on_sparse_graphs() {
    assert_sound(200, |case| {
        let node = |node: i64| {
            let degree = if node == 0 { 5 } else { case.rng.usize(2..=3) };
            let arcs: Vec<i64> = (0..degree).map(|_| (node + case.rng.i64(1..6)) % 6).collect();
            case.vars.push(case.model.int_var(arcs));
            case.vars[node as usize]
        };
        circuit((0..6).map(node).collect::<Vec<_>>())
    });
}

#[test]
fn an_arc_that_skips_a_subtree_is_explained_by_every_missing_arc() {
    // Without 1 → 3 the subtrees are {1, 2}, {3, 4} and {5}, and 5 → 2 skips one of them.
    let arcs = [&[1, 3, 5][..], &[0, 2, 3], &[0, 1], &[0, 1, 2, 4], &[0, 1, 2, 3], &[2, 3, 4]];
    for seed in 0..6 {
        let mut case = Case::empty(seed);
        case.vars = arcs.map(|targets| case.model.int_var(targets)).to_vec();
        // These make it likely that a random decision removes that arc and no other.
        for switch in case.model.bool_vars(3) {
            case.model.require(switch.implies(case.vars[1].is_not(3)));
        }
        let tour = circuit(&case.vars);
        case.assert_sound(tour);
    }
}

fn nodes_and_count(arcs: &[&[i64]]) -> (u64, u64) {
    let mut model = Model::new();
    let successors: Vec<IntVar> = arcs.iter().map(|&targets| model.int_var(targets)).collect();
    model.require(circuit(&successors));
    let count = model.solver().unwrap().count();
    (count.statistics.nodes, count.exact().unwrap() as _)
}

#[test]
fn a_graph_that_is_not_strongly_connected_fails_without_search() {
    let one_way = [&[1, 2, 3][..], &[0, 2], &[0, 1], &[4, 5], &[3, 5], &[3, 4]];
    let other_way = [&[1, 2][..], &[0, 2], &[0, 1], &[0, 4, 5], &[3, 5], &[3, 4]];
    assert_eq!([nodes_and_count(&one_way), nodes_and_count(&other_way)], [(1, 0); 2]);
}

#[test]
fn the_order_of_the_subtrees_decides_a_tour_without_search() {
    // Only 3 → 1 leads from the second pair to the first, so the tour is 0, 4, 3, 1, 2.
    assert_eq!(nodes_and_count(&[&[1, 2, 3, 4], &[0, 2], &[0, 1], &[0, 1, 4], &[0, 3]]), (1, 1));
}

#[test]
fn wide_successors_are_cut_to_the_nodes() {
    let mut model = Model::new();
    let successors = model.int_vars(6, -MAX_VALUE..=MAX_VALUE);
    model.require(circuit(&successors));
    assert_count(&model, 120);
}

#[test]
fn subcircuit_agrees_with_brute_force() {
    assert_sound(150, |case| {
        let len = case.rng.usize(..=4);
        subcircuit(case.operands(len, -1..=len as i64))
    });
}

#[test]
fn subcircuit_agrees_with_brute_force_on_sparse_graphs() {
    assert_sound(200, |case| {
        let node = |node: i64| {
            let mut arcs: Vec<i64> = (0..2).map(|_| (node + case.rng.i64(1..6)) % 6).collect();
            arcs.extend((case.rng.u8(..3) > 0).then_some(node));
            case.vars.push(case.model.int_var(arcs));
            case.vars[node as usize]
        };
        subcircuit((0..6).map(node).collect::<Vec<_>>())
    });
}

#[test]
fn a_subcircuit_leaves_out_what_it_cannot_reach_or_return_from() {
    let no_way_in = [&[1, 2][..], &[0, 1, 2], &[0, 1, 2], &[0, 3, 4], &[0, 3, 4]];
    let no_way_back = [&[1, 2, 3][..], &[0, 1, 2, 4], &[0, 1, 2], &[3, 4], &[3, 4]];
    for arcs in [no_way_in, no_way_back] {
        let mut model = Model::new();
        let successors = arcs.map(|targets| model.int_var(targets));
        model.require(subcircuit(successors));
        assert_count(&model, 4);
        assert_eq!(model.solver().unwrap().count().statistics.failures, 0);
    }
}

#[test]
fn routes_and_what_accumulates_along_them_agree_with_brute_force() {
    for seed in 0..40 {
        let mut case = Case::empty(seed);
        let (stops, vehicles) = (case.rng.usize(..=7).min(4), case.rng.usize(..=5).min(3));
        let mut matrix = |range: std::ops::RangeInclusive<i64>| {
            crate::Grid::from_fn(4, 4, |_, _| case.rng.i64(range.clone()))
        };
        let (road, steps) = (matrix(0..=1), matrix(-1..=2));
        let routes = case.model.routes(stops, vehicles, |a, b| road[(a, b)]);
        let level = |stop| if stop % 2 == 0 { case.rng.i64(1..=3).into() } else { case.var(0..=2) };
        let levels: Vec<IntVar> = (0..stops.max(1)).map(level).collect();
        case.assert_violation_agrees(case.model.constraints().last().unwrap());
        case.assert_sound(routes.accumulate(levels, |a, b| steps[(a, b)]));
    }
}

#[test]
fn each_plan_of_routes_is_one_solution_and_reads_as_its_legs() {
    // The sums of the Lah numbers 120, 240, 120, 20 and 1.
    for (vehicles, plans) in [(0, 0), (1, 120), (2, 360), (9, 501)] {
        let mut model = Model::new();
        let routes = model.routes(6, vehicles, |from, to| (7 * from + to * to) as i64);
        assert_count(&model, plans);
        for solution in model.solver().unwrap().solutions() {
            let stops = routes.stops(&solution);
            let tour = [vec![0], stops.join(&0), vec![0]].concat();
            let length: usize = tour.windows(2).map(|leg| 7 * leg[0] + leg[1] * leg[1]).sum();
            assert_eq!(solution.value(routes.length()), length as i64);
            assert_eq!(
                (stops.concat().len(), stops.len() as i64),
                (5, solution.value(routes.count()))
            );
        }
    }
}
