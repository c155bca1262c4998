use super::*;

#[test]
fn a_conflict_has_no_solution_and_every_part_of_it_has_one() {
    let mut long_conflicts = 0;
    for seed in 0..300 {
        let mut case = tangle(seed, 4);
        let strategy = random_strategy(&mut case).threads(1);
        let mut all = case.model.constraints.clone();
        for constraint in &mut all[2..] {
            *constraint = constraint.clone().named(case.rng.u8(..20).to_string());
        }
        case.model.constraints = all.clone();
        let diagnosis = case.model.why(&strategy).unwrap();
        let Diagnosis::Conflict(names) = diagnosis else {
            assert!(
                matches!(diagnosis, Diagnosis::Satisfiable(_)) && !case.brute_force().is_empty()
            );
            continue;
        };
        for dropped in std::iter::once(None).chain(names.iter().map(Some)) {
            let is_kept =
                |name: &str| names.iter().any(|kept| kept == name && Some(kept) != dropped);
            case.model.constraints = all.clone();
            case.model
                .constraints
                .retain(|constraint| constraint.name.as_deref().is_none_or(is_kept));
            assert_eq!(case.brute_force().is_empty(), dropped.is_none(), "seed {seed}");
        }
        long_conflicts += usize::from(names.len() >= 3);
    }
    assert!(long_conflicts > 10, "only {long_conflicts}");
}

#[test]
fn a_limit_leaves_a_conflict_that_is_not_called_minimal() {
    let mut model = pigeons(12);
    let x = model.int_var(0..2);
    model.require(x.at_least(2).named("too high"));
    let diagnosis = model.why(&Strategy::new().node_limit(100)).unwrap();
    let conflict = Some(vec!["too high".into()]);
    assert_eq!(diagnosis, Diagnosis::Stopped { stop: Stop::NodeLimit, conflict });
}
