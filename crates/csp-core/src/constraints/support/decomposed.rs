//! A constraint that is given by two closures: how far values are from satisfying it, and what it
//! posts.

use crate::{Atom, Constraint, Definition, IntVar, Post};

/// `violation` reads one value for each place of `scope`, and `post` is handed the scope.
pub(crate) fn decomposed(
    kind: &'static str,
    scope: Vec<IntVar>,
    violation: impl Fn(&[i64]) -> u64 + Send + Sync + 'static,
    post: impl Fn(&[IntVar], &mut Post) + Send + Sync + 'static,
) -> Constraint {
    Constraint::built_in(Decomposed { kind, scope, violation, post })
}

struct Decomposed<V, P> {
    kind: &'static str,
    scope: Vec<IntVar>,
    violation: V,
    post: P,
}

impl<V, P> Definition for Decomposed<V, P>
where
    V: Fn(&[i64]) -> u64 + Send + Sync + 'static,
    P: Fn(&[IntVar], &mut Post) + Send + Sync + 'static,
{
    fn kind(&self) -> &'static str {
        self.kind
    }

    fn scope(&self) -> &[IntVar] {
        &self.scope
    }

    fn holds(&self, values: &[i64]) -> bool {
        self.violation(values) == 0
    }

    fn violation(&self, values: &[i64]) -> u64 {
        (self.violation)(values)
    }

    fn post(&self, post: &mut Post) {
        (self.post)(&self.scope, post);
    }
}

impl Post<'_> {
    /// Requires that both atoms are true or neither is.
    pub(crate) fn equate(&mut self, a: Atom, b: Atom) {
        self.clause([!a, b]);
        self.clause([a, !b]);
    }
}
