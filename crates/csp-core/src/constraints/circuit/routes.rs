//! Several routes from one depot.
//!
//! A hidden [`circuit`] strings the routes together, through one copy of the depot for each vehicle
//! (Christofides and Eilon, 1969), and a lookup by each successor gives the length. The user's
//! variables do not tell the copies apart, so each plan is one solution. What accumulates along a
//! route is one guarded difference for each leg. O(n²) in all.

use std::sync::Arc;

use crate::constraints::support::decomposed::decomposed;
use crate::constraints::support::malformed::unequal_lists;
use crate::constraints::support::union_find::UnionFind;
use crate::constraints::support::violation::{distance, total_excess};
use crate::vars::int_vars;
use crate::{
    Atom, BoolVar, Constraint, Expr, Grid, IntSet, IntVar, Model, Post, Solution, circuit, element,
};

/// Routes that start and end at stop 0, the depot, and together visit each other stop once.
///
/// ```
/// let road = [[0, 2, 3, 4], [2, 0, 2, 5], [3, 2, 0, 2], [4, 5, 2, 0]];
/// let parcels = [0, 4, 3, 5];
///
/// let mut model = csp_core::Model::new();
/// let routes = model.routes(4, 2, |from, to| road[from][to]);
/// let load = model.int_vars(4, 0..=8);
/// model.require(routes.accumulate(&load, |_, to| parcels[to]));
/// model.minimize(routes.length());
///
/// let best = model.solver()?.solve().solution.unwrap();
/// assert_eq!(best.value(routes.length()), 13);
/// assert_eq!(routes.stops(&best)[0], [1]);
/// # Ok::<(), csp_core::ModelError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Routes {
    /// For each stop, the one after it. The depot has the constant 0.
    next: Arc<[IntVar]>,
    /// For each stop, 1 if a route begins with it. The depot has the constant 0.
    is_first: Arc<[IntVar]>,
    length: IntVar,
}

impl Model {
    /// Declares [`Routes`] among this many `stops`, the depot included, for at most so many
    /// `vehicles`. `distance(from, to)` is the length of one leg.
    pub fn routes(
        &mut self,
        stops: usize,
        vehicles: usize,
        distance: impl Fn(usize, usize) -> i64,
    ) -> Routes {
        let stops = stops.max(1);
        let vehicles = vehicles.min(stops - 1);
        let legs = Grid::from_fn(stops, stops, |a, b| if a == b { 0 } else { distance(a, b) });
        let (mut next, mut is_first) = (vec![IntVar::from(0)], vec![IntVar::from(0)]);
        for stop in 1..stops as i64 {
            next.push(self.int_var(
                [0..=stop - 1, stop + 1..=stops as i64 - 1].into_iter().collect::<IntSet>(),
            ));
        }
        is_first.extend(self.bool_vars(stops - 1).into_iter().map(BoolVar::as_int));

        let (mut least, mut most) = (0i64, 0i64);
        for (stop, row) in legs.rows().enumerate() {
            let times = if stop == 0 { vehicles as i64 } else { 1 };
            least = least.saturating_add(row.iter().min().unwrap_or(&0).saturating_mul(times));
            most = most.saturating_add(row.iter().max().unwrap_or(&0).saturating_mul(times));
        }
        let routes = Routes {
            next: next.into(),
            is_first: is_first.into(),
            length: self.int_var(least..=most),
        };
        let (legs, posted) = (Arc::new(legs), routes.clone());
        let read = legs.clone();
        self.require(decomposed(
            "routes",
            [&routes.next[..], &routes.is_first, &[routes.length]].concat(),
            move |values| violation(&read, vehicles, values),
            move |_, post| posted.post(&legs, vehicles, post),
        ));
        routes
    }
}

impl Routes {
    /// The sum of the distances of all the legs.
    pub fn length(&self) -> IntVar {
        self.length
    }

    /// How many routes there are.
    pub fn count(&self) -> Expr {
        self.is_first.iter().sum()
    }

    /// The atom that some route goes straight from one stop to another.
    ///
    /// # Panics
    /// If there is no such stop.
    pub fn leg(&self, from: usize, to: usize) -> Atom {
        assert!(from.max(to) < self.next.len(), "there are only {} stops", self.next.len());
        if from == 0 { self.is_first[to].ge(1) } else { self.next[from].is(to as i64) }
    }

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

    /// The stops of each route in order, without the depot. The routes are in the order of their
    /// first stops.
    pub fn stops(&self, solution: &Solution) -> Vec<Vec<usize>> {
        let next =
            |&stop: &usize| Some(solution.value(self.next[stop]) as usize).filter(|&it| it > 0);
        let firsts = (1..self.next.len()).filter(|&stop| solution.is_true(self.leg(0, stop)));
        firsts.map(|first| std::iter::successors(Some(first), next).collect()).collect()
    }

    /// The nodes of the circuit are the stops, and then the further copies of the depot.
    fn post(&self, legs: &Grid<i64>, vehicles: usize, post: &mut Post) {
        let stops = self.next.len();
        if stops == 1 || vehicles == 0 {
            return post.clause([(stops == 1).into()]);
        }
        let nodes = stops + vehicles - 1;
        if !post.has_room_for(400 * nodes * nodes) {
            return;
        }
        let stop_at = |node: usize| if node < stops { node } else { 0 };
        let successors: Vec<IntVar> = (0..nodes).map(|_| post.int_var(0..nodes)).collect();
        post.require(&circuit(&successors));

        let mut lengths = Vec::new();
        for (node, &successor) in successors.iter().enumerate() {
            let row: Vec<i64> = (0..nodes).map(|to| legs[(stop_at(node), stop_at(to))]).collect();
            let leg = post.int_var(&row[..]);
            post.require(&element(row, successor, leg));
            lengths.push(leg);
        }
        post.require(&lengths.iter().sum::<Expr>().equals(self.length));
        // The same sum, but known before it is known which copy of the depot each route leaves.
        let setting_out: Expr = (1..stops).map(|to| legs[(0, to)] * self.is_first[to]).sum();
        post.require(&(setting_out + lengths[1..stops].iter().sum::<Expr>()).equals(self.length));

        let depots: Vec<IntVar> =
            successors[..1].iter().chain(&successors[stops..]).copied().collect();
        for to in 1..stops {
            (1..stops)
                .for_each(|from| post.equate(self.leg(from, to), successors[from].is(to as i64)));
            let starts = depots.iter().map(|successor| successor.is(to as i64));
            starts.clone().for_each(|starts| post.clause([!starts, self.leg(0, to)]));
            post.clause(starts.chain([!self.leg(0, to)]));
            let returns = [successors[to].is(0), successors[to].ge(stops as i64)];
            returns.into_iter().for_each(|returns| post.clause([!returns, self.leg(to, 0)]));
            post.clause(returns.into_iter().chain([!self.leg(to, 0)]));
            // The circuit alone would see these only once it knows which copy is meant.
            (1..stops).for_each(|from| post.clause([!self.leg(0, to), !self.leg(from, to)]));
            post.clause((0..stops).map(|from| self.leg(from, to)));
        }
        post.require(&self.count().at_most(vehicles as i64));
    }

    fn post_steps(&self, levels: &[IntVar], steps: &Grid<i64>, post: &mut Post) {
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
    }
}

/// The legs that `values` name. They begin with `next` and `is_first`.
fn legs_in(values: &[i64], stops: usize) -> impl Iterator<Item = (usize, usize)> {
    (1..stops).flat_map(move |stop| {
        let next = usize::try_from(values[stop]).ok().filter(|&next| next < stops);
        next.map(|next| (stop, next))
            .into_iter()
            .chain((values[stops + stop] > 0).then_some((0, stop)))
    })
}

fn violation(legs: &Grid<i64>, vehicles: usize, values: &[i64]) -> u64 {
    let stops = legs.height();
    let (mut entering, mut leaving, mut length) = (vec![0; stops], vec![0; stops], 0);
    let (mut sets, mut pieces) = (UnionFind::new(stops), stops as i128);
    for (from, to) in legs_in(values, stops) {
        (leaving[from], entering[to]) = (leaving[from] + 1, entering[to] + 1);
        length += i128::from(legs[(from, to)]);
        pieces -= i128::from(sets.join(from, to));
    }
    let degrees = entering[1..].iter().chain(&leaving[1..]).map(|&degree| distance(degree, 1));
    let wrong_length = (length - i128::from(values[2 * stops])).abs();
    total_excess(degrees.chain([
        pieces - 1,
        i128::from(leaving[0]) - vehicles as i128,
        wrong_length,
    ]))
}
