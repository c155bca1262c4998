//! Random models that mix all kinds of constraint, beyond the reach of brute force. Learning must
//! agree on them with plain search, which the other tests hold against brute force.

use super::*;

const SIZE: i64 = 6;

pub(super) fn medley(seed: u64) -> Case {
    let mut case = Case::empty(seed);
    for _ in 0..case.rng.usize(7..12) {
        let values = match case.rng.u8(..8) {
            0 | 1 => vec![0, 1],
            2 => (0..SIZE).chain([100]).collect(),
            _ => (0..SIZE).collect(),
        };
        case.vars.push(case.model.int_var(values));
    }
    for _ in 0..case.rng.usize(8..16) {
        let (constraint, condition) = (any_constraint(&mut case), case.atom());
        let strength = case.rng.choice([Strength::Value, Strength::Bounds, Strength::Domain]);
        case.model.require(match case.rng.u8(..8) {
            0 | 1 => condition.implies(constraint),
            2 => condition.iff(constraint),
            3 => constraint.strength(strength.unwrap()),
            _ => constraint,
        });
    }
    case
}

pub(super) fn any_constraint(case: &mut Case) -> Constraint {
    case.rng.shuffle(&mut case.vars);
    let ([a, b, c, d, e, ..], rng) = (&case.vars[..], &mut case.rng) else { unreachable!() };
    let (a, b, c, d, e) = (*a, *b, *c, *d, *e);
    let kind = rng.u8(..42);
    let mut numbers = |count: usize| (0..count).map(|_| rng.i64(0..SIZE)).collect::<Vec<_>>();
    let n = numbers(6);
    let optional = |start, switch: IntVar| Task::new(start, 2).only_if(switch.ge(1));
    match kind {
        0 => all_different([a, b, c + n[0] % 2, d, e]),
        1 => ((n[0] - 2) * a + n[1] * b - n[2] * c + d).at_most(n[3]),
        2 => (a + b + c).equals(2 * d + e),
        3 => (a * b).differs_from(c + d),
        4 => element(n, a, b),
        5 => element([a, b, c, IntVar::from(n[0])], d, e),
        6 => element([a, b, c, d], e, n[0]),
        7 => table([a, b], numbers(40).chunks(2)),
        8 => table([a, b, c], numbers(60).chunks(3)),
        9 => {
            let arcs = numbers(90);
            let arcs = arcs.chunks(3).map(|it| (it[0] as usize % 3, it[1], it[2] as usize % 3));
            regular([a, b, c], &Automaton::new(0, arcs, [0, 1]))
        }
        10 => disjunctive([Task::new(a, 2), Task::new(b, 1), Task::new(c, d)]),
        11 => count([a, b, c, d], n[0], e),
        12 => lex_less_than([a, b], [c, d]),
        13 => max_of([a, b, c]).equals(d + e),
        14 => any_of([(a + n[0] % 3).at_most(b), (b + n[1] % 3).at_most(a)]),
        15 => any_of([a.equals(b), c.equals(d + 1)]),
        16 => all_different_except_0([a, b, c, d]),
        17 => global_cardinality([a, b, c], [n[0], (n[0] + 1) % SIZE], [d, e]),
        18 => circuit([a, b, c, d]),
        19 => subcircuit([a, b, c, d, e]),
        20 => inverse([a, b], [c, d]),
        21 => cumulative([Task::new(a, 2), Task::new(b, 3), Task::new(c, d)], [1, 2, n[0] % 3], e),
        22 => bin_packing([a, b, c], [1, 2, n[0] % 3], [d, e, IntVar::from(n[1] % 3)]),
        23 => diffn([Rectangle::new(a, b, 2, 3), Rectangle::new(c, d, e, 2)]),
        24 => value_precedence([n[0], (n[0] + 1) % SIZE], [a, b, c, d]),
        25 => forbidden_table([a, b], numbers(30).chunks(2)),
        26 => nvalue([a, b, c, d], e),
        27 => arg_max([a, b, c], d),
        28 => among([a, b, c], [n[0], n[1]], d) | sliding_sum([a, b, c, d], 2, 3..=n[2] + 3),
        29 => element_2d([[a, b], [c, n[0].into()]], d, n[1] % 2, e),
        30 => all_different([(a + 1) % 4, b + c, d.into()]),
        31 => disjunctive([Task::new(a, 3), Task::new(b, 2).only_if(c.ge(2)), optional(d, e)]),
        32 => cumulative([Task::new(a, 3), optional(b, c), optional(d, e)], [2, 1, 2], 2),
        33 => disjunctive_with_setups([Task::new(a, 1), optional(b, c), optional(d, e)], |i, j| {
            n[i + j] % 3
        }),
        34 => alternative(Task::new(a, b), [optional(c, d), Task::new(a, 1).only_if(e.ge(2))]),
        35 => span(Task::new(a, b), [optional(c, d), Task::new(e, 1)]),
        36 => reservoir([a, b, c], [IntVar::from(-2), 2.into(), d - 2], 1, 0..=3),
        37 | 38 => {
            let edges = [(0, 1), (1, 2), (2, 0), (2, 3), (3, 0), (1, 3)];
            let nodes = [true.into(), true.into(), case.atom(), case.atom()];
            let graph = GraphVar::new(nodes, edges.map(|(from, to)| (from, to, case.atom())));
            [connected, forest, acyclic, tree, tour, |it: &GraphVar| path(it, 0, 1)][n[0] as usize](
                &graph,
            )
        }
        39 => {
            let [p, q, r]: [SetVar; 3] =
                [(); 3].map(|()| (0..2).map(|it| (it, case.atom())).collect());
            [p.is_union_of(&q, &r), p.less_than(&q), p.includes(a)][n[0] as usize % 3].clone()
        }
        40 => at_most_one([case.atom(), case.atom(), case.atom()]),
        _ => clause([case.atom(), case.atom(), case.atom()]),
    }
}

/// Returns the conflicts that were learned from.
fn assert_learning_agrees(seed: u64) -> u64 {
    let mut case = medley(seed);
    let plain = Strategy::new().learning(Learning::Off);
    let restless = case.strategy().restarts(Restarts::Luby { scale: 2 });
    let advised = restless.clone().branch_on(&case.vars[..4], VarOrder::Input, ValueOrder::Max);
    let solver = |case: &Case, strategy: &Strategy| case.model.solver_with(strategy).unwrap();
    let mut conflicts = 0;
    if let Some(expected) = solver(&case, &plain.clone().node_limit(3000)).count().exact() {
        let count = solver(&case, &restless.clone().learning(Learning::On)).count();
        assert_eq!(count.exact(), Some(expected), "seed {seed}");
        conflicts += count.statistics.failures;
    }

    let cost: Expr = case.vars.iter().map(|&x| case.rng.i64(-3..=3) * x).sum();
    let cost = case.model.minimize(cost);
    let answer =
        |outcome: &Outcome| (outcome.verdict, outcome.solution.as_ref().map(|it| it.value(cost)));
    let expected = answer(&solver(&case, &plain).solve());
    let threads = if seed.is_multiple_of(8) { 4 } else { 1 };
    for strategy in [restless.threads(threads), advised.free_search()] {
        let outcome = solver(&case, &strategy).solve();
        assert_eq!(answer(&outcome), expected, "seed {seed}, {strategy:?}");
        conflicts += outcome.statistics.failures;
    }
    conflicts
}

#[test]
fn learning_agrees_with_plain_search_on_counts_and_optima() {
    let conflicts: u64 = (0..1500).map(assert_learning_agrees).sum();
    assert!(conflicts > 10_000, "only {conflicts} conflicts");
}

#[test]
#[ignore = "takes minutes"]
fn learning_agrees_with_plain_search_on_a_hundred_thousand_models() {
    let conflicts: u64 = (1500..101_500).map(assert_learning_agrees).sum();
    assert!(conflicts > 800_000, "only {conflicts} conflicts");
}

#[test]
fn a_core_is_part_of_the_assumptions_and_leaves_no_solution() {
    let mut narrowed = 0;
    for seed in 0..600 {
        let mut case = medley(seed);
        let assumed: Vec<Atom> = (0..6).map(|_| case.atom()).collect();
        let outcome = case.model.solver().unwrap().assume(assumed.clone()).solve();
        assert!(outcome.core.iter().all(|atom| assumed.contains(atom)), "seed {seed}");
        narrowed += usize::from((1..4).contains(&outcome.core.len()));
        let checked = if outcome.solution.is_some() { assumed } else { outcome.core };
        let plain = case.model.solver_with(&Strategy::new().learning(Learning::Off)).unwrap();
        assert_eq!(plain.assume(checked).solve().verdict, outcome.verdict, "seed {seed}");
    }
    assert!(narrowed > 50, "only {narrowed}");
}
