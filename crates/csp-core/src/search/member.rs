//! What all searches that take turns have in common.

use std::cell::{Cell, RefCell};
use std::sync::Arc;

use super::{Incumbent, Statistics, TreeMember};
use crate::compile::{Compiled, Leads};
use crate::learn::{ClauseList, Learner};
use crate::limits::{Budget, Interrupt};
use crate::model::{Checker, Model, Roster, Solution};
use crate::store::Domains;
use crate::vars::{Atom, IntVar};

/// The most atoms of shared clauses. As many again may go to units.
const MOST_SHARED_ATOMS: usize = 1 << 20;

pub(crate) enum Finding {
    /// It has yet to be checked, and offered to the incumbent.
    Solution(Solution),
    /// There is no other solution, or no better one.
    Proof,
    /// It can do no more.
    Nothing,
}

/// A search that takes turns with others. A turn ends when its budget pauses it.
pub(crate) trait Member: Send {
    fn advance(&mut self, board: &Board) -> Result<Finding, Interrupt>;

    fn budget(&mut self) -> &mut Budget;

    fn statistics(&self) -> Statistics;

    /// Near 1 if what it has done so far makes it worth more of the work.
    fn promise(&self) -> f64 {
        0.0
    }

    fn as_tree(&mut self) -> Option<&mut TreeMember> {
        None
    }

    /// Its engine, if that can serve another question about the same program.
    fn into_compiled(self: Box<Self>) -> Option<Compiled> {
        None
    }
}

/// What the members of one thread share.
pub(crate) struct Board {
    /// The model's.
    pub(crate) vars: Arc<Roster>,
    pub(crate) incumbent: Option<Arc<Incumbent>>,
    /// Clauses over the presolved program that every better solution satisfies.
    clauses: RefCell<SharedClauses>,
    relaxed: RefCell<Leads>,
    /// How much of those the other threads have heard of.
    told_clauses: Cell<usize>,
    is_relaxed_untold: Cell<bool>,
}

#[derive(Default)]
struct SharedClauses {
    clauses: Vec<Box<[Atom]>>,
    atoms: usize,
}

impl SharedClauses {
    fn push(&mut self, clause: &[Atom]) {
        if self.atoms < MOST_SHARED_ATOMS * if clause.len() == 1 { 2 } else { 1 } {
            self.atoms += clause.len();
            self.clauses.push(clause.into());
        }
    }
}

/// What is new on a board, for those of other threads.
pub(crate) struct Notes {
    clauses: Vec<Box<[Atom]>>,
    relaxed: Option<Leads>,
}

impl Board {
    pub(crate) fn new(vars: Arc<Roster>, incumbent: Option<Arc<Incumbent>>) -> Self {
        let (clauses, relaxed, told_clauses, is_relaxed_untold) = Default::default();
        Self { vars, incumbent, clauses, relaxed, told_clauses, is_relaxed_untold }
    }

    pub(crate) fn take_notes(&self) -> Notes {
        let clauses = &self.clauses.borrow().clauses;
        Notes {
            clauses: clauses[self.told_clauses.replace(clauses.len())..].to_vec(),
            relaxed: self.is_relaxed_untold.take().then(|| self.relaxed()),
        }
    }

    /// Its own notes have been taken.
    pub(crate) fn take_up(&mut self, notes: &Notes) {
        let shared = self.clauses.get_mut();
        notes.clauses.iter().for_each(|clause| shared.push(clause));
        self.told_clauses.set(shared.clauses.len());
        if let Some(leads) = &notes.relaxed {
            self.relaxed.replace(leads.clone());
        }
    }

    pub(super) fn solution_in(&self, domains: &Domains) -> Finding {
        Finding::Solution(Solution::read(&self.vars, domains))
    }

    /// The solution with these values, by variable, if they are one. A search on the dataflow graph
    /// only guesses at that. `root` has the assumptions, which the model knows nothing of.
    pub(super) fn confirm(
        &self,
        values: &[i64],
        model: &Model,
        root: &Domains,
        checker: &mut Checker,
    ) -> Option<Solution> {
        let values = &values[..self.vars.len()];
        let is_allowed =
            (0..).zip(values).all(|(index, &value)| root.contains(IntVar::at(index), value));
        (is_allowed && checker.check(model, values).is_ok())
            .then(|| Solution::new(&self.vars, |x| values[x.index()]))
    }

    pub(crate) fn has_relaxed(&self) -> bool {
        !self.relaxed.borrow().point.is_empty()
    }

    pub(super) fn relaxed(&self) -> Leads {
        self.relaxed.borrow().clone()
    }

    pub(super) fn set_relaxed(&self, leads: Leads) {
        self.relaxed.replace(leads);
        self.is_relaxed_untold.set(true);
    }
}

/// One learner's link to the shared clauses.
pub(crate) struct Exchange {
    /// The first variables, which mean the same to the others. Those that an engine adds differ.
    shared_vars: usize,
    read: usize,
    /// Whether its clauses hold for the others too.
    gives: bool,
}

impl Exchange {
    pub(crate) fn new(shared_vars: usize) -> Self {
        Self { shared_vars, read: 0, gives: true }
    }

    /// For a learner that leaves out some solutions.
    pub(crate) fn only_taking(shared_vars: usize) -> Self {
        Self { gives: false, ..Self::new(shared_vars) }
    }

    /// Passes on what `learner` has for the others, and has it defer what they have for it.
    pub(super) fn trade(&mut self, learner: &mut Learner, board: &Board) {
        let shared = &mut *board.clauses.borrow_mut();
        let is_shared =
            |clause: &[Atom]| clause.iter().all(|it| it.var().index() < self.shared_vars);
        shared.clauses[self.read..]
            .iter()
            .filter(|clause| is_shared(clause))
            .for_each(|clause| learner.deferred.push(clause.iter().copied()));
        if self.gives {
            let exports = learner.exports.replace(ClauseList::default()).unwrap_or_default();
            exports.iter().filter(|clause| is_shared(clause)).for_each(|it| shared.push(it));
        }
        self.read = shared.clauses.len();
        if let Some(incumbent) = &board.incumbent {
            let floor = !incumbent.objective.cheaper_than(incumbent.bound());
            incumbent
                .cut()
                .into_iter()
                .chain([floor])
                .for_each(|unit| learner.deferred.push([unit]));
        }
    }
}
