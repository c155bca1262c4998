//! An atom as a constraint. It narrows the domain once, before the search.

use super::{Constraint, Definition, Model, Post};
use crate::vars::{Atom, BoolVar, IntVar};

struct Unary {
    atom: Atom,
    scope: [IntVar; 1],
}

impl Definition for Unary {
    fn kind(&self) -> &'static str {
        "atom"
    }

    fn scope(&self) -> &[IntVar] {
        &self.scope
    }

    fn holds(&self, values: &[i64]) -> bool {
        self.atom.accepts(values[0])
    }

    fn post(&self, post: &mut Post) {
        post.enforce(self.atom);
    }

    fn show(&self, model: &Model) -> String {
        model.show_atom(self.atom)
    }

    fn opposite(&self) -> Option<Constraint> {
        Some((!self.atom).into())
    }
}

impl Atom {
    /// The atom as a constraint with the name that messages use.
    pub fn named(self, name: impl AsRef<str>) -> Constraint {
        Constraint::from(self).named(name)
    }
}

impl Constraint {
    pub(crate) fn as_atom(&self) -> Option<Atom> {
        self.downcast::<Unary>().map(|unary| unary.atom)
    }
}

impl From<Atom> for Constraint {
    fn from(atom: Atom) -> Self {
        Constraint::built_in(Unary { atom, scope: [atom.int_var()] })
    }
}

impl From<BoolVar> for Constraint {
    fn from(b: BoolVar) -> Self {
        b.is_true().into()
    }
}

impl From<&Atom> for Constraint {
    fn from(atom: &Atom) -> Self {
        (*atom).into()
    }
}

impl From<&BoolVar> for Constraint {
    fn from(b: &BoolVar) -> Self {
        b.is_true().into()
    }
}
