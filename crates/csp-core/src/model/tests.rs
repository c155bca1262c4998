use crate::*;

fn mistake(model: &Model) -> String {
    model.solver().unwrap_err().to_string()
}

#[test]
fn an_empty_or_oversized_domain_is_named() {
    let mut model = Model::new();
    model.int_var(0..3);
    model.int_var(Vec::new());
    assert_eq!(mistake(&model), "variable 2 has an empty domain; give it at least one value");
    for domain in [IntSet::from(0..=MAX_VALUE + 1), (i64::MIN..0).into(), (0..usize::MAX).into()] {
        let mut model = Model::new();
        model.int_var(domain);
        assert!(mistake(&model).starts_with("variable 1 has a value beyond ±2^62"));
    }
}

#[test]
fn a_view_that_overflows_is_refused_even_if_it_comes_back_in_range() {
    let views: [fn(IntVar) -> IntVar; 3] =
        [|x| x + MAX_VALUE, |x| x - i64::MIN, |x| x + i64::MAX + 5 - i64::MAX];
    for view in views {
        let mut model = Model::new();
        let x = model.int_var(0..3);
        model.require(all_different([x, view(x)]).named("apart"));
        assert!(mistake(&model).starts_with("constraint `apart` has a value beyond ±2^62"));
    }
}

#[test]
fn a_variable_of_another_model_is_refused_wherever_it_is_used() {
    let mut original = Model::new();
    let shared = original.int_var(0..3);
    let mut copy = original.clone();
    let (foreign, own) = (original.int_var(0..3), copy.int_var(0..3));
    copy.require(shared.less_than(own));
    assert_eq!(copy.solver().unwrap().count().exact(), Some(3));

    let strategy = Strategy::new().branch_on([foreign], VarOrder::Input, ValueOrder::Min);
    assert!(matches!(copy.solver_with(&strategy), Err(ModelError::ForeignVariable { .. })));
    let mut renamed = copy.clone();
    renamed.name(foreign, "x");
    assert!(mistake(&renamed).starts_with("the name `x` uses a variable of another model"));
    copy.require(foreign.is(1));
    assert_eq!(
        mistake(&copy),
        "constraint 2 (atom) uses a variable of another model; declare it in this one"
    );
}

#[test]
#[should_panic(expected = "not one of the solved model's")]
fn a_solution_refuses_a_variable_of_another_model() {
    let mut model = Model::new();
    model.int_var(0..3);
    model.solver().unwrap().solve().solution.unwrap().value(Model::new().int_var(0..3));
}

#[test]
fn atoms_far_outside_the_range_keep_their_meaning() {
    let count = |atom: fn(IntVar) -> Atom| {
        let mut model = Model::new();
        let x = model.int_var(0..3);
        model.require(atom(x));
        model.solver().unwrap().count().exact().unwrap()
    };
    assert_eq!(count(|x| (x + 7).ge(i64::MIN)), 3);
    assert_eq!(count(|x| !(x + 7).ge(i64::MIN)), 0);
    assert_eq!(count(|x| (x - 7).is(i64::MAX)), 0);
    assert_eq!(count(|x| (x - 7).le(i64::MAX)), 3);
}

#[test]
fn overlapping_and_touching_ranges_join() {
    let set: IntSet = [5..=7, 0..=1, 2..=3, 6..=6, 9..=9].into_iter().collect();
    assert_eq!(set.runs(), [(0, 3), (5, 7), (9, 9)]);
}
