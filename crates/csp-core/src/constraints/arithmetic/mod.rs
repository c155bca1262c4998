//! `z = x ∘ y` for product, quotient, remainder and power, and `z = |x|`, on bounds.
//!
//! The domains are split by sign, each case is narrowed by a rule on magnitudes, and the bounds
//! become the hull of what is left. O(1) a run. A reason is found on demand, by dropping each of
//! the six bounds in turn that the same rules can do without.

mod absolute;
mod curve;
mod listed;
mod magnitudes;
mod rows;
#[cfg(test)]
mod tests;

pub(crate) use rows::operation_rows;

use super::extremum;
use crate::model::{Application, Operator};
use crate::propagate::Bulk;
use crate::{
    Atom, Cell, Conflict, Context, Event, IntVar, Past, Post, Priority, Propagator, Setup,
};
use magnitudes::{Sign, Span};

/// The (min, max) of `x`, `y` and `z`.
type Bounds = [(i64, i64); 3];

/// The hint for a failure. Any other is twice the variable's place, plus one for its maximum.
const FAILED: u32 = 6;

/// Posts `z = operator(operands)`, which is defined.
pub(crate) fn post_operation(application: &Application, z: IntVar, post: &mut Post) {
    let (operator, operands) = (application.operator, &application.operands[..]);
    let (operator, x, y) = match *operands {
        _ if operator == Operator::Min => return extremum::post_min(operands, z, post),
        _ if operator == Operator::Max => return extremum::post_max(operands, z, post),
        // As a product it would not know that its factors share a sign.
        [x, y] if operator == Operator::Product && x == y => (Operator::Power, x, 2.into()),
        [x] if operator == Operator::Abs && x.id != z.id => {
            return post.add(absolute::Absolute { x, z });
        }
        [x, y] => (operator, x, y),
        _ => (operator, operands[0], 0.into()),
    };
    let vars = [x, y, z];
    let roots = vars.map(|x| (post.min(x), post.max(x)));
    let arithmetic = Arithmetic { operator, vars, roots, is_done: Cell::default() };
    if !listed::try_clauses(&arithmetic, post) && !listed::try_residues(&arithmetic, post) {
        post.add(arithmetic);
    }
}

#[derive(Clone)]
struct Arithmetic {
    operator: Operator,
    vars: [IntVar; 3],
    /// The bounds at the root, which no reason needs to mention.
    roots: Bounds,
    is_done: Cell,
}

impl Propagator for Arithmetic {
    fn attach(&mut self, setup: &mut Setup) {
        setup.watch_all(&self.vars, Event::Bounds);
        setup.priority(Priority::Cheap);
        self.is_done = setup.off_switch();
    }

    fn propagate(&mut self, cx: &mut impl Context) -> Result<(), Conflict> {
        let bounds @ [x, y, _] = [0, 1, 2].map(|it| (cx.min(self.vars[it]), cx.max(self.vars[it])));
        let Some(narrowed) = self.narrow(bounds) else {
            return cx.enforce(Atom::FALSE, |why| why.later(FAILED));
        };
        for (place, (&x, bounds)) in (0..).zip(self.vars.iter().zip(narrowed)) {
            cx.keep_between(x, bounds, |why, is_min| why.later(2 * place + u32::from(!is_min)))?;
        }
        let is_zero = self.operator == Operator::Product && (x == (0, 0) || y == (0, 0));
        if (x.0 == x.1) & (y.0 == y.1) | is_zero {
            cx.set(self.is_done, 1);
        }
        Ok(())
    }

    fn explain(&self, hint: u32, past: &mut Past) {
        let changed = hint as usize / 2;
        let needed = self.vars.get(changed).map(|&x| past.needed(x));
        let suffices = |bounds: Bounds| match (self.narrow(bounds), needed) {
            (None, _) => true,
            (Some(_), None) => false,
            (Some(left), Some(needed)) if hint.is_multiple_of(2) => left[changed].0 >= needed,
            (Some(left), Some(needed)) => left[changed].1 <= needed,
        };
        let mut kept = self.vars.map(|x| (past.min(x), past.max(x)));
        for (place, (x, (root_min, root_max))) in self.vars.into_iter().zip(self.roots).enumerate()
        {
            let min = std::mem::replace(&mut kept[place].0, root_min);
            if min != root_min && !suffices(kept) {
                kept[place].0 = min;
                past.push(x.ge(min));
            }
            let max = std::mem::replace(&mut kept[place].1, root_max);
            if max != root_max && !suffices(kept) {
                kept[place].1 = max;
                past.push(x.le(max));
            }
        }
    }
}

impl Arithmetic {
    /// Bounds that hold every solution within these, or `None` if there is surely none.
    #[inline(always)]
    fn narrow(&self, [x, y, z]: Bounds) -> Option<Bounds> {
        // The usual case has one combination of signs.
        if x.0 >= 0 && y.0 >= 0 && z.0 >= 0 {
            let spans = self.narrow_case([Sign::Plus; 3], [x, y, z].map(Span::of))?;
            return Some(spans.map(|span| span.with(Sign::Plus)));
        }
        self.narrow_by_signs([x, y, z])
    }

    #[inline(never)]
    fn narrow_by_signs(&self, [x, y, z]: Bounds) -> Option<Bounds> {
        let mut hull = [(i64::MAX, i64::MIN); 3];
        for (x_sign, x) in Span::parts_of_operand(x) {
            for (y_sign, y) in Span::parts_of_operand(y) {
                for (z_sign, z) in Span::parts_of_result(z) {
                    let signs = [x_sign, y_sign, z_sign];
                    let Some(spans) = self.narrow_case(signs, [x, y, z]) else { continue };
                    for ((hull, span), sign) in hull.iter_mut().zip(spans).zip(signs) {
                        let (min, max) = span.with(sign);
                        *hull = (hull.0.min(min), hull.1.max(max));
                    }
                }
            }
        }
        (hull[0].0 <= hull[0].1).then_some(hull)
    }

    #[inline(always)]
    fn narrow_case(
        &self,
        [x_sign, y_sign, z_sign]: [Sign; 3],
        mut spans: [Span; 3],
    ) -> Option<[Span; 3]> {
        let [x, y, z] = &mut spans;
        let is_positive = z_sign == Sign::Plus;
        match self.operator {
            Operator::Product if is_positive == (x_sign == y_sign) => magnitudes::product(x, y, z),
            Operator::Quotient if is_positive == (x_sign == y_sign) => {
                magnitudes::quotient(x, y, z)
            }
            Operator::Remainder if z_sign == x_sign => magnitudes::remainder(x, y, z),
            Operator::Abs if is_positive => magnitudes::equal(x, z),
            Operator::Power if is_positive || x_sign == Sign::Minus => {
                if x_sign == Sign::Minus {
                    y.keep_parity(u64::from(!is_positive))?;
                }
                match y_sign {
                    Sign::Plus => magnitudes::power(x, y, z),
                    Sign::Minus => magnitudes::reciprocal_power(x, z),
                }
            }
            _ => None,
        }?;
        Some(spans)
    }
}
