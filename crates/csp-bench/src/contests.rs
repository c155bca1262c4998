//! The rows of the benchmark.

use std::fs;
use std::path::Path;

use nqueens::count::Kernel;

use crate::Result;
use crate::answers::{self, Printed, first_word, whole_output};

/// Rows that are measured together. A command that several of them share runs once a round.
pub(crate) struct Contest {
    pub(crate) rows: Vec<Row>,
    /// What to call the geometric mean of the rows, if they are to have one.
    pub(crate) mean: Option<&'static str>,
}

pub(crate) struct Row {
    pub(crate) name: String,
    pub(crate) ours: Side,
    pub(crate) rival: &'static str,
    /// The rival's settings, of which the fastest counts.
    pub(crate) theirs: Vec<Side>,
}

pub(crate) struct Side {
    /// For the shell.
    pub(crate) command: String,
    pub(crate) answer: fn(&Printed) -> String,
    /// If so, its last word is its time without start-up, and that counts in place of the whole.
    pub(crate) times_itself: bool,
}

pub(crate) fn all(programs: &Path, peers: &Path, data: &Path) -> Result<Vec<Contest>> {
    let places = Places { programs, peers, data };
    let mut contests: Vec<_> = places.engine().into_iter().map(|row| together([row])).collect();
    contests.extend([places.counter(), places.sudoku(), places.threads(), places.job_shops()?]);
    Ok(contests)
}

struct Places<'a> {
    programs: &'a Path,
    peers: &'a Path,
    data: &'a Path,
}

impl Places<'_> {
    fn engine(&self) -> Vec<Row> {
        let (nqueens, gecode) =
            (quoted(self.programs, "nqueens"), quoted(self.peers, "queens_gecode"));
        let mut rows = Vec::new();
        for (n, level) in [(13, "value"), (12, "bounds"), (12, "domain")] {
            for order in ["input", "first-fail"] {
                let flags = format!("--propagation {level} --var-order {order} --value-order min");
                rows.push(row(
                    format!("engine, N={n}, {level}, {order}"),
                    side(format!("{nqueens} {n} --count --stats {flags}"), answers::tree),
                    "Gecode",
                    [side(format!("{gecode} {n} {level} {order}"), whole_output)],
                ));
            }
        }
        rows.push(row(
            "engine, first solution for N=1000",
            side(
                format!("{nqueens} 1000 --first --method engine --format columns"),
                answers::line_count,
            ),
            "Gecode",
            [side(format!("{gecode} 1000 value first-fail first"), first_word)],
        ));
        rows
    }

    fn counter(&self) -> Contest {
        let nqueens = quoted(self.programs, "nqueens");
        let ours = |kernel: Kernel, threads: u32| {
            side(format!("{nqueens} 17 --count --simd {kernel} --threads {threads}"), whole_output)
        };
        let textbook =
            || side(format!("{} 17", quoted(self.peers, "queens_bitboard")), whole_output);
        let kernels = Kernel::available().map(|kernel| {
            row(
                format!("bitboard, N=17, {kernel}"),
                ours(kernel, 1),
                "textbook bitboard",
                [textbook()],
            )
        });
        let best = Kernel::fastest();
        let threads =
            row("bitboard, N=17, two threads", ours(best, 2), "one thread", [ours(best, 1)]);
        together(kernels.chain([threads]))
    }

    fn sudoku(&self) -> Contest {
        let file = quoted(self.data, "puzzles/sudoku/forum-hardest375.txt");
        let (csp, gecode) = (quoted(self.programs, "csp"), quoted(self.peers, "sudoku_gecode"));
        let ours = || side(format!("{csp} count sudoku {file}"), answers::unique_puzzles);
        let levels = ["value", "domain"]
            .map(|level| side(format!("{gecode} {level} < {file}"), whole_output));
        together([
            row("Sudoku, 375 hardest, beside Gecode", ours(), "Gecode, its faster level", levels),
            row(
                "Sudoku, 375 hardest, beside CP-SAT",
                ours(),
                "CP-SAT",
                [self.cp_sat("sudoku", &file)],
            ),
        ])
    }

    fn threads(&self) -> Contest {
        let csp = quoted(self.programs, "csp");
        let on =
            |threads: u32| side(format!("{csp} count queens 14 --threads {threads}"), whole_output);
        together([row("csp count, 14 queens, two threads", on(2), "one thread", [on(1)])])
    }

    fn job_shops(&self) -> Result<Contest> {
        let list = self.data.join("puzzles/cases.tsv");
        let cases =
            fs::read_to_string(&list).map_err(|error| format!("{}: {error}", list.display()))?;
        let csp = quoted(self.programs, "csp");
        let rows = cases.lines().filter_map(|line| {
            let ["jobshop", name, "hard", ..] = line.split('\t').collect::<Vec<_>>()[..] else {
                return None;
            };
            let file = quoted(self.data, &format!("puzzles/jobshop/{name}"));
            let ours = side(format!("{csp} solve jobshop {file} --format json"), answers::optimum);
            let name = format!("job shop, {}", name.trim_end_matches(".txt"));
            Some(row(name, ours, "CP-SAT", [self.cp_sat("jobshop", &file)]))
        });
        Ok(Contest { rows: rows.collect(), mean: Some("job shop") })
    }

    /// Starting Python is no fault of the solver's, so it is left out.
    fn cp_sat(&self, problem: &str, file: &str) -> Side {
        let command = format!("python3 {} {problem} {file}", quoted(self.data, "peers/cpsat.py"));
        Side { times_itself: true, ..side(command, first_word) }
    }
}

fn together(rows: impl IntoIterator<Item = Row>) -> Contest {
    Contest { rows: rows.into_iter().collect(), mean: None }
}

pub(crate) fn row(
    name: impl Into<String>,
    ours: Side,
    rival: &'static str,
    theirs: impl Into<Vec<Side>>,
) -> Row {
    Row { name: name.into(), ours, rival, theirs: theirs.into() }
}

pub(crate) fn side(command: String, answer: fn(&Printed) -> String) -> Side {
    Side { command, answer, times_itself: false }
}

fn quoted(folder: &Path, name: &str) -> String {
    format!("'{}'", folder.join(name).display().to_string().replace('\'', r"'\''"))
}
