//! A search tree: the state and the steps that searches with and without learning share.

use std::sync::Arc;

use super::branching::Cursor;
use super::incumbent::Leap;
use super::{Brancher, Incumbent, Mode, Restarts, Statistics};
use crate::compile::Compiled;
use crate::limits::{Budget, Interrupt};
use crate::propagate::{Engine, Halt, Happening};
use crate::tuning::TreeTuning;
use crate::vars::{Atom, IntVar};

/// The levels that count for a guess at the share that is searched. Deeper ones weigh nothing.
const WEIGHED_LEVELS: usize = 64;

/// Where a search has come to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reached {
    /// The store holds a solution.
    Solution,
    /// The search is back at the top of its tree.
    Restart,
    /// Nothing is left below the path.
    End,
}

/// Where a search goes on from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Position {
    /// Before a node that has not been counted, which this branch leads to.
    Before(Option<Atom>),
    /// In a node whose propagation is unfinished.
    Within,
    /// In a node that has survived.
    Open,
    Solution,
    End,
}

#[derive(Clone)]
pub(crate) struct Tree {
    pub(crate) compiled: Compiled,
    pub(crate) mode: Mode,
    pub(crate) brancher: Brancher,
    /// The variables that are kept singleton consistent.
    pub(crate) probed: Vec<IntVar>,
    /// When optimising, what each new solution has to beat.
    pub(crate) incumbent: Option<Arc<Incumbent>>,
    /// The cut below the solution whose values the brancher prefers.
    followed_cut: Option<Atom>,
    /// What the next decision demands of the objective, after a solution that gained little.
    next_leap: Option<Leap>,
    failures_at_solution: u64,
    /// Whether its path leaves out no solution, so that the top of the tree gives a bound.
    pub(crate) is_whole: bool,
    pub(crate) restarts: Restarts,
    /// The count of failures at which to restart next.
    restart_at: u64,
    /// The atoms that are true in the whole tree, and whether its top node has yet to apply them.
    pub(super) path: Vec<Atom>,
    pub(super) is_entering: bool,
    pub(super) position: Position,
    /// One for each decision that leads to the current node.
    pub(super) choices: Vec<Choice>,
    pub(super) cursor: Cursor,
    pub(super) depth: u64,
    pub(super) statistics: Statistics,
    pub(super) tuning: TreeTuning,
}

#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub(super) decision: Atom,
    pub(super) cursor: Cursor,
    pub(super) depth: u64,
}

impl Tree {
    pub(crate) fn new(mut compiled: Compiled, mode: Mode, brancher: Brancher) -> Self {
        compiled.engine.reset_counts();
        let tuning = compiled.options.tuning.tree;
        Self {
            compiled,
            restarts: mode.default_restarts(&tuning),
            tuning,
            mode,
            brancher,
            probed: Vec::new(),
            incumbent: None,
            followed_cut: None,
            next_leap: None,
            failures_at_solution: 0,
            is_whole: false,
            restart_at: u64::MAX,
            path: Vec::new(),
            is_entering: false,
            position: Position::End,
            choices: Vec::new(),
            cursor: Cursor::default(),
            depth: 0,
            statistics: Statistics::default(),
        }
    }

    #[inline(always)]
    pub(crate) fn engine(&self) -> &Engine {
        &self.compiled.engine
    }

    pub(crate) fn budget(&mut self) -> &mut Budget {
        &mut self.compiled.engine.state.budget
    }

    pub(crate) fn is_at_end(&self) -> bool {
        self.position == Position::End
    }

    /// Stands before the top of the tree in which all of `path` is true. The engine is at its root.
    pub(super) fn begin(&mut self, path: Vec<Atom>) {
        self.choices.clear();
        if let Some(observer) = &mut self.compiled.engine.observer {
            observer.begin_tree();
        }
        self.cursor = self.mode.first_cursor();
        self.depth = 0;
        self.path = path;
        self.is_entering = true;
        self.position = Position::Before(None);
        self.schedule_restart();
    }

    /// Takes note of where the search has come to.
    pub(super) fn arrive(&mut self, reached: Reached) {
        match reached {
            Reached::Solution => {
                self.statistics.solutions += 1;
                self.compiled.engine.note_leaf();
                self.report(Happening::Solved);
                self.position = Position::Solution;
                match self.incumbent.clone() {
                    Some(incumbent) => self.aim_beyond_solution(&incumbent),
                    // A new tree would hold this solution again.
                    None => self.restart_at = u64::MAX,
                }
            }
            Reached::Restart => {
                self.statistics.restarts += 1;
                self.report(Happening::Restarted);
                self.position = Position::Open;
                self.note_bound();
                self.follow_shared_best();
                self.mode.next_run(self.compiled.engine.budget.work(), &self.tuning);
                self.cursor = self.mode.first_cursor();
                self.brancher.shuffle_ties(self.mode.steady_phases());
                self.schedule_restart();
            }
            Reached::End => self.position = Position::End,
        }
    }

    /// Steers the search towards the solution on which it stands, and plans a leap past it.
    fn aim_beyond_solution(&mut self, incumbent: &Incumbent) {
        let store = &self.compiled.engine.store;
        self.brancher.note_better_solution(store.var_count(), |x| store.value(x));
        self.followed_cut = Some(incumbent.cut_below(store));

        let Statistics { solutions, failures, .. } = self.statistics;
        let is_creeping = solutions >= self.tuning.solutions_before_leaps;
        let was_easy = failures - self.failures_at_solution < self.tuning.easy_failures;
        self.failures_at_solution = failures;
        let gain = incumbent.gain(store);
        self.next_leap = match self.mode.follows_conflicts {
            true => gain.filter(|_| was_easy).map(Leap::Double),
            false => gain.filter(|_| is_creeping).map(Leap::Halve),
        };
    }

    /// To be called at the top of the tree.
    pub(super) fn note_bound(&self) {
        if let Some(incumbent) = self.incumbent.as_ref().filter(|_| self.is_whole) {
            incumbent.raise_bound(incumbent.objective.least_cost(self.engine()));
        }
    }

    /// A guess at the share of a depth-first tree that has been searched: at each level, that of
    /// the branches that were refuted, if two more are to come.
    pub(crate) fn explored(&self) -> f64 {
        let (mut explored, mut share, mut above) = (0.0, 1.0, 0);
        for choice in self.choices.iter().take(WEIGHED_LEVELS) {
            let refuted = (choice.depth - above).saturating_sub(1) as f64;
            above = choice.depth;
            share /= refuted + 2.0;
            explored += share * refuted;
        }
        explored
    }

    /// Takes up the values of a better solution from another search.
    pub(super) fn follow_shared_best(&mut self) {
        let Some(incumbent) = &self.incumbent else { return };
        let cut = incumbent.cut();
        if std::mem::replace(&mut self.followed_cut, cut) != cut
            && let Some(best) = incumbent.best()
        {
            let vars = self.engine().var_count();
            self.brancher.note_better_solution(vars, |x| best.at(x.index()));
        }
    }

    pub(crate) fn restart_after(&mut self, failures: u64) {
        self.restart_at = self.statistics.failures.saturating_add(failures);
    }

    fn schedule_restart(&mut self) {
        self.restart_after(self.restarts.run_length(self.statistics.restarts));
    }

    #[inline(always)]
    pub(super) fn is_restart_due(&self) -> bool {
        self.statistics.failures >= self.restart_at
    }

    pub(crate) fn statistics(&self) -> Statistics {
        let Engine { propagations, state, .. } = self.engine();
        Statistics { propagations: *propagations, checks: state.checks, ..self.statistics }
    }

    /// Counts the node that `branch` leads to, unless the search is interrupted before it.
    #[inline(always)]
    pub(super) fn count_node(&mut self, branch: Option<Atom>) -> Result<(), Interrupt> {
        let permission = self.compiled.engine.state.budget.allow_node(self.statistics.nodes);
        permission.inspect_err(|_| self.position = Position::Before(branch))?;
        if self.engine().observer.is_some() {
            self.report_node(branch);
        }
        self.statistics.nodes += 1;
        Ok(())
    }

    /// Takes the outcome of a node's propagation. Returns whether the node survived.
    #[inline(always)]
    pub(super) fn conclude(&mut self, outcome: Result<(), Halt>) -> Result<bool, Interrupt> {
        match outcome {
            Ok(()) => Ok(true),
            Err(Halt::Conflict) => {
                self.statistics.failures += 1;
                self.compiled.engine.note_leaf();
                self.report(Happening::Failed);
                Ok(false)
            }
            Err(Halt::Interrupted(interrupt)) => {
                self.position = Position::Within;
                Err(interrupt)
            }
        }
    }

    #[inline(always)]
    fn report(&self, happening: Happening) {
        if let Some(observer) = &self.engine().observer {
            observer.tell(happening, self.engine());
        }
    }

    #[cold]
    fn report_node(&mut self, branch: Option<Atom>) {
        let decisions = self.choices.len();
        let is_decision =
            branch.is_some() && branch == self.choices.last().map(|last| last.decision);
        let above = decisions - usize::from(is_decision);
        let Engine { observer, state, .. } = &mut self.compiled.engine;
        if let Some(observer) = observer {
            observer.enter(self.statistics.nodes, branch, (above, decisions), state);
        }
    }

    /// What a better solution must satisfy.
    #[inline(always)]
    pub(super) fn cut(&self) -> Option<Atom> {
        self.incumbent.as_ref()?.cut()
    }

    /// Opens a level for the next decision, and returns that. `None` at a solution.
    #[inline(always)]
    pub(super) fn descend(&mut self) -> Option<Atom> {
        let decision = self.decide()?;
        self.open_level(decision);
        Some(decision)
    }

    #[inline(always)]
    pub(super) fn decide(&mut self) -> Option<Atom> {
        match self.leap() {
            None => self.brancher.decide(&mut self.cursor, &mut self.compiled.engine.state),
            leap => leap,
        }
    }

    #[inline(always)]
    pub(super) fn leap(&mut self) -> Option<Atom> {
        let leap = self.next_leap.take()?;
        self.incumbent.as_ref()?.leap(leap, self.engine())
    }

    #[inline(always)]
    pub(super) fn open_level(&mut self, decision: Atom) {
        self.note_choice(decision);
        self.compiled.engine.state.store.push_level();
    }

    #[inline(always)]
    pub(super) fn note_choice(&mut self, decision: Atom) {
        self.depth += 1;
        self.statistics.max_depth = self.statistics.max_depth.max(self.depth);
        self.choices.push(Choice { decision, cursor: self.cursor, depth: self.depth });
    }
}
