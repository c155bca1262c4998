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

#[test]
fn a_grid_gives_its_lines_in_reading_order_even_if_blocks_do_not_fit() {
    let grid = Grid::from_fn(2, 3, |row, column| 10 * row + column);
    assert_eq!(grid.rows().collect::<Vec<_>>(), [[0, 1, 2], [10, 11, 12]]);
    assert_eq!(grid.columns().collect::<Vec<_>>(), [[0, 10], [1, 11], [2, 12]]);
    assert_eq!(grid.blocks(usize::MAX, 2).collect::<Vec<_>>(), [&[0, 1, 10, 11][..], &[2, 12]]);
    assert_eq!((grid[(1, 2)], grid.get((0, 3))), (12, None));

    let flat = Grid::from_fn(2, 0, |_, _| 0);
    assert_eq!((flat.rows().count(), flat.columns().count(), flat.blocks(1, 1).count()), (2, 0, 0));
}

#[test]
fn a_named_grid_shows_row_and_column_in_messages() {
    let mut model = Model::new();
    let grid = model.bool_grid(2, 3);
    model.name_grid(&grid, "lamp");
    let violation = model.check(|x| if x == grid[(1, 2)].as_int() { 7 } else { 0 }).unwrap_err();
    assert_eq!(violation.to_string(), "the domain of variable `lamp[1][2]` does not hold");
}

#[test]
fn every_kind_of_operand_works_on_either_side() {
    let mut model = Model::new();
    let (x, b) = (model.int_var([7]), model.bool_var());
    model.require(b);
    let (by_reference, flag, two, sum) = (&x, &b, &2, x + x);
    let mut running = Expr::default();
    running += x;
    running -= b;
    let expressions = [
        (3 * x + b - 2, 20),
        (two * by_reference - flag, 13),
        (1 - b + (by_reference + two), 9),
        (&sum * &sum / by_reference % 5, 3),
        (100 / -x + 100 % -by_reference, -12),
        (x.is(7) * 5 + x.less_than(7) + (2 - x.ge(8)), 7),
        (running, 6),
    ];
    let defined = expressions.map(|(expr, value)| (model.define(expr), value));
    let solution = model.solver().unwrap().solve().solution.unwrap();
    defined.into_iter().for_each(|(x, value)| assert_eq!(solution.value(x), value));
}

#[test]
fn constants_beyond_128_bits_stay_exact() {
    let mut model = Model::new();
    let x = model.int_var(0..3);
    let huge = || Expr::from(i64::MIN) * i64::MIN;
    model.require((huge() + huge() + huge() + x).equals(huge() * 3 + 1));
    let solutions = model.solver().unwrap().solutions();
    assert_eq!(solutions.map(|solution| solution.value(x)).collect::<Vec<_>>(), [1]);
}

#[test]
fn a_foreign_variable_is_refused_even_where_it_has_no_effect() {
    let foreign = Model::new().int_var(0..3);
    let uses: [fn(&mut Model, IntVar); 3] = [
        |model, x| model.require((x - x).equals(0)),
        |model, x| model.require(IntVar::from(0).is(0) | x.abs().equals(1)),
        |model, x| _ = model.define(x * x),
    ];
    for add_use in uses {
        let mut model = Model::new();
        model.int_var(0..3);
        add_use(&mut model, foreign);
        assert!(matches!(model.solver(), Err(ModelError::ForeignVariable { .. })));
    }
}
