//! Cuts for flows with fixed charges (Van Roy and Wolsey, 1987).
//!
//! A sum of rows says that some *inflows* meet a demand. An inflow that is switched on may as well
//! meet all of it, so the demand times the switch can stand in its place. Along a path of such sums,
//! an inflow need only meet the demand that comes after it. That gives the cut sets of a network,
//! and the (l, S) inequalities of lot sizing.

use rustc_hash::FxHashMap;

use super::super::rows::{Sum, as_float};
use super::Round;
use super::combination::Combination;
use crate::model::CutKind;

/// The part of the demand that the solution must fail to meet.
const LEAST_LACK: f64 = 1e-3;
/// The most that a demand times the reach of a switch may be, for the sum to fit in 128 bits.
const LARGEST_TERM: f64 = (1u128 << 104) as f64;
const WORK_PER_TERM: usize = 8;

/// A column's distance from its lower bound, times a weight.
struct Inflow {
    column: u32,
    weight: i128,
    /// The demand that is met without it.
    met_before: i128,
    switch: Switch,
}

/// A column that is at `off` only where the inflow is zero.
#[derive(Clone, Copy)]
struct Switch {
    column: u32,
    off: i64,
    /// The way in which it leaves `off`, and how far it has at the solution.
    direction: i128,
    distance: f64,
}

/// The inflows of some sums of rows, and the greatest of their demands.
#[derive(Default)]
pub(super) struct Path {
    inflows: Vec<Inflow>,
    places: FxHashMap<u32, usize>,
    demand: i128,
}

impl Path {
    pub(super) fn clear(&mut self) {
        self.inflows.clear();
        self.places.clear();
        self.demand = 0;
    }

    /// No inequality in `rows` has a negative multiplier.
    pub(super) fn extend(&mut self, rows: &Combination, round: &mut Round) {
        let mut demand = rows.sum.constant;
        for (column, coefficient) in rows.sum.terms() {
            let bounds = round.lp.base[column as usize];
            demand += coefficient * i128::from(bounds.min);
            if coefficient < 0 && bounds.span() > 0 {
                let place = *self.places.entry(column).or_insert_with(|| {
                    let switch = switch_of(column, round);
                    self.inflows.push(Inflow {
                        column,
                        weight: 0,
                        met_before: self.demand,
                        switch,
                    });
                    self.inflows.len() - 1
                });
                self.inflows[place].weight = self.inflows[place].weight.max(-coefficient);
            }
        }
        self.demand = self.demand.max(demand);
        round.work += WORK_PER_TERM * rows.sum.len();
    }

    /// What each inflow gives to the cut at the solution, with its column.
    pub(super) fn supplies(&self, round: &Round) -> impl Iterator<Item = (u32, f64)> {
        self.inflows.iter().map(|it| (it.column, it.flow(round).min(it.switched(self.demand))))
    }

    /// The cut, if the solution violates it, with the part of the demand that is not met.
    pub(super) fn cut(&self, round: &Round) -> Option<(f64, Sum)> {
        let supply: f64 = self.supplies(round).map(|(_, supply)| supply).sum();
        let lack = 1.0 - supply / as_float(self.demand);
        if self.demand <= 0 || lack < LEAST_LACK {
            return None;
        }
        let mut cut = Sum { terms: Vec::new(), constant: self.demand };
        for inflow in &self.inflows {
            let Inflow { column, weight, met_before, switch } = *inflow;
            let (flow, switched) = (inflow.flow(round), inflow.switched(self.demand));
            // In a tie, a switch is stronger than a quantity, and a smaller weight than a larger.
            let wins_tie = switch.column != column || self.demand - met_before < weight;
            let reach = round.lp.base[switch.column as usize].reach();
            let fits = as_float(self.demand) * reach < LARGEST_TERM;
            let (column, weight, from) = match switched < flow || switched == flow && wins_tie {
                true if fits => {
                    (switch.column, switch.direction * (self.demand - met_before), switch.off)
                }
                _ => (column, weight, round.lp.base[column as usize].min),
            };
            cut.terms.push((column, -weight));
            cut.constant += weight * i128::from(from);
        }
        cut.merge();
        Some((lack, cut))
    }

    pub(super) fn kind(rows: usize) -> CutKind {
        if rows > 1 { CutKind::FlowPath } else { CutKind::FlowCover }
    }
}

impl Inflow {
    fn flow(&self, round: &Round) -> f64 {
        let column = self.column as usize;
        as_float(self.weight) * (round.lp.point[column] - round.lp.base[column].min as f64)
    }

    fn switched(&self, demand: i128) -> f64 {
        as_float(demand - self.met_before) * self.switch.distance
    }
}

/// An integer is its own switch, if it has no other.
fn switch_of(column: u32, round: &Round) -> Switch {
    let (lp, [_, upper]) = (round.lp, round.links.of(column));
    let min = lp.base[column as usize].min;
    let switch = |column: u32, off: i64, direction: i128| Switch {
        column,
        off,
        direction,
        distance: (lp.point[column as usize] - off as f64).abs(),
    };
    let linked = upper.and_then(|link| {
        let off = lp.base[link.switch as usize].cheap_end((-link.weight).into());
        let direction = -i128::from(link.weight.signum());
        (link.total - link.weight * off <= min).then(|| switch(link.switch, off, direction))
    });
    linked.unwrap_or_else(|| switch(column, min, 1))
}
