//! A context that asks for every reason, and panics at one that is false or does not suffice.

use std::ops::Deref;

use crate::propagate::Internal;
use crate::store::{Store, WordVar, ones};
use crate::{Atom, Conflict, Context, Domains, IntVar, Reason};

pub(crate) struct Auditor<'a> {
    pub(crate) store: &'a mut Store,
    pub(crate) watched: &'a [IntVar],
    /// Every solution of the model, as values by variable index.
    pub(crate) solutions: &'a [Vec<i64>],
}

impl Auditor<'_> {
    fn check(&self, conclusion: Option<Atom>, reason: impl FnOnce(&mut Reason)) {
        let mut atoms = Vec::new();
        reason(&mut Reason { domains: self.store, atoms: &mut atoms, watched: self.watched });
        assert!(atoms.iter().all(|&atom| self.is_true(atom)), "{atoms:?} is not true yet");
        for solution in self.solutions {
            let holds = |atom: &Atom| atom.accepts(solution[atom.int_var().index()]);
            let follows = !atoms.iter().all(holds) || conclusion.as_ref().is_some_and(holds);
            assert!(follows, "{atoms:?} does not imply {conclusion:?}: see {solution:?}");
        }
    }
}

impl Context for Auditor<'_> {
    fn enforce(&mut self, atom: Atom, reason: impl FnOnce(&mut Reason)) -> Result<(), Conflict> {
        if !self.is_true(atom) {
            self.check(Some(atom), reason);
        }
        self.store.domains.enforce(atom)
    }

    fn fail(&mut self, reason: impl FnOnce(&mut Reason)) -> Conflict {
        self.check(None, reason);
        Conflict(())
    }
}

impl Internal for Auditor<'_> {
    fn store(&mut self) -> &mut Store {
        self.store
    }

    fn keep_bits(
        &mut self,
        x: WordVar,
        keep: u64,
        reason: impl Fn(&mut Reason, usize),
    ) -> Result<(), Conflict> {
        for position in ones(self.bits(x) & !keep) {
            let var = IntVar { id: crate::model::VarId { index: x.var, owner: 0 }, offset: 0 };
            let value = self.word_origin(var).unwrap()
                + (position as i64 - i64::from(x.shift)).rem_euclid(64);
            self.remove(var, value, |why| reason(why, position))?;
        }
        Ok(())
    }
}

impl Deref for Auditor<'_> {
    type Target = Domains;

    fn deref(&self) -> &Domains {
        self.store
    }
}
