//! Where `--html` writes.

use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::path::Path;

use csp_console::Failure;
use csp_puzzles::Source;
use same_file::Handle;

use crate::args::Question;
use crate::input::Text;

pub(crate) struct PageFile<'a>(&'a Path);

impl<'a> PageFile<'a> {
    /// Finds out before the work whether the page can be written. An old one stays until then.
    pub(crate) fn claim(
        path: &'a Path,
        question: &Question,
        input: &Text,
    ) -> Result<Self, Failure> {
        let page = Self(path);
        if page.is_standard_output() {
            return Ok(page);
        }
        if page.holds(question, input) {
            return Err(page.failure("this is the input; name another file for --html"));
        }
        let opened = OpenOptions::new().append(true).create(true).open(path);
        opened.map_err(|error| page.failure(error))?;
        Ok(page)
    }

    /// Whether writing the page would destroy the input, under whatever name that was read.
    fn holds(&self, question: &Question, input: &Text) -> bool {
        // Opening anything but a plain file could wait for ever, or use up what is in it.
        let handle = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok())?;
        let Some(page) = handle(self.0) else { return false };
        let source = match question.problem.source {
            _ if question.input == "-" => Handle::stdin().ok(),
            Source::Argument => return false,
            _ => handle(Path::new(&question.input)),
        };
        let is_file = |source: &Handle| source.as_file().metadata().is_ok_and(|it| it.is_file());
        match source.filter(is_file) {
            Some(source) => source == page,
            // A pipe does not say what filled it, as in `cat FILE | csp … --html FILE`.
            None => Text::of_file(self.0).is_ok_and(|old| old.content == input.content),
        }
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
