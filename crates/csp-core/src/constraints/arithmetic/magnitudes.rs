//! The rules of arithmetic on intervals of magnitudes. Each returns `None` if one runs empty, and
//! leaves a single value for `z` if `x` and `y` have one each.
//!
//! Magnitudes are at most 2^62, so a product that saturates is out of every interval's reach.

use num_integer::Roots;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sign {
    Plus,
    Minus,
}

/// The absolute values from `min` to `max`.
#[derive(Clone, Copy)]
pub(super) struct Span {
    min: u64,
    max: u64,
}

impl Span {
    /// From bounds that are not negative.
    #[inline]
    pub(super) fn of((min, max): (i64, i64)) -> Self {
        Self { min: min as u64, max: max as u64 }
    }

    /// Zero counts as positive, so that each value is in one part.
    #[inline]
    pub(super) fn parts_of_operand(bounds: (i64, i64)) -> impl Iterator<Item = (Sign, Span)> {
        Self::parts(bounds, -1)
    }

    /// Zero is in both parts, since operands of any signs may give it.
    #[inline]
    pub(super) fn parts_of_result(bounds: (i64, i64)) -> impl Iterator<Item = (Sign, Span)> {
        Self::parts(bounds, 0)
    }

    #[inline]
    fn parts((min, max): (i64, i64), last_negative: i64) -> impl Iterator<Item = (Sign, Span)> {
        let parts = [(Sign::Plus, min.max(0), max), (Sign::Minus, -max.min(last_negative), -min)];
        let filled = parts.into_iter().filter(|(_, min, max)| min <= max);
        filled.map(|(sign, min, max)| (sign, Span::of((min, max))))
    }

    /// The bounds of the values that have these magnitudes and `sign`.
    pub(super) fn with(self, sign: Sign) -> (i64, i64) {
        let (min, max) = (self.min as i64, self.max as i64);
        if sign == Sign::Plus { (min, max) } else { (-max, -min) }
    }

    /// Moves each end inward to a value that leaves `remainder` when halved.
    pub(super) fn keep_parity(&mut self, remainder: u64) -> Option<()> {
        let is_off = |end: u64| u64::from(end % 2 != remainder);
        self.keep(self.min + is_off(self.min), self.max.checked_sub(is_off(self.max))?)
    }

    fn keep(&mut self, min: u64, max: u64) -> Option<()> {
        *self = Span { min: self.min.max(min), max: self.max.min(max) };
        (self.min <= self.max).then_some(())
    }

    fn at_least(&mut self, min: u64) -> Option<()> {
        self.keep(min, u64::MAX)
    }

    fn at_most(&mut self, max: u64) -> Option<()> {
        self.keep(0, max)
    }
}

pub(super) fn equal(x: &mut Span, z: &mut Span) -> Option<()> {
    z.keep(x.min, x.max)?;
    x.keep(z.min, z.max)
}

pub(super) fn product(x: &mut Span, y: &mut Span, z: &mut Span) -> Option<()> {
    z.keep(x.min.saturating_mul(y.min), x.max.saturating_mul(y.max))?;
    factor(x, *y, *z)?;
    factor(y, *x, *z)
}

fn factor(x: &mut Span, other: Span, product: Span) -> Option<()> {
    // Each test spares a division that would change nothing.
    if x.min.saturating_mul(other.max) < product.min {
        x.at_least(product.min.div_ceil(other.max.max(1)))?;
    }
    if x.max.saturating_mul(other.min) > product.max {
        x.at_most(product.max / other.min)?;
    }
    Some(())
}

/// From `z·y ≤ x < (z + 1)·y`.
pub(super) fn quotient(x: &mut Span, y: &mut Span, z: &mut Span) -> Option<()> {
    y.at_least(1)?;
    z.keep(x.min / y.max, x.max / y.min)?;
    x.keep(z.min.saturating_mul(y.min), (z.max + 1).saturating_mul(y.max) - 1)?;
    y.keep(x.min / (z.max + 1) + 1, x.max.checked_div(z.min).unwrap_or(u64::MAX))
}

/// From `x = q·y + z` and `z < y`.
pub(super) fn remainder(x: &mut Span, y: &mut Span, z: &mut Span) -> Option<()> {
    y.at_least(z.min + 1)?;
    z.at_most(x.max.min(y.max - 1))?;
    x.at_least(z.min)?;
    if z.max < x.min {
        y.at_most(x.max - z.min)?;
    }
    if y.min == y.max {
        keep_residues(x, y.min, *z)?;
    }
    let q = x.min / y.max;
    if q != x.max / y.min {
        return Some(());
    }
    z.keep(x.min - q * y.max, x.max - q * y.min)?;
    x.keep(q * y.min + z.min, q * y.max + z.max)?;
    if q == 0 {
        Some(())
    } else {
        y.keep(x.min.saturating_sub(z.max).div_ceil(q), (x.max - z.min) / q)
    }
}

/// Moves each end of `x` inward to a value whose remainder is among `residues`.
fn keep_residues(x: &mut Span, modulus: u64, residues: Span) -> Option<()> {
    let (low, high) = (x.min % modulus, x.max % modulus);
    let up = if low > residues.max {
        modulus + residues.min - low
    } else {
        residues.min.saturating_sub(low)
    };
    let down = if high < residues.min {
        modulus + high - residues.max
    } else {
        high.saturating_sub(residues.max)
    };
    x.keep(x.min + up, x.max.checked_sub(down)?)
}

pub(super) fn power(x: &mut Span, y: &mut Span, z: &mut Span) -> Option<()> {
    if (y.min, y.max) == (2, 2) {
        return square(x, z);
    }
    // Any exponent past 64 gives what 64 does: 0, 1 or too much.
    let small = |exponent: u64| exponent.min(64) as u32;
    if z.min > 1 || z.max == 0 {
        y.at_least(1)?;
    }
    // Only the powers of zero fall as the exponent rises.
    let least = x.min.saturating_pow(small(if x.min == 0 { y.max } else { y.min }));
    z.keep(least, x.max.saturating_pow(small(if x.max == 0 { y.min } else { y.max })))?;
    if y.min > 0 {
        let too_small = z.min.checked_sub(1).map(|below| below.nth_root(small(y.max)));
        x.keep(too_small.map_or(0, |root| root + 1), z.max.nth_root(small(y.min)))?;
    }
    if x.min > 1 {
        y.at_most(z.max.checked_ilog(x.min)?.into())?;
    }
    if z.min > 1 {
        y.at_least(u64::from((z.min - 1).checked_ilog(x.max)?) + 1)?;
    }
    Some(())
}

fn square(x: &mut Span, z: &mut Span) -> Option<()> {
    let (least, most) = (x.min.saturating_mul(x.min), x.max.saturating_mul(x.max));
    z.keep(least, most)?;
    if least < z.min {
        x.at_least((z.min - 1).isqrt() + 1)?;
    }
    if z.max < most { x.at_most(z.max.isqrt()) } else { Some(()) }
}

/// `z = 1 / x^n` for some positive `n`: 1 for an `x` of 1, and 0 for any greater.
pub(super) fn reciprocal_power(x: &mut Span, z: &mut Span) -> Option<()> {
    x.at_least(1)?;
    z.keep(u64::from(x.max == 1), u64::from(x.min == 1))?;
    x.keep(if z.max == 0 { 2 } else { 1 }, if z.min == 1 { 1 } else { u64::MAX })
}
