//! The learned nogoods. Each watches its first two atoms, and does nothing while neither is true
//! (Moskewicz, Madigan, Zhao, Zhang and Malik, 2001).

use super::history::Step;
use super::{Cause, History, Lesson};
use crate::store::{Atom, Conflict, Domains, Relation};

/// The store is halved when it holds this many nogoods, or this many atoms.
const MOST_NOGOODS: usize = if cfg!(test) { 8 } else { 8000 };
const MOST_ATOMS: usize = 4_000_000;

#[derive(Clone)]
pub(crate) struct Nogoods {
    /// A deleted one has no atoms, and its place is in `free`.
    nogoods: Vec<Nogood>,
    free: Vec<u32>,
    atom_count: usize,
    /// By variable and relation.
    watches: Vec<[Vec<Watch>; 4]>,
    /// The steps of the history before this one have been looked at.
    seen: usize,
}

#[derive(Clone, Default)]
struct Nogood {
    atoms: Vec<Atom>,
    glue: u32,
}

#[derive(Clone, Copy)]
struct Watch {
    /// The watched atom's value.
    value: i64,
    nogood: u32,
    /// Another of its atoms. While that is false, the nogood need not be read.
    blocker: Atom,
}

impl Nogoods {
    pub(crate) fn new(vars: usize) -> Self {
        Self {
            nogoods: Vec::new(),
            free: Vec::new(),
            atom_count: 0,
            watches: vec![Default::default(); vars],
            seen: 0,
        }
    }

    pub(crate) fn atoms(&self, id: u32) -> &[Atom] {
        &self.nogoods[id as usize].atoms
    }

    /// Stores a nogood. Returns the cause for which its first atom is now false.
    pub(crate) fn add(&mut self, lesson: Lesson, history: &History) -> Cause {
        let [first, second, ..] = lesson.nogood[..] else { return Cause::Fact };
        if self.nogoods.len() - self.free.len() >= MOST_NOGOODS || self.atom_count >= MOST_ATOMS {
            self.drop_worse_half(history);
        }
        let id = self.free.pop().unwrap_or_else(|| {
            self.nogoods.push(Nogood::default());
            self.nogoods.len() as u32 - 1
        });
        self.atom_count += lesson.nogood.len();
        self.nogoods[id as usize] = Nogood { atoms: lesson.nogood, glue: lesson.glue };
        self.watch(first, id, second);
        self.watch(second, id, first);
        Cause::Nogood(id)
    }

    pub(crate) fn rewind(&mut self, steps: usize) {
        self.seen = self.seen.min(steps);
    }

    /// Follows up the new steps of the history, and those that this adds.
    pub(crate) fn propagate(
        &mut self,
        history: &mut History,
        domains: &mut Domains,
    ) -> Result<(), Conflict> {
        while let Some(&step) = history.steps.get(self.seen) {
            self.seen += 1;
            self.visit_watches(step, step.atom.relation, history, domains)?;
            if matches!(step.atom.relation, Relation::AtLeast | Relation::AtMost) {
                self.visit_watches(step, Relation::IsNot, history, domains)?;
            }
        }
        if domains.level == 0 {
            history.forget_root();
            self.seen = 0;
        }
        Ok(())
    }

    fn visit_watches(
        &mut self,
        step: Step,
        relation: Relation,
        history: &mut History,
        domains: &mut Domains,
    ) -> Result<(), Conflict> {
        let (var, before, now) = (step.atom.var, step.before, step.atom.value);
        // The values of the watched atoms that this step makes true.
        let woken = match (step.atom.relation, relation) {
            (Relation::AtLeast, Relation::AtLeast) => before + 1..=now,
            (Relation::AtLeast, _) => before..=now - 1,
            (Relation::AtMost, Relation::AtMost) => now..=before - 1,
            (Relation::AtMost, _) => now + 1..=before,
            _ => now..=now,
        };
        let mut watches = std::mem::take(&mut self.watches[var.index as usize][relation as usize]);
        let mut outcome = Ok(());
        watches.retain_mut(|watch| {
            if !woken.contains(&watch.value) || outcome.is_err() || domains.is_false(watch.blocker)
            {
                return true;
            }
            let atoms = &mut self.nogoods[watch.nogood as usize].atoms;
            if (atoms[0].var.index, atoms[0].relation, atoms[0].value)
                == (var.index, relation, watch.value)
            {
                atoms.swap(0, 1);
            }
            let first = atoms[0];
            watch.blocker = first;
            if domains.is_false(first) {
                return true;
            }
            if let Some(other) = (2..atoms.len()).find(|&other| !domains.is_true(atoms[other])) {
                atoms.swap(1, other);
                let second = atoms[1];
                self.watch(second, watch.nogood, first);
                return false;
            }
            if domains.is_true(first) {
                history.conflict.clone_from(atoms);
                outcome = Err(Conflict(()));
            } else {
                history.apply(!first, Cause::Nogood(watch.nogood), domains);
            }
            true
        });
        let list = &mut self.watches[var.index as usize][relation as usize];
        watches.append(list);
        *list = watches;
        outcome
    }

    fn watch(&mut self, atom: Atom, nogood: u32, blocker: Atom) {
        let list = &mut self.watches[atom.var.index as usize][atom.relation as usize];
        list.push(Watch { value: atom.value, nogood, blocker });
    }

    /// Keeps those that are the cause of a step, and the better half of the rest.
    fn drop_worse_half(&mut self, history: &History) {
        let mut spare: Vec<bool> =
            self.nogoods.iter().map(|nogood| !nogood.atoms.is_empty()).collect();
        for step in &history.steps {
            if let Cause::Nogood(id) = step.cause {
                spare[id as usize] = false;
            }
        }
        let mut ranked: Vec<usize> = (0..spare.len()).filter(|&id| spare[id]).collect();
        ranked.sort_by_key(|&id| (self.nogoods[id].glue, self.nogoods[id].atoms.len()));
        for &id in &ranked[ranked.len() / 2..] {
            self.atom_count -= std::mem::take(&mut self.nogoods[id]).atoms.len();
            self.free.push(id as u32);
        }
        for list in self.watches.iter_mut().flatten() {
            list.retain(|watch| !self.nogoods[watch.nogood as usize].atoms.is_empty());
        }
    }
}
