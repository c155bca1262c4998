//! Adds up rows to take cuts from. A *walk* starts at a tight row, and each step adds another that
//! cancels one quantity (Marchand and Wolsey, 2001).

use rustc_hash::FxHashMap;

use super::super::rows::{IntRow, Sum, as_float};
use super::super::working::TOLERANCE;
use super::Round;
use super::combination::{Combination, UNIT};
use super::flows::Path;
use super::rounding::Rounding;
use crate::model::CutKind;

/// A smaller coefficient in a combination is what is left of one that was cancelled.
const RESIDUE: f64 = 1e-7 * UNIT as f64;
const WORK_PER_TERM: usize = 3;

pub(super) struct Walks<'a> {
    rows: &'a mut Combination,
    rounding: &'a mut Rounding,
    /// For each quantity above its lower bound, the tight rows that have it, with its coefficient.
    holders: FxHashMap<u32, Vec<(usize, i64)>>,
    /// The rows to start from.
    starts: Vec<usize>,
    path: Path,
}

/// What may cancel a column.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Signs {
    Any,
    /// No inequality is turned round.
    Proper,
}

impl<'a> Walks<'a> {
    pub(super) fn new(
        round: &Round,
        rows: &'a mut Combination,
        rounding: &'a mut Rounding,
    ) -> Self {
        let lp = round.lp;
        let mut holders: FxHashMap<u32, Vec<_>> = FxHashMap::default();
        let mut starts = Vec::new();
        let is_flowing = |column: u32| {
            let bounds = lp.base[column as usize];
            bounds.span() > 1 && lp.point[column as usize] > bounds.min as f64 + TOLERANCE
        };
        let is_link = |row: &IntRow| {
            let has_switch = |&(column, _): &(u32, i64)| lp.base[column as usize].span() == 1;
            row.terms.len() == 2 && !row.is_equation && row.terms.iter().any(has_switch)
        };
        for (place, row) in lp.active.iter().map(|it| &it.row).enumerate() {
            let is_general_cut = row.cut_kind.is_some_and(CutKind::is_general);
            if round.slacks[place] > TOLERANCE * row.norm || is_link(row) {
                continue;
            }
            let flowing = || row.terms.iter().filter(|&&(column, _)| is_flowing(column));
            if flowing().next().is_some() || row.terms.iter().any(|(_, it)| it.abs() > 1) {
                starts.push(place);
            }
            for &(column, coefficient) in flowing().filter(|_| !is_general_cut) {
                holders.entry(column).or_default().push((place, coefficient));
            }
        }
        Self { rows, rounding, holders, starts, path: Path::default() }
    }

    /// Goes on from start number `next`, until the work is spent or each has had its turn.
    pub(super) fn run(mut self, next: &mut usize, round: &mut Round, allowance: usize) {
        let most_work = round.work + allowance;
        for _ in 0..self.starts.len() {
            if round.work > most_work {
                return;
            }
            *next = (*next + 1) % self.starts.len();
            let start = self.starts[*next];
            let row = &round.lp.active[start].row;
            let has_switch = |&(column, _): &(u32, i64)| round.links.of(column)[1].is_some();
            let has_flows = !self.holders.is_empty() && row.terms.iter().any(has_switch);
            // Scaled so that the numbers of a cut have room.
            let scale = 1.0 / (row.norm as u64).next_power_of_two() as f64;
            for &sign in row.signs() {
                let first = [(start, sign as f64 * scale)];
                self.walk_and_round(&first, round);
                if has_flows {
                    self.walk_downstream(&first, round);
                    self.walk_upstream(&first, round);
                }
            }
        }
    }

    /// Cancels the quantity that is furthest from its bounds, until the rounding cuts.
    fn walk_and_round(&mut self, first: &[(usize, f64)], round: &mut Round) -> Option<()> {
        self.rows.set(first, round)?;
        while !self.rounding.cut(self.rows, CutKind::Rounding, round) {
            (self.rows.rows.len() < round.tuning.longest_rounded_walk).then_some(())?;
            let flowing = self.rows.sum.terms().filter(|it| self.holders.contains_key(&it.0));
            let ranked = flowing.map(|(column, _)| (column, round.play(column))).collect();
            self.cancel_first(ranked, Signs::Any, round)?;
        }
        Some(())
    }

    /// Follows the greatest outflow. Offers the best cut for a path on the way.
    fn walk_downstream(&mut self, first: &[(usize, f64)], round: &mut Round) -> Option<()> {
        self.rows.set(first, round)?;
        self.path.clear();
        let mut best = Best::default();
        while self.rows.rows.len() <= round.tuning.longest_flow_walk {
            self.path.extend(self.rows, round);
            best.consider(&self.path, self.rows.rows.len(), round);
            let outflow = |(column, coefficient): (u32, i128)| {
                let above =
                    round.lp.point[column as usize] - round.lp.base[column as usize].min as f64;
                (column, as_float(coefficient) * above)
            };
            let outflows = self.rows.sum.terms().filter(|it| it.1 > 0).map(outflow).collect();
            if self.cancel_first(outflows, Signs::Proper, round).is_none() {
                break;
            }
        }
        best.offer(round)
    }

    /// Follows the greatest inflow back. Offers the best cut for a set of rows on the way.
    fn walk_upstream(&mut self, first: &[(usize, f64)], round: &mut Round) -> Option<()> {
        self.rows.set(first, round)?;
        let mut best = Best::default();
        while self.rows.rows.len() <= round.tuning.longest_flow_walk {
            self.path.clear();
            self.path.extend(self.rows, round);
            best.consider(&self.path, 1, round);
            let inflows = self.path.supplies(round).collect();
            if self.cancel_first(inflows, Signs::Proper, round).is_none() {
                break;
            }
        }
        best.offer(round)
    }

    /// Cancels the column with the greatest positive rank that a further row can cancel.
    fn cancel_first(
        &mut self,
        ranked: Vec<(u32, f64)>,
        signs: Signs,
        round: &mut Round,
    ) -> Option<()> {
        round.work += WORK_PER_TERM * self.rows.sum.len();
        let (mut best, mut best_rank) = (None, TOLERANCE);
        for (column, rank) in ranked {
            if rank > best_rank
                && let Some(step) = self.step_against(column, signs, round)
            {
                (best, best_rank) = (Some(step), rank);
            }
        }
        let (place, multiplier) = best?;
        self.rows.add(place, multiplier, round)
    }

    /// The shortest new row that can cancel the column, equations first, with its multiplier.
    fn step_against(&self, column: u32, signs: Signs, round: &Round) -> Option<(usize, f64)> {
        let own =
            Some(as_float(self.rows.sum.coefficient(column))).filter(|it| it.abs() > RESIDUE)?;
        let row = |place: usize| &round.lp.active[place].row;
        let steps = self.holders.get(&column)?.iter().map(|&(place, it)| (place, -own / it as f64));
        let is_allowed = |&(place, multiplier): &(usize, f64)| {
            (signs == Signs::Any || multiplier > 0.0 || row(place).is_equation)
                && self.rows.rows.iter().all(|&(used, _)| used != place)
        };
        steps.filter(is_allowed).min_by_key(|it| (!row(it.0).is_equation, row(it.0).terms.len()))
    }
}

/// The flow cut of a walk that leaves most of its demand unmet.
#[derive(Default)]
struct Best {
    lack: f64,
    cut: Option<(Sum, CutKind)>,
}

impl Best {
    fn consider(&mut self, path: &Path, rows: usize, round: &Round) {
        if let Some((lack, cut)) = path.cut(round).filter(|&(lack, _)| lack > self.lack) {
            *self = Self { lack, cut: Some((cut, Path::kind(rows))) };
        }
    }

    fn offer(self, round: &mut Round) -> Option<()> {
        let (cut, kind) = self.cut?;
        round.offer(&cut, kind).then_some(())
    }
}
