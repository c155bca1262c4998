//! The class `Layout`.

use csp_lab::Interval;
use pyo3::prelude::*;

use crate::modelling::origin::Origin;
use crate::modelling::reader::{Reader, flatten, grid};
use crate::python::{Object, plain};

/// How the page of a trace draws the domains. Variables that it leaves out get a bar each.
#[pyclass(frozen, module = "csp_rs.lab")]
pub(crate) struct Layout {
    pub(super) layout: csp_lab::Layout,
    pub(super) origin: Origin,
}

#[pymethods]
impl Layout {
    /// A chessboard. `queens` has, for each row, the column of its queen, from 0.
    #[staticmethod]
    fn chessboard(queens: &Object) -> PyResult<Self> {
        Self::read(queens.py(), |read| Ok(csp_lab::Layout::Chessboard(read.vars(queens)?)))
    }

    /// A chessboard whose squares have the colours of their `regions`, which are numbers.
    #[staticmethod]
    fn regions(queens: &Object, regions: &Object) -> PyResult<Self> {
        let regions = flatten(regions, plain::natural)?;
        Self::read(queens.py(), |read| Ok(csp_lab::Layout::regions(read.vars(queens)?, regions)))
    }

    /// A square grid of numbers from 1, with boxes of `box_height` rows.
    #[staticmethod]
    fn sudoku(cells: &Object, box_height: &Object) -> PyResult<Self> {
        let box_height = plain::natural(box_height)?;
        Self::read(cells.py(), |it| {
            Ok(csp_lab::Layout::Sudoku { cells: it.vars(cells)?, box_height })
        })
    }

    /// Rows of cells. Each is a variable, an integer, or `None` for a gap.
    #[staticmethod]
    #[pyo3(signature = (cells, row_labels = None, column_labels = None))]
    fn grid(
        cells: &Object,
        row_labels: Option<&Object>,
        column_labels: Option<&Object>,
    ) -> PyResult<Self> {
        let [rows, columns] = [row_labels, column_labels].map(|labels| match labels {
            Some(labels) => plain::list(labels, |label| Ok(label.to_string())),
            None => Ok(Vec::new()),
        });
        Self::read(cells.py(), |read| {
            let mut cell = |cell: &Object| (!cell.is_none()).then(|| read.var(cell)).transpose();
            let cells = grid(plain::list(cells, |row| plain::list(row, &mut cell))?)?;
            Ok(csp_lab::Layout::ragged_grid(cells, rows?, columns?))
        })
    }

    /// A graph with a variable for each vertex. Each of `edges` is two places in `vertices`.
    #[staticmethod]
    fn graph(vertices: &Object, edges: &Object) -> PyResult<Self> {
        let edges = plain::list(edges, |edge| {
            let [a, b] = plain::fields(edge, "(vertex, vertex)")?;
            Ok([plain::natural(&a)?, plain::natural(&b)?])
        })?;
        Self::read(vertices.py(), |read| Ok(csp_lab::Layout::graph(read.vars(vertices)?, edges)))
    }

    /// A chart of tasks. Each is `(start, duration, lane, colour)`: a variable, an integer, a name
    /// such as that of a machine, and a number such as that of a job.
    #[staticmethod]
    fn timeline(tasks: &Object) -> PyResult<Self> {
        Self::read(tasks.py(), |read| {
            let intervals = plain::list(tasks, |task| {
                let [start, duration, lane, colour] =
                    plain::fields(task, "(start, duration, lane, colour)")?;
                let interval = Interval::new(read.var(&start)?, plain::int(&duration)?);
                Ok(interval.lane(lane.to_string()).colour(plain::natural(&colour)?))
            });
            intervals.map(csp_lab::Layout::timeline)
        })
    }
}

impl Layout {
    fn read(
        py: Python,
        build: impl FnOnce(&mut Reader) -> PyResult<csp_lab::Layout>,
    ) -> PyResult<Self> {
        let mut read = Reader::new(py);
        Ok(Self { layout: build(&mut read)?, origin: read.origin })
    }
}
