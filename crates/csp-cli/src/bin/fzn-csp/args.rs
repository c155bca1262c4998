//! The command line, as the FlatZinc specification lays it down.

use std::num::NonZeroU64;
use std::path::PathBuf;

use clap::{Parser, ValueEnum};

/// Solves a FlatZinc model. After `fzn-csp --install`, MiniZinc calls this for `--solver csp`.
#[derive(Parser)]
#[command(name = "fzn-csp", version, args_override_self = true)]
pub(crate) struct Args {
    /// The FlatZinc file, or - for standard input
    #[arg(required_unless_present = "install")]
    pub(crate) file: Option<PathBuf>,

    /// Print all solutions, or each improving one
    #[arg(short, long)]
    pub(crate) all_solutions: bool,

    /// Stop after N solutions, where there is no objective
    #[arg(short, long, value_name = "N")]
    pub(crate) num_solutions: Option<u64>,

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

    /// Learn from failures [default: on where the engine chooses the search]
    #[arg(long, value_enum)]
    pub(crate) learning: Option<Switch>,

    /// Register the solver with MiniZinc, or write its files into FOLDER
    #[arg(long, value_name = "FOLDER", conflicts_with = "file")]
    pub(crate) install: Option<Option<PathBuf>>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum Switch {
    On,
    Off,
}

impl Args {
    pub(crate) fn time_limit(&self) -> Option<std::time::Duration> {
        let limit = self.time_limit.and_then(NonZeroU64::new)?;
        Some(std::time::Duration::from_millis(limit.get()))
    }
}
