//! A weighted sum of variables compared with zero: its normal form, and the choice of the
//! cheapest propagator for it. O(n log n), once.

mod bounds;
mod domain;
mod not_equal;
mod reason;

use std::ops::Not;

use num_integer::Integer;
use num_traits::{AsPrimitive, PrimInt, Signed};
use smallvec::SmallVec;

use super::guard::{Guard, is_guarded};
use crate::{Domains, IntVar, MAX_VALUE, Post, Strength};
use bounds::{AtMost, Equal};

/// How a sum compares with zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Relation {
    Equal,
    NotEqual,
    AtMost,
    Above,
}

impl Relation {
    pub(super) fn holds(self, sum: i128) -> bool {
        match self {
            Relation::Equal => sum == 0,
            Relation::NotEqual => sum != 0,
            Relation::AtMost => sum <= 0,
            Relation::Above => sum > 0,
        }
    }

    /// The answer, if it is the same for every sum from `min` to `max`.
    pub(super) fn verdict<N: Signed>(self, min: &N, max: &N) -> Option<bool> {
        let possible = [
            (-1, min.is_negative()),
            (0, !min.is_positive() && !max.is_negative()),
            (1, max.is_positive()),
        ];
        let mut answers = possible.iter().filter(|sign| sign.1).map(|sign| self.holds(sign.0));
        let first = answers.next()?;
        answers.all(|answer| answer == first).then_some(first)
    }
}

impl Not for Relation {
    type Output = Relation;

    fn not(self) -> Relation {
        match self {
            Relation::Equal => Relation::NotEqual,
            Relation::NotEqual => Relation::Equal,
            Relation::AtMost => Relation::Above,
            Relation::Above => Relation::AtMost,
        }
    }
}

/// (coefficient, variable).
pub(super) type Term = (i64, IntVar);

/// The type in which a propagator adds up: `i64` or `i128`.
trait Accumulator: PrimInt + Signed + From<i64> + AsPrimitive<i64> + Send + Sync {
    const FITS_CELL: bool = size_of::<Self>() <= size_of::<u64>();
}

impl Accumulator for i64 {}
impl Accumulator for i128 {}

#[inline(always)]
fn widen<N: Accumulator>(value: i64) -> N {
    value.into()
}

/// A sum in which each variable occurs once, with no offset, and with a coefficient that is
/// neither zero nor `i64::MIN`. Twice its [`magnitude`](Self::magnitude) fits in an `i128`.
#[derive(Clone)]
pub(super) struct Linear {
    terms: SmallVec<[Term; 4]>,
    constant: i128,
}

impl Linear {
    /// Merges repeated variables and folds in the fixed ones. `None` if the numbers are too large.
    pub(super) fn new(terms: &mut [Term], constant: i128, domains: &Domains) -> Option<Self> {
        let mut sum = Self { terms: SmallVec::new(), constant };
        terms.sort_unstable_by_key(|(_, x)| x.index());
        for repeats in terms.chunk_by(|a, b| a.1.id == b.1.id) {
            let x = IntVar { offset: 0, ..repeats[0].1 };
            let value = domains.value(x);
            let mut total = 0;
            for &(coefficient, view) in repeats {
                let settled =
                    i128::from(coefficient) * i128::from(view.offset + value.unwrap_or(0));
                sum.constant = sum.constant.checked_add(settled)?;
                total += i128::from(coefficient);
            }
            if value.is_none() && total != 0 {
                sum.terms.push((i64::try_from(total).ok().filter(|&total| total != i64::MIN)?, x));
            }
        }
        // The margin leaves room for the one further term of `into_variable`.
        (sum.magnitude(domains) < (1 << 126) - (1 << 63)).then_some(sum)
    }

    /// A view or a new variable that equals the sum. `None` if it can pass ±2^62.
    pub(super) fn into_variable(mut self, post: &mut Post) -> Option<IntVar> {
        let view = match self.terms[..] {
            [] => post.view(0.into(), self.constant),
            [(1, x)] => post.view(x, self.constant),
            _ => None,
        };
        if view.is_some() {
            return view;
        }
        let in_range = |end: i128| (end.abs() <= MAX_VALUE.into()).then_some(end as i64);
        let (min, max) = self.range(post);
        let result = post.int_var(in_range(min)?..=in_range(max)?);
        self.terms.push((-1, result));
        self.post(Relation::Equal, post);
        Some(result)
    }

    /// The least and the greatest value.
    fn range(&self, domains: &Domains) -> (i128, i128) {
        self.terms.iter().fold((self.constant, self.constant), |(min, max), &(coefficient, x)| {
            let [a, b] = [domains.min(x), domains.max(x)]
                .map(|end| i128::from(coefficient) * i128::from(end));
            (min + a.min(b), max + a.max(b))
        })
    }

    /// Requires that the sum stands in `relation` to zero.
    pub(super) fn post(mut self, mut relation: Relation, post: &mut Post) {
        if relation == Relation::Above {
            self.negate();
            self.constant += 1;
            relation = Relation::AtMost;
        }
        let divides = self.divide_by_common_factor();
        let (min, max) = self.range(post);
        let verdict = match relation {
            Relation::Equal | Relation::NotEqual if !divides => {
                Some(relation == Relation::NotEqual)
            }
            _ => relation.verdict(&min, &max),
        };
        match verdict {
            Some(true) => {}
            Some(false) => post.fail(),
            None => self.post_undecided(relation, post),
        }
    }

    fn post_undecided(self, relation: Relation, post: &mut Post) {
        if let [(sign, x)] = self.terms[..] {
            // The value lies between the bounds of `x`, or the comparison would be decided.
            let value = -sign * self.constant as i64;
            post.enforce(match relation {
                Relation::Equal => x.is(value),
                Relation::NotEqual => x.is_not(value),
                _ if sign > 0 => x.le(value),
                _ => x.ge(value),
            });
        } else if let Some((x, y)) = self.as_difference(post) {
            match relation {
                Relation::Equal => super::equal::post(x, y, post),
                Relation::NotEqual => super::not_equal::post(x, y, post),
                _ => super::less_equal::post(x, y, post),
            }
        } else if self.magnitude(post) < 1 << 62 {
            add_propagator(&self.terms, -self.constant as i64, relation, post);
            let is_short = relation == Relation::Equal && self.terms.len() <= domain::MOST_TERMS;
            if is_short && post.strength() >= Some(Strength::Domain) && !is_guarded(post) {
                post.add(domain::Supports::new(&self.terms, -self.constant as i64));
            }
        } else {
            add_propagator(&self.terms, -self.constant, relation, post);
        }
    }

    /// Views `x` and `y` such that the sum is `x − y`.
    fn as_difference(&self, post: &Post) -> Option<(IntVar, IntVar)> {
        let ([(1, x), (-1, y)] | [(-1, y), (1, x)]) = self.terms[..] else { return None };
        let moving_x = post.view(x, self.constant).map(|x| (x, y));
        moving_x.or_else(|| Some((x, post.view(y, -self.constant)?)))
    }

    /// No partial sum of the terms and the constant is further from zero than this.
    fn magnitude(&self, domains: &Domains) -> u128 {
        let of_term = |&(coefficient, x): &Term| {
            let furthest = domains.min(x).unsigned_abs().max(domains.max(x).unsigned_abs());
            u128::from(coefficient.unsigned_abs()) * u128::from(furthest)
        };
        self.terms.iter().map(of_term).fold(self.constant.unsigned_abs(), u128::saturating_add)
    }

    pub(super) fn negate(&mut self) {
        self.terms.iter_mut().for_each(|(coefficient, _)| *coefficient = -*coefficient);
        self.constant = -self.constant;
    }

    /// Rounds the constant up, as `≤` needs. Returns whether it was a multiple of the factor.
    fn divide_by_common_factor(&mut self) -> bool {
        let factor = self.terms.iter().fold(0, |factor: i64, term| factor.gcd(&term.0));
        if factor <= 1 {
            return true;
        }
        self.terms.iter_mut().for_each(|(coefficient, _)| *coefficient /= factor);
        let (quotient, remainder) = self.constant.div_mod_floor(&factor.into());
        self.constant = quotient + i128::from(remainder != 0);
        remainder == 0
    }
}

fn add_propagator<N: Accumulator>(terms: &[Term], total: N, relation: Relation, post: &mut Post) {
    match relation {
        Relation::Equal => Guard::add(post, |guard| Equal::new(terms, total, guard)),
        Relation::NotEqual => {
            Guard::add(post, |guard| not_equal::NotEqual::new(terms, total, guard))
        }
        _ => Guard::add(post, |guard| AtMost::new(terms, total, guard)),
    }
}
