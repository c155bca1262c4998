//! The package's exceptions, which `_errors.py` defines.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use super::Object;

pyo3::import_exception!(csp_rs._errors, Conflict);
pyo3::import_exception!(csp_rs._errors, ModelError);
pyo3::import_exception!(csp_rs._errors, Stopped);

pub(crate) fn mistake(cause: impl ToString) -> PyErr {
    ModelError::new_err(cause.to_string())
}

pub(crate) fn wrong_type(wanted: &str, found: &Object) -> PyErr {
    PyTypeError::new_err(format!("expected {wanted}, not {}", describe(found)))
}

/// The type and the start of the `repr`.
pub(crate) fn describe(object: &Object) -> String {
    if object.is_none() {
        return "None".into();
    }
    let kind = object.get_type().name().map(|name| name.to_string()).unwrap_or_default();
    let mut text = object.repr().map(|text| text.to_string()).unwrap_or_default();
    if let Some((cut, _)) = text.char_indices().nth(60) {
        text.replace_range(cut.., "…");
    }
    format!("the {kind} {text}")
}
