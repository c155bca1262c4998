//! The rows of the benchmark.

use std::path::Path;

pub(crate) struct Contest {
    pub(crate) name: String,
    pub(crate) ours: Side,
    pub(crate) rival: &'static str,
    pub(crate) theirs: Side,
}

pub(crate) struct Side {
    /// For the shell.
    pub(crate) command: String,
    /// What both sides must agree on, from standard output and standard error.
    pub(crate) answer: fn(&str, &str) -> String,
}

pub(crate) fn all(programs: &Path, peers: &Path, _data: &Path) -> Vec<Contest> {
    let nqueens = quoted(&programs.join("nqueens"));
    let gecode = quoted(&peers.join("queens_gecode"));
    let mut contests = Vec::new();
    let mut add =
        |name: String, ours, rival, theirs| contests.push(Contest { name, ours, rival, theirs });

    for (n, level) in [(13, "value"), (12, "bounds"), (12, "domain")] {
        for order in ["input", "first-fail"] {
            let flags = format!("--propagation {level} --var-order {order} --value-order min");
            add(
                format!("engine, N={n}, {level}, {order}"),
                Side { command: format!("{nqueens} {n} --count --stats {flags}"), answer: tree },
                "Gecode",
                Side { command: format!("{gecode} {n} {level} {order}"), answer: whole_output },
            );
        }
    }
    add(
        "engine, first solution for N=1000".into(),
        Side {
            command: format!("{nqueens} 1000 --first --method engine --format columns"),
            answer: line_count,
        },
        "Gecode",
        Side { command: format!("{gecode} 1000 value first-fail first"), answer: first_word },
    );
    contests
}

fn whole_output(stdout: &str, _: &str) -> String {
    stdout.trim().into()
}

fn first_word(stdout: &str, _: &str) -> String {
    stdout.split_whitespace().next().unwrap_or_default().into()
}

fn line_count(stdout: &str, _: &str) -> String {
    stdout.lines().count().to_string()
}

/// Solutions, nodes and failures from `--stats`, as the Gecode baseline prints them.
fn tree(_: &str, stderr: &str) -> String {
    let stat = |name| stderr.lines().find_map(|line| line.strip_prefix(name)).unwrap_or("?");
    ["solutions: ", "nodes: ", "failures: "].map(stat).join(" ")
}

fn quoted(path: &Path) -> String {
    format!("'{}'", path.display().to_string().replace('\'', r"'\''"))
}
