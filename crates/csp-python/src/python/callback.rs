//! Calls from the engine into Python.
//!
//! The engine's closures cannot return an error. So an exception unwinds the search, which the
//! engine passes on from any of its threads, and is raised again where the search began.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use super::Object;
use super::errors::wrong_type;

/// A Python function that any thread may call. That must happen inside [`catching`].
#[derive(Clone)]
pub(crate) struct Callback(Arc<Py<PyAny>>);

impl Callback {
    pub(crate) fn new(function: &Object) -> PyResult<Self> {
        if !function.is_callable() {
            return Err(wrong_type("a function", function));
        }
        Ok(Self(Arc::new(function.clone().unbind())))
    }

    pub(crate) fn run<T>(&self, call: impl FnOnce(&Object) -> PyResult<T>) -> T {
        Python::attach(|py| call(self.0.bind(py))).unwrap_or_else(|error| unwind(error))
    }
}

pub(crate) fn unwind(error: PyErr) -> ! {
    resume_unwind(Box::new(error))
}

/// Gives the exception of a callback as it was, and a panic as a `RuntimeError`.
pub(crate) fn catching<T>(work: impl FnOnce() -> PyResult<T>) -> PyResult<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|payload| {
        Err(payload.downcast::<PyErr>().map(|error| *error).unwrap_or_else(|panic| {
            let text = panic.downcast_ref::<String>().map(String::as_str);
            let text = text.or(panic.downcast_ref::<&str>().copied());
            PyRuntimeError::new_err(text.unwrap_or("the solver failed").to_owned())
        }))
    })
}
