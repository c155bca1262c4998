use crate::audit::Case;
use crate::constraints::support::trials::{assert_count, assert_domain_consistent, assert_sound};
use crate::*;

/// With loops, parallel edges, constants, and variables that several atoms share.
fn odd_graph(case: &mut Case) -> GraphVar {
    let len = case.rng.usize(..=4);
    let nodes: Vec<Atom> =
        (0..len).map(|_| if case.rng.bool() { true.into() } else { case.switch() }).collect();
    let edges = (0..case.rng.usize(len..=2 * len).min(6))
        .map(|_| (case.rng.usize(..len), case.rng.usize(..len), case.switch()));
    GraphVar::new(nodes, edges)
}

/// Each atom is on a variable of its own, and the first node is present.
fn plain_graph(case: &mut Case, len: usize, edges: usize) -> GraphVar {
    let atom = |is_fixed: bool, case: &mut Case| match is_fixed {
        true => true.into(),
        false => {
            case.vars.push(case.model.int_var(0..=1));
            case.vars[case.vars.len() - 1].ge(1)
        }
    };
    let nodes: Vec<Atom> =
        (0..len).map(|node| atom(node == 0 || case.rng.u8(..3) > 0, case)).collect();
    let edge = |_| {
        let from = case.rng.usize(..len);
        (from, (from + case.rng.usize(1..len)) % len, atom(case.rng.u8(..3) == 0, case))
    };
    GraphVar::new(nodes, (0..edges).map(edge))
}

#[test]
fn graph_constraints_agree_with_brute_force_on_odd_graphs() {
    assert_sound(600, |case| {
        let graph = odd_graph(case);
        match case.rng.u8(..6) {
            0 => connected(&graph),
            1 => forest(&graph),
            2 => acyclic(&graph),
            3 => tree(&graph),
            4 => path(&graph, case.operand(-1..=2), case.operand(0..=3)),
            _ => tour(&graph),
        }
    });
}

#[test]
fn trees_paths_and_tours_agree_with_brute_force_on_dense_graphs() {
    assert_sound(150, |case| {
        let graph = plain_graph(case, 4, 8);
        match case.rng.u8(..3) {
            0 => tree(&graph),
            1 => path(&graph, 0, case.fresh(0..=3)),
            _ => tour(&graph),
        }
    });
}

#[test]
fn connected_forest_and_acyclic_are_domain_consistent() {
    for constraint in [connected, forest, acyclic] {
        assert_domain_consistent(150, |case| {
            let len = case.rng.usize(4..=7);
            constraint(&plain_graph(case, len, 8))
        });
    }
}

#[test]
fn the_shapes_in_a_grid_come_to_their_known_numbers() {
    let count_on_grid = |side: usize, shape: &dyn Fn(&GraphVar) -> Constraint, expected| {
        let mut model = Model::new();
        let grid = model.grid_graph(side, side);
        model.require(shape(&grid));
        assert_count(&model, expected);
    };
    // OEIS A007764, A007341, and A140517 with the empty loop.
    count_on_grid(4, &|grid| path(grid, 0, 15), 184);
    count_on_grid(3, &|grid| tree(grid) & all_of(grid.nodes()), 192);
    let degrees =
        |grid: &GraphVar| all_of((0..16).map(|it| grid.degree(it).equals(2 * grid.nodes()[it])));
    count_on_grid(4, &|grid| connected(grid) & degrees(grid), 213 + 1);
}

#[test]
fn four_nodes_have_their_known_numbers_of_dags_and_tours() {
    let pairs = || (0..4).flat_map(|a| (0..4).map(move |b| (a, b)));
    for (constraint, expected) in [(acyclic as fn(&GraphVar) -> _, 543), (tour, 6)] {
        let mut model = Model::new();
        let graph = GraphVar::new([true; 4], pairs().map(|(a, b)| (a, b, model.bool_var())));
        model.require(constraint(&graph));
        assert_count(&model, expected);
    }
}

#[test]
fn an_edge_to_a_node_that_does_not_exist_is_a_mistake() {
    let mut model = Model::new();
    model.require(tree(&GraphVar::new([true; 2], [(1, 2, true)])));
    assert_eq!(
        model.solver().unwrap_err().to_string(),
        "constraint 1 (tree) is malformed: an edge ends at node 2, but the 2 nodes count from 0"
    );
}
