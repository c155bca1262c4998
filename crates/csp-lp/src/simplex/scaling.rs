//! Geometric scaling of rows, columns and costs. Every factor is a power of two, so it is exact.

use super::Simplex;
use crate::sparse::Entry;

#[derive(Clone, Debug)]
pub(super) struct Scaling {
    /// A scaled objective value is the caller's times this.
    pub(super) objective: f64,
    entries_scaled: usize,
    entries_added: usize,
}

impl Default for Scaling {
    fn default() -> Self {
        Self { objective: 1.0, entries_scaled: 0, entries_added: 0 }
    }
}

impl Scaling {
    /// Scales a row against the columns' present scales, and returns its factor.
    pub(super) fn scale_new_row(&mut self, entries: &mut [Entry]) -> f64 {
        self.entries_added += entries.len();
        centre(entries)
    }

    /// Whether most of the matrix is newer than the columns' scales.
    pub(super) fn is_due(&self) -> bool {
        self.entries_added > self.entries_scaled
    }
}

/// Read from the bits, because a library's logarithm may differ between platforms.
fn exponent(value: f64) -> i64 {
    (value.to_bits() >> 52 & 0x7ff) as i64 - 1023
}

fn power_of_two(exponent: i64) -> f64 {
    f64::from_bits(((exponent.clamp(-200, 200) + 1023) as u64) << 52)
}

/// The factor that puts 1 midway between the smallest and the largest magnitude.
fn centring_factor(entries: &[Entry]) -> f64 {
    let extremes = entries
        .iter()
        .map(|&(_, a)| (exponent(a), exponent(a)))
        .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
    extremes.map_or(1.0, |(least, most)| power_of_two(-(least + most) / 2))
}

/// Applies the centring factor, and returns it.
fn centre(entries: &mut [Entry]) -> f64 {
    let factor = centring_factor(entries);
    entries.iter_mut().for_each(|(_, a)| *a *= factor);
    factor
}

impl Simplex {
    /// Centres the columns, and then the rows again. More passes did not save iterations.
    pub(super) fn scale_matrix(&mut self) {
        self.scaling.entries_scaled += std::mem::take(&mut self.scaling.entries_added);
        let mut factors = vec![1.0; self.variables.len()];
        for &j in &self.variable_of_column {
            factors[j as usize] = centring_factor(&self.columns[j]);
        }
        for row in 0..self.rows.len() as u32 {
            let [terms @ .., (slack, _)] = &mut self.rows[row] else { continue };
            terms.iter_mut().for_each(|(j, a)| *a *= factors[*j as usize]);
            factors[*slack as usize] = 1.0 / centre(terms);
        }
        self.work += 6 * self.scaling.entries_scaled as u64;
        self.columns.transpose(self.variables.len(), &self.rows);
        if factors.iter().all(|&factor| factor == 1.0) {
            return;
        }
        for ((variable, status), factor) in
            self.variables.iter_mut().zip(&mut self.status).zip(factors)
        {
            variable.scale *= factor;
            variable.lower /= factor;
            variable.upper /= factor;
            variable.value /= factor;
            status.range /= factor;
        }
        self.basis.reset(&self.variables);
        self.stale.factors = true;
        self.stale.costs = true;
    }

    /// Brings the geometric mean of the nonzero costs near 1.
    pub(super) fn scale_costs(&mut self) {
        let costs = self.variables.iter().filter(|variable| variable.cost != 0.0);
        let exponents = costs.map(|variable| exponent(variable.cost * variable.scale));
        let (sum, count) = exponents.fold((0, 0), |(sum, count), next| (sum + next, count + 1));
        self.scaling.objective = power_of_two(-sum / count.max(1));
    }

    pub(super) fn scaled_cost(&self, variable: u32) -> f64 {
        let variable = &self.variables[variable as usize];
        variable.cost * variable.scale * self.scaling.objective
    }

    /// The factor by which the caller's row was multiplied.
    pub(super) fn row_factor(&self, row: u32) -> f64 {
        1.0 / self.variables[self.slack_of_row[row as usize] as usize].scale
    }
}
