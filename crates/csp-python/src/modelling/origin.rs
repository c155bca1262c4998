//! Which model a value belongs to, so that mixing two is an error at the line that does it.

use std::sync::{Arc, Weak};

use csp_core::{Expr, Model, ModelError};
use pyo3::prelude::*;

use super::problem::Problem;
use crate::python::callback::catching;
use crate::python::errors::mistake;

/// One model. Its variables do not keep it alive, or a propagator that names them would keep its
/// own model forever.
pub(crate) struct Identity {
    /// The model that this is a copy of, as it was then.
    pub(crate) parent: Origin,
    /// `None` for a trial of the test kit, which has its model to itself.
    pub(crate) problem: Option<Weak<Problem>>,
}

/// What a value needs of a model.
#[derive(Clone, Default)]
pub(crate) struct Origin {
    /// The model, and the number of its last declaration that is used. `None` for a constant.
    pub(crate) model: Option<(Arc<Identity>, u64)>,
    /// Whether a search would have to run Python code.
    pub(crate) calls_python: bool,
}

impl Origin {
    pub(crate) fn of_audit() -> Self {
        let identity = Identity { parent: Origin::default(), problem: None };
        Self { model: Some((Arc::new(identity), 0)), calls_python: true }
    }

    pub(crate) fn is_audit(&self) -> bool {
        self.model.as_ref().is_some_and(|(identity, _)| identity.problem.is_none())
    }

    /// Whether a model at this origin has all the variables of `other`.
    pub(crate) fn covers(&self, other: &Origin) -> bool {
        let Some((wanted, needed)) = &other.model else { return true };
        let mut ancestors = std::iter::successors(self.model.as_ref(), |(identity, _)| {
            identity.parent.model.as_ref()
        });
        ancestors.any(|(identity, declared)| Arc::ptr_eq(identity, wanted) && declared >= needed)
    }

    pub(crate) fn admit(&self, other: &Origin) -> PyResult<()> {
        let cause = "a variable belongs to another model, or was declared after this model was \
                     copied or solved";
        if self.covers(other) { Ok(()) } else { Err(mistake(cause)) }
    }

    pub(crate) fn merge(&mut self, other: &Origin) -> PyResult<()> {
        if !self.covers(other) {
            if !other.covers(self) {
                return Err(mistake("these variables belong to different models"));
            }
            self.model.clone_from(&other.model);
        }
        self.calls_python |= other.calls_python;
        Ok(())
    }

    /// The bounds of `expr`, unless its model is gone or a session is solving it.
    pub(crate) fn bounds(&self, expr: &Expr) -> PyResult<Option<Result<(i64, i64), ModelError>>> {
        catching(|| match self.model {
            Some(_) => Ok(self.inspect(|model| model.bounds(expr))),
            None => Ok(Some(Model::new().bounds(expr))),
        })
    }

    /// Reads the model, unless it is gone or a session is solving it.
    pub(crate) fn inspect<T>(&self, read: impl FnOnce(&Model) -> T) -> Option<T> {
        let problem = self.model.as_ref()?.0.problem.as_ref()?.upgrade()?;
        let state = problem.lock().ok()?;
        Some(read(state.model()))
    }
}
