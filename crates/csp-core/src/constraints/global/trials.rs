//! What the tests of the global constraints share.

use std::ops::RangeInclusive;

use crate::audit::{Case, Sets};
use crate::{Constraint, IntVar, MAX_VALUE, Strength};

/// Checks the constraint that `build` makes for each seed against brute force.
pub(crate) fn assert_sound(seeds: u64, build: impl Fn(&mut Case) -> Constraint) {
    for_each_case(seeds, build, Case::assert_sound);
}

/// Checks that the constraint keeps exactly the values of its solutions. No variable may occur
/// twice in it.
pub(crate) fn assert_domain_consistent(seeds: u64, build: impl Fn(&mut Case) -> Constraint) {
    for_each_case(seeds, build, |mut case, constraint| {
        let scope = constraint.definition.scope().to_vec();
        case.model.require(constraint);
        let of_scope = |all: &Vec<i64>| scope.iter().map(|x| all[x.index()] + x.offset).collect();
        let solutions: Vec<Vec<i64>> = case.brute_force().iter().map(of_scope).collect();
        case.assert_filtering(Strength::Domain, &scope, |sets| supported(&solutions, &sets));
    });
}

fn supported(solutions: &[Vec<i64>], sets: &Sets) -> Option<Sets> {
    let fits = |values: &&Vec<i64>| values.iter().zip(sets).all(|(v, set)| set.contains(v));
    let left: Vec<_> = solutions.iter().filter(fits).collect();
    let column = |place| left.iter().map(|values| values[place]).collect();
    (!left.is_empty()).then(|| (0..sets.len()).map(column).collect())
}

/// Also checks that the cases are a fair mix of satisfiable and unsatisfiable ones.
fn for_each_case(
    seeds: u64,
    build: impl Fn(&mut Case) -> Constraint,
    check: impl Fn(Case, Constraint),
) {
    let mut satisfiable = 0;
    for seed in 0..seeds {
        let mut case = Case::empty(seed);
        let constraint = build(&mut case);
        let mut model = case.model.clone();
        model.require(constraint.clone());
        satisfiable += u64::from(model.solver().unwrap().solve().solution.is_some());
        check(case, constraint);
    }
    let share = 100 * satisfiable / seeds;
    assert!((25..=92).contains(&share), "{share}% of the cases are satisfiable");
}

impl Case {
    /// Where the values of a case lie: mostly near zero, and sometimes at an end of the range.
    pub(crate) fn origin(&mut self) -> i64 {
        [-1, -1, 0, 60, MAX_VALUE - 200, 200 - MAX_VALUE][self.rng.usize(..6)]
    }

    /// A new variable within `range`. Now and then one far value makes its domain a large one.
    pub(crate) fn fresh(&mut self, range: RangeInclusive<i64>) -> IntVar {
        if self.rng.u8(..6) > 0 {
            return self.var(range);
        }
        let far = range.start() + [-100, 100][self.rng.usize(..2)];
        let values: Vec<i64> = range.filter(|_| self.rng.u8(..4) > 0).chain([far]).collect();
        self.vars.push(self.model.int_var(values));
        self.vars[self.vars.len() - 1]
    }

    /// Mostly a new variable, and otherwise a constant, or an earlier variable or a view of it.
    pub(crate) fn operand(&mut self, range: RangeInclusive<i64>) -> IntVar {
        match self.rng.u8(..8) {
            0 => self.rng.i64(range).into(),
            1 | 2 if !self.vars.is_empty() => {
                let x = self.vars[self.rng.usize(..self.vars.len())];
                // Moved next to `range`, since it may have been made for another.
                let store = self.model.store();
                let min = store.min(x);
                let is_near = min.abs_diff(*range.start()) < 4 && self.rng.bool();
                if is_near { x } else { x + (range.start() - min) + self.rng.i64(0..=1) }
            }
            _ => self.fresh(range),
        }
    }

    pub(crate) fn operands(&mut self, count: usize, range: RangeInclusive<i64>) -> Vec<IntVar> {
        (0..count).map(|_| self.operand(range.clone())).collect()
    }

    pub(crate) fn fresh_vars(&mut self, count: usize, range: RangeInclusive<i64>) -> Vec<IntVar> {
        (0..count).map(|_| self.fresh(range.clone())).collect()
    }
}
