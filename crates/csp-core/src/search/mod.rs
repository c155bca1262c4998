//! The ways to search, one a file, and what steers them. Each can pause, and go on later.

mod backjumping;
mod branching;
mod depth_first;
mod incumbent;
mod indexed_orders;
mod mode;
mod neighbourhoods;
mod orders;
mod restarts;
mod singleton;
mod split;
mod statistics;
mod tree;
mod tree_search;

pub use orders::{ValueOrder, VarOrder};
pub use restarts::Restarts;
pub use statistics::Statistics;

pub(crate) use backjumping::Backjumping;
pub(crate) use branching::{Brancher, Phase};
pub(crate) use depth_first::DepthFirst;
pub(crate) use incumbent::Incumbent;
pub(crate) use mode::{Alternation, Mode};
pub(crate) use neighbourhoods::Neighbourhoods;
pub(crate) use singleton::probe;
pub(crate) use split::{PARTS_EACH, fingerprint, split};
pub(crate) use tree::{Reached, Tree};
pub(crate) use tree_search::TreeSearch;
