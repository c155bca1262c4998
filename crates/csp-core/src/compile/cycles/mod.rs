//! Ends the creeping of bounds along differences.
//!
//! Round a cycle of precedences, each lap moves the bounds by the cycle's length, so a wide horizon
//! takes for ever. Along a chain, the queue's order can take quadratic time. When a fixpoint has
//! run for long, this propagator passes the bounds along all the differences in topological order,
//! as in Goldberg and Radzik (1993), and refutes any cycle among those that moved a bound.
//! O(differences) a run.
//!
//! A cycle through a choice, such as the order of two tasks, can also creep from one node to the next.
//! So where there may be one, it also runs now and then, and has [`lags`] look for it.

mod choices;
mod lags;
mod potentials;

use std::cmp::Reverse;

use smallvec::SmallVec;

use super::for_each_difference;
use crate::model::{Linear, Posted, Term};
use crate::propagate::{
    Context, Engine, Origin, Priority, Private, Propagator, Reason, Setup, Watchdog,
};
use crate::sorting::SortByRank;
use crate::store::{Conflict, Direction, Domains};
use crate::vars::{Atom, IntVar};
use choices::Choices;
use lags::{Conclusion, Lags};
use potentials::Edge;

/// Narrower domains run out soon enough by themselves.
const NARROWEST: u64 = 128;
/// No sum of lengths along a cycle can then overflow.
const LARGEST_MAGNITUDE: u128 = 1 << 80;
/// The tests' small models need it too.
const LEAST_PATIENCE: u64 = if cfg!(test) { 1 } else { 200 };
const PASSES: usize = 3;
const NONE: u32 = u32::MAX;
/// The steps of a search for cycles through choices: at least, and for the engine's work since the last.
const LEAST_STEPS: u64 = 20_000;
const WORK_PER_STEP: u64 = 64;
/// About what such a step takes.
const WORK_OF_STEP: usize = 4;
/// After a search that found nothing, the engine does this many times its work before the next.
const REST_PER_WORK: u64 = 30;

/// `constant + Σ terms ≤ 0`, where all the guards are true.
#[derive(Clone)]
struct Inequality {
    terms: Box<[Term]>,
    constant: i128,
    guards: Box<[Atom]>,
}

/// An inequality, read as `x + length ≤ y`. The length is the least of all its other parts.
#[derive(Clone, Copy)]
struct Difference<'a> {
    ends: [u32; 2],
    row: &'a Inequality,
}

#[derive(Clone)]
pub(super) struct Cycles {
    rows: Vec<Inequality>,
    choices: Choices,
    /// The work of the engine at the end of the latest search for cycles through choices.
    latest_work: u64,
    rests_until: u64,
}

/// Those that apply at one node, in the order of `x`.
struct Graph<'a> {
    differences: Vec<Difference<'a>>,
}

impl Cycles {
    pub(super) fn among(items: &[Posted], root: &Domains) -> Self {
        let mut rows = Vec::new();
        for_each_difference(items, root, &mut |difference| {
            let has_end = |sign: i64| !widest(difference.terms, sign, root).is_empty();
            if has_end(1) && has_end(-1) {
                let sum =
                    Linear { terms: difference.terms.to_vec(), constant: difference.constant };
                if sum.magnitude(root) < LARGEST_MAGNITUDE {
                    let guards = difference.guards.into();
                    rows.push(Inequality {
                        terms: sum.terms.into(),
                        constant: sum.constant,
                        guards,
                    });
                }
            }
        });
        let is_wide = |x: IntVar| root.max(x).abs_diff(root.min(x)) >= NARROWEST;
        let mut choices = Choices::among(items);
        choices.picks.retain(|pick| is_wide(pick.result));
        choices.resources.retain(|resource| {
            resource.users.iter().flat_map(|user| &user.extents).any(|it| is_wide(it.start))
        });
        Self { rows, choices, latest_work: 0, rests_until: 0 }
    }

    fn has_choices(&self) -> bool {
        !self.choices.picks.is_empty() || !self.choices.resources.is_empty()
    }

    fn settle_choices(
        &self,
        graph: &Graph,
        order: &[u32],
        cx: &mut impl Context,
    ) -> Result<(), Conflict> {
        let edge = |&place: &u32| {
            let difference = &graph.differences[place as usize];
            let [from, to] = difference.ends.map(|end| end as usize);
            Edge { from, to, length: difference.length(cx), difference: Some(place as usize) }
        };
        let Some(lags) = Lags::new(order.iter().map(edge).collect(), &self.choices, cx) else {
            return Ok(());
        };
        let work = cx.state(Private(())).budget.work();
        let effort = LEAST_STEPS + work.saturating_sub(self.latest_work) / WORK_PER_STEP;
        for direction in [Direction::Forward, Direction::Backward] {
            let (conclusion, mut grounds, steps) = lags.conclude(direction, effort, cx);
            cx.state(Private(())).budget.add(WORK_OF_STEP * steps as usize);
            grounds.differences.sort_unstable();
            grounds.differences.dedup();
            let cite = |why: &mut Reason| {
                grounds.atoms.iter().for_each(|&atom| why.push(atom));
                grounds.differences.iter().for_each(|&place| graph.differences[place].cite(why));
            };
            match conclusion {
                Conclusion::Conflict => return Err(cx.fail(cite)),
                Conclusion::Bounds(bounds) => {
                    bounds.into_iter().try_for_each(|bound| cx.enforce(bound, cite).map(drop))?
                }
            }
        }
        Ok(())
    }

    /// Makes it the engine's watchdog. The runs that it waits for cost about as much as its own.
    pub(super) fn attach_to(self, engine: &mut Engine) {
        let patience = LEAST_PATIENCE + 2 * self.rows.len() as u64 + engine.var_count() as u64 / 4;
        if self.rows.len() > 1 {
            let next_round =
                if self.has_choices() { engine.propagations + patience } else { u64::MAX };
            let id = engine.attach(Box::new(self), Origin::default());
            engine.watchdog = Watchdog { id, patience, next_round };
        }
    }
}

/// The widest variables with this coefficient. Of two, either may be a time and the other a delay.
fn widest(terms: &[Term], coefficient: i64, domains: &Domains) -> SmallVec<[u32; 4]> {
    let span = |var: u32| domains.max(IntVar::at(var)).abs_diff(domains.min(IntVar::at(var)));
    let vars = terms.iter().filter(|term| term.0 == coefficient).map(|term| term.1.id.index);
    let mut wide: SmallVec<_> = vars.filter(|&var| span(var) >= NARROWEST).collect();
    wide.sort_by_rank(|&var| Reverse(span(var)));
    wide.truncate(2);
    wide
}

impl<'a> Graph<'a> {
    /// Which variables of a row can still creep depends on the node.
    fn of(rows: &'a [Inequality], domains: &Domains) -> Self {
        let mut differences = Vec::new();
        for row in rows.iter().filter(|row| row.guards.iter().all(|&it| domains.is_true(it))) {
            // A chain passes its bounds on even where it has become narrow.
            let [sources, targets] = [1, -1].map(|sign| match widest(&row.terms, sign, domains) {
                wide if !wide.is_empty() => wide,
                _ => row
                    .terms
                    .iter()
                    .filter(|it| it.0 == sign)
                    .take(1)
                    .map(|it| it.1.id.index)
                    .collect(),
            });
            for &x in &sources {
                differences.extend(targets.iter().map(|&y| Difference { ends: [x, y], row }));
            }
        }
        differences.sort_by_rank(|difference| difference.ends[0]);
        Self { differences }
    }

    /// The differences, so that those into a variable come before those out of it, except round a
    /// cycle.
    fn in_order(&self, domains: &Domains) -> Vec<u32> {
        let mut next = vec![NONE; domains.var_count()];
        (0..).zip(&self.differences).for_each(|(at, it)| {
            next[it.ends[0] as usize] = next[it.ends[0] as usize].min(at);
        });
        let mut finished = vec![0; next.len()];
        let mut is_seen = vec![false; next.len()];
        let mut order = Vec::new();
        let mut path = Vec::new();
        let mut time = 0u32;
        for start in self.differences.iter().map(|it| it.ends[0] as usize) {
            path.extend((!std::mem::replace(&mut is_seen[start], true)).then_some(start));
            while let Some(&x) = path.last() {
                let at = next[x];
                let Some(out) =
                    self.differences.get(at as usize).filter(|it| it.ends[0] as usize == x)
                else {
                    finished[x] = time;
                    time += 1;
                    path.pop();
                    continue;
                };
                next[x] += 1;
                let y = out.ends[1] as usize;
                order.push(at);
                path.extend((!std::mem::replace(&mut is_seen[y], true)).then_some(y));
            }
        }
        order.sort_by_rank(|&at| Reverse(finished[self.differences[at as usize].ends[0] as usize]));
        order
    }

    /// A cycle among the differences that last raised each variable, if one has a positive length.
    fn positive_cycle(&self, raised_by: &[u32], domains: &Domains) -> Option<Vec<&Difference<'a>>> {
        let source = |y: usize| self.differences.get(raised_by[y] as usize);
        let mut walk_of = vec![usize::MAX; raised_by.len()];
        (0..raised_by.len()).find_map(|start| {
            let mut y = start;
            while walk_of[y] == usize::MAX {
                walk_of[y] = start;
                y = source(y)?.ends[0] as usize;
            }
            let first = source(y).filter(|_| walk_of[y] == start)?;
            let earlier = |it: &&Difference| {
                source(it.ends[0] as usize).filter(|it| it.ends[1] as usize != y)
            };
            let cycle: Vec<&Difference> = std::iter::successors(Some(first), earlier).collect();
            (cycle.iter().map(|it| it.length(domains)).sum::<i128>() > 0).then_some(cycle)
        })
    }
}

impl Difference<'_> {
    fn rest(&self) -> impl Iterator<Item = &Term> {
        self.row.terms.iter().filter(|term| !self.ends.contains(&term.1.id.index))
    }

    fn length(&self, domains: &Domains) -> i128 {
        let least = |&(coefficient, z): &Term| {
            i128::from(coefficient)
                * i128::from(if coefficient > 0 { domains.min(z) } else { domains.max(z) })
        };
        self.row.constant + self.rest().map(least).sum::<i128>()
    }

    fn cite(&self, why: &mut Reason) {
        self.row.guards.iter().for_each(|&guard| why.push(guard));
        self.rest().for_each(|&(sign, z)| if sign > 0 { why.min_of(z) } else { why.max_of(z) });
    }

    /// Passes a bound on, from `x` or backward from `y`. Returns whether that moved anything.
    fn pass(&self, direction: Direction, cx: &mut impl Context) -> Result<bool, Conflict> {
        let [x, y] = self.ends.map(IntVar::at);
        let (from, to) = if direction == Direction::Forward { (x, y) } else { (y, x) };
        let known = direction.min(from, cx);
        let bound =
            (i128::from(known) + self.length(cx)).clamp(-i128::from(i64::MAX), i64::MAX.into());
        let moves = bound > direction.min(to, cx).into();
        cx.enforce(direction.ge(to, bound as i64), |why| {
            why.push(direction.ge(from, known));
            self.cite(why);
        })?;
        Ok(moves)
    }
}

impl Propagator for Cycles {
    fn attach(&mut self, setup: &mut Setup) {
        setup.priority(Priority::Cheap);
        let terms: usize = self.rows.iter().map(|row| row.terms.len()).sum();
        setup.work = Some((24 * terms + 4 * setup.var_count()).min(1 << 30) as u32);
    }

    fn propagate(&mut self, cx: &mut impl Context) -> Result<(), Conflict> {
        let graph = Graph::of(&self.rows, cx);
        let order = graph.in_order(cx);
        let mut raised_by = vec![NONE; cx.var_count()];
        for _ in 0..PASSES {
            for &at in &order {
                let difference = &graph.differences[at as usize];
                if difference.pass(Direction::Forward, cx)? {
                    raised_by[difference.ends[1] as usize] = at;
                }
            }
        }
        if let Some(cycle) = graph.positive_cycle(&raised_by, cx) {
            return Err(cx.fail(|why| cycle.iter().for_each(|difference| difference.cite(why))));
        }
        let mut backward = order.iter().rev().map(|&at| &graph.differences[at as usize]);
        backward.try_for_each(|difference| difference.pass(Direction::Backward, cx).map(drop))?;
        let (start, changes) = (cx.state(Private(())).budget.work(), cx.unannounced());
        if !self.has_choices() || start < self.rests_until {
            return Ok(());
        }
        let outcome = self.settle_choices(&graph, &order, cx);
        self.latest_work = cx.state(Private(())).budget.work();
        if outcome.is_ok() && cx.unannounced() == changes {
            self.rests_until = self.latest_work + REST_PER_WORK * (self.latest_work - start);
        }
        outcome
    }
}
