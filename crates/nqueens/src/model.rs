//! N-Queens as a constraint model.

use csp_core::{
    IntVar, Model, ModelError, Restarts, Solution, Solver, Strategy, ValueOrder, VarOrder,
    all_different,
};

/// The model: a variable for each row, which says in which column its queen stands.
///
/// ```
/// use csp_core::Strategy;
/// use nqueens::Queens;
///
/// assert_eq!(Queens::new(8)?.solver(&Strategy::new()).count().exact(), Some(92));
///
/// let queens = Queens::new(200)?;
/// let solution = queens.solver(&queens.quickest_order()).solve().solution.unwrap();
/// assert_eq!(nqueens::check(&queens.placement(&solution)), Ok(()));
/// # Ok::<(), nqueens::TooLarge>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Queens {
    /// The variables and constraints. Add your own to pose a variant.
    pub model: Model,
    /// The column of each row's queen.
    pub column: Vec<IntVar>,
}

impl Queens {
    /// The largest board. A search holds about 35·N² bytes, which is under 1 GB here.
    pub const MAX_N: usize = 5000;

    /// The model for an `n`×`n` board.
    pub fn new(n: usize) -> Result<Self, TooLarge> {
        TooLarge::check(n, Self::MAX_N, "the engine")?;
        let mut model = Model::new();
        let column = model.int_vars(n, 0..n);
        let rising = column.iter().zip(0..).map(|(&column, row)| column + row);
        let falling = column.iter().zip(0..).map(|(&column, row)| column - row);
        model.require(all_different(&column).named("columns"));
        model.require(all_different(rising).named("rising diagonals"));
        model.require(all_different(falling).named("falling diagonals"));
        Ok(Self { model, column })
    }

    /// A solver for the model.
    ///
    /// # Panics
    /// Where [`try_solver`](Self::try_solver) fails.
    pub fn solver(&self, strategy: &Strategy) -> Solver {
        self.try_solver(strategy).unwrap_or_else(|mistake| panic!("{mistake}"))
    }

    /// A solver for the model, unless it needs more memory than is left, or you added a mistake
    /// to the model or the strategy.
    pub fn try_solver(&self, strategy: &Strategy) -> Result<Solver, ModelError> {
        self.model.solver_with(strategy)
    }

    /// Finds the placements in increasing order.
    pub fn increasing_order(&self) -> Strategy {
        Strategy::new().var_order(VarOrder::Input).value_order(ValueOrder::Min)
    }

    /// Finds a first placement soon, at any size. The squares near the centre lie on the longest
    /// diagonals and are the first to run out, so it fills the board from there.
    pub fn quickest_order(&self) -> Strategy {
        let n = self.column.len();
        let mut rows: Vec<usize> = (0..n).collect();
        rows.sort_by_key(|row| (2 * row + 1).abs_diff(n));
        let centre = ValueOrder::nearest(move |_, _| n as i64 / 2);
        Strategy::new()
            .branch_on(rows.iter().map(|&row| self.column[row]), VarOrder::FirstFail, centre)
            .restarts(Restarts::Luby { scale: 4 * n as u64 })
    }

    /// The column of each row's queen in a solution.
    pub fn placement(&self, solution: &Solution) -> Vec<u32> {
        self.column.iter().map(|column| solution.value(column) as u32).collect()
    }
}

/// Every solution as rows of `.` and `Q`, in increasing order of the placements.
///
/// All are held in memory, so `n` may be at most 15, where they take about 2 GB.
/// [`Queens`] gives them one at a time.
///
/// ```
/// assert_eq!(nqueens::all_boards(1), Ok(vec![vec!["Q".to_string()]]));
/// assert_eq!(nqueens::all_boards(3), Ok(vec![]));
/// assert!(nqueens::all_boards(20).is_err());
/// ```
pub fn all_boards(n: usize) -> Result<Vec<Vec<String>>, TooLarge> {
    TooLarge::check(n, 15, "a list of all boards")?;
    let queens = Queens::new(n)?;
    let row = |queen: u32| (0..).take(n).map(|at| if at == queen { 'Q' } else { '.' }).collect();
    let solutions = queens.solver(&queens.increasing_order()).solutions();
    Ok(solutions.map(|found| queens.placement(&found).into_iter().map(row).collect()).collect())
}

/// A board beyond the size that a method takes.
///
/// ```
/// let error = nqueens::Queens::new(1_000_000).unwrap_err();
/// assert_eq!(error.to_string(), "N=1000000 is too large for the engine, which takes N up to 5000");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("N={n} is too large for {method}, which takes N up to {max_n}")]
pub struct TooLarge {
    n: usize,
    max_n: usize,
    method: &'static str,
}

impl TooLarge {
    pub(crate) fn check(n: usize, max_n: usize, method: &'static str) -> Result<(), Self> {
        if n <= max_n { Ok(()) } else { Err(Self { n, max_n, method }) }
    }
}
