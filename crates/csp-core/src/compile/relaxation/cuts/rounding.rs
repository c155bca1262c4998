//! Mixed-integer rounding (Marchand and Wolsey, 2001), in exact integers.
//!
//! On a knapsack that gives a cover inequality, on a row of the tableau Gomory's cut, and on a sum
//! of flows with their variable bounds put in, a flow cover.

use super::super::rows::{Accumulator, as_float};
use super::super::working::TOLERANCE;
use super::Round;
use super::combination::{Combination, UNIT};
use super::links::Link;
use crate::model::CutKind;
use crate::sorting::SortByRank;

/// A total that is nearer to a multiple of the divisor gives a weak or unstable cut.
pub(super) const LEAST_FRACTION: f64 = 0.01;
const MOST_DIVISORS: usize = 6;
const HALVINGS: u32 = 3;
/// The most parts that are tried from their other bound.
const MOST_TURNS: usize = 8;
const WORK_PER_ROUNDED_PART: usize = 12;
const WORK_PER_SUBSTITUTION: usize = 10;

/// An integer that is never negative, with its coefficient.
struct Part {
    coefficient: i128,
    /// That as a float, and the part's value at the solution.
    weight: f64,
    value: f64,
    meaning: Meaning,
}

#[derive(Clone, Copy)]
enum Meaning {
    /// A column's distance from its lower bound or its upper one.
    Above(u32),
    Below(u32),
    /// The slack of an active row, or of a link.
    Slack(usize),
    Link(Link),
}

/// The equation `Σ parts = total`.
pub(super) struct Rounding {
    parts: Vec<Part>,
    total: i128,
    scratch: Accumulator,
}

impl Rounding {
    pub(super) fn new(columns: usize) -> Self {
        Self { parts: Vec::new(), total: 0, scratch: Accumulator::new(columns) }
    }

    /// Offers the best rounding of the combination. Returns whether it was taken.
    pub(super) fn cut(&mut self, rows: &Combination, kind: CutKind, round: &mut Round) -> bool {
        self.read(rows, round);
        round.work += WORK_PER_ROUNDED_PART * self.parts.len();
        let Some(divisor) = self.best_divisor(kind, round) else { return false };
        self.round(divisor, round).is_some() && round.offer(&self.scratch.take(), kind)
    }

    /// Measures each column from the bound, fixed or variable, that is nearest at the solution.
    fn read(&mut self, rows: &Combination, round: &Round) {
        let lp = round.lp;
        self.parts.clear();
        self.total = -rows.sum.constant;
        for &(place, multiplier) in rows.rows.iter().filter(|it| !lp.active[it.0].row.is_equation) {
            self.parts.push(Part::new(
                multiplier.into(),
                round.slacks[place],
                Meaning::Slack(place),
            ));
        }
        for (column, coefficient) in rows.sum.terms() {
            let Some(link) = round.nearest_link(column, coefficient) else {
                self.scratch.add(column, coefficient);
                continue;
            };
            let factor = coefficient * i128::from(link.sign);
            self.total -= factor * i128::from(link.total);
            self.scratch.add(link.switch, -factor * i128::from(link.weight));
            self.parts.push(Part::new(-factor, link.slack, Meaning::Link(link)));
        }
        for (column, coefficient) in self.scratch.terms() {
            let (bounds, value) = (lp.base[column as usize], lp.point[column as usize]);
            let (above, below) = (value - bounds.min as f64, bounds.max as f64 - value);
            let (end, part) = match above <= below {
                true => (bounds.min, Part::new(coefficient, above, Meaning::Above(column))),
                false => (bounds.max, Part::new(-coefficient, below, Meaning::Below(column))),
            };
            self.total -= coefficient * i128::from(end);
            self.parts.extend((bounds.span() > 0).then_some(part));
        }
        self.scratch.clear();
    }

    /// The divisor that cuts deepest. It may turn parts, to be measured from their other bound.
    fn best_divisor(&mut self, kind: CutKind, round: &mut Round) -> Option<i128> {
        let is_inside = |part: &Part| part.value > TOLERANCE && part.column().is_some();
        let mut inside: Vec<usize> =
            (0..self.parts.len()).filter(|&it| is_inside(&self.parts[it])).collect();
        let span = |part: &Part| part.column().map_or(0, |it| round.lp.base[it as usize].span());
        inside.sort_by_rank(|&place| {
            let part = &self.parts[place];
            (span(part), (part.value / span(part) as f64 - 0.5).abs())
        });
        let mut divisors: Vec<i128> = Vec::new();
        divisors.extend((kind == CutKind::Gomory).then_some(i128::from(UNIT)));
        let largest = inside.iter().map(|&it| self.parts[it].weight.abs()).fold(0.0, f64::max);
        for part in inside.iter().map(|&it| &self.parts[it]) {
            let size = part.weight.abs();
            let is_new = divisors.iter().all(|&it| (as_float(it) - size).abs() > TOLERANCE * size);
            if divisors.len() < MOST_DIVISORS && size > TOLERANCE * largest && is_new {
                divisors.push(part.coefficient.abs());
            }
        }
        let (mut best, mut best_depth) = (None, 0.0);
        let mut attempt = |this: &Self, divisor: i128| {
            let depth = this.depth(as_float(divisor), &mut round.work);
            let is_better = depth > best_depth * (1.0 + TOLERANCE);
            if is_better {
                (best, best_depth) = (Some(divisor), depth);
            }
            best.filter(|_| is_better)
        };
        let first = divisors.iter().filter_map(|&it| attempt(self, it)).last()?;
        let halves = (1..=HALVINGS).map(|it| (first >> it).max(1));
        let divisor = halves.filter_map(|it| attempt(self, it)).last().unwrap_or(first);
        for &place in inside.iter().take(MOST_TURNS) {
            let span = span(&self.parts[place]);
            self.turn(place, span);
            if attempt(self, divisor).is_none() {
                self.turn(place, span);
            }
        }
        (best_depth > round.tuning.least_depth).then_some(divisor)
    }

    /// Measures a column from its other bound.
    fn turn(&mut self, place: usize, span: i64) {
        let part = &mut self.parts[place];
        let meaning = match part.meaning {
            Meaning::Above(column) => Meaning::Below(column),
            Meaning::Below(column) => Meaning::Above(column),
            Meaning::Slack(_) | Meaning::Link(_) => return,
        };
        self.total -= part.coefficient * i128::from(span);
        *part = Part::new(-part.coefficient, span as f64 - part.value, meaning);
    }

    /// About how far the solution lies beyond the cut.
    fn depth(&self, divisor: f64, work: &mut usize) -> f64 {
        let total = as_float(self.total) / divisor;
        let fraction = total - floor(total);
        if !(LEAST_FRACTION..1.0 - LEAST_FRACTION).contains(&fraction) {
            return 0.0;
        }
        let rounded = |number: f64| {
            let whole = floor(number);
            whole * (1.0 - fraction) + (number - whole - fraction).max(0.0)
        };
        let is_inside = |part: &&Part| part.value > 0.0;
        let inside = self.parts.iter().filter(is_inside);
        let sum: f64 = inside.map(|part| rounded(part.weight / divisor) * part.value).sum();
        let excess = sum - rounded(total);
        *work += self.parts.len() / 2;
        if excess <= TOLERANCE {
            return 0.0;
        }
        *work += 2 * self.parts.len();
        let squares = self.parts.iter().map(|part| rounded(part.weight / divisor).powi(2));
        excess / squares.sum::<f64>().sqrt().max(TOLERANCE)
    }

    /// Applies the superadditive rounding function to both sides, and leaves the cut in `scratch`.
    /// The function moves no number further from zero.
    fn round(&mut self, divisor: i128, round: &mut Round) -> Option<()> {
        let remainder = Some(self.total.rem_euclid(divisor)).filter(|&it| it > 0)?;
        let rounded = |number: i128| {
            let whole = number.div_euclid(divisor);
            whole * (divisor - remainder) + (number - whole * divisor - remainder).max(0)
        };
        let (cut, lp) = (&mut self.scratch, round.lp);
        cut.constant = -rounded(self.total);
        for part in &self.parts {
            let factor = rounded(part.coefficient);
            let mut subtract = |terms: &[(u32, i64)], total: i64| {
                terms.iter().for_each(|&(column, it)| cut.add(column, -factor * i128::from(it)));
                cut.constant += factor * i128::from(total);
                round.work += WORK_PER_SUBSTITUTION + 2 * terms.len();
            };
            match part.meaning {
                _ if factor == 0 => {}
                Meaning::Above(column) => subtract(&[(column, -1)], -lp.base[column as usize].min),
                Meaning::Below(column) => subtract(&[(column, 1)], lp.base[column as usize].max),
                Meaning::Slack(place) => {
                    subtract(&lp.active[place].row.terms, lp.active[place].row.total)
                }
                Meaning::Link(Link { column, sign, switch, weight, total, .. }) => {
                    subtract(&[(column, sign), (switch, weight)], total)
                }
            }
        }
        Some(())
    }
}

impl Part {
    fn new(coefficient: i128, value: f64, meaning: Meaning) -> Self {
        Self { coefficient, weight: as_float(coefficient), value, meaning }
    }

    fn column(&self) -> Option<u32> {
        match self.meaning {
            Meaning::Above(column) | Meaning::Below(column) => Some(column),
            Meaning::Slack(_) | Meaning::Link(_) => None,
        }
    }
}

impl Round<'_> {
    /// The link that is at least as near to the column's value as its bounds. In a tie, the slack
    /// with a positive coefficient wins, since the rounding drops it.
    fn nearest_link(&self, column: u32, coefficient: i128) -> Option<Link> {
        let (bounds, value) = (self.lp.base[column as usize], self.lp.point[column as usize]);
        if bounds.span() <= 1 {
            return None;
        }
        let [lower, upper] = self.links.of(column);
        let nearer = |link: Option<Link>, distance: f64| match link {
            Some(link) if link.slack <= distance + TOLERANCE => (link.slack, Some(link)),
            _ => (distance, None),
        };
        let (above, lower) = nearer(lower, value - bounds.min as f64);
        let (below, upper) = nearer(upper, bounds.max as f64 - value);
        let is_tie = (above - below).abs() <= TOLERANCE;
        if is_tie && coefficient > 0 || !is_tie && above < below { lower } else { upper }
    }

    /// How far the column's value is from its nearest bound, fixed or variable.
    pub(super) fn play(&self, column: u32) -> f64 {
        let (bounds, value) = (self.lp.base[column as usize], self.lp.point[column as usize]);
        let play = (value - bounds.min as f64).min(bounds.max as f64 - value);
        match play > TOLERANCE {
            true => self.links.of(column).iter().flatten().map(|it| it.slack).fold(play, f64::min),
            false => 0.0,
        }
    }
}

/// Without SSE 4.1 the standard one is a call. Numbers beyond 2^63 only spoil an estimate.
#[inline]
fn floor(number: f64) -> f64 {
    let truncated = number as i64 as f64;
    truncated - f64::from(u8::from(truncated > number))
}
