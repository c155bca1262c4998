//! How the page of a trace draws the domains.

use std::collections::HashSet;

use csp_core::{IntVar, Model};

use crate::LabError;

/// How the page of a trace draws the domains. It also names the variables that have no name.
///
/// ```
/// use csp_lab::{Layout, Trial};
///
/// let mut model = csp_core::Model::new();
/// let column = model.int_vars(8, 0..8);
/// let trial = Trial::new("rooks", model).layout(Layout::Chessboard(column));
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub enum Layout {
    /// A bar for each variable: `x0`, `x1` and so on.
    #[default]
    Bars,
    /// For each row, the column of its queen, from 0: `q0`, `q1` and so on.
    Chessboard(Vec<IntVar>),
    /// A square grid of numbers from 1: `r1c1`, `r1c2` and so on.
    Sudoku {
        /// The cells, row by row.
        cells: Vec<IntVar>,
        /// The number of rows in a box.
        box_height: usize,
    },
}

impl Layout {
    pub(crate) fn vars(&self) -> &[IntVar] {
        match self {
            Layout::Bars => &[],
            Layout::Chessboard(vars) | Layout::Sudoku { cells: vars, .. } => vars,
        }
    }

    /// The name for the variable at this place in [`vars`](Self::vars).
    pub(crate) fn name_at(&self, place: usize) -> String {
        match self {
            Layout::Sudoku { cells, .. } => {
                let size = cells.len().isqrt();
                format!("r{}c{}", place / size + 1, place % size + 1)
            }
            _ => format!("q{place}"),
        }
    }

    pub(crate) fn check(&self, model: &Model) -> Result<(), LabError> {
        let declared: HashSet<IntVar> = model.declared_vars().collect();
        if !self.vars().iter().all(|x| declared.contains(x)) {
            return Err(LabError::Layout("it has a view, or a variable of another model"));
        }
        let Layout::Sudoku { cells, box_height } = self else { return Ok(()) };
        let size = cells.len().isqrt();
        if size * size != cells.len() {
            return Err(LabError::Layout("the cells do not make a square"));
        }
        if size.checked_rem(*box_height) != Some(0) {
            return Err(LabError::Layout("the height of a box does not divide that of the grid"));
        }
        Ok(())
    }
}
