//! Reads, from what each program prints, the answer that both sides of a row must agree on.

/// What a program printed.
pub(crate) struct Printed {
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

pub(crate) fn whole_output(printed: &Printed) -> String {
    printed.stdout.trim().into()
}

pub(crate) fn first_word(printed: &Printed) -> String {
    printed.stdout.split_whitespace().next().unwrap_or_default().into()
}

pub(crate) fn line_count(printed: &Printed) -> String {
    printed.stdout.lines().count().to_string()
}

/// How many puzzles `csp count` found to have one solution.
pub(crate) fn unique_puzzles(printed: &Printed) -> String {
    printed.stdout.lines().filter(|&line| line == "1").count().to_string()
}

/// Solutions, nodes and failures from `--stats`, as the Gecode baseline prints them.
pub(crate) fn tree(printed: &Printed) -> String {
    let stat = |name| printed.stderr.lines().find_map(|line| line.strip_prefix(name));
    ["solutions: ", "nodes: ", "failures: "].map(|name| stat(name).unwrap_or("?")).join(" ")
}

/// The objective from `csp solve --format json`, if it is proved.
pub(crate) fn optimum(printed: &Printed) -> String {
    match serde_json::from_str::<serde_json::Value>(&printed.stdout) {
        Ok(result) if result["status"] == "optimal" => result["objective"].to_string(),
        _ => "no optimum".into(),
    }
}

/// How a FlatZinc solver's output ends: with a solution, an optimum, or the lack of any.
pub(crate) fn verdict(printed: &Printed) -> String {
    let is_telling = |line: &&str| line.starts_with("_objective") || line.starts_with(['=', '-']);
    printed.stdout.lines().filter(is_telling).collect::<Vec<_>>().join(" ")
}
