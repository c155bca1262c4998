//! Handles to variables, and the statements that can be made about one.

mod atom;
mod int_set;
mod literal;
mod var;

pub use atom::{Atom, Relation};
pub use int_set::IntSet;
pub use var::{BoolVar, IntVar, MAX_VALUE};

pub(crate) use literal::Literal;
pub(crate) use var::{VarId, int_vars};
