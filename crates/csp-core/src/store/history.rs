//! Every change on the current path, in order, with its cause.

use super::removals::Removals;
use super::{Domains, Events};
use crate::limits::Capacities;
use crate::vars::{Atom, IntVar, Literal, Relation, VarId};

/// In place of a position: no step, because the atom holds everywhere.
pub(crate) const NO_STEP: u32 = u32::MAX;

pub(crate) const LOWER: usize = 0;
pub(crate) const UPPER: usize = 1;

/// An atom that became true.
#[derive(Clone, Copy)]
pub(crate) struct Step {
    pub(crate) var: u32,
    pub(crate) relation: Relation,
    pub(crate) value: i64,
    pub(crate) effect: Effect,
    /// The lower and the upper bound just before.
    pub(crate) before: [i64; 2],
    pub(crate) level: u32,
    pub(crate) cause: Cause,
    /// The variable's previous step on each bound. For a hole, the first is the previous hole.
    previous: [u32; 2],
}

/// What a step does to its domain.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Effect {
    RaisesMin,
    LowersMax,
    MakesHole,
    /// Both bounds move to the value.
    Assigns,
    /// The variable had two values at the root, so this one step says all there is about it.
    Settles,
    /// Nothing moves: it records that the bounds have met.
    NotesValue,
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
    /// The clause at this place in the store, all of whose literals but the first are false.
    Clause(u32),
    /// A clause of two literals, and this one's opposite is the other.
    Implied(Literal),
    /// A bound moved on, across holes.
    Holes,
    /// `x = v`, because the bounds met.
    Bounds,
}

/// A variable's latest steps.
#[derive(Clone, Copy)]
struct Latest {
    bounds: [u32; 2],
    hole: u32,
    fixing: u32,
    is_two_valued: bool,
}

#[derive(Clone, Copy)]
struct Level {
    decision: Atom,
    steps: usize,
    reasons: usize,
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
    pub(crate) root: Domains,
    latest: Vec<Latest>,
    removals: Removals,
    /// From level 1.
    levels: Vec<Level>,
    /// The level and the position at which the history grew too long. Steps from there on have
    /// no reasons, and stay only until the clauses have seen them.
    full_since: Option<(u32, usize)>,
    most_steps: usize,
}

impl Step {
    #[inline]
    pub(crate) fn atom(&self) -> Atom {
        Atom { var: VarId::unowned(self.var), relation: self.relation, value: self.value }
    }
}

impl History {
    pub(crate) fn new(root: &Domains, capacities: &Capacities) -> Self {
        let mut history = Self {
            steps: Vec::new(),
            reasons: Vec::new(),
            conflict: Vec::new(),
            latest: Vec::new(),
            removals: Removals::new(capacities.indexed_span),
            root: Domains::empty(),
            journal: None,
            is_audited: false,
            levels: Vec::new(),
            full_since: None,
            most_steps: capacities.steps,
        };
        history.add_vars(root);
        history
    }

    /// Takes on the variables that `root` has gained.
    pub(crate) fn add_vars(&mut self, root: &Domains) {
        self.root.add_vars(root);
        self.removals.make_room_for(root.var_count());
        self.latest.extend((self.latest.len()..root.var_count()).map(|index| Latest {
            bounds: [NO_STEP; 2],
            hole: NO_STEP,
            fixing: NO_STEP,
            is_two_valued: root.size(IntVar::at(index as u32)) == 2,
        }));
    }

    /// A history that records nothing, and so asks for no reasons. It can still keep a journal.
    pub(crate) fn disabled() -> Self {
        Self { full_since: Some((0, 0)), ..Self::new(&Domains::empty(), &Capacities::default()) }
    }

    #[inline]
    pub(crate) fn is_full(&self) -> bool {
        self.full_since.is_some()
    }

    #[inline]
    pub(crate) fn is_two_valued(&self, var: u32) -> bool {
        self.latest[var as usize].is_two_valued
    }

    pub(crate) fn decisions(&self) -> impl Iterator<Item = Atom> + '_ {
        self.levels.iter().map(|level| level.decision)
    }

    pub(crate) fn decision_at(&self, level: u32) -> Atom {
        self.levels[level as usize - 1].decision
    }

    /// The position of a level's first step.
    pub(crate) fn start_of(&self, level: u32) -> u32 {
        self.levels[level as usize - 1].steps as u32
    }

    /// Makes an atom true that is not false. A decision must come straight after a new level of
    /// the store.
    pub(crate) fn apply(&mut self, atom: Atom, cause: Cause, domains: &mut Domains) {
        if cause == Cause::Decision {
            let (steps, reasons) = (self.steps.len(), self.reasons.len());
            self.levels.push(Level { decision: atom, steps, reasons });
        }
        if !domains.is_true(atom) {
            self.apply_open(atom, cause, domains);
        }
    }

    /// Makes an open atom true, and records all that this does to its domain.
    pub(crate) fn apply_open(&mut self, atom: Atom, cause: Cause, domains: &mut Domains) {
        let (x, level) = (atom.int_var(), domains.level);
        let effect = match (self.latest.get(x.index()), atom.relation) {
            (None, _) => {
                self.enforce(atom, domains);
                return;
            }
            (Some(latest), _) if latest.is_two_valued => return self.settle(atom, cause, domains),
            (_, Relation::AtLeast) => Effect::RaisesMin,
            (_, Relation::AtMost) => Effect::LowersMax,
            (_, Relation::IsNot) => Effect::MakesHole,
            (_, Relation::Is) => Effect::Assigns,
        };
        let mut bounds = self.enforce(atom, domains);
        self.push(atom, effect, bounds, level, cause);
        match effect {
            Effect::RaisesMin => bounds[LOWER] = atom.value,
            Effect::LowersMax => bounds[UPPER] = atom.value,
            Effect::MakesHole => {}
            _ => return,
        }
        let (min, max) = (domains.min(x), domains.max(x));
        if min > bounds[LOWER] {
            self.push(x.ge(min), Effect::RaisesMin, bounds, level, Cause::Holes);
        } else if max < bounds[UPPER] {
            self.push(x.le(max), Effect::LowersMax, bounds, level, Cause::Holes);
        }
        if min == max {
            self.push(x.is(min), Effect::NotesValue, [min, max], level, Cause::Bounds);
        }
    }

    /// [`apply_open`](Self::apply_open) for a variable that had two values at the root.
    #[inline(always)]
    pub(crate) fn settle(&mut self, atom: Atom, cause: Cause, domains: &mut Domains) {
        let bounds = self.enforce(atom, domains);
        self.push(atom, Effect::Settles, bounds, domains.level, cause);
    }

    /// Returns the bounds as they were.
    #[inline(always)]
    fn enforce(&mut self, atom: Atom, domains: &mut Domains) -> [i64; 2] {
        let bounds = [domains.min(atom.int_var()), domains.max(atom.int_var())];
        match &mut self.journal {
            None => domains.enforce(atom).expect("the atom is open"),
            Some(journal) => enforce_in_journal(atom, journal, domains),
        }
        if self.steps.len().max(self.reasons.len()) >= self.most_steps && domains.level > 0 {
            self.full_since.get_or_insert((domains.level, self.steps.len()));
        }
        bounds
    }

    #[inline(always)]
    fn push(&mut self, atom: Atom, effect: Effect, before: [i64; 2], level: u32, cause: Cause) {
        let (var, position) = (atom.var.index, self.steps.len() as u32);
        let latest = &mut self.latest[var as usize];
        let mut previous = latest.bounds;
        match effect {
            _ if self.full_since.is_some() => {}
            Effect::RaisesMin => latest.bounds[LOWER] = position,
            Effect::LowersMax => latest.bounds[UPPER] = position,
            Effect::MakesHole => {
                previous[0] = std::mem::replace(&mut latest.hole, position);
                self.removals.note(var, atom.value, position, &self.root);
            }
            Effect::NotesValue => latest.fixing = position,
            Effect::Assigns | Effect::Settles => {
                (latest.bounds, latest.fixing) = ([position; 2], position)
            }
        }
        let Atom { relation, value, .. } = atom;
        self.steps.push(Step { var, relation, value, effect, before, level, cause, previous });
    }

    /// The steps that moved the [`LOWER`] or the [`UPPER`] bound, the latest first, each with
    /// its position.
    #[inline(always)]
    pub(crate) fn moves(&self, x: IntVar, side: usize) -> impl Iterator<Item = (u32, &Step)> {
        self.chain(self.latest[x.index()].bounds[side], side)
    }

    /// The steps that removed one value each, the latest first, each with its position.
    #[inline(always)]
    pub(crate) fn holes(&self, x: IntVar) -> impl Iterator<Item = (u32, &Step)> {
        self.chain(self.latest[x.index()].hole, 0)
    }

    #[inline(always)]
    fn hole_at(&self, x: IntVar, value: i64) -> Option<(u32, &Step)> {
        let is_it = |(_, step): &(u32, &Step)| {
            (step.var, step.value, step.effect) == (x.id.index, value, Effect::MakesHole)
        };
        match self.removals.get(x.id.index, value) {
            Some(position) => self.chain(position, 0).next().filter(is_it),
            None => self.holes(x).find(is_it),
        }
    }

    #[inline(always)]
    fn chain(&self, mut position: u32, link: usize) -> impl Iterator<Item = (u32, &Step)> {
        std::iter::from_fn(move || {
            let step = self.steps.get(position as usize)?;
            Some((std::mem::replace(&mut position, step.previous[link]), step))
        })
    }

    /// The bound that `x` had just before `position`, if it has moved since.
    #[inline(always)]
    pub(crate) fn bound_before(&self, x: IntVar, side: usize, position: u32) -> Option<i64> {
        let (mut next, mut bound) = (self.latest[x.index()].bounds[side], None);
        while next != NO_STEP && next >= position {
            let step = &self.steps[next as usize];
            (next, bound) = (step.previous[side], Some(step.before[side] + x.offset));
        }
        bound
    }

    /// The position of the step that made a true atom true. `None` if it is true everywhere.
    #[inline]
    pub(crate) fn origin(&self, atom: Atom, domains: &Domains) -> Option<u32> {
        let (position, step) = self.step_that_made(atom, domains)?;
        (step.level > 0 && !matches!(step.cause, Cause::Fact)).then_some(position)
    }

    /// The same with the step, also for one that needs no reason.
    #[inline(always)]
    pub(crate) fn step_that_made(&self, atom: Atom, domains: &Domains) -> Option<(u32, &Step)> {
        let (x, value) = (atom.int_var(), atom.value);
        let passed_below = |value| self.moves(x, LOWER).find(|it| it.1.before[LOWER] < value);
        let passed_above = |value| self.moves(x, UPPER).find(|it| it.1.before[UPPER] > value);
        match atom.relation {
            Relation::AtLeast => passed_below(value),
            Relation::AtMost => passed_above(value),
            Relation::Is => self.chain(self.latest[x.index()].fixing, 0).next(),
            Relation::IsNot if !self.root.contains(x, value) => None,
            Relation::IsNot => match self.hole_at(x, value) {
                None if value < domains.min(x) => passed_below(value + 1),
                None => passed_above(value - 1),
                hole => hole,
            },
        }
    }

    pub(crate) fn undo_above(&mut self, level: u32) {
        let Some(&Level { steps, reasons, .. }) = self.levels.get(level as usize) else { return };
        self.forget_overflow();
        self.full_since = self.full_since.filter(|&(since, _)| since <= level);
        self.reasons.truncate(reasons);
        self.levels.truncate(level as usize);
        self.unlink_from(steps);
    }

    /// For a search that backtracks without telling its history: drops the steps that `domains`
    /// no longer have, and all the reasons.
    pub(crate) fn return_to(&mut self, domains: &Domains) {
        self.forget_overflow();
        let kept = self.steps.partition_point(|step| domains.is_true(step.atom()));
        self.full_since = self.full_since.filter(|&(_, position)| position <= kept);
        self.reasons.clear();
        self.unlink_from(kept);
    }

    /// What holds at the root is never explained, so it need not be kept.
    pub(crate) fn forget_root(&mut self) {
        for step in &self.steps {
            self.root.enforce(step.atom()).expect("it is true at the root");
        }
        self.root.announce_changes(Events::default(), |_, _| ());
        self.reasons.clear();
        self.unlink_from(0);
    }

    #[inline]
    pub(crate) fn forget_overflow(&mut self) {
        if let Some((_, position)) = self.full_since {
            self.steps.truncate(position);
        }
    }

    fn unlink_from(&mut self, position: usize) {
        for step in self.steps.iter().skip(position).rev() {
            let latest = &mut self.latest[step.var as usize];
            // No step follows the one that fixes a variable.
            latest.fixing = NO_STEP;
            match step.effect {
                Effect::MakesHole => latest.hole = step.previous[0],
                _ => latest.bounds = step.previous,
            }
        }
        self.steps.truncate(position);
    }
}

#[cold]
fn enforce_in_journal(atom: Atom, journal: &mut (Vec<Atom>, u64), domains: &mut Domains) {
    let size = domains.size(atom.int_var());
    domains.enforce(atom).expect("the atom is open");
    journal.0.push(atom);
    journal.1 = journal.1.saturating_add(size - domains.size(atom.int_var()));
}
