//! Conflict analysis: replaces atoms by their reasons, the latest first, until one alone is left
//! of the conflict's level. That is the first unique implication point (Marques-Silva and
//! Sakallah, 1999; Zhang, Madigan, Moskewicz and Malik, 2001).

use super::{Cause, History, Nogoods};
use crate::propagate::Engine;
use crate::store::{Atom, Relation};

/// What a conflict teaches.
pub(crate) struct Lesson {
    /// Atoms that cannot all be true, the latest first.
    pub(crate) nogood: Vec<Atom>,
    /// The level of the second: from there on, the first must be false.
    pub(crate) level: u32,
    /// How many levels the atoms come from. Fewer make a better nogood.
    pub(crate) glue: u32,
}

#[derive(Clone, Default)]
pub(crate) struct Analysis {
    /// By step: how much of its atom the conflict needs.
    needed: Vec<Option<Atom>>,
    /// The positions of the needed steps.
    frontier: std::collections::BinaryHeap<usize>,
    reason: Vec<Atom>,
    /// The variables that the latest analysis met, by index.
    pub(crate) involved: Vec<usize>,
}

impl Analysis {
    /// Analyses the history's conflict. `None` means that it holds already at level `floor`.
    pub(crate) fn run(
        &mut self,
        floor: u32,
        history: &History,
        nogoods: &Nogoods,
        engine: &Engine,
    ) -> Option<Lesson> {
        self.involved.clear();
        if history.is_full() {
            let nogood: Vec<Atom> = history.decisions().rev().collect();
            let glue = nogood.len() as u32;
            return (glue > floor).then(|| Lesson { nogood, level: glue - 1, glue });
        }
        self.needed.resize(history.steps.len(), None);
        self.reason.clone_from(&history.conflict);
        self.need_reason(history.steps.len(), history, engine);

        let level_of = |position: usize| history.steps[position].level;
        let level = self.frontier.peek().map_or(0, |&latest| level_of(latest));
        while level > floor
            && let Some(latest) = self.frontier.pop()
        {
            if self.frontier.peek().is_none_or(|&next| level_of(next) < level) {
                self.frontier.push(latest);
                break;
            }
            let goal = self.needed[latest].take().expect("the frontier holds needed steps");
            explain(latest, goal, history, nogoods, engine, &mut self.reason);
            self.need_reason(latest, history, engine);
        }

        let (mut nogood, mut levels) = (Vec::new(), Vec::new());
        while let Some(position) = self.frontier.pop() {
            nogood.extend(self.needed[position].take());
            levels.push(level_of(position));
        }
        let second = levels.get(1).copied().unwrap_or(0);
        levels.dedup();
        (level > floor).then_some(Lesson { nogood, level: second, glue: levels.len() as u32 })
    }

    /// Moves the atoms of `reason`, which explains the step at `position`, into the frontier.
    fn need_reason(&mut self, position: usize, history: &History, engine: &Engine) {
        for atom in self.reason.drain(..) {
            let Some((origin, atom)) = history.origin(atom, &engine.store) else { continue };
            assert!(
                origin < position,
                "a propagator gave a reason that was not true yet: {atom:?}"
            );
            match &mut self.needed[origin] {
                Some(old) if atom.relation == Relation::AtMost => {
                    old.value = old.value.min(atom.value)
                }
                Some(old) => old.value = old.value.max(atom.value),
                unseen => {
                    *unseen = Some(atom);
                    self.frontier.push(origin);
                    self.involved.push(atom.var.index as usize);
                }
            }
        }
    }
}

/// Appends atoms that imply `goal`, which is the atom of the step at `position` or weaker.
pub(crate) fn explain(
    position: usize,
    goal: Atom,
    history: &History,
    nogoods: &Nogoods,
    engine: &Engine,
    reason: &mut Vec<Atom>,
) {
    let step = history.steps[position];
    let (x, value) = (step.atom.int_var(), step.atom.value);
    match step.cause {
        Cause::Decision => unreachable!("a decision is the first step of its level"),
        Cause::Fact => {}
        Cause::Decisions => reason.extend(history.decisions().take(step.level as usize)),
        Cause::Listed { start, end } => {
            reason.extend(&history.reasons[start as usize..end as usize])
        }
        Cause::Later { propagator, hint } => {
            engine.explain(propagator, hint, goal, position, history, reason)
        }
        Cause::Nogood(id) => reason.extend(&nogoods.atoms(id)[1..]),
        Cause::Assignment => reason.push(x.is(value)),
        Cause::Bounds => reason.extend([x.ge(value), x.le(value)]),
        Cause::Holes => {
            let start = Atom { value: step.before, ..goal };
            let holes = history.chain(x, Relation::IsNot).map(|(_, hole)| hole.atom);
            reason.push(start);
            reason.extend(
                holes.filter(|hole| start.accepts(hole.value) && !goal.accepts(hole.value)),
            );
        }
    }
}
