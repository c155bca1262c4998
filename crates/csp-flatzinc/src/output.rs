//! The variables that a model shows, and FlatZinc's way of printing them.

use std::fmt;
use std::ops::RangeInclusive;

use csp_core::{IntVar, Solution};

/// The type of a variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// An integer.
    Int,
    /// A boolean, held as 0 or 1.
    Bool,
}

/// A variable marked `output_var`, or an array marked `output_array`.
///
/// ```
/// let instance = csp_flatzinc::Instance::parse(
///     "var bool: p;
///      array [1..2] of var bool: row :: output_array([0..1]) = [p, true];
///      solve satisfy;",
/// )?;
/// let row = &instance.outputs()[0];
/// assert_eq!((&*row.name, row.vars.len(), &row.index_sets[..]), ("row", 2, &[0..=1][..]));
/// # Ok::<(), csp_flatzinc::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Output {
    /// Its name in the model.
    pub name: String,
    /// The type of each of its values.
    pub kind: Kind,
    /// The indices along each dimension. A single variable has no dimensions.
    pub index_sets: Vec<RangeInclusive<i64>>,
    /// The one variable, or the items of the array, with the last index changing fastest.
    pub vars: Vec<IntVar>,
}

pub(crate) struct Assignments<'a> {
    pub(crate) outputs: &'a [Output],
    pub(crate) solution: &'a Solution,
}

impl fmt::Display for Assignments<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for Output { name, kind, index_sets, vars } in self.outputs {
            write!(f, "{name} = ")?;
            // A bare list would do for later versions, but MiniZinc 2.6 needs the index sets.
            if !index_sets.is_empty() {
                write!(f, "array{}d(", index_sets.len())?;
                for range in index_sets {
                    write!(f, "{}..{}, ", range.start(), range.end())?;
                }
                f.write_str("[")?;
            }
            for (place, x) in vars.iter().enumerate() {
                f.write_str(if place == 0 { "" } else { ", " })?;
                match (kind, self.solution.value(x)) {
                    (Kind::Int, value) => write!(f, "{value}")?,
                    (Kind::Bool, value) => write!(f, "{}", value == 1)?,
                }
            }
            f.write_str(if index_sets.is_empty() { ";\n" } else { "]);\n" })?;
        }
        Ok(())
    }
}
