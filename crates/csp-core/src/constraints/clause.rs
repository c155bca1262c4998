//! A clause: at least one of some atoms is true. When all but one are false, that one is made
//! true. Two atoms that are not false are kept in front, so most runs are O(1).

use crate::{
    Atom, Cell, Conflict, Constraint, Context, Definition, IntVar, Model, Post, Priority,
    Propagator, Setup, all_of, any_of,
};

/// The constraint that at least one of `atoms` is true. Boolean variables serve as atoms too.
///
/// ```
/// use csp_core::{Model, clause};
///
/// let mut model = Model::new();
/// let (x, b) = (model.int_var(0..10), model.bool_var());
/// model.require(clause([x.le(1), x.is(7), b.is_true()]));
/// assert_eq!(model.solver()?.count().exact(), Some(13));
/// # Ok::<(), csp_core::ModelError>(())
/// ```
pub fn clause(atoms: impl IntoIterator<Item: Into<Atom>>) -> Constraint {
    let atoms: Vec<Atom> = atoms.into_iter().map(Into::into).collect();
    Constraint::built_in(AnyOf { scope: atoms.iter().map(|atom| atom.int_var()).collect(), atoms })
}

pub(super) struct AnyOf {
    pub(super) atoms: Vec<Atom>,
    scope: Vec<IntVar>,
}

impl Definition for AnyOf {
    fn kind(&self) -> &'static str {
        "clause"
    }

    fn scope(&self) -> &[IntVar] {
        &self.scope
    }

    fn holds(&self, values: &[i64]) -> bool {
        self.atoms.iter().zip(values).any(|(atom, &value)| atom.accepts(value))
    }

    fn show(&self, model: &Model) -> String {
        any_of(&self.atoms).definition.show(model)
    }

    fn post(&self, post: &mut Post) {
        post.clause(self.atoms.iter().copied());
    }

    fn opposite(&self) -> Option<Constraint> {
        Some(all_of(self.atoms.iter().map(|&atom| !atom)))
    }
}

/// The propagator, for two atoms or more that the model's network of clauses cannot take.
#[derive(Clone)]
pub(crate) struct Clause {
    atoms: Vec<Atom>,
    is_satisfied: Cell,
}

impl Clause {
    pub(crate) fn new(atoms: Vec<Atom>) -> Self {
        Self { atoms, is_satisfied: Cell::default() }
    }
}

impl Propagator for Clause {
    fn attach(&mut self, setup: &mut Setup) {
        for &atom in &self.atoms {
            setup.watch(atom.int_var(), (!atom).event_that_makes_true());
        }
        setup.priority(Priority::Cheap);
        setup.idempotent();
        self.is_satisfied = setup.off_switch();
    }

    fn propagate(&mut self, cx: &mut impl Context) -> Result<(), Conflict> {
        let atoms = &mut self.atoms;
        for front in 0..2 {
            match (front..atoms.len()).find(|&place| !cx.is_false(atoms[place])) {
                Some(place) if cx.is_true(atoms[place]) => {
                    atoms.swap(0, place);
                    cx.set(self.is_satisfied, 1);
                    return Ok(());
                }
                Some(place) => atoms.swap(front, place),
                None => {
                    return cx.enforce(atoms[0], |why| {
                        atoms[1..].iter().for_each(|&atom| why.push(!atom))
                    });
                }
            }
        }
        Ok(())
    }
}
