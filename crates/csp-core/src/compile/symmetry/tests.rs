//! Symmetries and their breaking, against brute force.

use crate::audit::{Case, kinds};
use crate::compile::Symmetries;
use crate::limits::{Allowance, Limits};
use crate::solve::tests::{alone, assert_optimum, eager};
use crate::*;

const FAMILIES: [fn(&mut Case); 6] = [colouring, bins, matrix, machines, labelled, copies];

/// A model with symmetries, of which a random further constraint may spoil some.
fn symmetric_case(seed: u64) -> Case {
    let mut case = Case::empty(seed);
    FAMILIES[seed as usize % FAMILIES.len()](&mut case);
    let [x, y] = [(); 2].map(|()| case.view());
    let spoiler = match case.rng.u8(..12) {
        0 => case.atom().into(),
        1 => clause([case.atom(), case.atom()]),
        2 => x.at_most(y),
        3 => x.differs_from(y),
        4 => case.atom().implies(x.equals(y)),
        _ => return case,
    };
    case.model.require(spoiler);
    case
}

fn declare(case: &mut Case, count: usize, values: std::ops::Range<i64>) -> Vec<IntVar> {
    let vars = case.model.int_vars(count, values);
    case.vars.extend(&vars);
    vars
}

fn colouring(case: &mut Case) {
    let (len, most) = (case.rng.usize(3..=5), case.rng.i64(2..=4));
    let colours = declare(case, len, 0..most);
    for (a, b) in (0..len).flat_map(|a| (0..a).map(move |b| (a, b))) {
        if case.rng.bool() {
            case.model.require(colours[a].differs_from(colours[b]));
        }
    }
    let used = declare(case, 1, case.rng.clone().i64(0..=2)..5)[0];
    match case.rng.u8(..7) {
        0 => _ = case.model.minimize(max_of(&colours) + 1),
        1 => _ = case.model.maximize(max_of(&colours)),
        2 => case.model.require(max_of(&colours).equals(used)),
        3 => case.model.require(nvalue(&colours, used)),
        4 => case.model.require(all_of(colours[1..].iter().map(|x| x.at_most(used)))),
        _ => case.model.require(all_of(colours.iter().map(|x| x.less_than(used)))),
    }
    case.model.minimize(used);
}

fn bins(case: &mut Case) {
    let (places, room) = (declare(case, 4, 0..3), case.rng.i64(4..=7));
    let sizes: Vec<i64> = places.iter().map(|_| case.rng.i64(1..=3)).collect();
    let loads = case.model.int_vars(3, 0..=room);
    if case.rng.bool() {
        case.model.require(bin_packing(&places, sizes, &loads));
    } else {
        for (bin, load) in (0..).zip(&loads) {
            let items = places.iter().zip(&sizes).map(|(x, &size)| size * Expr::from(x.is(bin)));
            case.model.require(items.sum::<Expr>().equals(*load));
        }
    }
    let price = [1, case.rng.i64(1..=2), 1];
    let used = loads.iter().zip(price).map(|(load, price)| price * Expr::from(load.ge(1)));
    let cost = if case.rng.bool() { used.sum() } else { max_of(&loads) };
    case.model.minimize(cost);
}

/// Both its rows and its columns can be exchanged.
fn matrix(case: &mut Case) {
    let values = case.rng.i64(2..=3);
    let rows = [(); 3].map(|()| declare(case, 5 - values as usize, 0..values));
    let (least, most) = (case.rng.i64(0..=2), case.rng.i64(1..=3));
    for (place, row) in rows.iter().enumerate() {
        case.model.require(row.iter().sum::<Expr>().at_least(least));
        let meetings = row.iter().zip(&rows[(place + 1) % 3]).map(|(&x, &y)| x * y);
        case.model.require(meetings.sum::<Expr>().at_most(most));
    }
    let columns = (0..rows[0].len()).map(|column| rows.iter().map(|row| row[column]).sum::<Expr>());
    case.model.maximize(min_of(columns));
}

fn machines(case: &mut Case) {
    let (starts, choices) = (declare(case, 3, 0..4), declare(case, 3, 0..2));
    let tasks: Vec<Task> = starts.iter().map(|&x| Task::new(x, case.rng.i64(1..=2))).collect();
    for machine in 0..2 {
        let own = tasks.iter().zip(&choices).map(|(task, x)| task.only_if(x.is(machine)));
        let constraint =
            if case.seed % 4 < 2 { disjunctive(own) } else { cumulative(own, [1, 1, 2], 2) };
        case.model.require(constraint);
    }
    case.model.minimize(max_of(tasks.iter().map(|task| task.end())));
}

/// The constraints that treat values as names.
fn labelled(case: &mut Case) {
    let (labels, amounts) = (declare(case, 3, 0..3), declare(case, 3, 0..3));
    for _ in 0..case.rng.usize(1..=2) {
        let value = case.rng.i64(0..4);
        let constraint = match case.rng.u8(..7) {
            0 => all_different(&labels[..2]),
            1 => all_different_except_0(&labels),
            2 => count(&labels, value, amounts[0]),
            3 => count(&labels[1..], labels[0], amounts[0]),
            4 => global_cardinality(&labels, [0, 1, value], &amounts),
            5 => element(&amounts, labels[0], value % 3),
            _ => labels[0].equals(labels[1]).iff(amounts[0].ge(1)),
        };
        case.model.require(if case.rng.u8(..6) == 0 { !constraint } else { constraint });
    }
    case.model.maximize(amounts.iter().sum::<Expr>());
}

/// One constraint of any kind, on each of two lists of variables.
fn copies(case: &mut Case) {
    let lists = [(); 2].map(|()| declare(case, 3, 0..3));
    let kind = case.rng.choice(kinds().collect::<Vec<_>>()).unwrap();
    let dice = case.rng.clone();
    for list in &lists {
        (case.rng, case.vars) = (dice.clone(), list.clone());
        let constraint = case.sample(kind, &[]);
        case.model.require(constraint);
    }
    case.vars = lists.concat();
    case.model.require(lists[0][0].differs_from(lists[1][0]));
    case.model.minimize(case.vars.iter().sum::<Expr>());
}

/// How many symmetries are found, and the solver without them.
fn broken(model: &Model) -> (usize, Solver) {
    let mut solver = model.solver_with(&Strategy::new().var_order(VarOrder::Input)).unwrap();
    let allowance = Allowance::starting_now(&Limits::default());
    let program = solver.whole_program(&allowance).unwrap();
    let (objective, vars) = (model.objectives.first().copied(), model.variables().len());
    let symmetries = Symmetries::of(&program, objective, vars, &allowance).unwrap();
    let program = symmetries.break_in((*program).clone(), &Strategy::new().options, &allowance);
    solver.program = program.map(Into::into);
    (symmetries.len(), solver)
}

/// All the solutions, in order.
fn listing(case: &Case, strategy: Strategy) -> Vec<Vec<i64>> {
    let solver = case.model.solver_with(&strategy).unwrap();
    let mut all: Vec<_> = solver.solutions().map(|it| it.values(&case.vars)).collect();
    all.sort_unstable();
    all
}

/// With a demand to beat the optimum, `why` names a conflict from which nothing can be left out.
fn assert_why_stays(case: &Case, optimum: Option<i64>) {
    let mut model = case.model.clone();
    if let (Some(optimum), Some(&objective)) = (optimum, model.objectives.first()) {
        model.require(objective.cheaper_than(objective.cost(optimum)));
    }
    model.objectives.clear();
    let named = |(place, it): (usize, &Constraint)| it.clone().named(place.to_string());
    let all: Vec<Constraint> = model.constraints.iter().enumerate().map(named).collect();
    model.constraints = all.clone();
    let diagnosis = model.why(&alone(Technique::Symmetry, case.seed)).unwrap();
    let Diagnosis::Conflict(names) = diagnosis else { panic!("seed {}: {diagnosis:?}", case.seed) };
    for dropped in [None].into_iter().chain(names.iter().map(Some)) {
        let kept = names.iter().filter(|&name| Some(name) != dropped);
        model.constraints = kept.map(|name| all[name.parse::<usize>().unwrap()].clone()).collect();
        let plain = model.solver_with(&Strategy::new().var_order(VarOrder::FirstFail)).unwrap();
        assert_eq!(plain.solve().solution.is_some(), dropped.is_some(), "seed {}", case.seed);
    }
}

/// Returns whether a symmetry was found.
fn assert_answers_stay(seed: u64) -> bool {
    let mut case = symmetric_case(seed);
    case.model.objectives.truncate(1);
    let plain = Strategy::new().var_order(VarOrder::Input);
    let optimum = case.model.solver_with(&plain).unwrap().solve().objective;
    let (found, solver) = broken(&case.model);
    assert_eq!(solver.solve().objective, optimum, "seed {seed}\n{}", case.model);
    assert_optimum(&case, alone(Technique::Symmetry, seed), optimum);

    // Other questions must see every solution.
    let listed = |strategy| case.model.solver_with(&strategy).unwrap().count().exact();
    assert_eq!(listed(eager(seed)), listed(plain.clone()), "seed {seed}");
    assert_eq!(listing(&case, eager(seed)), listing(&case, plain.clone()), "seed {seed}");
    assert_why_stays(&case, optimum);
    let mut session = case.model.clone().session_with(&alone(Technique::Symmetry, seed));
    assert_eq!(session.solve().unwrap().objective, optimum, "seed {seed}");
    let atom = case.atom();
    session.assume([atom]);
    let assumed = case.model.solver_with(&plain).unwrap().assume([atom]).solve().objective;
    assert_eq!(session.solve().unwrap().objective, assumed, "seed {seed}");
    found > 0
}

#[test]
fn breaking_keeps_the_optimum_and_other_questions_see_every_solution() {
    let found = (0..900).filter(|&seed| assert_answers_stay(seed)).count();
    assert!(found > 600, "only {found}");
}

#[test]
#[ignore = "takes minutes"]
fn a_hundred_thousand_models_with_symmetries_keep_their_answers() {
    let with_symmetries = (900..).filter(|&seed| assert_answers_stay(seed));
    assert_eq!(with_symmetries.take(100_000).count(), 100_000);
}

fn solutions_left(model: &Model) -> Option<u128> {
    broken(model).1.count().exact().map(Into::into)
}

#[test]
fn one_solution_is_left_of_each_set_of_renamings() {
    // The partitions of five items into at most three sets.
    let mut model = Model::new();
    let (places, loads) = (model.int_vars(5, 0..3), model.int_vars(3, 0..=31));
    model.require(bin_packing(&places, [1, 2, 4, 8, 16], &loads));
    assert_eq!(solutions_left(&model), Some(41));

    let mut model = Model::new();
    let colours = model.int_vars(4, 0..6);
    (0..4).for_each(|a| (0..a).for_each(|b| model.require(colours[a].differs_from(colours[b]))));
    model.minimize(max_of(&colours));
    assert_eq!(solutions_left(&model), Some(1));
}

#[test]
fn the_default_search_refutes_pigeons_that_are_written_as_clauses() {
    let mut model = Model::new();
    let pigeons = [(); 15].map(|()| model.bool_vars(14));
    pigeons.iter().for_each(|holes| model.require(clause(holes)));
    for (hole, a, b) in
        (0..14).flat_map(|it| (0..15).flat_map(move |a| (0..a).map(move |b| (it, a, b))))
    {
        model.require(!pigeons[a][hole] | !pigeons[b][hole]);
    }
    let strategy = Strategy::new().without(Technique::Relaxation).node_limit(1_000_000);
    assert_eq!(model.solver_with(&strategy).unwrap().solve().verdict, Verdict::Unsatisfiable);
}
