//! One search tree, explored with or without learning: the state and the steps that both share.

use std::sync::Arc;

use super::branching::{Brancher, Cursor};
use super::incumbent::Incumbent;
use super::style::Style;
use super::{Budget, Restarts, Statistics, Stop};
use crate::learn::Learner;
use crate::model::IntVar;
use crate::observe::Happening;
use crate::propagate::{Engine, Halt};
use crate::store::Atom;

/// Branch and bound keeps strictly to the given orders for this many solutions.
const SOLUTIONS_BEFORE_LEAPS: u64 = 100;

/// Where [`Tree::advance`] has come to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reached {
    /// The store holds a solution.
    Solution,
    /// The search is back at the top of its tree.
    Restart,
    /// Nothing is left below the path.
    End,
}

/// What the search is standing on.
#[derive(Clone)]
pub(super) enum Standing {
    /// Nothing yet: it is to explore below these atoms.
    Above(Vec<Atom>),
    Open,
    Solution,
    End,
}

#[derive(Clone)]
pub(super) struct Tree {
    pub(super) engine: Engine,
    pub(super) style: Style,
    /// Made when the search begins, if its style is to learn.
    pub(super) learner: Option<Box<Learner>>,
    pub(super) brancher: Brancher,
    /// The variables that are kept singleton consistent.
    pub(super) probed: Vec<IntVar>,
    /// When optimising, what each new solution has to beat.
    pub(super) incumbent: Option<Arc<Incumbent>>,
    /// The cut below the solution whose values the brancher prefers.
    followed_cut: Option<Atom>,
    /// What the latest solution gained, until the next decision has taken note of it.
    latest_gain: Option<u64>,
    pub(super) restarts: Restarts,
    /// The count of failures at which to restart next.
    pub(super) restart_at: u64,
    pub(super) budget: Budget,
    pub(super) standing: Standing,
    /// One for each decision on the current path.
    pub(super) choices: Vec<Choice>,
    /// Under learning, the levels whose decision has no alternative left, in increasing order.
    pub(super) closed: Vec<u32>,
    /// How many of the levels belong to the path.
    pub(super) path_levels: u32,
    /// After the end, if it is known: the atoms of the path that leave no solution.
    pub(super) core: Option<Vec<Atom>>,
    pub(super) cursor: Cursor,
    pub(super) depth: u64,
    pub(super) statistics: Statistics,
}

#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub(super) decision: Atom,
    pub(super) cursor: Cursor,
    pub(super) depth: u64,
}

impl Tree {
    pub(super) fn new(engine: Engine, brancher: Brancher, budget: Budget) -> Self {
        Self {
            engine,
            style: Style::default(),
            learner: None,
            brancher,
            probed: Vec::new(),
            incumbent: None,
            followed_cut: None,
            latest_gain: None,
            restarts: Restarts::None,
            restart_at: u64::MAX,
            budget,
            standing: Standing::End,
            choices: Vec::new(),
            closed: Vec::new(),
            path_levels: 0,
            core: None,
            cursor: Cursor::default(),
            depth: 0,
            statistics: Statistics::default(),
        }
    }

    /// Leaves the current tree for the one in which all of `path` is true. What has been learned
    /// about the model stays.
    pub(super) fn begin(&mut self, path: Vec<Atom>) {
        while self.engine.store.level > 0 {
            self.engine.store.pop_level();
        }
        self.choices.clear();
        self.closed.clear();
        if let Some(spy) = &mut self.engine.spy {
            spy.begin_tree();
        }
        (self.cursor, self.depth, self.core) = (self.style.first_cursor(), 0, None);
        self.standing = Standing::Above(path);
        self.schedule_restart();
    }

    /// Searches on. After a stop, the tree must not be used again.
    pub(super) fn advance(&mut self) -> Result<Reached, Stop> {
        if self.style.learns && self.learner.is_none() {
            self.learner = Some(Box::new(self.prepare_learner()?));
        }
        let reached = match self.learner.take() {
            None => self.explore(),
            Some(mut learner) => {
                let reached = self.explore_and_learn(&mut learner);
                self.learner = Some(learner);
                reached
            }
        }?;
        match reached {
            Reached::Solution => {
                self.statistics.solutions += 1;
                self.report(Happening::Solved);
                self.standing = Standing::Solution;
                match &self.incumbent {
                    Some(incumbent) => {
                        let store = &self.engine.store;
                        self.brancher.note_better_solution(store.var_count(), |x| store.value(x));
                        self.followed_cut = Some(incumbent.cut_below(store));
                        let is_creeping = self.statistics.solutions >= SOLUTIONS_BEFORE_LEAPS;
                        self.latest_gain = is_creeping.then(|| incumbent.gain(&self.engine.store));
                    }
                    // A new tree would hold this solution again.
                    None => self.restart_at = u64::MAX,
                }
            }
            Reached::Restart => {
                self.statistics.restarts += 1;
                self.report(Happening::Restarted);
                self.standing = Standing::Open;
                self.follow_shared_best();
                self.style.next_run(self.statistics.failures);
                self.cursor = self.style.first_cursor();
                self.brancher.shuffle_ties(self.style.steady_phases());
                self.schedule_restart();
            }
            Reached::End => self.standing = Standing::End,
        }
        Ok(reached)
    }

    /// Takes up the values of a better solution from another thread.
    fn follow_shared_best(&mut self) {
        let Some(incumbent) = &self.incumbent else { return };
        let cut = incumbent.cut();
        if std::mem::replace(&mut self.followed_cut, cut) != cut
            && let Some(best) = incumbent.best()
        {
            self.brancher
                .note_better_solution(self.engine.store.var_count(), |x| best.at(x.index()));
        }
    }

    pub(super) fn restart_after(&mut self, failures: u64) {
        self.restart_at = self.statistics.failures.saturating_add(failures);
    }

    fn schedule_restart(&mut self) {
        self.restart_after(self.restarts.run_length(self.statistics.restarts));
    }

    pub(super) fn statistics(&self) -> Statistics {
        Statistics {
            propagations: self.engine.propagations,
            checks: self.engine.store.checks,
            ..self.statistics
        }
    }

    /// Counts a node, and runs `propagate` for it. Returns whether the node survived.
    #[inline(always)]
    pub(super) fn visit(
        &mut self,
        branch: Option<Atom>,
        propagate: impl FnOnce(&mut Self) -> Result<(), Halt>,
    ) -> Result<bool, Stop> {
        self.budget.spend_node(self.statistics.nodes, self.engine.store.var_count())?;
        if self.engine.spy.is_some() {
            self.report_node(branch);
        }
        self.statistics.nodes += 1;
        match propagate(self) {
            Ok(()) => Ok(true),
            Err(Halt::Conflict) => {
                self.statistics.failures += 1;
                self.report(Happening::Failed);
                Ok(false)
            }
            Err(Halt::Stopped(stop)) => Err(stop),
        }
    }

    #[inline(always)]
    fn report(&self, happening: Happening) {
        if let Some(spy) = &self.engine.spy {
            spy.tell(happening, &self.engine.store);
        }
    }

    #[cold]
    fn report_node(&mut self, branch: Option<Atom>) {
        let decisions = self.choices.len();
        let is_decision =
            branch.is_some() && branch == self.choices.last().map(|last| last.decision);
        let above = decisions - usize::from(is_decision);
        if let Some(spy) = &mut self.engine.spy {
            spy.enter(self.statistics.nodes, branch, (above, decisions), &self.engine.store);
        }
    }

    /// Propagates at level 0. That is work only the first time.
    pub(super) fn propagate_root(&mut self, learner: Option<&mut Learner>) -> Result<(), Halt> {
        let outcome = match learner {
            _ if self.engine.refuted => Err(Halt::Conflict),
            Some(learner) => self.engine.recorded_fixpoint(learner, &mut self.budget, |_, _| ()),
            None => self.engine.fixpoint(&mut self.budget),
        };
        self.engine.refuted = outcome == Err(Halt::Conflict);
        outcome
    }

    /// The bound on the objective, unless it already holds.
    #[inline(always)]
    pub(super) fn missing_cut(&self) -> Option<Atom> {
        self.incumbent.as_ref()?.cut().filter(|&cut| !self.engine.store.is_true(cut))
    }

    /// Opens a level for the next decision, and returns that. `None` at a solution.
    #[inline(always)]
    pub(super) fn descend(&mut self) -> Option<Atom> {
        let decision = match self.leap() {
            None => self.brancher.decide(&mut self.cursor, &self.engine.store)?,
            Some(leap) => leap,
        };
        self.open_level(decision);
        Some(decision)
    }

    #[inline(always)]
    pub(super) fn leap(&mut self) -> Option<Atom> {
        let gain = self.latest_gain.take()?;
        self.incumbent.as_ref()?.leap(gain, &self.engine.store)
    }

    #[inline(always)]
    pub(super) fn open_level(&mut self, decision: Atom) {
        self.depth += 1;
        self.statistics.max_depth = self.statistics.max_depth.max(self.depth);
        self.choices.push(Choice { decision, cursor: self.cursor, depth: self.depth });
        self.engine.store.push_level();
    }
}
