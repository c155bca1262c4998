//! The text that a verb works on.

use std::ffi::OsStr;
use std::io::Read;
use std::path::Path;

use csp_console::{Failure, Input};
use csp_puzzles::{Problem, Source};

const MOST_MEBIBYTES: u64 = 128;

pub(crate) struct Text {
    /// What messages call it.
    pub(crate) name: String,
    pub(crate) content: String,
}

impl Text {
    pub(crate) fn of_problem(problem: Problem, argument: &OsStr) -> Result<Self, Failure> {
        if problem.source == Source::Argument && argument != "-" {
            return Ok(Self {
                name: problem.name.into(),
                content: argument.to_string_lossy().into(),
            });
        }
        Self::of_file(Path::new(argument))
    }

    pub(crate) fn of_file(path: &Path) -> Result<Self, Failure> {
        let Input { name, reader, .. } = Input::open(path)?;
        let mut bytes = Vec::new();
        let mut limited = reader.take((MOST_MEBIBYTES << 20) + 1);
        limited.read_to_end(&mut bytes).map_err(|error| Input::failure(&name, error))?;
        if limited.limit() == 0 {
            return Err(Input::failure(
                &name,
                format!("this is over the limit of {MOST_MEBIBYTES} MiB; split it"),
            ));
        }
        // Zeros at the very end are what a crash or a fixed block size leaves behind.
        bytes.truncate(bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1));
        if bytes.contains(&0) {
            return Err(Input::failure(
                &name,
                "this is not plain text; save it as text or CSV, in UTF-8",
            ));
        }
        // Text that is not UTF-8 is most likely Latin-1, and then only in titles.
        let content = String::from_utf8(bytes)
            .unwrap_or_else(|error| error.as_bytes().iter().copied().map(char::from).collect());
        Ok(Self { name, content })
    }
}
