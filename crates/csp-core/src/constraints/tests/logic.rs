use super::plain::*;
use crate::audit::Case;
use crate::*;

fn random_leaf(case: &mut Case) -> Claim {
    let [x, y, z] = [(); 3].map(|()| case.view());
    let comparison = COMPARISONS[case.rng.usize(..6)];
    match case.rng.u8(..6) {
        0 | 1 => Claim::of(case.atom()),
        2 | 3 => Number::of(x).compare(comparison, Number::of(y)),
        4 => {
            let operation = OPERATIONS[case.rng.usize(..OPERATIONS.len())];
            Number::of(x).apply(operation, Number::of(y)).compare(comparison, Number::of(z))
        }
        _ => Claim::new(all_different([x, y, z]), move |values| {
            let [x, y, z] = [x, y, z].map(|x| values[x.index()] + x.offset);
            x != y && y != z && x != z
        }),
    }
}

fn random_claim(case: &mut Case, depth: u32) -> Claim {
    if depth == 0 {
        return random_leaf(case);
    }
    let choice = case.rng.u8(..8);
    let count = if choice < 5 { 2 } else { case.rng.usize(..=3) };
    let part = |_| {
        let depth = case.rng.u32(..depth);
        random_claim(case, depth)
    };
    let parts: Vec<Claim> = (0..count).map(part).collect();
    let constraints: Vec<_> = parts.iter().map(|part| part.constraint.clone()).collect();
    let (constraint, holds): (_, fn(&[bool]) -> bool) = match (choice, &constraints[..]) {
        (0, [a, b]) => (a & b, |truths| truths[0] && truths[1]),
        (1, [a, b]) => (a | b, |truths| truths[0] || truths[1]),
        (2, [a, b]) => (a.clone().implies(b), |truths| !truths[0] || truths[1]),
        (3, [a, b]) => (a.clone().iff(b), |truths| truths[0] == truths[1]),
        (4, [a, _]) => (!a, |truths| !truths[0]),
        (5, _) => (all_of(constraints), |truths| !truths.contains(&false)),
        (6, _) => (any_of(constraints), |truths| truths.contains(&true)),
        _ => (constraints.iter().sum::<Expr>().equals(1), |truths| {
            truths.iter().filter(|&&truth| truth).count() == 1
        }),
    };
    let strength =
        [Strength::Check, Strength::Bounds, Strength::Domain].get(case.rng.usize(..20)).copied();
    Claim::new(strength.into_iter().fold(constraint, Constraint::strength), move |values| {
        holds(&parts.iter().map(|part| (part.holds)(values)).collect::<Vec<_>>())
    })
}

#[test]
fn nested_connectives_agree_with_plain_logic() {
    for seed in 0..700 {
        let mut case = small_case(seed, 3);
        let depth = case.rng.u32(..=3);
        random_claim(&mut case, depth).assert_sound(case);
    }
}

#[test]
fn a_negated_clause_denies_each_atom() {
    for seed in 0..100 {
        let mut case = Case::new(seed, 3);
        let atoms: Vec<_> = (0..case.rng.usize(..=3)).map(|_| case.atom()).collect();
        let claims: Vec<_> = atoms.iter().copied().map(Claim::of).collect();
        let none = move |values: &[i64]| !claims.iter().any(|claim| (claim.holds)(values));
        Claim::new(!clause(atoms), none).assert_sound(case);
    }
}

#[test]
fn a_disjunction_enforces_the_last_part_that_can_hold() {
    let mut model = Model::new();
    let (x, y) = (model.int_var(0..=5), model.int_var(3..=5));
    model.require((x + 5).at_most(y) | (y + 3).at_most(x));
    let count = model.solver().unwrap().count();
    assert_eq!((count.exact(), count.statistics.nodes), (Some(1), 1));
}

#[test]
fn a_reified_comparison_is_decided_before_its_variables_are() {
    let mut model = Model::new();
    let (x, y) = (model.int_var(0..5), model.int_var(0..20));
    let is_less = model.reify((2 * x).less_than(y));
    let count = model.solver().unwrap().assume([y.ge(9), !is_less]).count();
    assert_eq!(count.exact(), Some(0));
    assert!(count.statistics.nodes <= 3);
}

#[test]
fn a_negation_keeps_the_name() {
    let mut model = Model::new();
    let x = model.int_var(0..3);
    model.require(!x.less_than(5).named("large"));
    assert_eq!(model.why(&Strategy::new()).unwrap(), Diagnosis::Conflict(vec!["large".into()]));
}
