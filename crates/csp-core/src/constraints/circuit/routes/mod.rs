//! Several routes from one depot.
//!
//! Each stop has a successor, no two the same but for the depot, and no chain of them may close. A
//! lookup by each successor gives the length. O(n²) in all. The usual copy of the depot for each
//! vehicle would make the search refute each plan once for every order of its routes.

mod accumulate;

use std::sync::Arc;

use super::chains::Chains;
use crate::constraints::row_forms;
use crate::constraints::support::decomposed::decomposed;
use crate::constraints::support::union_find::UnionFind;
use crate::constraints::support::violation::{distance, total_excess};
use crate::{
    Atom, BoolVar, Expr, IntSet, IntVar, Model, Post, Solution, all_different_except_0, circuit,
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
        let (mut next, mut is_first) = (vec![IntVar::from(0)], vec![IntVar::from(0)]);
        for stop in 1..stops as i64 {
            next.push(self.int_var(
                [0..=stop - 1, stop + 1..=stops as i64 - 1].into_iter().collect::<IntSet>(),
            ));
        }
        is_first.extend(self.bool_vars(stops - 1).into_iter().map(BoolVar::as_int));

        // Declared in the model, so that neighbourhood search sees what each successor costs.
        let mut length: Expr = (1..stops).map(|to| distance(0, to) * is_first[to]).sum();
        for (from, &next) in next.iter().enumerate().skip(1) {
            let row = (0..stops).map(|to| if to == from { 0 } else { distance(from, to) });
            length += self.element(row, next);
        }
        let routes =
            Routes { next: next.into(), is_first: is_first.into(), length: self.define(length) };
        let posted = routes.clone();
        self.require(decomposed(
            "routes",
            [&routes.next[..], &routes.is_first].concat(),
            move |values| violation(vehicles, values),
            move |_, post| posted.post(vehicles, post),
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

    /// The stops of each route in order, without the depot. The routes are in the order of their
    /// first stops.
    pub fn stops(&self, solution: &Solution) -> Vec<Vec<usize>> {
        let next =
            |&stop: &usize| Some(solution.value(self.next[stop]) as usize).filter(|&it| it > 0);
        let firsts = (1..self.next.len()).filter(|&stop| solution.is_true(self.leg(0, stop)));
        firsts.map(|first| std::iter::successors(Some(first), next).collect()).collect()
    }

    fn post(&self, vehicles: usize, post: &mut Post) {
        let stops = self.next.len();
        if stops == 1 || vehicles == 0 {
            return post.clause([(stops == 1).into()]);
        }
        if !post.has_room_for(400 * stops * stops) {
            return;
        }
        for to in 1..stops {
            (1..stops).for_each(|from| post.clause([!self.leg(0, to), !self.leg(from, to)]));
            post.clause((0..stops).map(|from| self.leg(from, to)));
        }
        if vehicles == 1 {
            self.post_one_tour(post);
        } else {
            self.post_paths(vehicles, post);
        }
    }

    fn post_one_tour(&self, post: &mut Post) {
        let first = post.int_var(1..self.next.len());
        (1..self.next.len()).for_each(|to| post.equate(self.leg(0, to), first.is(to as i64)));
        post.require(&circuit([&[first], &self.next[1..]].concat()));
    }

    fn post_paths(&self, vehicles: usize, post: &mut Post) {
        post.require(&all_different_except_0(&self.next[1..]));
        post.add(Chains::ending_at_depot(&self.next));
        // Without the depot no set of stops may hold a loop, so a circuit's subtour cuts are valid.
        let onward: Vec<IntVar> = self.next[1..].iter().map(|&next| next - 1).collect();
        row_forms::circuit(&onward, post);
        post.require(&self.count().at_least(1));
        post.require(&self.count().at_most(vehicles as i64));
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

fn violation(vehicles: usize, values: &[i64]) -> u64 {
    let stops = values.len() / 2;
    let (mut entering, mut leaving) = (vec![0; stops], vec![0; stops]);
    let (mut sets, mut pieces) = (UnionFind::new(stops), stops as i128);
    for (from, to) in legs_in(values, stops) {
        (leaving[from], entering[to]) = (leaving[from] + 1, entering[to] + 1);
        pieces -= i128::from(sets.join(from, to));
    }
    let degrees = entering[1..].iter().chain(&leaving[1..]).map(|&degree| distance(degree, 1));
    total_excess(degrees.chain([pieces - 1, i128::from(leaving[0]) - vehicles as i128]))
}
