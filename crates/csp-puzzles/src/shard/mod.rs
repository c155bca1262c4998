//! Counting in parts, on several machines, and adding the parts up.
//!
//! ```
//! use csp_puzzles::shard::{Job, Merge, Part, Shard};
//! use csp_puzzles::{Chessboard, Inquiry};
//!
//! let (board, job) = (Chessboard::read("8")?, Job::new("queens", "8", None));
//! let mut merge = Merge::new();
//! for index in 0..3 {
//!     let shard = Shard::new(index, 3)?;
//!     let tally = Inquiry::new(&board).count_shard(shard)?;
//!     let line = Part::new(&job, shard, &[tally]).expect("no limit was set").to_string();
//!     merge.read("parts.jsonl", &line)?;
//! }
//! assert_eq!(merge.totals()?, [92]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod merge;
mod part;

pub use merge::{Merge, MergeError};
pub use nqueens::count::Shard;
pub use part::{Job, Part};
