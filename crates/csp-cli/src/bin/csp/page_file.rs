//! Where `--html` writes.

use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::path::Path;

use csp_console::Failure;

use crate::args::Question;

pub(crate) struct PageFile<'a>(&'a Path);

impl<'a> PageFile<'a> {
    /// Finds out before the work whether the page can be written. An old one stays until then.
    pub(crate) fn claim(path: &'a Path, question: &Question) -> Result<Self, Failure> {
        let page = Self(path);
        if page.is_standard_output() {
            return Ok(page);
        }
        let input = fs::canonicalize(&question.input).ok();
        if input.is_some() && fs::canonicalize(path).ok() == input {
            return Err(page.failure("this is the input; name another file for --html"));
        }
        let opened = OpenOptions::new().append(true).create(true).open(path);
        opened.map_err(|error| page.failure(error))?;
        Ok(page)
    }

    pub(crate) fn is_standard_output(&self) -> bool {
        self.0 == Path::new("-")
    }

    pub(crate) fn write(
        &self,
        draw: impl FnOnce(&mut Vec<u8>) -> io::Result<()>,
    ) -> Result<(), Failure> {
        let mut page = Vec::new();
        draw(&mut page)?;
        if self.is_standard_output() {
            return Ok(io::stdout().write_all(&page)?);
        }
        fs::write(self.0, page).map_err(|error| self.failure(error))
    }

    fn failure(&self, cause: impl std::fmt::Display) -> Failure {
        Failure::new(format!("cannot write {}: {cause}", self.0.display()))
    }
}
