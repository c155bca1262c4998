//! Any constraint at the `check` level: removes nothing, and fails when its definition says that
//! the fixed variables violate it.

use std::sync::Arc;

use super::{Constraint, Definition, Misuse, Post};
use crate::propagate::{Context, Propagator, Setup};
use crate::store::{Conflict, Event};

#[derive(Clone)]
pub(crate) struct Check {
    definition: Arc<dyn Definition>,
    values: Vec<Option<i64>>,
}

impl Check {
    pub(crate) fn post(constraint: &Constraint, post: &mut Post) {
        if constraint.definition.has_huge_power(post) {
            post.refuse(Misuse::HugePower);
        }
        post.add(Self { definition: constraint.definition.clone(), values: Vec::new() });
    }
}

impl Propagator for Check {
    fn attach(&mut self, setup: &mut Setup) {
        setup.watch_all(self.definition.scope(), Event::Fixed);
    }

    fn propagate(&mut self, cx: &mut impl Context) -> Result<(), Conflict> {
        let scope = self.definition.scope();
        self.values.clear();
        self.values.extend(scope.iter().map(|&x| cx.value(x)));
        if !self.definition.is_violated(&self.values) {
            return Ok(());
        }
        let fixed = scope.iter().zip(&self.values).filter_map(|(x, value)| Some(x.is((*value)?)));
        Err(cx.fail(|why| fixed.for_each(|atom| why.push(atom))))
    }
}
