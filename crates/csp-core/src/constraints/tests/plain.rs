//! Expressions and constraints, each paired with what it means in plain arithmetic.

use std::rc::Rc;

use num_bigint::BigInt;
use num_traits::{Signed, Zero};

use crate::audit::Case;
use crate::*;

/// A function of the variables' values, which are given by index.
type Meaning<T> = Rc<dyn Fn(&[i64]) -> T>;

#[derive(Clone)]
pub(super) struct Number {
    pub(super) expr: Expr,
    /// `None` where it is undefined.
    pub(super) value: Meaning<Option<BigInt>>,
}

#[derive(Clone)]
pub(super) struct Claim {
    pub(super) constraint: Constraint,
    pub(super) holds: Meaning<bool>,
}

type Operation = (fn(Expr, Expr) -> Expr, fn(BigInt, BigInt) -> Option<BigInt>);

pub(super) const SUM: Operation = (|a, b| a + b, |a, b| Some(a + b));
pub(super) const DIFFERENCE: Operation = (|a, b| a - b, |a, b| Some(a - b));
pub(super) const PRODUCT: Operation = (|a, b| a * b, |a, b| Some(a * b));
pub(super) const POWER: Operation = (Expr::pow, power);
/// All but the power, whose exponent has to stay small.
pub(super) const OPERATIONS: [Operation; 8] = [
    SUM,
    DIFFERENCE,
    PRODUCT,
    (|a, b| a / b, |a, b| (!b.is_zero()).then(|| a / b)),
    (|a, b| a % b, |a, b| (!b.is_zero()).then(|| a % b)),
    (Expr::min, |a, b| Some(a.min(b))),
    (Expr::max, |a, b| Some(a.max(b))),
    (|a, b| (-a + b).abs(), |a, b| Some((b - a).abs())),
];

fn power(base: BigInt, exponent: BigInt) -> Option<BigInt> {
    let whole = base.pow(exponent.abs().try_into().unwrap());
    if exponent.is_negative() { BigInt::from(1).checked_div(&whole) } else { Some(whole) }
}

pub(super) type Comparison = (fn(Expr, Expr) -> Constraint, fn(&BigInt, &BigInt) -> bool);

pub(super) const EQUALS: Comparison = (Expr::equals, BigInt::eq);
pub(super) const COMPARISONS: [Comparison; 6] = [
    EQUALS,
    (Expr::differs_from, BigInt::ne),
    (Expr::less_than, BigInt::lt),
    (Expr::at_most, BigInt::le),
    (Expr::greater_than, BigInt::gt),
    (Expr::at_least, BigInt::ge),
];

impl Number {
    /// A variable, a view or a constant.
    pub(super) fn of(x: impl Into<IntVar>) -> Self {
        let x = x.into();
        let value = move |values: &[i64]| Some(BigInt::from(values[x.index()]) + x.offset);
        Self { expr: x.into(), value: Rc::new(value) }
    }

    pub(super) fn apply(self, (build, compute): Operation, other: Number) -> Number {
        let (a, b) = (self.value, other.value);
        let value = move |values: &[i64]| compute(a(values)?, b(values)?);
        Self { expr: build(self.expr, other.expr), value: Rc::new(value) }
    }

    pub(super) fn compare(self, (build, test): Comparison, other: Number) -> Claim {
        let (a, b) = (self.value, other.value);
        let holds =
            move |values: &[i64]| a(values).zip(b(values)).is_some_and(|(a, b)| test(&a, &b));
        Claim { constraint: build(self.expr, other.expr), holds: Rc::new(holds) }
    }

    /// A constant close to a value that it takes, so that a comparison can go either way.
    pub(super) fn near(&self, case: &mut Case) -> Number {
        let store = case.model.domains();
        let pick = |x| store.values(x).nth(case.rng.u64(..store.size(x)) as usize).unwrap();
        let values: Vec<i64> = case.model.variables().map(pick).collect();
        let target: BigInt = (self.value)(&values).unwrap_or_default() + case.rng.i64(-2..=2) / 2;
        let digit = |number: Number, digit: u32| {
            number.apply(PRODUCT, Number::of(1 << 32)).apply(SUM, Number::of(i64::from(digit)))
        };
        let size = target.iter_u32_digits().rev().fold(Number::of(0), digit);
        size.apply(PRODUCT, Number::of(if target.is_negative() { -1 } else { 1 }))
    }

    /// Any comparison with a constant near its values.
    pub(super) fn compare_at_random(self, case: &mut Case) -> Claim {
        let other = self.near(case);
        self.compare(COMPARISONS[case.rng.usize(..6)], other)
    }
}

impl Claim {
    pub(super) fn new(
        constraint: impl Into<Constraint>,
        holds: impl Fn(&[i64]) -> bool + 'static,
    ) -> Self {
        Self { constraint: constraint.into(), holds: Rc::new(holds) }
    }

    pub(super) fn of(atom: Atom) -> Self {
        Self::new(atom, move |values| atom.accepts(values[atom.int_var().index()]))
    }

    pub(super) fn negated(self) -> Self {
        Self::new(!self.constraint, move |values| !(self.holds)(values))
    }

    pub(super) fn iff(self, other: Claim) -> Self {
        let holds = move |values: &[i64]| (self.holds)(values) == (other.holds)(values);
        Self::new(self.constraint.iff(other.constraint), holds)
    }

    pub(super) fn counted(self) -> Number {
        let value = move |values: &[i64]| Some(u8::from((self.holds)(values)).into());
        Number { expr: self.constraint.into(), value: Rc::new(value) }
    }

    /// Audits the claim as it is, negated or reified, in a case that has no constraints yet.
    pub(super) fn assert_sound(self, mut case: Case) {
        let claim = match case.rng.u8(..6) {
            0 => self.negated(),
            1 => self.iff(Claim::of(case.atom())),
            2 => Claim::of(case.model.bool_var().is_true()).iff(self),
            _ => self,
        };
        let mut expected = case.brute_force();
        expected.retain(|values| (claim.holds)(values));
        let unconstrained = case.model.clone();
        case.model.require(&claim.constraint);
        assert_eq!(case.brute_force(), expected, "seed {}: the definition is wrong", case.seed);
        case.model = unconstrained;
        case.assert_sound(claim.constraint);
    }
}

/// Up to `most` variables, with values around zero.
pub(super) fn small_case(seed: u64, most: usize) -> Case {
    let mut case = Case::empty(seed);
    for _ in 0..case.rng.usize(1..=most) {
        let min = case.rng.i64(-5..=2);
        let max = min + case.rng.i64(0..6);
        case.var(min..=max);
    }
    case
}

/// Up to `most` variables, with values around zero, the ends of the range and its square root.
pub(super) fn extreme_case(seed: u64, most: usize) -> Case {
    let mut case = Case::empty(seed);
    for _ in 0..case.rng.usize(1..=most) {
        let centres = [0, 0, 1 << 31, -(1 << 31), 1 << 61, MAX_VALUE - 3, 3 - MAX_VALUE];
        let values: Vec<_> =
            (0..3).map(|_| centres[case.rng.usize(..7)] + case.rng.i64(-2..=2)).collect();
        case.vars.push(case.model.int_var(values));
    }
    case
}
