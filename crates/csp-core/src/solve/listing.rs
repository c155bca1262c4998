//! The default search for listing and counting.
//!
//! It begins with first-fail and the least value. While solutions are scarce, other orders and a
//! search that learns race against that, each on the whole problem, and the first to finish has
//! found all. Solutions are remembered so that none comes twice. Once they are many, the leader
//! goes on alone.

use std::collections::HashSet;
use std::sync::Arc;

use super::Technique;
use super::plan::{Goal, Plan};
use super::worker::Worker;
use crate::limits::{Allowance, Interrupt, Stop};
use crate::model::{Checker, Solution, Statement};
use crate::search::{Bandit, Reached, Statistics, TreeSearch, ValueOrder, VarOrder};
use crate::vars::IntVar;

/// The solutions after which a leader that does not learn goes on alone.
const PLENTY: usize = 300;
/// How many shortest turns the first search may go without a solution before the others start.
const DROUGHT: u64 = 10;
const LEARNER: usize = 1;

/// By racer: its orders, and its share of the work beside the bonus for finding solutions.
const RACERS: [(Option<(VarOrder, ValueOrder)>, f64); 6] = [
    (None, 1.0),
    (None, 0.5),
    (Some((VarOrder::FirstFail, ValueOrder::Max)), 0.1),
    (Some((VarOrder::Input, ValueOrder::Max)), 0.1),
    (Some((VarOrder::Input, ValueOrder::Min)), 0.05),
    (Some((VarOrder::DomWdeg, ValueOrder::Min)), 0.1),
];
const BONUS: f64 = 4.0;

pub(super) struct Listing {
    plan: Arc<Plan>,
    allowance: Allowance,
    racers: [Option<TreeSearch>; RACERS.len()],
    bandit: Bandit,
    /// Whose turn it is, and its work and its solutions when that began.
    turn: Option<(usize, u64, u64)>,
    is_racing: bool,
    leader: Option<usize>,
    /// The variables that tell solutions apart, and their values in the solutions so far.
    shown: Vec<IntVar>,
    seen: HashSet<Vec<i64>>,
    solutions: u64,
    checker: Checker,
}

impl Listing {
    pub(super) fn new(plan: &Arc<Plan>, allowance: &Allowance) -> Self {
        let shown = plan
            .strategy()
            .projection
            .clone()
            .unwrap_or_else(|| plan.solver.model.declared_vars().collect());
        Self {
            plan: plan.clone(),
            allowance: allowance.clone(),
            racers: Default::default(),
            bandit: Bandit::new(RACERS.len(), BONUS),
            turn: None,
            is_racing: false,
            leader: None,
            shown,
            seen: HashSet::new(),
            solutions: 0,
            checker: Checker::default(),
        }
    }

    fn build(&self, racer: usize) -> Result<TreeSearch, Stop> {
        let mut solver = self.plan.solver.clone();
        (solver.strategy.var_order, solver.strategy.value_order) = RACERS[racer].0.clone().unzip();
        let plan =
            Plan::new(solver, if racer == LEARNER { Goal::One } else { self.plan.goal.clone() });
        let mut search = plan.build_search(plan.mode.clone(), None, &self.allowance)?;
        search.begin(plan.strategy().assumptions.clone());
        Ok(search)
    }

    fn begin_turn(&mut self) -> Result<(usize, u64, u64), Stop> {
        let racer =
            self.leader.or_else(|| self.bandit.choose(|it| self.is_racing || it == 0)).unwrap_or(0);
        let search = match self.racers[racer].take() {
            Some(search) => search,
            None => self.build(racer)?,
        };
        let (allowance, turn) = (
            self.allowance.after(self.statistics().nodes),
            self.plan.strategy().options.capacities.turn,
        );
        let tree = self.racers[racer].insert(search).tree_mut();
        let (work, solutions) = (tree.budget().work(), tree.statistics().solutions);
        tree.budget().renew(allowance);
        tree.budget().pause_at(if self.leader.is_some() {
            u64::MAX
        } else {
            work + turn * if self.is_racing { 2 } else { DROUGHT }
        });
        Ok((racer, work, solutions))
    }

    fn end_turn(&mut self, (racer, work_before, solutions_before): (usize, u64, u64)) {
        let Some(tree) = self.racers[racer].as_mut().map(TreeSearch::tree_mut) else { return };
        let (work, found) = (tree.budget().work(), tree.statistics().solutions - solutions_before);
        let explored = if racer == LEARNER { 0.0 } else { tree.explored() };
        self.is_racing |= found == 0;
        self.bandit.note(
            racer,
            RACERS[racer].1 + 2.0 * explored.sqrt(),
            work - work_before,
            found as f64,
        );
    }

    /// Takes the solution on which `racer` stands. Returns it if it is new and wanted.
    fn take(&mut self, racer: usize) -> Option<Solution> {
        let search = self.racers[racer].as_mut()?;
        let is_count = matches!(self.plan.goal, Goal::Count);
        let values =
            || self.shown.iter().map(|&x| search.tree().engine().min(x)).collect::<Vec<_>>();
        let is_new = match self.leader {
            None => self.seen.insert(values()),
            Some(_) => self.seen.is_empty() || !self.seen.remove(&values()),
        };
        self.solutions += u64::from(is_new);
        let is_read = is_new && (!is_count || self.plan.checks_solutions());
        let solution =
            is_read.then(|| Solution::read(&self.plan.solver.vars, search.tree().engine()));
        solution.iter().for_each(|it| self.plan.accept(it, Technique::Search, &mut self.checker));
        if racer == LEARNER {
            let differs =
                self.shown.iter().zip(values()).map(|(x, value)| x.is_not(value)).collect();
            search.begin(self.plan.strategy().assumptions.clone());
            search.tree_mut().compiled.add(Statement::Clause(differs));
        }
        if self.leader.is_none() {
            self.choose_leader();
        }
        solution.filter(|_| !is_count)
    }

    fn choose_leader(&mut self) {
        let found = |racer: &usize| {
            self.racers[*racer].as_ref().map_or(0, |it| it.tree().statistics().solutions)
        };
        let best =
            (0..RACERS.len()).rev().filter(|&it| it != LEARNER).max_by_key(found).unwrap_or(0);
        let is_full = self.seen.len() * self.shown.len()
            > self.plan.strategy().options.capacities.listed_values;
        if is_full || found(&best) >= PLENTY as u64 {
            // A solution that only others have found has yet to come from the leader.
            if found(&best) == self.solutions {
                self.seen = HashSet::new();
            }
            (self.leader, self.turn) = (Some(best), None);
        }
    }
}

impl Worker for Listing {
    fn next(&mut self) -> Result<Option<Solution>, Stop> {
        loop {
            let turn = self.turn.map_or_else(|| self.begin_turn(), Ok)?;
            self.turn = Some(turn);
            match self.racers[turn.0].as_mut().map_or(Ok(Reached::End), TreeSearch::advance) {
                Ok(Reached::Solution) => {
                    if let Some(solution) = self.take(turn.0) {
                        return Ok(Some(solution));
                    }
                }
                Ok(Reached::Restart) => {}
                Ok(Reached::End) => return Ok(None),
                Err(Interrupt::Pause) => {
                    self.end_turn(turn);
                    self.turn = None;
                }
                Err(Interrupt::Stop(stop)) => return Err(stop),
            }
        }
    }

    fn renew(&mut self, allowance: Allowance) {
        (self.allowance, self.turn) = (allowance.on_top_of(self.statistics().nodes), None);
    }

    fn statistics(&self) -> Statistics {
        let efforts = self.racers.iter().flatten().map(|search| search.tree().statistics());
        Statistics {
            solutions: self.solutions,
            ..efforts.fold(Statistics::default(), Statistics::plus)
        }
    }
}
