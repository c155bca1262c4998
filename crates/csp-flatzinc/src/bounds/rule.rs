//! What a constraint implies about bounds that may be infinite.

use csp_core::MAX_VALUE;

use crate::set::Set;

/// A `min` of `i64::MIN` or a `max` of `i64::MAX` means that there is no such bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Range {
    pub(super) min: i64,
    pub(super) max: i64,
}

impl Range {
    const EMPTY: Range = Range { min: 1, max: 0 };

    pub(super) fn of(set: &Set) -> Range {
        set.bounds().map_or(Range::EMPTY, |(min, max)| Range { min, max })
    }

    /// Clamping only ever weakens a bound.
    fn clamped(min: i128, max: i128) -> Range {
        let clamp = |end: i128| end.clamp(i64::MIN.into(), i64::MAX.into()) as i64;
        Range { min: clamp(min), max: clamp(max) }
    }

    pub(super) fn is_empty(self) -> bool {
        self.min > self.max
    }

    pub(super) fn fits_engine(self) -> bool {
        Range { min: -MAX_VALUE, max: MAX_VALUE }.includes(self)
    }

    pub(super) fn includes(self, other: Range) -> bool {
        self.min <= other.min && other.max <= self.max
    }

    pub(super) fn meet(self, other: Range) -> Range {
        Range { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    fn join(self, other: Range) -> Range {
        Range { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    fn lower(self) -> Option<i128> {
        (self.min != i64::MIN).then_some(self.min.into())
    }

    fn upper(self) -> Option<i128> {
        (self.max != i64::MAX).then_some(self.max.into())
    }

    fn magnitude(self) -> Option<i128> {
        Some(self.lower()?.abs().max(self.upper()?.abs()))
    }

    fn excludes_zero(self) -> bool {
        self.min > 0 || self.max < 0
    }
}

/// The numbers in a rule are places in the list of ranges.
#[derive(Clone, Debug)]
pub(super) enum Rule {
    /// The weighted sum is at most `limit`.
    AtMost { weights: Vec<i128>, places: Vec<usize>, limit: i128 },
    /// The first equals one of the others.
    OneOf(Vec<usize>),
    /// The first is no further from zero than the second.
    NoLarger([usize; 2]),
    /// The first two multiply to the third.
    Product([usize; 3]),
    /// The first divided by the second is the third.
    Quotient([usize; 3]),
    /// The first to the power of the second is the third.
    Power([usize; 3]),
}

impl Rule {
    pub(super) fn places(&self) -> &[usize] {
        match self {
            Rule::AtMost { places, .. } | Rule::OneOf(places) => places,
            Rule::NoLarger(places) => places,
            Rule::Product(places) | Rule::Quotient(places) | Rule::Power(places) => places,
        }
    }

    /// Places, each with a range that holds its value in every solution.
    pub(super) fn implied(&self, ranges: &[Range]) -> Vec<(usize, Range)> {
        let around_zero = |place, magnitude: Option<i128>| {
            magnitude.map(|magnitude| (place, Range::clamped(-magnitude, magnitude)))
        };
        match *self {
            Rule::AtMost { ref weights, ref places, limit } => {
                terms_of_sum(weights, places, limit, ranges).unwrap_or_default()
            }
            Rule::OneOf(ref places) => {
                let hull = places[1..].iter().map(|&place| ranges[place]).reduce(Range::join);
                vec![(places[0], hull.unwrap_or(Range::EMPTY))]
            }
            Rule::NoLarger([x, y]) => Vec::from_iter(around_zero(x, ranges[y].magnitude())),
            Rule::Product([x, y, z]) => {
                let factor = |own, other: usize| {
                    let divides =
                        ranges[z].excludes_zero() || ranges[other].excludes_zero() || x == y;
                    around_zero(own, ranges[z].magnitude().filter(|_| divides))
                };
                let mut product = product(ranges[x], ranges[y]);
                if x == y {
                    product.min = product.min.max(0);
                }
                [Some((z, product)), factor(x, y), factor(y, x)].into_iter().flatten().collect()
            }
            Rule::Quotient([x, y, z]) => {
                let dividend = || Some(ranges[y].magnitude()? * (ranges[z].magnitude()? + 1));
                let both = [around_zero(z, ranges[x].magnitude()), around_zero(x, dividend())];
                both.into_iter().flatten().collect()
            }
            Rule::Power([x, y, z]) => {
                let exponent = ranges[y].upper().and_then(|max| u32::try_from(max.max(0)).ok());
                let greatest = || ranges[x].magnitude()?.max(1).checked_pow(exponent?);
                let base = ranges[z].magnitude().filter(|_| ranges[y].min > 0);
                let is_even = ranges[y].upper() == ranges[y].lower()
                    && exponent.is_some_and(|it| it > 0 && it % 2 == 0);
                let square = is_even.then_some((z, Range { min: 0, max: i64::MAX }));
                [around_zero(z, greatest()), around_zero(x, base), square]
                    .into_iter()
                    .flatten()
                    .collect()
            }
        }
    }
}

/// Bounds each term by the least that the others can add up to. `None` on an overflow.
fn terms_of_sum(
    weights: &[i128],
    places: &[usize],
    limit: i128,
    ranges: &[Range],
) -> Option<Vec<(usize, Range)>> {
    let terms = || weights.iter().zip(places).filter(|term| *term.0 != 0);
    let least = |(&weight, &place): (&i128, &usize)| {
        Some(weight * if weight > 0 { ranges[place].lower() } else { ranges[place].upper() }?)
    };
    let endless = terms().filter(|&term| least(term).is_none()).count();
    let slack = terms().filter_map(least).try_fold(limit, i128::checked_sub)?;
    let bounded = terms().filter(|&term| endless == usize::from(least(term).is_none()));
    let range = |term @ (&weight, &place): (&i128, &usize)| {
        let most = slack.checked_add(least(term).unwrap_or(0))?.div_euclid(weight.abs());
        let (min, max) =
            if weight > 0 { (i128::MIN, most) } else { (most.checked_neg()?, i128::MAX) };
        Some((place, Range::clamped(min, max)))
    };
    bounded.map(range).collect()
}

/// ±2^64 stands for an infinite end: times any integer but zero, it is clamped to one again.
fn product(x: Range, y: Range) -> Range {
    let ends = |range: Range| [range.lower().unwrap_or(-1 << 64), range.upper().unwrap_or(1 << 64)];
    let corners = ends(x).map(|a| ends(y).map(|b| a.saturating_mul(b)));
    let (min, max) = (corners.as_flattened().iter())
        .fold((i128::MAX, i128::MIN), |(min, max), &corner| (min.min(corner), max.max(corner)));
    Range::clamped(min, max)
}
