//! All-different but for zero, by the general propagators of the `value` and `domain` levels.

use super::{domain, has_repeat, repeats, value};
use crate::constraints::support::operands::Operands;
use crate::model::{Arguments, Global, Kind, Outline, Slot, arguments};
use crate::sorting::SortByRank;
use crate::{Constraint, Definition, IntVar, Operand, Post, RowWriter, Strength};

pub(in crate::constraints) const KINDS: &[Kind] =
    &[Kind { name: "all_different_except_0", build: |it| Ok(all_different_except_0(it.exprs()?)) }];

/// The constraint that no two of `vars` take the same value, unless it is zero.
///
/// By default a fixed variable's value leaves the others. From [`Strength::Bounds`] on it is
/// domain consistent, by a maximum matching of the variables that cannot be zero.
///
/// ```
/// use csp_core::{Model, all_different_except_0};
///
/// // Three people, two desks, and 0 for working at home.
/// let mut model = Model::new();
/// let desks = model.int_vars(3, 0..=2);
/// model.require(all_different_except_0(&desks));
/// assert_eq!(model.solver()?.count().exact(), Some(13));
/// # Ok::<(), csp_core::ModelError>(())
/// ```
pub fn all_different_except_0(vars: impl IntoIterator<Item: Operand>) -> Constraint {
    Operands::of(vars).constraint(|vars| Global::built_in(ExceptZero(vars)))
}

struct ExceptZero(Vec<IntVar>);

impl Definition for ExceptZero {
    fn kind(&self) -> &'static str {
        "all_different_except_0"
    }

    fn scope(&self) -> &[IntVar] {
        &self.0
    }

    fn holds(&self, values: &[i64]) -> bool {
        !has_repeat(values.iter().filter(|&&value| value != 0))
    }

    fn is_violated(&self, values: &[Option<i64>]) -> bool {
        has_repeat(values.iter().flatten().filter(|&&value| value != 0))
    }

    fn violation(&self, values: &[i64]) -> u64 {
        repeats(values.iter().filter(|&&value| value != 0)) as u64
    }

    fn reaches_domain_level(&self) -> bool {
        true
    }

    fn post(&self, post: &mut Post) {
        let mut sorted = self.0.clone();
        sorted.sort_by_rank(|x| (x.index(), x.offset));
        for twins in sorted.windows(2).filter(|pair| pair[0] == pair[1]) {
            post.enforce(twins[0].is(0));
        }
        post.add(value::FixedValues::new(&self.0, Some(0)));

        if post.takes_filter(Strength::Bounds) {
            domain::Matching::post(&self.0, Some(0), post);
        }
    }

    fn rows(&self, out: &mut RowWriter) {
        super::rows::write(&self.0, Some(0), out);
    }

    fn outline(&self) -> Option<Outline> {
        Some(Outline::of_labels(&self.0).with("exempt", [Slot::Label(0.into())]))
    }

    fn arguments(&self) -> Option<Arguments> {
        arguments!(self.0)
    }
}
