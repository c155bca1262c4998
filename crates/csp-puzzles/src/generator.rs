//! Makes up puzzles.

use csp_core::{Stop, Strategy};
use fastrand::Rng;

use crate::{regions, sudoku};

/// Makes random puzzles that have exactly one solution. The same seed gives the same ones.
///
/// ```
/// use csp_puzzles::{Generator, Inquiry, Sudoku};
///
/// let text = Generator::sudoku(9, 7)?.generate(|search| search).unwrap();
/// assert_eq!(Inquiry::new(&Sudoku::read(&text)?).count()?.answers, 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Generator {
    kind: Kind,
    rng: Rng,
}

/// Gives a strategy with the limits for a search that begins now.
pub(crate) type Limits<'a> = &'a dyn Fn() -> Strategy;

#[derive(Debug)]
enum Kind {
    Sudoku(sudoku::Setter),
    Regions(regions::Setter),
}

/// There is no puzzle of the size that a [`Generator`] was asked for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SizeError(pub(crate) String);

impl Generator {
    /// For Sudokus with `size` rows, each on one line. No clue of them can be left out.
    pub fn sudoku(size: usize, seed: u64) -> Result<Self, SizeError> {
        Ok(Self { kind: Kind::Sudoku(sudoku::Setter::new(size)?), rng: Rng::with_seed(seed) })
    }

    /// For grids of `size` connected regions, each as lines of letters.
    pub fn regions(size: usize, seed: u64) -> Result<Self, SizeError> {
        Ok(Self { kind: Kind::Regions(regions::Setter::new(size)?), rng: Rng::with_seed(seed) })
    }

    /// The text of the next puzzle, with no line break at its end. It takes many searches, and
    /// `limit` may give the strategy of each its limits.
    pub fn generate(&mut self, limit: impl Fn(Strategy) -> Strategy) -> Result<String, Stop> {
        let limits = &|| limit(Strategy::new());
        match &mut self.kind {
            Kind::Sudoku(setter) => setter.generate(&mut self.rng, limits),
            Kind::Regions(setter) => setter.generate(&mut self.rng, limits),
        }
    }
}
