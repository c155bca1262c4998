//! Global cardinality: each of some values occurs as often as its count says.
//!
//! Each value gets the propagator of [`occurrences`](super::occurrences), and the counts must add
//! up. From the `bounds` level on, a [`flow`](super::flow) considers all the values together.

use std::sync::Arc;

use super::flow::Flow;
use super::occurrences::Occurrences;
use crate::model::{Arguments, Kind, Outline, arguments};
use crate::sorting::SortByRank;

use crate::constraints::support::listed::confine;
use crate::constraints::support::malformed::unequal_lists;
use crate::constraints::support::violation::{distance, total_excess};
use crate::vars::int_vars;
use crate::{Constraint, Definition, Expr, IntVar, Post, RowWriter, Strength};

pub(in crate::constraints) const KINDS: &[Kind] = &[
    Kind {
        name: "global_cardinality",
        build: |it| Ok(global_cardinality(it.vars()?, it.integers()?, it.vars()?)),
    },
    Kind {
        name: "global_cardinality_closed",
        build: |it| Ok(global_cardinality_closed(it.vars()?, it.integers()?, it.vars()?)),
    },
];

/// A larger flow is built only where a level asks for it.
const MOST_ARCS_UNASKED: usize = 1 << 16;

/// The constraint that each of `values` is taken by as many of `vars` as the count at the same
/// place says. Other values may be taken freely.
///
/// By default it filters each value as [`count`](crate::count) does, and adds up the counts. From
/// [`Strength::Bounds`] on, Régin's flow algorithm makes `vars` domain consistent with the bounds
/// of the counts.
///
/// ```
/// use csp_core::{Model, global_cardinality};
///
/// // Four nurses: two on days (1), one on nights (2), and so one at home (0).
/// let mut model = Model::new();
/// let shifts = model.int_vars(4, 0..=2);
/// model.require(global_cardinality(&shifts, [1, 2], [2, 1]));
/// assert_eq!(model.solver()?.count().exact(), Some(12));
/// # Ok::<(), csp_core::ModelError>(())
/// ```
pub fn global_cardinality(
    vars: impl IntoIterator<Item: Into<IntVar>>,
    values: impl IntoIterator<Item = i64>,
    counts: impl IntoIterator<Item: Into<IntVar>>,
) -> Constraint {
    Cover::Open.constraint(int_vars(vars), values.into_iter().collect(), int_vars(counts))
}

/// [`global_cardinality`], where `vars` may take no other values.
///
/// ```
/// use csp_core::{Model, global_cardinality_closed};
///
/// let mut model = Model::new();
/// let (shifts, days) = (model.int_vars(3, 0..=9), model.int_var(0..=9));
/// model.require(global_cardinality_closed(&shifts, [1, 2], [days, 1.into()]));
/// assert_eq!(model.solver()?.count().exact(), Some(3));
/// # Ok::<(), csp_core::ModelError>(())
/// ```
pub fn global_cardinality_closed(
    vars: impl IntoIterator<Item: Into<IntVar>>,
    values: impl IntoIterator<Item = i64>,
    counts: impl IntoIterator<Item: Into<IntVar>>,
) -> Constraint {
    Cover::Closed.constraint(int_vars(vars), values.into_iter().collect(), int_vars(counts))
}

/// Whether values without a count may be taken.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cover {
    Open,
    Closed,
}

impl Cover {
    fn kind(self) -> &'static str {
        match self {
            Cover::Open => "global_cardinality",
            Cover::Closed => "global_cardinality_closed",
        }
    }

    fn constraint(self, vars: Vec<IntVar>, values: Vec<i64>, counts: Vec<IntVar>) -> Constraint {
        if values.len() != counts.len() {
            return unequal_lists(
                self.kind(),
                [("values", values.len()), ("counts", counts.len())],
            );
        }
        Constraint::built_in(Cardinality { cover: self, values, scope: [counts, vars].concat() })
    }
}

struct Cardinality {
    cover: Cover,
    values: Vec<i64>,
    /// The counts, and then the variables.
    scope: Vec<IntVar>,
}

impl Definition for Cardinality {
    fn kind(&self) -> &'static str {
        self.cover.kind()
    }

    fn scope(&self) -> &[IntVar] {
        &self.scope
    }

    fn holds(&self, values: &[i64]) -> bool {
        let (counts, taken) = values.split_at(self.values.len());
        let occurrences = |value| taken.iter().filter(|&other| other == value).count() as i64;
        self.values.iter().map(occurrences).eq(counts.iter().copied())
            && (self.cover == Cover::Open || taken.iter().all(|value| self.values.contains(value)))
    }

    fn violation(&self, values: &[i64]) -> u64 {
        let (counts, taken) = values.split_at(self.values.len());
        let mut taken = taken.to_vec();
        taken.sort_unstable();
        let mut is_counted = vec![self.cover == Cover::Open; taken.len()];
        let wrong = total_excess(self.values.iter().zip(counts).map(|(value, &count)| {
            let places =
                taken.partition_point(|it| it < value)..taken.partition_point(|it| it <= value);
            is_counted[places.clone()].fill(true);
            distance(places.len() as i64, count)
        }));
        wrong.saturating_add(is_counted.iter().filter(|&&it| !it).count() as u64)
    }

    fn post(&self, post: &mut Post) {
        let (counts, vars) = self.scope.split_at(self.values.len());
        // Each value watches each variable that can take it.
        let options = vars.iter().map(|&x| post.size(x).min(counts.len() as u64) as usize);
        let options: usize = options.sum();
        if !post.has_room_for(8 * vars.len() * counts.len() + 64 * options) {
            return;
        }
        let mut pairs: Vec<_> = self.values.iter().copied().zip(counts.iter().copied()).collect();
        pairs.sort_by_rank(|&(value, _)| value);

        let (mut values, mut counts) = (Vec::new(), Vec::new());
        for equal in pairs.chunk_by(|a, b| a.0 == b.0) {
            if post.should_stop(vars.len()) {
                return;
            }
            let (value, count) = equal[0];
            equal[1..].iter().for_each(|&(_, other)| post.require(&other.equals(count)));
            if vars.iter().any(|&x| post.contains(x, value)) {
                values.push(value);
                counts.push(count);
            } else {
                post.enforce(count.is(0));
            }
        }

        let is_covered = |&x: &IntVar| {
            post.size(x) <= values.len() as u64
                && post.values(x).all(|value| values.binary_search(&value).is_ok())
        };
        let cover = if vars.iter().all(is_covered) { Cover::Closed } else { self.cover };
        let (sum, len) = (counts.iter().sum::<Expr>(), vars.len() as i64);
        let adds_up = if cover == Cover::Closed { sum.equals(len) } else { sum.at_most(len) };
        post.require(&adds_up.strength(Strength::Bounds));
        if cover == Cover::Closed {
            vars.iter().for_each(|&x| confine(x, &values, post));
        }
        let vars: Arc<[IntVar]> = vars.into();
        for (&value, &count) in values.iter().zip(&counts) {
            if post.should_stop(vars.len()) {
                return;
            }
            post.add(Occurrences::new(vars.clone(), value.into(), count));
        }
        let is_affordable =
            post.strength().is_some() || vars.len() * values.len() <= MOST_ARCS_UNASKED;
        if post.takes_filter(Strength::Bounds) && is_affordable && !values.is_empty() {
            post.add_filter(Strength::Bounds, Flow::new(vars, values, counts, cover));
        }
    }

    fn rows(&self, out: &mut RowWriter) {
        let (counts, vars) = self.scope.split_at(self.values.len());
        if out.has_room_for(2 * vars.len() * counts.len()) {
            for (&value, &count) in self.values.iter().zip(counts) {
                super::count::write_row(vars, value, count, out);
            }
        }
    }

    fn outline(&self) -> Option<Outline> {
        let (counts, vars) = self.scope.split_at(self.values.len());
        Some(Outline::of_labels(vars).with_amounts(self.values.iter().copied(), counts))
    }

    fn arguments(&self) -> Option<Arguments> {
        let (counts, vars) = self.scope.split_at(self.values.len());
        arguments!(vars, self.values, counts)
    }
}
