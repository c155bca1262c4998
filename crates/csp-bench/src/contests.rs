//! The rows of the benchmark.

use std::path::Path;

use nqueens::count::Kernel;

use crate::SOURCES;
use crate::answers::{self, Printed, first_word, whole_output};

/// From the OR-Library.
const JOB_SHOPS: [&str; 13] = [
    "abz5", "abz6", "ft10", "ft20", "la16", "la17", "la18", "la19", "la20", "la22", "la36",
    "orb02", "orb04",
];

/// Rows that are measured together. A command that several of them share runs once a round.
pub(crate) struct Contest {
    pub(crate) rows: Vec<Row>,
    /// What to call the summary of the rows, if they are to have one.
    pub(crate) mean: Option<&'static str>,
}

pub(crate) struct Row {
    pub(crate) name: String,
    pub(crate) ours: Side,
    pub(crate) rival: &'static str,
    /// The rival's settings, of which the fastest counts.
    pub(crate) theirs: Vec<Side>,
    /// Commands to run once before, which are not timed.
    pub(crate) preparations: Vec<String>,
    /// Whether the time on the clock counts, as it must for threads, and not that on the CPU.
    pub(crate) by_clock: bool,
}

pub(crate) struct Side {
    /// For the shell.
    pub(crate) command: String,
    pub(crate) answer: fn(&Printed) -> String,
    /// If so, its last word is its time without start-up, and that counts in place of the whole.
    pub(crate) times_itself: bool,
}

/// The folders with this project's programs, and with the baselines once they are built.
pub(crate) struct Places<'a> {
    pub(crate) programs: &'a Path,
    pub(crate) peers: &'a Path,
}

impl Places<'_> {
    /// Those on N-Queens, and on any puzzle files.
    pub(crate) fn contests(&self, data: Option<&Path>) -> Vec<Contest> {
        let mut contests: Vec<_> = self.engine().into_iter().map(|row| together([row])).collect();
        contests.extend([self.counter(), self.threads()]);
        contests
            .extend(data.into_iter().flat_map(|data| [self.sudoku(data), self.job_shops(data)]));
        contests
    }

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
        together(kernels.chain([Row { by_clock: true, ..threads }]))
    }

    fn sudoku(&self, data: &Path) -> Contest {
        let file = quoted(data, "puzzles/sudoku/forum-hardest375.txt");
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
        let row = row("csp count, 14 queens, two threads", on(2), "one thread", [on(1)]);
        together([Row { by_clock: true, ..row }])
    }

    fn job_shops(&self, data: &Path) -> Contest {
        let csp = quoted(self.programs, "csp");
        let rows = JOB_SHOPS.map(|name| {
            let file = quoted(data, &format!("puzzles/jobshop/{name}.txt"));
            let ours = side(format!("{csp} solve jobshop {file} --format json"), answers::optimum);
            row(format!("job shop, {name}"), ours, "CP-SAT", [self.cp_sat("jobshop", &file)])
        });
        Contest { rows: rows.into(), mean: Some("job shop") }
    }

    /// Starting Python is no fault of the solver's, so it is left out.
    fn cp_sat(&self, problem: &str, file: &str) -> Side {
        let command =
            format!("python3 {} {problem} {file}", quoted(SOURCES.as_ref(), "peers/cpsat.py"));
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
    let (name, theirs) = (name.into(), theirs.into());
    Row { name, ours, rival, theirs, preparations: Vec::new(), by_clock: false }
}

pub(crate) fn side(command: String, answer: fn(&Printed) -> String) -> Side {
    Side { command, answer, times_itself: false }
}

pub(crate) fn quoted(folder: &Path, name: &str) -> String {
    format!("'{}'", folder.join(name).display().to_string().replace('\'', r"'\''"))
}
