//! `nqueens merge FILE...`: adds up the results of shards.

use std::path::PathBuf;

use csp_console::{Ending, Failure, Input};
use nqueens::count::Merge;

use crate::output::print_count;

pub(crate) fn run(files: &[PathBuf]) -> Result<Ending, Failure> {
    let mut merge = Merge::new();
    for file in files {
        let Input { name, reader, .. } = Input::open(file)?;
        merge.read(&name, reader)?;
    }
    print_count(merge.total()?, Ending::Answered)?;
    Ok(Ending::Answered)
}
