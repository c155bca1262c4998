//! Text from a file or from standard input.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, IsTerminal, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::Failure;

/// An open input. A byte-order mark is dropped, and UTF-16 that has one becomes UTF-8.
#[non_exhaustive]
pub struct Input {
    /// What messages call it.
    pub name: String,
    /// Its text.
    pub reader: Box<dyn BufRead>,
}

impl Input {
    /// Opens a file, or standard input for `-`. A terminal is read to its end here, so that a
    /// time limit that starts later leaves out the typing.
    pub fn open(path: &Path) -> Result<Self, Failure> {
        let (name, bytes): (String, Box<dyn Read>) = if path == Path::new("-") {
            ("standard input".into(), standard_input()?)
        } else {
            let name = path.display().to_string();
            let file =
                File::open(path).map_err(|error| Failure::new(format!("{name}: {error}")))?;
            (name, Box::new(file))
        };
        let mut decoder = DecodeReaderBytesBuilder::new();
        let text = decoder.utf8_passthru(true).strip_bom(true).build(bytes);
        Ok(Self { name, reader: Box::new(BufReader::with_capacity(1 << 16, text)) })
    }

    /// A remark that names this input. `cause` should begin with the line, if there is one.
    pub fn remark(name: &str, cause: impl Display) -> String {
        let cause = cause.to_string();
        let separator = if cause.starts_with("line ") { "," } else { ":" };
        format!("{name}{separator} {cause}")
    }

    /// Such a remark as a failure.
    pub fn failure(name: &str, cause: impl Display) -> Failure {
        Failure::new(Self::remark(name, cause))
    }
}

fn standard_input() -> io::Result<Box<dyn Read>> {
    if !io::stdin().is_terminal() {
        return Ok(Box::new(io::stdin()));
    }
    let mut typed = Vec::new();
    io::stdin().read_to_end(&mut typed)?;
    Ok(Box::new(Cursor::new(typed)))
}
