//! A name for every variable and constraint, also for those that the model gives none.

use std::collections::HashMap;

use csp_core::{Constraint, IntVar, Source};

use crate::Trial;

/// The variables, numbered in the order of declaration.
pub(crate) struct Names {
    pub(crate) vars: Vec<(IntVar, String)>,
    numbers: HashMap<IntVar, usize>,
    pub(crate) declared: usize,
}

impl Names {
    pub(crate) fn of(Trial { model, layout, .. }: &Trial) -> Self {
        let places: HashMap<IntVar, usize> = layout.vars().iter().copied().zip(0..).collect();
        let name = |(number, x): (usize, IntVar)| match (model.name_of(x), places.get(&x)) {
            (Some(name), _) => (x, name.to_string()),
            (None, Some(&place)) => (x, layout.name_at(place)),
            (None, None) => (x, format!("x{number}")),
        };
        let vars: Vec<_> = model.declared_vars().enumerate().map(name).collect();
        Self { numbers: model.declared_vars().zip(0..).collect(), declared: vars.len(), vars }
    }

    /// The number of `x`. One that a constraint declared for itself gets the next that is free.
    pub(crate) fn number(&mut self, x: IntVar) -> usize {
        *self.numbers.entry(x).or_insert_with(|| {
            self.vars.push((x, format!("aux{}", self.vars.len() - self.declared)));
            self.vars.len() - 1
        })
    }

    /// The numbers of the variables behind a constraint's views. Constants have none.
    pub(crate) fn scope(&self, constraint: &Constraint) -> Vec<usize> {
        let number = |view: &IntVar| self.numbers.get(&view.is(0).var()).copied();
        constraint.scope().iter().filter_map(number).collect()
    }

    /// The constraint's own name, or else such as `all_different(a, b, …, z)`.
    pub(crate) fn constraint(&self, constraint: &Constraint) -> String {
        if let Some(name) = constraint.name() {
            return name.into();
        }
        let scope = self.scope(constraint);
        let mut names: Vec<&str> = scope.iter().map(|&number| &*self.vars[number].1).collect();
        if let [first, second, _, _, .., last] = names[..] {
            names = vec![first, second, "…", last];
        }
        format!("{}({})", constraint.kind(), names.join(", "))
    }
}

/// The word for a source in a trace or a profile.
pub(crate) fn source_name(source: Source) -> &'static str {
    match source {
        Source::Constraint(_) => "constraint",
        Source::Assumption => "assumption",
        Source::Objective => "objective",
        Source::Probe => "probe",
        Source::Nogoods => "nogoods",
        _ => "other",
    }
}
