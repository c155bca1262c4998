//! The command line, as the FlatZinc specification lays it down.

use std::ffi::OsString;
use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;

use clap::{Parser, ValueEnum};
use csp_core::Learning;

/// Solves a FlatZinc model. After `fzn-csp --install`, MiniZinc calls this for `--solver csp`.
#[derive(Parser)]
#[command(name = "fzn-csp", version, args_override_self = true)]
pub(crate) struct Args {
    /// The FlatZinc file, as text or JSON, or - for standard input
    #[arg(required_unless_present = "install")]
    pub(crate) file: Option<PathBuf>,

    /// Print all solutions, or each improving one
    #[arg(short, long)]
    pub(crate) all_solutions: bool,

    /// Stop after N solutions, where there is no objective
    #[arg(short, long, value_name = "N")]
    num_solutions: Option<u64>,

    /// Print all optimal solutions; also written -a-o
    #[arg(long)]
    all_optimal: bool,

    /// Print at most N optimal solutions; also written -n-o
    #[arg(long, value_name = "N")]
    num_optimal: Option<u64>,

    /// Print each improving solution, and not only the best
    #[arg(short, long)]
    pub(crate) intermediate: bool,

    /// Let the engine's own search take turns with the model's
    #[arg(short, long)]
    pub(crate) free_search: bool,

    /// Print statistics
    #[arg(short, long)]
    pub(crate) statistics: bool,

    /// Report progress on standard error
    #[arg(short, long)]
    pub(crate) verbose: bool,

    /// Search on N threads
    #[arg(short, long, value_name = "N", default_value_t = 1)]
    pub(crate) parallel: usize,

    /// Seed the random choices
    #[arg(short, long, value_name = "N", default_value_t = 0, allow_negative_numbers = true)]
    pub(crate) random_seed: i128,

    /// Stop after this many milliseconds, loading included; 0 means never
    #[arg(short, long, value_name = "MS")]
    time_limit: Option<u64>,

    /// Stop when the process holds this much [default: 90% of the memory]; 0 means the default
    #[arg(long, value_name = "MEGABYTES")]
    memory_limit: Option<usize>,

    /// Learn from failures; auto does where the engine chooses the search
    #[arg(long, value_enum, default_value_t = Switch::Auto)]
    learning: Switch,

    /// Register the solver with MiniZinc, or write its files into FOLDER
    #[arg(long, value_name = "FOLDER", conflicts_with = "file")]
    pub(crate) install: Option<Option<PathBuf>>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Switch {
    Auto,
    On,
    Off,
}

impl Args {
    /// Two of MiniZinc's flags would be read as clusters of short ones, so they get long names.
    pub(crate) fn from_command_line() -> Self {
        Self::parse_from(std::env::args_os().map(|word| match word.to_str() {
            Some("-a-o") => OsString::from("--all-optimal"),
            Some("-n-o") => OsString::from("--num-optimal"),
            _ => word,
        }))
    }

    pub(crate) fn solutions_wanted(&self) -> u64 {
        wanted(self.num_solutions, self.all_solutions)
    }

    pub(crate) fn optima_wanted(&self) -> u64 {
        wanted(self.num_optimal, self.all_optimal)
    }

    pub(crate) fn learning(&self) -> Option<Learning> {
        match self.learning {
            Switch::Auto => None,
            Switch::On => Some(Learning::On),
            Switch::Off => Some(Learning::Off),
        }
    }

    pub(crate) fn memory_limit(&self) -> Option<NonZeroUsize> {
        self.memory_limit.and_then(NonZeroUsize::new)
    }

    pub(crate) fn time_limit(&self) -> Option<std::time::Duration> {
        let limit = self.time_limit.and_then(NonZeroU64::new)?;
        Some(std::time::Duration::from_millis(limit.get()))
    }
}

/// A number of 0 means all.
fn wanted(number: Option<u64>, wants_all: bool) -> u64 {
    match (number, wants_all) {
        (Some(0), _) | (None, true) => u64::MAX,
        (number, _) => number.unwrap_or(1),
    }
}
