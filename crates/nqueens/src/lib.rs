//! N-Queens: place N queens on an N×N board so that no two share a row, a column or a diagonal.
//!
//! ```
//! let boards = nqueens::all_boards(4)?;
//! assert_eq!(boards, [[".Q..", "...Q", "Q...", "..Q."], ["..Q.", "Q...", "...Q", ".Q.."]]);
//! # Ok::<(), nqueens::TooLarge>(())
//! ```
//!
//! A *placement* is the column of each row's queen, counted from 0: `[1, 3, 0, 2]` is the first
//! board above.
//!
//! | to | use |
//! |---|---|
//! | search on the constraint engine | [`Queens`] |
//! | count the solutions quickly | [`count`] |
//! | get one solution for a huge board | [`construct`], [`local_search`] |
//! | complete a partial board | [`complete`] |
//! | run the textbook methods | [`classic`] |
//! | check placements | [`check`], [`read`] |
//! | write them as text or as a picture | [`format`](mod@format) |
//! | tell rotations and reflections apart | [`symmetry`] |

mod check;
pub mod classic;
pub mod complete;
pub mod construct;
pub mod count;
pub mod format;
pub mod local_search;
mod model;
pub mod read;
pub mod symmetry;

pub use check::{Fault, Square, check};
pub use model::{Queens, TooLarge, all_boards};
