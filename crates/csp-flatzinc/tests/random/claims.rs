//! A claim about a model with unbounded variables is never confirmed against a known solution.

use std::time::Duration;

use csp_core::{Atom, MAX_VALUE, Strategy, Verdict};
use csp_flatzinc::{Claim, Instance};

use crate::generator::Sample;

/// A cycle of constraints can move bounds for years.
fn briefly(search: Strategy) -> Strategy {
    search.time_limit(Duration::from_millis(10))
}

fn rules_out(instance: &Instance, atoms: impl IntoIterator<Item = Atom>) -> bool {
    let mut model = instance.model().clone();
    model.clear_objectives();
    let solver = model.solver_with(&briefly(instance.strategy()));
    solver.is_ok_and(|solver| solver.assume(atoms).solve().verdict == Verdict::Unsatisfiable)
}

#[test]
fn no_solution_beyond_the_assumed_bounds_contradicts_a_confirmed_claim() {
    let models = std::env::var("MODELS").map_or(600, |models| models.parse().unwrap());
    let (mut confirmed, mut refuted) = (0, 0);
    for seed in 0..models {
        let sample = Sample::unbounded(seed);
        let text = format!("{}solve minimize v1;", sample.items);
        let instance = Instance::parse(&text).unwrap();
        let vars: Vec<_> = instance.outputs().iter().map(|output| output.vars[0]).collect();
        let solutions = sample.solutions();
        let is_lost = |values: &&Vec<i64>| {
            values.iter().any(|value| value.abs() > MAX_VALUE)
                || rules_out(&instance, vars.iter().zip(*values).map(|(x, &value)| x.is(value)))
        };
        let far = || solutions.iter().filter(|it| it.iter().any(|it| it.abs() > MAX_VALUE / 2));
        let has_negative = solutions.iter().any(|values| values[1] < 0);
        for (claim, is_false) in [
            (Claim::Unsatisfiable, !solutions.is_empty() && rules_out(&instance, [])),
            (Claim::Optimum(0), has_negative && rules_out(&instance, [vars[1].le(-1)])),
            (Claim::AllSolutions, far().take(20).any(|it| is_lost(&it))),
            (Claim::AllOptimal(1), far().filter(|it| it[1] == 1).take(20).any(|it| is_lost(&it))),
        ] {
            let is_confirmed = instance.confirms(claim, briefly);
            assert!(!(is_confirmed && is_false), "{claim:?} for seed {seed}:\n{text}");
            confirmed += u64::from(is_confirmed && !instance.is_exact());
            refuted += u64::from(is_false);
        }
        // With one far solution left, no other can hide that it is overlooked. Bounds are not
        // inferred from a reified constraint, so the variables stay cut off.
        for values in
            fastrand::Rng::with_seed(seed).choose_multiple(far(), 4).into_iter().filter(is_lost)
        {
            let pin = |(var, value)| format!("constraint set_in_reif(v{var}, {{{value}}}, true);");
            let pins: String = values.iter().enumerate().map(pin).collect();
            let text = format!("{}{pins} solve satisfy;", sample.items);
            assert!(
                !Instance::parse(&text).unwrap().confirms(Claim::Unsatisfiable, briefly),
                "{text}"
            );
        }
    }
    assert!(confirmed > models / 2 && refuted > models / 2, "{confirmed} and {refuted}");
}
