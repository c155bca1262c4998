//! Every change on the current path, in order, with its cause.

use crate::model::IntVar;
use crate::store::{Atom, Domains, Events, Relation};

const NONE: u32 = u32::MAX;
/// About 250 MB. Bounds that creep across a wide range would otherwise fill any memory.
const MOST_STEPS: usize = if cfg!(test) { 1 << 14 } else { 1 << 22 };

/// An atom that became true.
#[derive(Clone, Copy)]
pub(crate) struct Step {
    pub(crate) atom: Atom,
    /// For a bound, what it was before.
    pub(crate) before: i64,
    pub(crate) level: u32,
    pub(crate) cause: Cause,
    /// The previous step of the same variable and relation.
    previous: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    Decision,
    /// It holds everywhere, like a bound on the objective.
    Fact,
    /// It follows from the decisions so far, in no known way.
    Decisions,
    /// A range of [`History::reasons`].
    Listed {
        start: u32,
        end: u32,
    },
    /// The propagator will say, when asked.
    Later {
        propagator: u32,
        hint: u32,
    },
    Nogood(u32),
    /// A bound moved on, across holes.
    Holes,
    /// A bound that follows from `x = v`.
    Assignment,
    /// `x = v`, because the bounds met.
    Bounds,
}

#[derive(Clone)]
pub(crate) struct History {
    pub(crate) steps: Vec<Step>,
    pub(crate) reasons: Vec<Atom>,
    /// True atoms that no solution satisfies together, after a conflict.
    pub(crate) conflict: Vec<Atom>,
    /// While an observer waits for them: the atoms applied, and how many values they removed.
    pub(crate) journal: Option<(Vec<Atom>, u64)>,
    /// If set, an untrue reason is left for the audit to report.
    pub(crate) is_audited: bool,
    /// The domains at the root: what is true there needs no reason.
    root: Domains,
    /// By variable and relation, the latest step.
    latest: Vec<[u32; 4]>,
    /// By level from 1: its decision, and the length of `reasons` before it.
    levels: Vec<(Atom, usize)>,
    /// The level at which the history grew too long, and from which on nothing is recorded.
    full_since: Option<u32>,
}

impl History {
    pub(crate) fn new(root: &Domains) -> Self {
        Self {
            steps: Vec::new(),
            reasons: Vec::new(),
            conflict: Vec::new(),
            latest: vec![[NONE; 4]; root.var_count()],
            root: root.clone(),
            journal: None,
            is_audited: false,
            levels: Vec::new(),
            full_since: None,
        }
    }

    /// A history that records nothing, and so asks for no reasons. It can still keep a journal.
    pub(crate) fn disabled() -> Self {
        Self { full_since: Some(0), ..Self::new(&Domains::new([].iter())) }
    }

    pub(crate) fn is_full(&self) -> bool {
        self.full_since.is_some()
    }

    pub(crate) fn decisions(&self) -> impl DoubleEndedIterator<Item = Atom> + '_ {
        self.levels.iter().map(|&(decision, _)| decision)
    }

    /// Makes an atom true that is not false, and records all that this does to its domain.
    /// A decision must come straight after a new level of the store.
    pub(crate) fn apply(&mut self, atom: Atom, cause: Cause, domains: &mut Domains) {
        if cause == Cause::Decision {
            self.levels.push((atom, self.reasons.len()));
        }
        if domains.is_true(atom) {
            return;
        }
        let x = atom.int_var();
        let (mut min, mut max) = (domains.min(x), domains.max(x));
        let size = if self.journal.is_some() { domains.size(x) } else { 0 };
        domains.enforce(atom).expect("the atom is not false");
        if let Some((atoms, removed)) = &mut self.journal {
            atoms.push(atom);
            *removed = removed.saturating_add(size - domains.size(x));
        }
        if self.steps.len().max(self.reasons.len()) >= MOST_STEPS && domains.level > 0 {
            self.full_since.get_or_insert(domains.level);
        }
        if self.is_full() {
            return;
        }

        let level = domains.level;
        let before = match atom.relation {
            Relation::AtLeast => std::mem::replace(&mut min, atom.value),
            Relation::AtMost => std::mem::replace(&mut max, atom.value),
            Relation::Is | Relation::IsNot => atom.value,
        };
        self.push(atom, before, level, cause);
        let is_assignment = atom.relation == Relation::Is;
        let knock_on = if is_assignment { Cause::Assignment } else { Cause::Holes };
        if domains.min(x) > min {
            self.push(x.ge(domains.min(x)), min, level, knock_on);
        }
        if domains.max(x) < max {
            self.push(x.le(domains.max(x)), max, level, knock_on);
        }
        if let Some(value) = domains.value(x).filter(|_| !is_assignment) {
            self.push(x.is(value), value, level, Cause::Bounds);
        }
    }

    fn push(&mut self, atom: Atom, before: i64, level: u32, cause: Cause) {
        let latest = &mut self.latest[atom.var.index as usize][atom.relation as usize];
        let previous = std::mem::replace(latest, self.steps.len() as u32);
        self.steps.push(Step { atom, before, level, cause, previous });
    }

    /// The steps of one variable and relation, the latest first, each with its position.
    pub(crate) fn chain(
        &self,
        x: IntVar,
        relation: Relation,
    ) -> impl Iterator<Item = (usize, &Step)> {
        let at = |position: u32| Some((position as usize, self.steps.get(position as usize)?));
        std::iter::successors(at(self.latest[x.index()][relation as usize]), move |(_, step)| {
            at(step.previous)
        })
    }

    /// The step that made a true atom true, and the least that is needed of that step's atom.
    /// `None` if it is true everywhere.
    pub(crate) fn origin(&self, atom: Atom, domains: &Domains) -> Option<(usize, Atom)> {
        if self.root.is_true(atom) {
            return None;
        }
        let (x, value) = (atom.int_var(), atom.value);
        let mut chain = self.chain(x, atom.relation);
        let (position, step) = match atom.relation {
            Relation::AtLeast => chain.find(|(_, step)| step.before < value)?,
            Relation::AtMost => chain.find(|(_, step)| step.before > value)?,
            Relation::Is => chain.next()?,
            Relation::IsNot => match chain.find(|(_, step)| step.atom.value == value) {
                Some(hole) => hole,
                None if value < domains.min(x) => return self.origin(x.ge(value + 1), domains),
                None => return self.origin(x.le(value - 1), domains),
            },
        };
        (step.level > 0 && step.cause != Cause::Fact).then_some((position, atom))
    }

    pub(crate) fn undo_above(&mut self, level: u32) {
        if let Some(&(_, reasons)) = self.levels.get(level as usize) {
            self.reasons.truncate(reasons);
            self.levels.truncate(level as usize);
        }
        self.full_since = self.full_since.filter(|&since| since <= level);
        self.drop_steps_while(|step| step.level > level);
    }

    /// What holds at the root is never explained, so it need not be kept.
    pub(crate) fn forget_root(&mut self) {
        for step in &self.steps {
            self.root.enforce(step.atom).expect("it is true at the root");
        }
        self.root.announce_changes(Events::default(), |_, _| ());
        self.reasons.clear();
        self.drop_steps_while(|_| true);
    }

    fn drop_steps_while(&mut self, is_dropped: impl Fn(&Step) -> bool) {
        while let Some(step) = self.steps.pop_if(|step| is_dropped(step)) {
            self.latest[step.atom.var.index as usize][step.atom.relation as usize] = step.previous;
        }
    }
}
