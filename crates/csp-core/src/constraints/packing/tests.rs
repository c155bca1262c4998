use crate::constraints::support::trials::{assert_count, assert_sound};
use crate::{IntVar, MAX_VALUE, Model, Rectangle, Strategy, Strength, bin_packing, diffn};

#[test]
fn diffn_agrees_with_brute_force() {
    assert_sound(200, |case| {
        let origin = case.origin();
        let rectangle = |_| {
            let [x, y] = [(); 2].map(|()| case.operand(origin..=origin + 1));
            Rectangle::new(x, y, case.rng.i64(0..=2), case.rng.i64(1..=2))
        };
        diffn([0; 3].map(rectangle))
    });
}

#[test]
fn diffn_with_sizes_of_any_sign_agrees_with_brute_force() {
    assert_sound(200, |case| {
        let origin = case.origin();
        let mut rectangle = |least: i64| {
            let (x, y) = (case.operand(origin..=origin + 2), origin + case.rng.i64(0..=1));
            Rectangle::new(x, y, case.operand(least..=least + 2), 2)
        };
        let fixed = Rectangle::new(origin + 1, origin, 2, 2);
        let mut rectangles = [rectangle(-1), rectangle(1), fixed];
        if case.rng.bool() {
            let turn = |it: Rectangle| Rectangle::new(it.y, it.x, it.height, it.width);
            rectangles = rectangles.map(turn);
        }
        diffn(rectangles)
    });
}

#[test]
fn three_squares_in_a_column_of_two_fail_without_search() {
    let mut model = Model::new();
    let squares = [(); 3].map(|()| Rectangle::new(model.int_var(0..2), model.int_var(0..4), 2, 2));
    model.require(diffn(squares));
    let count = model.solver().unwrap().count();
    assert_eq!((count.exact(), count.statistics.nodes), (Some(0), 1));
}

#[test]
fn rectangles_may_reach_past_the_greatest_value() {
    let mut model = Model::new();
    let starts = model.int_vars(3, [-MAX_VALUE, 0, MAX_VALUE]);
    model.require(diffn(starts.iter().map(|x| Rectangle::new(x, MAX_VALUE, MAX_VALUE, MAX_VALUE))));
    assert_count(&model, 6);
}

#[test]
fn bin_packing_agrees_with_brute_force() {
    assert_sound(300, |case| {
        let (items, bins) = (case.rng.usize(..=4), case.rng.usize(1..=2));
        let sizes: Vec<i64> = (0..items).map(|_| case.rng.i64(0..=3)).collect();
        let share = sizes.iter().sum::<i64>() / bins as i64;
        let places = case.operands(items, 0..=bins as i64);
        bin_packing(places, sizes, case.operands(bins, share - 1..=share + 2))
    });
}

#[test]
fn loads_keep_items_out_and_put_them_in_without_search() {
    let mut model = Model::new();
    let bins = model.int_vars(3, 0..3);
    let loads = [model.int_var(8..=9), model.int_var(0..=2), model.int_var(0..=0)];
    model.require(bin_packing(&bins, [5, 2, 4], loads));
    let count = model.solver().unwrap().count();
    assert_eq!((count.exact(), count.statistics.nodes), (Some(1), 1));
}

#[test]
fn sizes_that_are_negative_too_large_or_too_few_are_refused() {
    let flaw = |sizes: &[i64]| {
        let zero = IntVar::from(0);
        bin_packing([zero; 2], sizes.iter().copied(), [zero]).flaw()
    };
    assert_eq!(flaw(&[MAX_VALUE, 0]), None);
    assert_eq!(flaw(&[1, -1]).unwrap(), "the size -1 is negative");
    assert_eq!(flaw(&[MAX_VALUE, i64::MAX]).unwrap(), "the sizes add up to more than 2^62");
    assert!(flaw(&[1]).unwrap().contains("`sizes` has length 1"));
}

#[test]
fn bin_packing_with_sizes_beyond_a_word_agrees_with_brute_force() {
    assert_sound(200, |case| {
        let sizes = [0; 5].map(|_| case.rng.i64(1..150));
        let first: i64 =
            sizes.iter().filter(|_| case.rng.bool()).sum::<i64>() + case.rng.i64(-4..=1);
        let second = sizes.iter().sum::<i64>() - first;
        let loads = [case.var(first..=first + 2), case.var(second - 2..=second)];
        bin_packing([0; 5].map(|_| case.var(0..=1)), sizes, loads)
    });
}

#[test]
fn a_load_that_no_items_add_up_to_fails_without_search() {
    let mut model = Model::new();
    let (bins, loads) = (model.int_vars(8, 0..2), model.int_vars(2, 401..=499));
    model.require(bin_packing(&bins, [100, 100, 100, 100, 100, 100, 100, 200], &loads));
    let count = model.solver_with(&Strategy::new().strength(Strength::Domain)).unwrap().count();
    assert_eq!((count.exact(), count.statistics.nodes), (Some(0), 1));
}
