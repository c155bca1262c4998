//! Sums of rows in exact integers, and the way back from such large numbers to a cut with small ones.

use super::super::rows::{Accumulator, IntRow, Sum, as_float};
use super::Round;
use crate::model::CutKind;

/// A multiplier of 1 becomes this, which many small denominators divide.
pub(super) const UNIT: i64 = 720_720 << 30;
const LARGEST_MULTIPLIER: f64 = 4096.0 * UNIT as f64;
/// The most that a sum may reach. Even with its links put in, that fits in 128 bits.
const LARGEST_REACH: f64 = (1u128 << 92) as f64;
/// A smaller multiplier is the simplex's rounding error.
const LEAST_MULTIPLIER: f64 = 1e-11;

/// The greatest coefficient of a cut, unless all its coefficients are in simple ratios.
const RESOLUTION: i128 = 1 << 20;
/// The most that the errors of rounding may add up to, for a sum with them to fit in 128 bits.
const LARGEST_ERROR: f64 = (1u128 << 122) as f64;
/// The greatest denominator of a simple ratio, and by how much a coefficient may miss it.
const MOST_PARTS: u32 = 24;
const RATIO_TOLERANCE: f64 = 1e-5;
/// A term that can vary by a smaller part of the greatest coefficient is dropped.
const NEGLIGIBLE: f64 = 1e-5;
/// What a loss over a column's whole range counts beside one at the solution.
const WEIGHT_OF_RANGE: f64 = 0.01;
const WORK_PER_TERM: usize = 20;

/// `sum + Σ multiplier · slack = 0`, for the slacks of the inequalities that were added.
pub(super) struct Combination {
    pub(super) sum: Accumulator,
    /// Each active row that it has, with its multiplier.
    pub(super) rows: Vec<(usize, i64)>,
    reach: f64,
}

impl Combination {
    pub(super) fn new(columns: usize) -> Self {
        Self { sum: Accumulator::new(columns), rows: Vec::new(), reach: 0.0 }
    }

    /// Becomes this sum of active rows. `None` if the numbers are too large.
    pub(super) fn set(&mut self, multipliers: &[(usize, f64)], round: &mut Round) -> Option<()> {
        self.sum.clear();
        self.rows.clear();
        self.reach = 0.0;
        let mut telling = multipliers.iter().filter(|(_, it)| it.abs() > LEAST_MULTIPLIER);
        telling.try_for_each(|&(place, it)| self.add(place, it * UNIT as f64, round))
    }

    /// `None` if the numbers are too large.
    pub(super) fn add(&mut self, place: usize, multiplier: f64, round: &mut Round) -> Option<()> {
        let (row, multiplier) = (&round.lp.active[place].row, multiplier.round());
        self.reach += multiplier.abs() * row.reach;
        round.work += row.terms.len();
        (multiplier.abs() <= LARGEST_MULTIPLIER && self.reach <= LARGEST_REACH).then(|| {
            self.sum.add_row(multiplier as i64, row);
            self.rows.push((place, multiplier as i64));
        })
    }
}

impl Round<'_> {
    /// Keeps the cut `sum ≤ 0` if it is still deep and sparse with small coefficients. Each column
    /// occurs once. Returns whether it did.
    pub(super) fn offer(&mut self, sum: &Sum, kind: CutKind) -> bool {
        self.work += WORK_PER_TERM * sum.terms.len();
        let tuning = self.tuning;
        let most_terms = tuning.most_terms + self.lp.joined.len() / tuning.columns_per_term;
        let cut = self.scaled_down(sum).filter(|it| it.terms.len() <= most_terms);
        let cut = cut.and_then(|sum| IntRow::cut(sum, kind));
        let cut = cut.filter(|cut| cut.violation(&self.lp.point) > tuning.least_depth);
        cut.map(|cut| self.cuts.push(cut)).is_some()
    }

    /// Divides `sum ≤ 0`. The constant makes up for the rounding of each coefficient, at any bounds.
    fn scaled_down(&self, sum: &Sum) -> Option<Sum> {
        let bounds = |column: u32| self.lp.base[column as usize];
        let open = sum.terms.iter().filter(|&&(column, _)| bounds(column).span() > 0);
        let largest = open.map(|(_, it)| it.abs()).max()?;
        let is_negligible = |&(column, it): &(u32, i128)| {
            as_float(it).abs() * (bounds(column).span() as f64) < NEGLIGIBLE * as_float(largest)
        };
        let telling = sum.terms.iter().filter(|it| !is_negligible(it));
        let sizes: Vec<f64> = telling.map(|&(_, it)| as_float(it).abs()).collect();
        let divisor = common_divisor(&sizes).unwrap_or(largest / RESOLUTION).max(1);
        let reach: f64 = sum.terms.iter().map(|&(column, _)| bounds(column).reach()).sum();
        (as_float(divisor) * reach < LARGEST_ERROR).then_some(())?;

        let mut scaled = Sum { terms: Vec::new(), constant: sum.constant };
        for term @ &(column, exact) in &sum.terms {
            let (bounds, value) = (bounds(column), self.lp.point[column as usize]);
            let loss = |rounded: i128| {
                let error = exact - rounded * divisor;
                let distance = (value - bounds.cheap_end(error) as f64).abs();
                as_float(error).abs() * (distance + WEIGHT_OF_RANGE * bounds.span() as f64)
            };
            let below = (as_float(exact) / as_float(divisor)).floor() as i64 as i128;
            let rounded = match loss(below) <= loss(below + 1) {
                _ if is_negligible(term) => 0,
                true => below,
                false => below + 1,
            };
            scaled.constant += bounds.least(exact - rounded * divisor);
            scaled.terms.extend((rounded != 0).then_some((column, rounded)));
        }
        scaled.constant = -(-scaled.constant).div_euclid(divisor);
        Some(scaled)
    }
}

/// A number of which all these are nearly small multiples.
fn common_divisor(sizes: &[f64]) -> Option<i128> {
    let least = sizes.iter().copied().reduce(f64::min)?;
    let divides = |divisor: f64, size: f64| {
        let ratio = size / divisor;
        ratio <= RESOLUTION as f64 && (ratio - ratio.round()).abs() < RATIO_TOLERANCE
    };
    let mut divisors = (1..=MOST_PARTS).map(|parts| least / f64::from(parts));
    divisors.find(|&it| sizes.iter().all(|&size| divides(it, size))).map(|it| it.round() as i128)
}
