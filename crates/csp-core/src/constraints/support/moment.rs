//! One way to write a reason, whether it is given at once or later.

use crate::{Atom, IntVar, Past, Reason, Relation};

/// The domains just before a change, and the list that takes its reason.
pub(crate) trait Moment {
    fn had(&self, x: IntVar, value: i64) -> bool;
    fn bounds(&self, x: IntVar) -> (i64, i64);
    fn cite(&mut self, atom: Atom);

    fn fixed_value(&self, x: IntVar) -> Option<i64> {
        let (min, max) = self.bounds(x);
        (min == max).then_some(min)
    }

    /// Cites that `x` had none of `values`: by its own value, if it was fixed.
    fn cite_none_of(&mut self, x: IntVar, values: impl IntoIterator<Item = i64>) {
        match self.fixed_value(x) {
            Some(value) => self.cite(x.is(value)),
            None => values.into_iter().for_each(|value| self.cite(x.is_not(value))),
        }
    }

    fn was_true(&self, atom: Atom) -> bool {
        let (min, max) = self.bounds(atom.var());
        match atom.relation {
            Relation::IsNot if (min..=max).contains(&atom.value) => {
                !self.had(atom.var(), atom.value)
            }
            _ => atom.accepts(min) && atom.accepts(max),
        }
    }
}

impl Moment for Reason<'_> {
    fn had(&self, x: IntVar, value: i64) -> bool {
        self.contains(x, value)
    }

    fn bounds(&self, x: IntVar) -> (i64, i64) {
        (self.min(x), self.max(x))
    }

    fn cite(&mut self, atom: Atom) {
        self.push(atom);
    }
}

impl Moment for Past<'_> {
    fn had(&self, x: IntVar, value: i64) -> bool {
        self.contains(x, value)
    }

    fn bounds(&self, x: IntVar) -> (i64, i64) {
        (self.min(x), self.max(x))
    }

    fn cite(&mut self, atom: Atom) {
        self.push(atom);
    }
}
