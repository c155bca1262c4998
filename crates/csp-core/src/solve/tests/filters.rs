//! Filtering that runs while it pays.

use super::*;

fn in_order() -> Strategy {
    Strategy::new().var_order(VarOrder::Input).value_order(ValueOrder::Min)
}

fn effort(model: &Model, strategy: &Strategy) -> Statistics {
    model.solver_with(strategy).unwrap().count().statistics
}

/// Each kind of constraint that has an optional filter, on variables with few values to spare.
fn crowded(seed: u64) -> Case {
    let mut case = Case::empty(seed);
    // Beyond a word, the all-different has another filter.
    let far = if seed.is_multiple_of(3) { 70 } else { 5 };
    for _ in 0..6 {
        let values: IntSet = [0, 1, 2, 3, 4, far]
            .into_iter()
            .filter(|&it| it == 2 || case.rng.u8(..4) > 0)
            .collect();
        case.vars.push(case.model.int_var(values));
    }
    for _ in 0..2 {
        let mut vars = case.vars.clone();
        case.rng.shuffle(&mut vars);
        let sizes = [(); 4].map(|()| case.rng.i64(1..=3));
        let constraint = match case.rng.u8(..6) {
            0 | 1 => all_different(&vars[..5]),
            2 => all_different_except_0(&vars),
            3 => global_cardinality(&vars[..4], [1, 2], &vars[4..]),
            4 => bin_packing(&vars[..3], sizes[..3].to_vec(), &vars[3..]),
            _ => cumulative(vars.iter().zip(sizes).map(|(&x, size)| Task::new(x, size)), sizes, 4),
        };
        case.model.require(constraint);
    }
    case
}

#[test]
fn filters_that_wake_and_rest_at_any_node_change_no_count() {
    let mut smaller_trees = 0;
    for seed in 0..150 {
        let case = crowded(seed);
        let expected = case.brute_force().len() as u64;
        for learning in [Learning::Off, Learning::On] {
            let unaided =
                effort(&case.model, &in_order().learning(learning).strength(Strength::Value));
            let mut strategy = in_order().learning(learning);
            strategy.options.tune().shrink();
            let aided = effort(&case.model, &strategy);
            assert_eq!(aided.solutions, expected, "seed {seed}\n{}", case.model);
            smaller_trees += usize::from(aided.nodes < unaided.nodes);
        }
    }
    assert!(smaller_trees > 40, "only {smaller_trees}");
}

#[test]
fn a_filter_that_prunes_ends_a_search_that_the_value_level_never_would() {
    for spacing in [1, 100] {
        let mut model = Model::new();
        let pigeons = model.int_vars(20, 0..19);
        let outsider = model.int_var([0, 19 * spacing]);
        model.require(all_different(pigeons.iter().chain([&outsider])));
        let adaptive = effort(&model, &in_order().node_limit(10_000));
        assert!(adaptive.nodes < 3000, "{adaptive:?}");
        let named = effort(&model, &in_order().strength(Strength::Adaptive));
        assert_eq!(named.nodes, adaptive.nodes);
    }
}

#[test]
fn the_adaptive_strength_is_that_of_a_constraint_left_to_itself() {
    for seed in 0..100 {
        let model = super::medley::medley(seed).model;
        let strategy = in_order().node_limit(2000);
        let [unnamed, named] =
            [strategy.clone(), strategy.strength(Strength::Adaptive)].map(|it| effort(&model, &it));
        assert_eq!(
            (named.nodes, named.solutions),
            (unnamed.nodes, unnamed.solutions),
            "seed {seed}"
        );
    }
}

#[test]
fn a_filter_that_does_not_pay_rests() {
    let mut model = Model::new();
    let x = model.int_vars(11, 0..11);
    for slope in [-1, 0, 1] {
        model.require(all_different(x.iter().zip(0..).map(|(&x, row)| x + slope * row)));
    }
    let [adaptive, value] =
        [Strength::Adaptive, Strength::Value].map(|it| effort(&model, &in_order().strength(it)));
    assert!(adaptive.nodes < value.nodes, "it has had its trials");
    assert!(adaptive.propagations < value.propagations + value.propagations / 10, "{adaptive:?}");
}

#[test]
fn tasks_that_exclude_each_other_on_different_resources_are_one_machine() {
    // No resource has more than two tasks, so only presolve sees that twelve do not fit.
    let mut model = Model::new();
    let tasks: Vec<Task> = (0..12).map(|it| model.task(0..=124 - it, 6 + it)).collect();
    for (place, &task) in tasks.iter().enumerate() {
        tasks[..place]
            .iter()
            .for_each(|&other| model.require(cumulative([task, other], [2, 2], 3)));
    }
    let strategy = eager(0).without(Technique::Relaxation).node_limit(20_000);
    assert_eq!(model.solver_with(&strategy).unwrap().solve().verdict, Verdict::Unsatisfiable);
}
