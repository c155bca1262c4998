//! The place of the first greatest or least of some variables.
//!
//! A hidden variable holds the extreme. The variable that the index picks reaches it, and those
//! before the index fall short of it: two guarded differences a variable, which filter bounds.

use crate::constraints::support::decomposed::decomposed;
use crate::constraints::support::operands::Operands;
use crate::constraints::support::violation::total_excess;
use crate::store::Direction;
use crate::{Constraint, IntVar, Operand, Post, max_of, min_of};

/// The constraint that `vars[index]` is the greatest of `vars`, and the first that is so great.
/// The index counts from zero.
///
/// ```
/// let mut model = csp_core::Model::new();
/// let bids = model.int_vars(3, 1..=3);
/// model.require(csp_core::arg_max(&bids, 1));
/// assert_eq!(model.solver()?.count().exact(), Some(8));
/// # Ok::<(), csp_core::ModelError>(())
/// ```
pub fn arg_max(vars: impl IntoIterator<Item: Operand>, index: impl Operand) -> Constraint {
    Operands::of([index]).and(vars).constraint(|it| arg_extremum("arg_max", Direction::Forward, it))
}

/// As [`arg_max`], for the least of `vars`.
pub fn arg_min(vars: impl IntoIterator<Item: Operand>, index: impl Operand) -> Constraint {
    Operands::of([index])
        .and(vars)
        .constraint(|it| arg_extremum("arg_min", Direction::Backward, it))
}

/// `scope` is the index and then the variables.
fn arg_extremum(kind: &'static str, side: Direction, scope: Vec<IntVar>) -> Constraint {
    let sign = i128::from(side.mirror(1));
    let violation = move |values: &[i64]| {
        let (index, items) = (values[0], &values[1..]);
        let Some(&picked) = usize::try_from(index).ok().and_then(|it| items.get(it)) else {
            return 1;
        };
        total_excess(items.iter().zip(0..).map(|(&item, place)| {
            sign * (i128::from(item) - i128::from(picked)) + i128::from(place < index)
        }))
    };
    decomposed(kind, scope, violation, move |scope, it| post(side, scope[0], &scope[1..], it))
}

fn post(side: Direction, index: IntVar, vars: &[IntVar], post: &mut Post) {
    let least = vars.iter().map(|&x| post.min(x)).min();
    let Some((least, most)) = least.zip(vars.iter().map(|&x| post.max(x)).max()) else {
        return post.fail();
    };
    post.enforce(index.ge(0));
    post.enforce(index.lt(vars.len() as i64));
    let extreme = post.int_var(least..=most);
    let value = if side == Direction::Forward { max_of(vars) } else { min_of(vars) };
    post.unguarded(|post, _| post.require(&value.equals(extreme)));
    for (&x, place) in vars.iter().zip(0..) {
        let shortfall = (extreme - x) * side.mirror(1);
        post.under(index.is(place), |post| post.require(&shortfall.clone().at_most(0)));
        post.under(index.gt(place), |post| post.require(&shortfall.at_least(1)));
    }
}

#[cfg(test)]
mod tests {
    use crate::constraints::support::trials::assert_sound;
    use crate::{Model, arg_max, arg_min};

    #[test]
    fn arg_max_and_arg_min_agree_with_brute_force() {
        assert_sound(200, |case| {
            let (origin, len) = (case.origin(), case.rng.usize(..=3));
            let (vars, index) = (case.operands(len, origin..=origin + 2), case.operand(-1..=2));
            if case.rng.bool() { arg_max(vars, index) } else { arg_min(vars, index) }
        });
    }

    #[test]
    fn of_equal_extremes_the_first_is_picked() {
        let mut model = Model::new();
        let [high, low] = [(); 2].map(|()| model.int_var(-9..9));
        model.require(arg_max([4, 1, 7, 1, 7], high) & arg_min([4, 1, 7, 1, 7], low));
        let found: Vec<_> =
            model.solver().unwrap().solutions().map(|it| it.values([high, low])).collect();
        assert_eq!(found, [[2, 1]]);
    }
}
