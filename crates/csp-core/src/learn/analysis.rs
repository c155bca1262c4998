//! Conflict analysis: replaces atoms by their reasons, the latest first, until one alone is left
//! of the conflict's level. That is the first unique implication point (Marques-Silva and
//! Sakallah, 1999; Zhang, Madigan, Moskewicz and Malik, 2001).

use super::minimise::Minimiser;
use super::premises::{Premise, ReasonSource};
use crate::store::{Cause, History};
use crate::vars::Atom;

/// Beyond this, a bound has crept through many values, and one atom of each kind stands for all.
const MOST_INVOLVED: usize = 1000;

/// What a conflict teaches.
#[derive(Clone, Default)]
pub(crate) struct Learned {
    /// Atoms that cannot all be true, the latest first.
    pub(crate) nogood: Vec<Atom>,
    /// The level of the second: from there on, the first must be false.
    pub(crate) level: u32,
    /// How many levels the atoms come from. Fewer make a better nogood.
    pub(crate) glue: u32,
    /// The atoms that the analysis met.
    pub(crate) involved: Vec<Atom>,
    /// The clauses that it used.
    pub(super) used: Vec<u32>,
}

#[derive(Clone, Default)]
pub(super) struct Analysis {
    /// By step: how much of it the conflict needs.
    needed: Vec<Option<Premise>>,
    /// The needed steps from before the level under analysis.
    earlier: Vec<u32>,
    premises: Vec<Premise>,
    atoms: Vec<Atom>,
    minimiser: Minimiser,
}

impl Analysis {
    /// Analyses the history's conflict. Returns false if that holds already at level `floor`.
    pub(super) fn run(&mut self, floor: u32, source: &ReasonSource, learned: &mut Learned) -> bool {
        let history = source.history;
        let level_of = |position: u32| history.steps[position as usize].level;
        learned.involved.clear();
        learned.used.clear();
        let latest = self.begin(source);
        let Some(mut position) = latest.filter(|&latest| level_of(latest) > floor) else {
            return false;
        };
        let start = history.start_of(level_of(position));
        let mut open = self.need_premises(start, history);
        let point = loop {
            if let Some(goal) = self.needed[position as usize].take() {
                open -= 1;
                if open == 0 {
                    break goal;
                }
                learned.involved.push(goal.atom(history));
                if let Cause::Clause(place) = history.steps[position as usize].cause {
                    learned.used.push(place);
                }
                source.premises(goal, &mut self.atoms, &mut self.premises);
                open += self.need_premises(start, history);
            }
            position -= 1;
        };

        self.earlier.sort_unstable();
        let nogood = &mut self.premises;
        nogood.extend(self.earlier.drain(..).filter_map(|it| self.needed[it as usize].take()));
        nogood.push(point);
        learned.involved.extend(nogood.iter().map(|premise| premise.atom(history)));
        if learned.involved.len() > MOST_INVOLVED {
            learned.involved.sort_by_key(|atom| (atom.var.index, atom.relation));
            learned.involved.dedup_by_key(|atom| (atom.var.index, atom.relation));
        }
        self.minimiser.shorten(nogood, source);

        learned.nogood.clear();
        learned.nogood.extend(nogood.iter().map(|premise| premise.atom(history)));
        learned.level = nogood.get(1).map_or(0, |second| level_of(second.position));
        learned.glue =
            nogood.chunk_by(|a, b| level_of(a.position) == level_of(b.position)).count() as u32;
        true
    }

    /// The decisions that the history's conflict goes back to.
    pub(super) fn decisions_behind(&mut self, source: &ReasonSource) -> Vec<Atom> {
        let (history, mut decisions) = (source.history, Vec::new());
        self.begin(source);
        self.need_premises(0, history);
        for (position, step) in history.steps.iter().enumerate().rev() {
            match self.needed[position].take() {
                None => {}
                Some(_) if step.cause == Cause::Decision => {
                    decisions.push(history.decision_at(step.level))
                }
                Some(goal) => {
                    source.premises(goal, &mut self.atoms, &mut self.premises);
                    self.need_premises(0, history);
                }
            }
        }
        decisions.reverse();
        decisions
    }

    /// Takes the conflict as the first premises. Returns the position of the latest.
    fn begin(&mut self, source: &ReasonSource) -> Option<u32> {
        let steps = source.history.steps.len();
        self.needed.resize(self.needed.len().max(steps), None);
        self.premises.clear();
        source.locate(&source.history.conflict, steps as u32, &mut self.premises);
        self.premises.iter().map(|premise| premise.position).max()
    }

    /// Marks the premises as needed. Returns how many steps from `start` on that adds.
    #[inline]
    fn need_premises(&mut self, start: u32, history: &History) -> usize {
        let mut added = 0;
        for premise in self.premises.drain(..) {
            match &mut self.needed[premise.position as usize] {
                Some(old) => *old = old.and(premise, history),
                unseen => {
                    *unseen = Some(premise);
                    if premise.position >= start {
                        added += 1;
                    } else {
                        self.earlier.push(premise.position);
                    }
                }
            }
        }
        added
    }
}
