//! The default search for listing and counting.
//!
//! It begins with first-fail and the least value. While solutions are scarce, other orders and a
//! search that learns race against that, each on the whole problem, and the first to finish has
//! found all. Solutions are remembered so that none comes twice. Once they are many, the leader
//! goes on alone.

use rustc_hash::FxHashSet;

use super::Technique;
use super::plan::{Goal, Plan};
use super::scheduler::{LEAD, Policy, Team, Turn};
use crate::limits::Stop;
use crate::model::{Solution, Statement};
use crate::search::{Bandit, ValueOrder, VarOrder};
use crate::tuning::ListingTuning;
use crate::vars::IntVar;

/// By seat, from the one after these two: the orders of the other plain searches.
const LEARNER: usize = 1;
const OTHER_ORDERS: [(VarOrder, ValueOrder); 4] = [
    (VarOrder::FirstFail, ValueOrder::Max),
    (VarOrder::Input, ValueOrder::Max),
    (VarOrder::Input, ValueOrder::Min),
    (VarOrder::DomWdeg, ValueOrder::Min),
];
const RACERS: usize = LEARNER + 1 + OTHER_ORDERS.len();

pub(super) struct Listing {
    bandit: Bandit,
    is_racing: bool,
    leader: Option<usize>,
    /// The variables that tell solutions apart.
    shown: Vec<IntVar>,
    /// Their values in the solutions so far. Once there is a leader, in those that it has yet to find.
    seen: FxHashSet<Vec<i64>>,
    tuning: ListingTuning,
}

fn orders_of(racer: usize) -> Option<(VarOrder, ValueOrder)> {
    OTHER_ORDERS.get(racer.checked_sub(LEARNER + 1)?).cloned()
}

impl Listing {
    pub(super) fn new(plan: &Plan) -> Self {
        let tuning = plan.strategy().options.tuning.listing;
        Self {
            bandit: Bandit::new(RACERS, tuning.bandit),
            is_racing: false,
            leader: None,
            shown: plan.solver.listed_vars(),
            seen: FxHashSet::default(),
            tuning,
        }
    }

    fn build(racer: usize, team: &mut Team) -> Result<(), Stop> {
        let mut solver = team.plan.solver.clone();
        (solver.strategy.var_order, solver.strategy.value_order) = orders_of(racer).unzip();
        let plan =
            Plan::new(solver, if racer == LEARNER { Goal::One } else { team.plan.goal.clone() });
        let member =
            plan.whole_member(plan.mode.clone(), None, plan.strategy().seed, &team.allowance)?;
        team.seat(racer, Some(Box::new(member)));
        Ok(())
    }

    fn share(&self, racer: usize) -> f64 {
        match orders_of(racer) {
            None if racer == LEAD => 1.0,
            None => self.tuning.learner,
            Some((VarOrder::Input, ValueOrder::Min)) => self.tuning.similar_order,
            Some(_) => self.tuning.other_order,
        }
    }

    /// Has the learner start again, to find a solution with other values than these.
    fn rule_out(&self, values: &[i64], team: &mut Team) {
        let path = team.plan.strategy().assumptions.clone();
        let Some(learner) = team.tree_member(LEARNER) else { return };
        let differs = self.shown.iter().zip(values).map(|(x, &value)| x.is_not(value)).collect();
        learner.search.begin(path);
        learner.search.tree_mut().compiled.add(Statement::Clause(differs));
    }

    /// Ends the race if solutions are many.
    fn choose_leader(&mut self, team: &mut Team) {
        let found = |racer| (team.member(racer).map_or(0, |it| it.statistics().solutions), racer);
        let plain = (0..RACERS).rev().filter(|&racer| racer != LEARNER);
        let (most, best) = plain.map(found).max_by_key(|&(found, _)| found).unwrap_or_default();
        let is_full = self.seen.len() * self.shown.len() > self.tuning.remembered_values;
        if is_full || most >= self.tuning.plenty {
            // A solution that only others have found has yet to come from the leader.
            if most == self.seen.len() as u64 {
                self.seen = FxHashSet::default();
            }
            self.leader = Some(best);
        }
    }
}

impl Policy for Listing {
    fn next_turn(&mut self, team: &mut Team) -> Result<Option<Turn>, Stop> {
        let is_ready = |racer| self.is_racing || racer == LEAD;
        let racer = self.leader.or_else(|| self.bandit.choose(is_ready)).unwrap_or(LEAD);
        if team.member(racer).is_none() {
            Self::build(racer, team)?;
        }
        let delivers =
            self.leader.is_none() || !self.seen.is_empty() || team.plan.needs_solutions();
        team.tree_member(racer).into_iter().for_each(|member| member.delivers = delivers);
        let shortest = team.plan.strategy().options.tuning.portfolio.turn;
        let length = match self.leader {
            Some(_) => u64::MAX,
            None if self.is_racing => self.tuning.turn * shortest,
            None => self.tuning.drought * shortest,
        };
        Ok(team.turn(racer, Technique::Search, length))
    }

    fn take_solution(&mut self, solution: &Solution, turn: &mut Turn, team: &mut Team) -> bool {
        if self.leader.is_some() {
            return self.seen.is_empty() || !self.seen.remove(&solution.values(&self.shown));
        }
        let values = solution.values(&self.shown);
        if turn.seat == LEARNER {
            self.rule_out(&values, team);
        }
        let is_new = self.seen.insert(values);
        self.choose_leader(team);
        turn.is_over = self.leader.is_some();
        is_new
    }

    fn end_turn(&mut self, turn: &Turn, team: &mut Team) {
        let progress = team.tree_member(turn.seat).map_or(0.0, |member| member.explored());
        let share = self.share(turn.seat) + self.tuning.progress * progress.sqrt();
        self.is_racing |= turn.solutions == 0;
        self.bandit.note(turn.seat, share, team.work_in(turn), turn.solutions as f64);
    }
}
