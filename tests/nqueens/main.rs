//! The `nqueens` program, run as a user runs it.

mod answers;
mod completion;
mod counting;
mod one_solution;
mod output;
#[path = "../process.rs"]
mod process;
mod stopping;

use std::process::Command;

use process::Run;

/// OEIS A000170 and A002562, from N=0.
const ALL: [u64; 15] = [1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365596];
const UNIQUE: [u64; 15] = [1, 1, 0, 0, 1, 2, 1, 6, 12, 46, 92, 341, 1787, 9233, 45752];

impl Run {
    fn stat(&self, name: &str) -> &str {
        let value =
            self.stderr.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "));
        value.unwrap_or_else(|| panic!("no `{name}` in {:?}", self.stderr))
    }
}

fn program(arguments: &str) -> Command {
    process::piped(env!("CARGO_BIN_EXE_nqueens"), arguments)
}

fn run_with_input(arguments: &str, input: impl AsRef<[u8]>) -> Run {
    process::feed(program(arguments), input)
}

#[cfg(unix)]
fn press_ctrl_c(child: &std::process::Child) {
    let interrupt = format!("kill -INT {}", child.id());
    assert!(Command::new("sh").args(["-c", &interrupt]).status().unwrap().success());
}

fn run(arguments: &str) -> Run {
    run_with_input(arguments, "")
}

/// The output of a run that must succeed.
fn answer(arguments: &str) -> String {
    let run = run(arguments);
    assert_eq!(run.code, Some(0), "nqueens {arguments}: {}", run.stderr);
    run.stdout
}

fn placements(arguments: &str) -> Vec<Vec<u32>> {
    let parse = |line: &str| line.split_whitespace().map(|word| word.parse().unwrap()).collect();
    answer(&format!("{arguments} --format columns")).lines().map(parse).collect()
}

/// Commands with all that they print, for a snapshot. Each comes with its standard input.
fn transcript<'a>(commands: impl IntoIterator<Item = (&'a str, &'a str)>) -> String {
    let entry = |(arguments, input): (&str, &str)| {
        let Run { code, stdout, stderr } = run_with_input(arguments, input);
        let given = if input.is_empty() { String::new() } else { format!(" <<< {input:?}") };
        format!("$ nqueens {arguments}{given}\n{stdout}{stderr}[exit {}]\n\n", code.unwrap())
    };
    commands.into_iter().map(entry).collect()
}
