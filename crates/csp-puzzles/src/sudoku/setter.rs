//! Fills a grid at random, and takes out clues in a random order while the solution stays unique.

use csp_core::{Atom, IntVar, Restarts, Session, Stop, Strategy, Strength, ValueOrder, VarOrder};
use fastrand::Rng;

use super::read::sizes::{box_height, is_size};
use super::{Alphabet, Sudoku, model};
use crate::generator::Limits;
use crate::{Purpose, SizeError};

const IS_SOUND: &str = "the rules of Sudoku are a sound model";

#[derive(Debug)]
pub(crate) struct Setter {
    /// The rules alone. The clues are assumptions.
    session: Session,
    cells: Vec<IntVar>,
}

impl Setter {
    pub(crate) fn new(size: usize) -> Result<Self, SizeError> {
        let Some(box_height) = Some(size).filter(|&it| is_size(it)).and_then(box_height) else {
            return Err(SizeError(format!(
                "a Sudoku cannot have {size} rows; give a size from 4 to 25 that is not prime"
            )));
        };
        let blank =
            Sudoku { size, box_height, alphabet: Alphabet::FromOne, cells: vec![0; size * size] };
        let (model, cells) = model::model(&blank, Purpose::Why);
        // Each search is short, and what it could learn is about clues that the next one lacks.
        let strategy = match size {
            ..=9 => Strategy::new().var_order(VarOrder::FirstFail),
            _ => Strategy::new().var_order(VarOrder::DomWdeg).strength(Strength::Domain),
        };
        Ok(Self { session: model.session_with(&strategy), cells })
    }

    pub(crate) fn generate(&mut self, rng: &mut Rng, limits: Limits) -> Result<String, Stop> {
        let at_random = limits().var_order(VarOrder::FirstFail).value_order(ValueOrder::Random);
        let at_random = at_random.restarts(Restarts::Luby { scale: 100 }).seed(rng.u64(..));
        let filled = self.session.solver_with(&at_random).expect(IS_SOUND).solve();
        filled.stop.map_or(Ok(()), Err)?;
        let solution = filled.solution.expect("an empty grid can be filled");

        let clue = |&cell: &IntVar| cell.is(solution.value(cell));
        let mut clues: Vec<Atom> = self.cells.iter().map(clue).collect();
        rng.shuffle(&mut clues);
        self.session.set_limits(&limits());
        let clues = self.session.minimize_clues(clues).expect(IS_SOUND);
        clues.stop.map_or(Ok(()), Err)?;
        let symbol = |cell: &IntVar| match clues.kept.contains(&clue(cell)) {
            true => Alphabet::FromOne.symbol(solution.value(cell)),
            false => ".".into(),
        };
        Ok(self.cells.iter().map(symbol).collect())
    }
}
