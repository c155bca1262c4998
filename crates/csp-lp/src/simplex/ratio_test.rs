//! The choice of the entering variable: the bound-flipping ratio test with the tolerance of Harris
//! (1973), as Koberstein (2005) combines them.
//!
//! The dual objective rises with the dual step at a slope that starts as the leaving variable's
//! violation. At each breakpoint a reduced cost changes sign; flipping that variable to its other
//! bound keeps it dual feasible, and lowers the slope. The step goes on while the slope is positive.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{PRIMAL_TOLERANCE, Simplex};

/// Harris's tolerance as a share of the perturbation. At 0.1 the two undo each other, and programs
/// without costs stall.
const HARRIS_SHARE: f64 = 1e-3;

#[derive(Clone, Copy, Debug)]
struct Breakpoint {
    variable: u32,
    /// The dual step that reaches it.
    step: f64,
    /// The magnitude of its entry in the pivot row.
    pivot: f64,
    slope_loss: f64,
}

#[derive(Clone, Debug, Default)]
pub(super) struct RatioTest {
    breakpoints: Vec<Breakpoint>,
    /// Steps, whose bits sort as they do, and indices of breakpoints.
    heap: BinaryHeap<Reverse<(u64, u32)>>,
    /// The variables whose breakpoints come before the entering one's.
    passed: Vec<u32>,
}

impl RatioTest {
    fn pop(&mut self) -> Option<Breakpoint> {
        self.heap.pop().map(|Reverse((_, at))| self.breakpoints[at as usize])
    }

    /// Walks over the breakpoints up to `longest`. Returns `None` if the slope stays positive.
    fn walk(&mut self, mut slope: f64, longest: f64, tolerance: f64) -> Option<Breakpoint> {
        let within_reach = (0..).zip(&self.breakpoints).filter(|(_, point)| point.step <= longest);
        self.heap.clear();
        self.heap.extend(within_reach.map(|(at, point)| Reverse((point.step.to_bits(), at))));
        self.passed.clear();
        let mut best = self.pop()?;
        while slope - best.slope_loss > PRIMAL_TOLERANCE {
            slope -= best.slope_loss;
            self.passed.push(best.variable);
            best = self.pop()?;
        }
        // Of the breakpoints that tie within the tolerance, the largest pivot is the most stable.
        let mut longest = best.step + tolerance / best.pivot;
        while let Some(next) = self.pop().filter(|next| next.step <= longest) {
            longest = longest.min(next.step + tolerance / next.pivot);
            if next.pivot > best.pivot {
                best = next;
            }
        }
        Some(best)
    }
}

impl Simplex {
    /// Flips the variables whose breakpoints the last ratio test passed.
    pub(super) fn flip_bounds(&mut self) {
        for at in 0..self.ratio_test.passed.len() {
            let j = self.ratio_test.passed[at];
            self.move_to_bound(j, -self.status[j as usize].direction);
        }
        if !self.ratio_test.passed.is_empty() {
            self.absorb_moves();
        }
    }

    /// Computes the pivot row, and chooses the entering variable and those that flip. `excess` is
    /// the leaving variable's value minus its violated bound. Returns the entering variable with
    /// its entry, or `None` if the dual is unbounded.
    pub(super) fn choose_entering(
        &mut self,
        excess: f64,
        smallest_pivot: f64,
    ) -> Option<(u32, f64)> {
        self.multiply_inverse_row();
        let (sign, slope) = (excess.signum(), excess.abs());
        let tolerance = HARRIS_SHARE * self.perturbation.size();
        let breakpoints = &mut self.ratio_test.breakpoints;
        breakpoints.clear();
        self.pivot_row.clear();
        // The step cannot go far beyond a breakpoint that uses up the whole slope by itself.
        let mut longest = f64::INFINITY;
        self.by_variable.drain_up(|_, variable, entry| {
            let status = &mut self.status[variable as usize];
            if status.is_basic() {
                return;
            }
            self.pivot_row.push((variable, entry));
            self.perturbation.include(variable, status);
            let direction = f64::from(status.direction);
            let pivot = sign * direction * entry;
            let room = direction * (status.reduced_cost + status.shift);
            if (pivot > smallest_pivot) & (room <= longest * pivot) {
                let room = if room > 0.0 { room } else { 0.0 };
                let slope_loss = pivot * status.range;
                breakpoints.push(Breakpoint { variable, step: room / pivot, pivot, slope_loss });
                if slope - slope_loss <= PRIMAL_TOLERANCE {
                    longest = longest.min((room + tolerance) / pivot);
                }
            }
        });
        self.work += (4 * self.pivot_row.len() + 4 * breakpoints.len()) as u64;
        let Breakpoint { variable, pivot, .. } = self.ratio_test.walk(slope, longest, tolerance)?;
        Some((variable, sign * f64::from(self.status[variable as usize].direction) * pivot))
    }
}
