use crate::audit::{Case, Sets};
use crate::{Constraint, IntVar, Strength};

type Comparison = (fn(IntVar, IntVar) -> Constraint, fn(&i64, &i64) -> bool);

const COMPARISONS: [Comparison; 6] = [
    (IntVar::equals, i64::eq),
    (IntVar::differs_from, i64::ne),
    (IntVar::less_than, i64::lt),
    (IntVar::at_most, i64::le),
    (IntVar::greater_than, i64::gt),
    (IntVar::at_least, i64::ge),
];

#[test]
fn comparisons_keep_exactly_the_supported_values() {
    for seed in 0..600 {
        for (build, holds) in COMPARISONS {
            let mut case = Case::new(seed, 3);
            let &[x, y, ..] = &case.vars[..] else { continue };
            let scope = [x + case.rng.i64(-1..=1), y];
            case.model.require(build(scope[0], scope[1]));
            case.assert_filtering(Strength::Domain, &scope, |sets: Sets| {
                let left = sets[0].iter().filter(|a| sets[1].iter().any(|b| holds(a, b)));
                let right = sets[1].iter().filter(|b| sets[0].iter().any(|a| holds(a, b)));
                let kept: Sets = vec![left.copied().collect(), right.copied().collect()];
                (!kept[0].is_empty()).then_some(kept)
            });
        }
    }
}

#[test]
fn mixed_models_have_the_solutions_of_brute_force() {
    for seed in 0..1000 {
        let mut case = Case::new(seed, 5);
        let comparison = |case: &mut Case| {
            let (x, y) = (case.view(), case.view());
            let constant = case.model.domains().max(y);
            let y = if case.rng.u8(..5) == 0 { constant.into() } else { y };
            COMPARISONS[case.rng.usize(..6)].0(x, y)
        };
        for _ in 0..case.rng.usize(..=2) {
            let constraint = comparison(&mut case);
            case.model.require(constraint);
        }
        let last = comparison(&mut case);
        case.assert_sound(last);
    }
}

#[test]
fn clauses_have_the_solutions_of_brute_force() {
    for seed in 0..1000 {
        let mut case = Case::new(seed, 4);
        let atoms: Vec<_> = (0..case.rng.usize(..=4)).map(|_| case.atom()).collect();
        case.assert_sound(crate::clause(atoms));
    }
}
