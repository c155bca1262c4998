//! `csp merge`: the totals of a sharded count.

use std::io::{self, Write};
use std::path::PathBuf;

use csp_console::{Ending, Failure};
use csp_puzzles::shard::Merge;

use crate::input::Text;

pub(crate) fn run(files: &[PathBuf]) -> Result<Ending, Failure> {
    let mut merge = Merge::new();
    for file in files {
        let text = Text::of_file(file)?;
        merge.read(&text.name, &text.content)?;
    }
    for total in merge.totals()? {
        writeln!(io::stdout(), "{total}")?;
    }
    Ok(Ending::Answered)
}
