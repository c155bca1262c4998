//! All-different: no two variables take the same value.
//!
//! The `value` level always runs, and first: it is cheap and finds most failures. The `bounds`
//! and `domain` levels each add one propagator, in a version on machine words where all the
//! values fit among 64 neighbouring ones, and in a general version otherwise.

mod bounds;
mod bounds_word;
mod domain;
mod domain_word;
pub(super) mod except_0;
mod rows;
mod surplus;
mod value;

pub use except_0::all_different_except_0;

pub(crate) use value::FixedValues;

use crate::constraints::support::operands::Operands;
use crate::model::{Arguments, Kind, Outline, arguments};
use crate::model::{Global, Statement};
use crate::{Constraint, Definition, IntVar, Operand, Post, RowWriter, Strength};

pub(super) const KINDS: &[Kind] =
    &[Kind { name: "all_different", build: |it| Ok(all_different(it.exprs()?)) }];

/// Among fewer variables, the `value` level misses too little for a filter to be worth a trial.
const FEWEST_FILTERED: usize = 4;

/// The constraint that no two of `vars` take the same value. They may be expressions.
///
/// | [`Strength`] | removes | cost of a run |
/// |---|---|---|
/// | `Check` | nothing | O(n log n) |
/// | `Value` | a fixed variable's value from the others | O(n) |
/// | `Bounds` | also bounds that lie in a Hall interval | O(n log n) |
/// | `Domain` | every value that no maximum matching uses | O(n·d) once a matching exists |
/// | `Adaptive` (default) | as `Value`; while it pays, as `Domain` on up to 64 neighbouring values, and else as `Bounds` | |
///
/// ```
/// use csp_core::{Model, all_different};
///
/// let mut model = Model::new();
/// let places = model.int_vars(4, 1..=4);
/// model.require(all_different(&places));
/// assert_eq!(model.solver()?.count().exact(), Some(24));
/// # Ok::<(), csp_core::ModelError>(())
/// ```
pub fn all_different(vars: impl IntoIterator<Item: Operand>) -> Constraint {
    Operands::of(vars).constraint(|vars| Global::built_in(AllDifferent(vars)))
}

impl Constraint {
    /// Its variables, if it is an all-different with no expression among them.
    pub(crate) fn as_all_different(&self) -> Option<&[IntVar]> {
        let definition: &dyn std::any::Any = &**self.as_global()?;
        definition.downcast_ref::<AllDifferent>().map(AllDifferent::scope)
    }
}

struct AllDifferent(Vec<IntVar>);

impl Definition for AllDifferent {
    fn kind(&self) -> &'static str {
        "all_different"
    }

    fn scope(&self) -> &[IntVar] {
        &self.0
    }

    fn holds(&self, values: &[i64]) -> bool {
        !has_repeat(values.iter().copied())
    }

    fn is_violated(&self, values: &[Option<i64>]) -> bool {
        has_repeat(values.iter().flatten().copied())
    }

    fn violation(&self, values: &[i64]) -> u64 {
        repeats(values.iter()) as u64
    }

    fn reaches_domain_level(&self) -> bool {
        true
    }

    fn post(&self, post: &mut Post) {
        let vars = &self.0[..];
        if has_repeat(vars.iter().map(|x| (x.index(), x.offset))) {
            return post.fail();
        }
        if post.try_pairwise(vars) {
            return;
        }
        post.state(Statement::Distinct(vars.into()));
        let window = post.window(vars).filter(|_| vars.len() <= 64);
        match (post.strength(), window) {
            (Some(Strength::Check | Strength::Value), _) => {}
            (None, _) if vars.len() < FEWEST_FILTERED => {}
            (Some(Strength::Bounds), Some(window)) => {
                post.add(bounds_word::WordHallIntervals::new(vars, window, post))
            }
            (None | Some(Strength::Bounds), None) => {
                post.add_filter(Strength::Bounds, bounds::HallIntervals::new(vars))
            }
            // On words the matching is as quick as the Hall intervals, and stronger.
            (_, Some(window)) => post
                .add_filter(Strength::Domain, domain_word::WordMatching::new(vars, window, post)),
            (_, None) => domain::Matching::post(vars, None, post),
        }
    }

    fn rows(&self, out: &mut RowWriter) {
        rows::write(&self.0, None, out);
    }

    fn outline(&self) -> Option<Outline> {
        Some(Outline::of_labels(&self.0))
    }

    fn arguments(&self) -> Option<Arguments> {
        arguments!(self.0)
    }
}

fn has_repeat<T: Ord>(items: impl Iterator<Item = T>) -> bool {
    repeats(items) > 0
}

/// How many of the items equal an earlier one.
fn repeats<T: Ord>(items: impl Iterator<Item = T>) -> usize {
    let mut sorted: smallvec::SmallVec<[T; 32]> = items.collect();
    sorted.sort_unstable();
    sorted.windows(2).filter(|pair| pair[0] == pair[1]).count()
}

#[cfg(test)]
mod tests;
