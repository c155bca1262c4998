//! `!c`: the constraint's own opposite if it has one. Otherwise its definition is checked once all
//! its variables are fixed, which removes nothing but is right for any constraint.

use std::ops::Not;

use crate::model::Check;
use crate::{Constraint, Definition, Domains, IntVar, Model, Post};

/// The result keeps the name and the strength.
impl Not for &Constraint {
    type Output = Constraint;

    fn not(self) -> Constraint {
        let by_definition = || Constraint::built_in(Negation(self.clone()));
        let opposite = self.definition.opposite().unwrap_or_else(by_definition);
        Constraint {
            definition: opposite.definition,
            name: self.name.clone(),
            strength: self.strength.or(opposite.strength),
            is_foreign: self.is_foreign || opposite.is_foreign,
            depth: self.depth.max(opposite.depth),
        }
    }
}

impl Not for Constraint {
    type Output = Constraint;

    fn not(self) -> Constraint {
        !&self
    }
}

#[derive(Clone)]
struct Negation(Constraint);

impl Definition for Negation {
    fn kind(&self) -> &'static str {
        "not"
    }

    fn scope(&self) -> &[IntVar] {
        self.0.definition.scope()
    }

    fn holds(&self, values: &[i64]) -> bool {
        !self.0.definition.holds(values)
    }

    fn show(&self, model: &Model) -> String {
        format!("!({})", self.0.definition.show(model))
    }

    fn post(&self, post: &mut Post) {
        Check::post(&Constraint::built_in(self.clone()), post);
    }

    fn flaw(&self) -> Option<String> {
        self.0.definition.flaw()
    }

    fn has_huge_power(&self, domains: &Domains) -> bool {
        self.0.definition.has_huge_power(domains)
    }

    fn opposite(&self) -> Option<Constraint> {
        Some(self.0.clone())
    }
}
