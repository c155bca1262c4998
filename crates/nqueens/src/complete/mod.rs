//! Completion: adds the missing queens to a partial board, or proves that it cannot be done.
//!
//! ```
//! use nqueens::complete::{Completion, PartialBoard};
//!
//! // Nauck's puzzle of 1850.
//! let board = PartialBoard::read("n = 8, init = [[3, 1], [4, 3]]".as_bytes())?;
//! let completion = Completion::new(&board)?;
//! let solver = completion.solver(&completion.quickest_order());
//! assert_eq!(solver.clone().count().exact(), Some(2));
//! for solution in solver.solutions() {
//!     assert_eq!(completion.placement(&solution)[3..5], [1, 3]);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The problem is NP-complete (Gent, Jefferson and Nightingale, 2017), so give the search a time
//! limit where you cannot wait. Its result tells a proof from a stop.

mod board;
mod drawn;
mod link;
mod model;
mod parameters;
mod read;

pub use board::{OffBoard, PartialBoard};
pub use model::{Completion, Obstacle};
