//! "All of" and "any of". The first posts its parts. The second is a clause over one atom for
//! each part, which implies that part (half reification: Feydy, Somogyi and Stuckey, 2011), so
//! the last part that can still hold is enforced. O(1) beyond the cost of the parts.

use std::any::Any;
use std::sync::Arc;

use super::reify::{fresh_atom, literal, tie_to_all};
use crate::{Atom, Constraint, Definition, Domains, IntVar, Model, Post};

/// The constraint that every one of `parts` holds. With no parts it is true.
///
/// ```
/// # let mut model = csp_core::Model::new();
/// let digits = model.int_vars(3, 0..4);
/// let rising = csp_core::all_of(digits.windows(2).map(|pair| pair[0].less_than(pair[1])));
/// model.require(!rising);
/// assert_eq!(model.solver()?.count().exact(), Some(60));
/// # Ok::<(), csp_core::ModelError>(())
/// ```
pub fn all_of(parts: impl IntoIterator<Item: Into<Constraint>>) -> Constraint {
    Junction::of(Quantifier::All, parts)
}

/// The constraint that at least one of `parts` holds. With no parts it is false.
///
/// ```
/// # let mut model = csp_core::Model::new();
/// let digits = model.int_vars(3, 0..4);
/// model.require(csp_core::any_of(digits.windows(2).map(|pair| pair[0].equals(pair[1]))));
/// assert_eq!(model.solver()?.count().exact(), Some(28));
/// # Ok::<(), csp_core::ModelError>(())
/// ```
pub fn any_of(parts: impl IntoIterator<Item: Into<Constraint>>) -> Constraint {
    Junction::of(Quantifier::Any, parts)
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::constraints) enum Quantifier {
    All,
    Any,
}

#[derive(Clone)]
pub(in crate::constraints) struct Junction {
    pub(in crate::constraints) quantifier: Quantifier,
    pub(in crate::constraints) parts: Vec<Constraint>,
    /// The scopes of the parts, one after another.
    scope: Vec<IntVar>,
}

impl Junction {
    fn empty(quantifier: Quantifier) -> Self {
        Self { quantifier, parts: Vec::new(), scope: Vec::new() }
    }

    /// A part with the same quantifier is merged in, so that `a & b & c …` stays flat.
    fn of(quantifier: Quantifier, parts: impl IntoIterator<Item: Into<Constraint>>) -> Constraint {
        let (mut whole, mut depth) = (Self::empty(quantifier), 0);
        for part in parts {
            let mut part: Constraint = part.into();
            if let Some(inner) = Self::take_from(&mut part, quantifier) {
                depth = depth.max(part.depth.saturating_sub(1));
                whole.merge(inner);
            } else {
                depth = depth.max(part.depth);
                whole.scope.extend_from_slice(part.definition.scope());
                whole.parts.push(part);
            }
        }
        Constraint::above(depth, whole)
    }

    /// The contents of a junction of this kind, moved out unless they are shared.
    fn take_from(part: &mut Constraint, quantifier: Quantifier) -> Option<Self> {
        if part.strength.is_some() || part.downcast::<Self>()?.quantifier != quantifier {
            return None;
        }
        match Arc::get_mut(&mut part.definition) {
            Some(own) => Some(std::mem::replace(
                (own as &mut dyn Any).downcast_mut()?,
                Self::empty(quantifier),
            )),
            None => part.downcast().cloned(),
        }
    }

    fn merge(&mut self, mut other: Self) {
        // Moving the shorter keeps a long chain linear, whichever side it grows on.
        if self.parts.len() < other.parts.len() {
            std::mem::swap(self, &mut other);
        }
        self.parts.append(&mut other.parts);
        self.scope.append(&mut other.scope);
    }

    /// Makes `truth` true exactly where the junction holds, under no condition.
    pub(super) fn tie(&self, truth: Atom, post: &mut Post) {
        let as_all = |atom: Atom| if self.quantifier == Quantifier::All { atom } else { !atom };
        let parts: Vec<_> = self.parts.iter().map(|part| as_all(literal(part, post))).collect();
        tie_to_all(as_all(truth), &parts, post);
    }

    /// The guards join the clause, so that no part ends up under more than one condition.
    fn post_any(&self, guards: &[Atom], post: &mut Post) {
        let mut atoms: Vec<Atom> = guards.iter().map(|&guard| !guard).collect();
        let mut others = Vec::new();
        for part in &self.parts {
            match part.as_atom() {
                Some(atom) => atoms.push(atom),
                None => others.push(part),
            }
        }
        if atoms.iter().any(|&atom| post.is_true(atom)) {
            return;
        }
        atoms.retain(|&atom| !post.is_false(atom));
        match (&atoms[..], &others[..]) {
            ([], [only]) => post.require(only),
            (&[atom], [otherwise]) => post.under(!atom, |post| post.require(otherwise)),
            ([], [first, second]) => {
                let is_first = fresh_atom(post);
                post.under(is_first, |post| post.require(first));
                post.under(!is_first, |post| post.require(second));
            }
            _ => {
                for part in others {
                    let is_chosen = fresh_atom(post);
                    post.under(is_chosen, |post| post.require(part));
                    atoms.push(is_chosen);
                }
                post.clause(atoms);
            }
        }
    }
}

impl Definition for Junction {
    fn kind(&self) -> &'static str {
        match self.quantifier {
            Quantifier::All => "all_of",
            Quantifier::Any => "any_of",
        }
    }

    fn scope(&self) -> &[IntVar] {
        &self.scope
    }

    fn holds(&self, mut values: &[i64]) -> bool {
        let holds = |Constraint { definition, .. }: &Constraint| {
            let own;
            (own, values) = values.split_at(definition.scope().len());
            definition.holds(own)
        };
        match self.quantifier {
            Quantifier::All => self.parts.iter().all(holds),
            Quantifier::Any => self.parts.iter().any(holds),
        }
    }

    fn show(&self, model: &Model) -> String {
        match self.quantifier {
            _ if self.parts.is_empty() => self.holds(&[]).to_string(),
            Quantifier::All => model.show_joined(&self.parts, " & "),
            Quantifier::Any => model.show_joined(&self.parts, " | "),
        }
    }

    fn post(&self, post: &mut Post) {
        match self.quantifier {
            Quantifier::All => self.parts.iter().for_each(|part| post.require(part)),
            Quantifier::Any => post.unguarded(|post, guards| self.post_any(guards, post)),
        }
    }

    fn flaw(&self) -> Option<String> {
        self.parts.iter().find_map(|part| part.definition.flaw())
    }

    fn has_huge_power(&self, domains: &Domains) -> bool {
        self.parts.iter().any(|part| part.definition.has_huge_power(domains))
    }

    fn opposite(&self) -> Option<Constraint> {
        let negated = self.parts.iter().map(|part| !part);
        Some(match self.quantifier {
            Quantifier::All => any_of(negated),
            Quantifier::Any => all_of(negated),
        })
    }
}
