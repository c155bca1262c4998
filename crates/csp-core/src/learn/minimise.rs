//! Shortens a nogood. An atom can go if its reasons lead back only to earlier atoms of the nogood
//! (Sörensson and Biere, 2009), or if a bound in the nogood implies it (Feydy, Schutt and
//! Stuckey, 2013).

use super::premises::{Premise, ReasonSource};
use crate::store::{Cause, History};
use crate::vars::{Atom, Relation};

/// How many reasons deep an atom is followed.
const DEEPEST: u32 = 30;
const NO_BOUNDS: (i64, i64) = (i64::MIN, i64::MAX);

#[derive(Clone, Copy, Default)]
enum Finding {
    #[default]
    Unknown,
    /// The nogood implies this much of the step.
    Implied(Premise),
    NotImplied,
}

#[derive(Clone, Default)]
pub(super) struct Minimiser {
    /// By step.
    findings: Vec<Finding>,
    examined: Vec<u32>,
    /// By variable, the bounds that the atoms taken so far imply.
    bounds: Vec<(i64, i64)>,
    bounded: Vec<u32>,
    /// By level, whether one of the atoms taken so far is from it.
    has_level: Vec<bool>,
    stack: Vec<Premise>,
    atoms: Vec<Atom>,
}

impl Minimiser {
    /// Takes a nogood with the latest atom last, and leaves it with that one first.
    pub(super) fn shorten(&mut self, nogood: &mut Vec<Premise>, source: &ReasonSource) {
        let history = source.history;
        let latest = nogood.last().expect("a nogood has its implication point").position;
        self.findings.resize(self.findings.len().max(history.steps.len()), Finding::Unknown);
        self.bounds.resize(source.engine.store.var_count(), NO_BOUNDS);
        self.has_level.clear();
        self.has_level.resize(source.engine.store.level as usize + 1, false);

        // Each atom may lean only on earlier ones, so that no two are dropped for each other.
        nogood.retain(|&premise| {
            let stays = premise.position == latest || !self.follows(premise, DEEPEST, source);
            self.note(premise.position, Finding::Implied(premise));
            self.tighten(premise.atom(history));
            self.has_level[history.steps[premise.position as usize].level as usize] = true;
            stays
        });
        self.examined.drain(..).for_each(|it| self.findings[it as usize] = Finding::Unknown);
        self.forget_bounds();

        nogood.reverse();
        self.drop_weaker_bounds(nogood, history);
    }

    fn drop_weaker_bounds(&mut self, latest_first: &mut Vec<Premise>, history: &History) {
        latest_first.retain(|premise| {
            let atom = premise.atom(history);
            let stays = !self.is_within_bounds(atom);
            self.tighten(atom);
            stays
        });
        self.forget_bounds();
    }

    /// Whether all the premises of `goal` are implied.
    fn follows(&mut self, goal: Premise, depth: u32, source: &ReasonSource) -> bool {
        let step = &source.history.steps[goal.position as usize];
        // Without another atom of its level, the reasons lead back to that level's decision.
        if depth == 0 || step.cause == Cause::Decision || !self.has_level[step.level as usize] {
            return false;
        }
        let start = self.stack.len();
        source.premises(goal, &mut self.atoms, &mut self.stack);
        let follows = (start..self.stack.len())
            .all(|place| self.is_implied(self.stack[place], depth - 1, source));
        self.stack.truncate(start);
        follows
    }

    #[inline]
    fn is_implied(&mut self, premise: Premise, depth: u32, source: &ReasonSource) -> bool {
        let history = source.history;
        match self.findings[premise.position as usize] {
            Finding::Implied(known) if known.and(premise, history) == known => true,
            _ if self.is_within_bounds(premise.atom(history)) => true,
            Finding::Unknown => {
                let follows = self.follows(premise, depth, source);
                let finding = if follows { Finding::Implied(premise) } else { Finding::NotImplied };
                self.note(premise.position, finding);
                follows
            }
            _ => false,
        }
    }

    #[inline]
    fn note(&mut self, position: u32, finding: Finding) {
        self.findings[position as usize] = finding;
        self.examined.push(position);
    }

    #[inline]
    fn is_within_bounds(&self, atom: Atom) -> bool {
        let (min, max) = self.bounds[atom.var.index as usize];
        match atom.relation {
            Relation::AtLeast => min >= atom.value,
            Relation::AtMost => max <= atom.value,
            Relation::Is => min == max,
            Relation::IsNot => atom.value < min || atom.value > max,
        }
    }

    #[inline]
    fn tighten(&mut self, atom: Atom) {
        let (min, max) = &mut self.bounds[atom.var.index as usize];
        match atom.relation {
            Relation::AtLeast => *min = atom.value.max(*min),
            Relation::AtMost => *max = atom.value.min(*max),
            Relation::Is => (*min, *max) = (atom.value, atom.value),
            Relation::IsNot => return,
        }
        self.bounded.push(atom.var.index);
    }

    fn forget_bounds(&mut self) {
        self.bounded.drain(..).for_each(|var| self.bounds[var as usize] = NO_BOUNDS);
    }
}
