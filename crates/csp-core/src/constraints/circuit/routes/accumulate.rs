//! A load or a clock along routes: one guarded difference for each leg. O(n²).

use std::sync::Arc;

use super::{Routes, legs_in};
use crate::constraints::support::decomposed::decomposed;
use crate::constraints::support::malformed::unequal_lists;
use crate::constraints::support::violation::total_excess;
use crate::model::{Factor, RowWriter, Sense};
use crate::vars::int_vars;
use crate::{Atom, Constraint, Expr, Grid, IntVar, Post};

/// Keeps the relaxation's rows quadratic in all.
const MOST_ROWS_PER_STOP: usize = 16;

impl Routes {
    /// The constraint that a load or a clock grows by at least `step(from, to)` along each leg.
    /// There is one level for each stop. A route sets out at zero, and the depot's level is one
    /// that no route passes on its return. Bound the levels for capacities and time windows.
    pub fn accumulate(
        &self,
        levels: impl IntoIterator<Item: Into<IntVar>>,
        step: impl Fn(usize, usize) -> i64,
    ) -> Constraint {
        let (levels, len) = (int_vars(levels), self.next.len());
        if levels.len() != len {
            return unequal_lists("accumulate", [("levels", levels.len()), ("stops", len)]);
        }
        let steps = Arc::new(Grid::from_fn(len, len, |a, b| if a == b { 0 } else { step(a, b) }));
        let (read, routes) = (steps.clone(), self.clone());
        decomposed(
            "accumulate",
            [&self.next[..], &self.is_first, &levels].concat(),
            move |values| {
                let level = |stop: usize| i128::from(values[2 * len + stop]);
                total_excess(legs_in(values, len).map(|(from, to)| {
                    i128::from(read[(from, to)]) + if from == 0 { 0 } else { level(from) }
                        - level(to)
                }))
            },
            move |scope, post| routes.post_steps(&scope[2 * len..], &steps, post),
        )
    }

    fn post_steps(&self, levels: &[IntVar], steps: &Arc<Grid<i64>>, post: &mut Post) {
        if !post.has_room_for(400 * levels.len() * levels.len()) {
            return;
        }
        for (to, &level) in levels.iter().enumerate() {
            let mut least = i64::MAX;
            for from in (0..levels.len()).filter(|&from| from != to) {
                let (before, step) =
                    (if from == 0 { 0.into() } else { levels[from] }, steps[(from, to)]);
                least = least.min(post.min(before).saturating_add(step));
                post.under(self.leg(from, to), |post| {
                    post.require(&(Expr::from(before) + step).at_most(level))
                });
            }
            // Some leg leads to each stop.
            post.enforce(if levels.len() > 1 { level.ge(least) } else { Atom::TRUE });
        }
        let (routes, levels, steps) = (self.clone(), levels.to_vec(), steps.clone());
        post.offer_rows(move |out| {
            for stop in 1..levels.len() {
                routes.write_conflicts_at(stop, &levels, &steps, out);
            }
        });
    }

    /// For a level `t`, a leg that reaches `stop` at `t` or more excludes every leg that must leave
    /// it below `t`. The relaxation sees next to nothing of that in the guarded differences.
    fn write_conflicts_at(
        &self,
        stop: usize,
        levels: &[IntVar],
        steps: &Grid<i64>,
        out: &mut RowWriter,
    ) {
        let others = || (0..levels.len()).filter(|&other| other != stop);
        let reach = |from: usize| {
            let before = if from == 0 { 0 } else { out.min(levels[from]) };
            (i128::from(before) + i128::from(steps[(from, stop)]), self.leg(from, stop))
        };
        let leave = |to: usize| {
            (i128::from(out.max(levels[to])) - i128::from(steps[(stop, to)]), self.leg(stop, to))
        };
        let open = |legs: &mut dyn Iterator<Item = (i128, Atom)>| {
            let mut legs: Vec<_> = legs.filter(|leg| !out.is_false(leg.1)).collect();
            legs.sort_by_key(|leg| leg.0);
            legs
        };
        let (entering, leaving) = (open(&mut others().map(reach)), open(&mut others().map(leave)));

        // Each is the first of the entering legs, and the number of leaving ones.
        let below = |level| leaving.partition_point(|leg| leg.0 < level);
        let mut cliques: Vec<(usize, usize)> =
            entering.iter().map(|leg| below(leg.0)).enumerate().collect();
        cliques.retain(|clique| clique.1 > 0);
        cliques.dedup_by_key(|clique| clique.1);
        for &(first, count) in cliques.iter().step_by(cliques.len() / MOST_ROWS_PER_STOP + 1) {
            let legs = entering[first..].iter().chain(&leaving[..count]);
            out.row(legs.map(|leg| (1, Factor::Atom(leg.1))), Sense::AtMost, 1);
        }
    }
}
