mod clues;
mod cycles;
mod filters;
mod medley;
mod modes;
mod networks;
mod observers;
mod orders_and_limits;
mod own_search;
mod portfolio;
mod quantities;
mod routes;
mod sequences;
mod sessions;
mod why;

pub(crate) use portfolio::{
    alone, assert_optimum, deliveries, eager, linear_case, routes_from_depot,
};
pub(crate) use quantities::{linear_problem, quantity_case};

use crate::audit::Case;
use crate::*;

fn var_orders() -> [VarOrder; 6] {
    let widest = VarOrder::least(|domains, x| -(domains.size(x) as i64));
    [
        VarOrder::Input,
        VarOrder::FirstFail,
        VarOrder::DomWdeg,
        VarOrder::Activity,
        VarOrder::Random,
        widest,
    ]
}

fn value_orders() -> [ValueOrder; 8] {
    let own = ValueOrder::decision(|_, x| x.ge(2));
    let (low, high) = (ValueOrder::nearest(|_, _| i64::MIN), ValueOrder::nearest(|_, _| i64::MAX));
    [
        ValueOrder::Min,
        ValueOrder::Max,
        ValueOrder::Middle,
        ValueOrder::Split,
        ValueOrder::Random,
        low,
        high,
        own,
    ]
}

/// It has no solution, and only a long search finds that out.
fn pigeons(count: usize) -> Model {
    let mut model = Model::new();
    let holes = model.int_vars(count, 1..count);
    model.require(all_different(&holes).strength(Strength::Value));
    model
}

/// A model whose clauses propagate so little that searching it takes many failures.
pub(crate) fn tangle(seed: u64, vars: usize) -> Case {
    let mut case = Case::empty(seed);
    for _ in 0..vars {
        let far = [4, 4, 100, 1_000_000][case.rng.usize(..4)];
        case.vars.push(case.model.int_var([0, 1, 2, far]));
    }
    for _ in 0..case.rng.usize(2 * vars..12 * vars) {
        let constraint = match case.rng.u8(..16) {
            0 => all_different([case.view(), case.view(), case.view()]),
            1 => case.view().at_most(case.view() + 1),
            _ => clause([case.atom(), case.atom(), case.atom()]),
        };
        case.model.require(constraint);
    }
    case
}

/// Any way to search that leaves the set of solutions alone.
pub(crate) fn random_strategy(case: &mut Case) -> Strategy {
    let schedules = [
        Restarts::None,
        Restarts::Luby { scale: 1 },
        Restarts::Geometric { scale: 1, factor: 1.1 },
    ];
    let strengths =
        [Strength::Check, Strength::Check, Strength::Value, Strength::Domain, Strength::Singleton];
    let (phase, hinted) = ([case.view(), case.view()], case.view());
    let (strategy, rng) = (case.strategy(), &mut case.rng);
    strategy
        .strength(rng.choice(strengths).unwrap())
        .branch_on(
            &phase[..rng.usize(..=2)],
            rng.choice(var_orders()).unwrap(),
            rng.choice(value_orders()).unwrap(),
        )
        .var_order(rng.choice(var_orders()).unwrap())
        .value_order(rng.choice(value_orders()).unwrap())
        .restarts(rng.choice(schedules).unwrap())
        .learning(rng.choice([Learning::Off, Learning::On]).unwrap())
        .queue_order(rng.choice([QueueOrder::ByCost, QueueOrder::Fifo, QueueOrder::Lifo]).unwrap())
        .hint([(hinted, rng.i64(0..3))])
        .threads(rng.choice([1, 1, 1, 3]).unwrap())
}
