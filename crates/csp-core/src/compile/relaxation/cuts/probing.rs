//! What follows, by the rows of the program, from putting one column at one of its bounds
//! (Savelsbergh, 1994).

use std::collections::VecDeque;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::super::rows::Bounds;
use super::super::working::Working;

/// A row that reaches further is left out, so that its sums fit in 64 bits.
const LARGEST_REACH: f64 = (1u64 << 60) as f64;
/// The most work of one probe.
const MOST_WORK: usize = 20_000;
/// The most bounds that are remembered.
const MOST_REMEMBERED: usize = 1 << 20;
const WORK_PER_TERM: usize = 10;
const WORK_PER_MOVED_BOUND: usize = 10;

/// That a column is at its upper bound, or at its lower one.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct End {
    pub(super) column: u32,
    pub(super) is_upper: bool,
}

/// The columns that lose values, in order, with what is left. `None` if no solution is left.
pub(super) type Consequences = Option<Arc<[(u32, Bounds)]>>;

/// `sign · Σ terms` may rise above its least value by `slack`.
struct Side {
    terms: Arc<[(u32, i64)]>,
    sign: i64,
    slack: i64,
    /// By how much one term can rise.
    widest: i64,
}

pub(super) struct Probing {
    /// By column, the bounds that it was made with.
    pub(super) bounds: Vec<Bounds>,
    sides: Vec<Side>,
    /// By column, the sides that have it, each with its coefficient there.
    holders: FxHashMap<u32, Vec<(u32, i64)>>,
    known: FxHashMap<End, Consequences>,
    remembered: usize,
    /// What the current probe has changed, with what was there before.
    old_bounds: Vec<(u32, Bounds)>,
    old_slacks: Vec<(u32, i64)>,
    queue: VecDeque<u32>,
}

impl Probing {
    pub(super) fn new(lp: &Working, work: &mut usize) -> Self {
        let mut sides = Vec::new();
        let mut holders: FxHashMap<u32, Vec<_>> = FxHashMap::default();
        for row in lp.rows().filter(|row| row.cut_kind.is_none() && row.reach < LARGEST_REACH) {
            for &sign in row.signs() {
                let mut side =
                    Side { terms: row.terms.clone(), sign, slack: sign * row.total, widest: 0 };
                for &(column, coefficient) in row.terms.iter() {
                    let (bounds, coefficient) = (lp.base[column as usize], sign * coefficient);
                    side.slack -= coefficient * bounds.cheap_end(coefficient.into());
                    side.widest = side.widest.max(coefficient.abs() * bounds.span());
                    holders.entry(column).or_default().push((sides.len() as u32, coefficient));
                }
                *work += WORK_PER_TERM * row.terms.len();
                sides.push(side);
            }
        }
        let (known, remembered, old_bounds, old_slacks, queue) = Default::default();
        let bounds = lp.base.clone();
        Self { bounds, sides, holders, known, remembered, old_bounds, old_slacks, queue }
    }

    pub(super) fn value_at(&self, end: End) -> i64 {
        let bounds = self.bounds[end.column as usize];
        if end.is_upper { bounds.max } else { bounds.min }
    }

    pub(super) fn consequences(&mut self, end: End, work: &mut usize) -> Consequences {
        if let Some(known) = self.known.get(&end) {
            return known.clone();
        }
        let mut spent = 0;
        let consequences = self.propagate(end, &mut spent).map(|()| {
            let mut columns: Vec<u32> = self.old_bounds[1..].iter().map(|it| it.0).collect();
            columns.sort_unstable();
            columns.dedup();
            columns.into_iter().map(|it| (it, self.bounds[it as usize])).collect::<Arc<[_]>>()
        });
        *work += 2 * spent + WORK_PER_MOVED_BOUND * self.old_bounds.len();
        if self.remembered > MOST_REMEMBERED {
            self.known.clear();
            self.remembered = 0;
        }
        self.remembered += self.old_bounds.len();
        self.known.insert(end, consequences.clone());
        self.old_bounds.drain(..).rev().for_each(|(it, old)| self.bounds[it as usize] = old);
        self.old_slacks.drain(..).rev().for_each(|(it, old)| self.sides[it as usize].slack = old);
        self.queue.clear();
        consequences
    }

    /// `None` at a conflict.
    fn propagate(&mut self, end: End, work: &mut usize) -> Option<()> {
        self.narrow(end.column, Bounds::at(self.value_at(end)), work)?;
        while let Some(place) = self.queue.pop_front().filter(|_| *work < MOST_WORK) {
            let Side { ref terms, sign, .. } = self.sides[place as usize];
            *work += terms.len();
            for &(column, coefficient) in terms.clone().iter() {
                let (bounds, slack) =
                    (self.bounds[column as usize], self.sides[place as usize].slack);
                if coefficient.abs() * bounds.span() > slack {
                    let left =
                        bounds.within(slack / coefficient.abs(), (sign * coefficient).into());
                    self.narrow(column, left, work)?;
                }
            }
        }
        Some(())
    }

    fn narrow(&mut self, column: u32, new: Bounds, work: &mut usize) -> Option<()> {
        let old = std::mem::replace(&mut self.bounds[column as usize], new);
        self.old_bounds.push((column, old));
        for &(place, coefficient) in self.holders.get(&column).into_iter().flatten() {
            *work += 1;
            let moved = new.cheap_end(coefficient.into()) - old.cheap_end(coefficient.into());
            if moved != 0 {
                let side = &mut self.sides[place as usize];
                self.old_slacks.push((place, side.slack));
                side.slack -= coefficient * moved;
                if side.slack < 0 {
                    return None;
                }
                if side.slack < side.widest && self.queue.back() != Some(&place) {
                    self.queue.push_back(place);
                }
            }
        }
        Some(())
    }
}
