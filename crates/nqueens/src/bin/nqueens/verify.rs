//! `nqueens verify FILE`: checks every board, and names the fault of each that is no solution.

use std::io::{self, Write};
use std::path::Path;

use csp_console::{Ending, Failure, Input};

pub(crate) fn run(file: &Path) -> Result<Ending, Failure> {
    let Input { name, reader, .. } = Input::open(file)?;
    let (mut boards, mut invalid) = (0u64, 0u64);
    // The exit code carries the verdict, so a closed pipe must not end the run as a success.
    let mut out = io::stdout().lock();
    for board in nqueens::read::boards(reader) {
        let board = board.map_err(|error| Input::failure(&name, error))?;
        boards += 1;
        if let Err(fault) = board.solution {
            invalid += 1;
            _ = writeln!(out, "board {boards} (line {}): {fault}", board.line);
        }
    }
    let noun = if boards == 1 { "board" } else { "boards" };
    if invalid > 0 {
        _ = writeln!(out, "invalid: {invalid} of {boards} {noun}");
        return Ok(Ending::Invalid);
    }
    writeln!(out, "valid: {boards} {noun}")?;
    Ok(Ending::Answered)
}
