//! What a Python propagator or order sees of the search.

use std::collections::HashSet;
use std::sync::Arc;

use csp_core::{Atom, IntVar};
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;

use super::loan::Loan;
use crate::modelling::origin::Origin;
use crate::modelling::reader::{Reader, flatten, is_list};
use crate::python::errors::{Conflict, describe, mistake};
use crate::python::{Object, plain};

/// The engine's generic context as an object.
pub(super) trait Access {
    fn domains(&self) -> &csp_core::Domains;

    /// Makes `atom` true, or fails if there is none. Returns false at a conflict, then and from
    /// then on. With no reason, the domains of all the variables serve as one.
    fn conclude(&mut self, atom: Option<Atom>, reason: Option<&[Atom]>) -> bool;
}

impl Access for &csp_core::Domains {
    fn domains(&self) -> &csp_core::Domains {
        self
    }

    fn conclude(&mut self, _: Option<Atom>, _: Option<&[Atom]>) -> bool {
        unreachable!("an order gets no `Context`")
    }
}

/// The variables that a callback may use.
pub(super) struct Visible {
    pub(super) origin: Origin,
    /// For a propagator, those of its constraint. A reason that is left out covers no others.
    pub(super) scope: Option<HashSet<IntVar>>,
}

/// The values that each variable can still take. It is valid only during the call that got it.
#[pyclass(frozen, subclass, module = "csp_rs")]
pub(crate) struct Domains {
    loan: Loan,
    visible: Arc<Visible>,
}

/// A propagator's access to the search: it reads the `Domains`, and narrows them.
///
/// An atom is a boolean variable, or compares a variable with an integer. A reason is a list of
/// atoms that are true now, and that imply the conclusion. Learning is stronger with short reasons.
#[pyclass(frozen, extends = Domains, module = "csp_rs")]
pub(crate) struct Context;

pub(crate) fn with_domains<'py, T>(
    py: Python<'py>,
    mut domains: &csp_core::Domains,
    origin: &Origin,
    call: impl FnOnce(Bound<'py, Domains>) -> PyResult<T>,
) -> PyResult<T> {
    let visible = Arc::new(Visible { origin: origin.clone(), scope: None });
    Loan::during(&mut domains, |loan| call(Bound::new(py, Domains { loan, visible })?))
}

pub(super) fn with_context<'py, T>(
    py: Python<'py>,
    access: &mut dyn Access,
    visible: &Arc<Visible>,
    call: impl FnOnce(Bound<'py, Context>) -> PyResult<T>,
) -> PyResult<T> {
    Loan::during(access, |loan| {
        let domains = PyClassInitializer::from(Domains { loan, visible: visible.clone() });
        call(Bound::new(py, domains.add_subclass(Context))?)
    })
}

#[pymethods]
impl Domains {
    /// The least value left.
    fn min(&self, x: &Object) -> PyResult<i64> {
        self.ask(x, csp_core::Domains::min)
    }

    /// The greatest value left.
    fn max(&self, x: &Object) -> PyResult<i64> {
        self.ask(x, csp_core::Domains::max)
    }

    /// The number of values left.
    fn size(&self, x: &Object) -> PyResult<u64> {
        self.ask(x, csp_core::Domains::size)
    }

    /// Whether one value is left.
    fn is_fixed(&self, x: &Object) -> PyResult<bool> {
        self.ask(x, csp_core::Domains::is_fixed)
    }

    /// The value of a fixed variable, or else `None`.
    fn value(&self, x: &Object) -> PyResult<Option<i64>> {
        self.ask(x, csp_core::Domains::value)
    }

    /// The values left, in increasing order.
    fn values(&self, x: &Object) -> PyResult<Vec<i64>> {
        if self.size(x)? > plain::MOST_ITEMS as u64 {
            return Err(PyValueError::new_err("over 2^24 values are left; use `min` and `max`"));
        }
        self.ask(x, |domains, x| domains.values(x).collect())
    }

    /// Whether `x` can still take `value`.
    fn contains(&self, x: &Object, value: &Object) -> PyResult<bool> {
        let value = plain::int(value)?;
        self.ask(x, |domains, x| !domains.is_false(x.is(value)))
    }

    /// Whether `atom` holds for every value left.
    fn is_true(&self, atom: &Object) -> PyResult<bool> {
        let atom = self.atom(atom)?;
        self.access(|access| access.domains().is_true(atom))
    }

    /// Whether `atom` holds for no value left.
    fn is_false(&self, atom: &Object) -> PyResult<bool> {
        let atom = self.atom(atom)?;
        self.access(|access| access.domains().is_false(atom))
    }
}

#[pymethods]
impl Context {
    /// Makes `atom` true. If that leaves no value, it raises `Conflict`, which ends the call.
    #[pyo3(signature = (atom, because = None))]
    fn enforce(slf: &Bound<'_, Self>, atom: &Object, because: Option<&Object>) -> PyResult<()> {
        let domains = slf.as_super().get();
        domains.conclude(Some(domains.atom(atom)?), because)
    }

    /// Reports that the domains hold no solution, by raising `Conflict`.
    #[pyo3(signature = (because = None))]
    fn fail(slf: &Bound<'_, Self>, because: Option<&Object>) -> PyResult<()> {
        slf.as_super().get().conclude(None, because)
    }
}

impl Domains {
    fn access<T>(&self, work: impl FnOnce(&mut dyn Access) -> T) -> PyResult<T> {
        let cause = "the domains can be used only during the call that got them, and on its thread";
        self.loan.with(work).ok_or_else(|| PyRuntimeError::new_err(cause))
    }

    fn ask<T>(
        &self,
        object: &Object,
        question: impl FnOnce(&csp_core::Domains, IntVar) -> T,
    ) -> PyResult<T> {
        let mut read = Reader::new(object.py());
        let x = read.var(object)?;
        self.admit(x.is(0).var(), &read, object)?;
        self.access(|access| question(access.domains(), x))
    }

    fn atom(&self, object: &Object) -> PyResult<Atom> {
        let mut read = Reader::new(object.py());
        let atom = read.atom(object)?;
        self.admit(atom.var(), &read, object).map(|()| atom)
    }

    fn admit(&self, x: IntVar, read: &Reader, object: &Object) -> PyResult<()> {
        match &self.visible.scope {
            None => self.visible.origin.admit(&read.origin),
            Some(scope) if scope.contains(&x) || x == 0.into() => Ok(()),
            Some(_) => Err(mistake(format!(
                "the propagator uses {}, outside the variables that `custom` was given",
                describe(object)
            ))),
        }
    }

    fn conclude(&self, atom: Option<Atom>, because: Option<&Object>) -> PyResult<()> {
        let reason = because.map(|because| match is_list(because) {
            true => flatten(because, |atom| self.premise(atom)),
            false => Ok(vec![self.premise(because)?]),
        });
        let reason = reason.transpose()?;
        let holds = self.access(|access| access.conclude(atom, reason.as_deref()))?;
        if holds { Ok(()) } else { Err(Conflict::new_err(())) }
    }

    /// The engine trusts a reason to be true. The test kit checks that itself, and shrinks the case.
    fn premise(&self, object: &Object) -> PyResult<Atom> {
        let atom = self.atom(object)?;
        if self.visible.origin.is_audit() || self.access(|it| it.domains().is_true(atom))? {
            return Ok(atom);
        }
        Err(PyValueError::new_err(format!("a reason must be true, but `{object}` is not")))
    }
}
