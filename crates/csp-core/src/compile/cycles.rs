//! Ends the creeping of bounds along differences.
//!
//! Round a cycle of precedences, each lap moves the bounds by the cycle's length, so a wide horizon
//! takes for ever. Along a chain, the queue's order can take quadratic time. When a fixpoint has
//! run for long, this propagator passes the bounds along all the differences in topological order,
//! as in Goldberg and Radzik (1993), and refutes any cycle among those that moved a bound.
//! O(differences) a run.

use std::cmp::Reverse;

use crate::model::{Linear, Posted, Sense, Statement, Term};
use crate::propagate::{Context, Engine, Origin, Priority, Propagator, Reason, Setup, Watchdog};
use crate::store::{Conflict, Direction, Domains};
use crate::vars::{Atom, IntVar};

/// Narrower domains run out soon enough by themselves.
const NARROWEST: u64 = 128;
/// The longest row that is read as a difference.
const MOST_TERMS: usize = 6;
const PASSES: usize = 3;
const NONE: u32 = u32::MAX;

/// `x + gap + Σ rest ≤ y`, where all the guards are true.
#[derive(Clone)]
struct Difference {
    ends: [u32; 2],
    gap: i128,
    rest: Box<[Term]>,
    guards: Box<[Atom]>,
}

#[derive(Clone)]
pub(super) struct Cycles {
    /// In the order of `x`.
    differences: Vec<Difference>,
}

impl Cycles {
    pub(super) fn among(items: &[Posted], root: &Domains) -> Self {
        let mut differences = Vec::new();
        for Posted { statement, guards, .. } in items {
            let (Statement::Row(row) | Statement::Implied(row)) = statement else { continue };
            let signs: &[i64] = match row.sense {
                Sense::Equal => &[1, -1],
                Sense::AtMost => &[1],
                _ => &[],
            };
            differences.extend(
                signs.iter().filter_map(|&sign| Difference::of(&row.sum, sign, guards, root)),
            );
        }
        differences.sort_by_key(|difference| difference.ends[0]);
        Self { differences }
    }

    /// Makes it the engine's watchdog. The runs that it waits for cost about as much as its own.
    pub(super) fn attach_to(self, engine: &mut Engine) {
        let patience = 200 + 2 * self.differences.len() as u64 + engine.var_count() as u64 / 4;
        if self.differences.len() > 1 {
            engine.watchdog =
                Watchdog { id: engine.attach(Box::new(self), Origin::default()), patience };
        }
    }

    /// The differences that apply, so that those into a variable come before those out of it,
    /// except round a cycle.
    fn in_order(&self, domains: &Domains) -> Vec<u32> {
        let mut next = vec![NONE; domains.var_count()];
        (0..).zip(&self.differences).for_each(|(at, it)| {
            next[it.ends[0] as usize] = next[it.ends[0] as usize].min(at);
        });
        let (mut finished, mut is_seen) = (vec![0; next.len()], vec![false; next.len()]);
        let (mut order, mut path, mut time) = (Vec::new(), Vec::new(), 0u32);
        for start in self.differences.iter().map(|it| it.ends[0] as usize) {
            path.extend((!std::mem::replace(&mut is_seen[start], true)).then_some(start));
            while let Some(&x) = path.last() {
                let at = next[x];
                let Some(out) =
                    self.differences.get(at as usize).filter(|it| it.ends[0] as usize == x)
                else {
                    (finished[x], time) = (time, time + 1);
                    path.pop();
                    continue;
                };
                next[x] += 1;
                if out.guards.iter().all(|&guard| domains.is_true(guard)) {
                    let y = out.ends[1] as usize;
                    order.push(at);
                    path.extend((!std::mem::replace(&mut is_seen[y], true)).then_some(y));
                }
            }
        }
        order.sort_by_key(|&at| Reverse(finished[self.differences[at as usize].ends[0] as usize]));
        order
    }

    /// A cycle among the differences that last raised each variable, if one has a positive length.
    fn positive_cycle(&self, raised_by: &[u32], domains: &Domains) -> Option<Vec<&Difference>> {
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

impl Difference {
    /// Reads `sign · sum ≤ 0` as a difference of its widest variables with coefficients 1 and −1.
    fn of(sum: &Linear, sign: i64, guards: &[Atom], root: &Domains) -> Option<Self> {
        let span = |x: &IntVar| root.max(*x).abs_diff(root.min(*x));
        let widest = |coefficient: i64| {
            let vars = sum.terms.iter().filter(|term| term.0 == coefficient).map(|term| term.1);
            vars.max_by_key(span).filter(|x| span(x) >= NARROWEST)
        };
        let is_small = sum.terms.len() <= MOST_TERMS && sum.magnitude(root) < 1 << 80;
        let (x, y) = (widest(sign).filter(|_| is_small)?, widest(-sign)?);
        let rest = sum.terms.iter().filter(|term| term.1 != x && term.1 != y);
        Some(Self {
            ends: [x.id.index, y.id.index],
            gap: i128::from(sign) * sum.constant,
            rest: rest.map(|&(coefficient, z)| (sign * coefficient, z)).collect(),
            guards: guards.into(),
        })
    }

    fn length(&self, domains: &Domains) -> i128 {
        let least = |&(coefficient, z): &Term| {
            i128::from(coefficient)
                * i128::from(if coefficient > 0 { domains.min(z) } else { domains.max(z) })
        };
        self.gap + self.rest.iter().map(least).sum::<i128>()
    }

    fn cite(&self, why: &mut Reason) {
        self.guards.iter().for_each(|&guard| why.push(guard));
        self.rest
            .iter()
            .for_each(|&(sign, z)| if sign > 0 { why.min_of(z) } else { why.max_of(z) });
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
        setup.work =
            Some((32 * self.differences.len() + 4 * setup.var_count()).min(1 << 30) as u32);
    }

    fn propagate(&mut self, cx: &mut impl Context) -> Result<(), Conflict> {
        let (order, mut raised_by) = (self.in_order(cx), vec![NONE; cx.var_count()]);
        for _ in 0..PASSES {
            for &at in &order {
                let difference = &self.differences[at as usize];
                if difference.pass(Direction::Forward, cx)? {
                    raised_by[difference.ends[1] as usize] = at;
                }
            }
        }
        if let Some(cycle) = self.positive_cycle(&raised_by, cx) {
            return Err(cx.fail(|why| cycle.iter().for_each(|difference| difference.cite(why))));
        }
        let mut backward = order.iter().rev().map(|&at| &self.differences[at as usize]);
        backward.try_for_each(|difference| difference.pass(Direction::Backward, cx).map(drop))
    }
}
