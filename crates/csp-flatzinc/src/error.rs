//! What is wrong with a FlatZinc text.

/// Input that is malformed, or that asks for something the solver does not have.
///
/// ```
/// let error = csp_flatzinc::Instance::parse("var 1..3: x;\nsolve minimize y;").unwrap_err();
/// assert_eq!(error.to_string(), "line 2: `y` is not declared");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
#[non_exhaustive]
pub struct Error {
    /// The line, counted from 1.
    pub line: usize,
    /// What is wrong there.
    pub cause: String,
}

impl Error {
    pub(crate) fn new(line: usize, cause: impl Into<String>) -> Self {
        Self { line, cause: cause.into() }
    }
}

/// A piece of the input in quotes, cut short so that a message stays readable.
pub(crate) fn quoted(text: &str) -> String {
    match text.char_indices().nth(80) {
        Some((end, _)) => format!("`{}…`", &text[..end]),
        None => format!("`{text}`"),
    }
}
