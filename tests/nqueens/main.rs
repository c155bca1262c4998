//! The `nqueens` program, run as a user runs it.

mod answers;
mod output;
mod stopping;

use std::io::Write;
use std::process::{Command, Stdio};

struct Run {
    code: Option<i32>,
    stdout: String,
    stderr: String,
}

impl Run {
    fn stat(&self, name: &str) -> &str {
        let value =
            self.stderr.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "));
        value.unwrap_or_else(|| panic!("no `{name}` in {:?}", self.stderr))
    }
}

fn program(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_nqueens"));
    command.args(arguments.split_whitespace()).env("NO_COLOR", "1");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn run_with_input(arguments: &str, input: impl AsRef<[u8]>) -> Run {
    let mut child = program(arguments).spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref().to_vec());
    std::thread::spawn(move || stdin.write_all(&input));
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { code: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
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
