//! The default search for one solution or the best: several searches that take turns.
//!
//! It opens with a short search by activity alone, so that an easy model pays for nothing else.
//! Then the model is presolved, and the other members join. Each has a fixed share of the work,
//! and those that improve the solution or the bound share a bonus.
//!
//! On a large model with routes, a schedule or a graph, the members that need no engine have a *head
//! start*. It lasts until an engine is within the thread's [`Means`].
//!
//! An explicit search can have members beside it too. It is then never replaced.

mod means;
mod members;
mod pace;

use std::sync::Arc;

use super::Technique;
use super::method::Method;
use super::plan::Plan;
use super::scheduler::{LEAD, Policy, Team, Turn};
use crate::limits::Stop;
use crate::model::{Posted, Program, Solution, Statement};
use crate::portable::pow;
use crate::search::{Bandit, Exchange};
use crate::tuning::{PortfolioTuning, Share};
use means::Means;
use members::{Kind, Workshop};
use pace::Pace;

/// The work of checking a solution, for each unit of the program.
const WORK_PER_CHECKED_UNIT: usize = 2;

pub(super) struct Portfolio {
    workshop: Workshop,
    is_first_thread: bool,
    /// By seat.
    records: Vec<Record>,
    bandit: Bandit,
    seed: u64,
    stage: Stage,
    means: Means,
    /// The units of the program.
    size: u64,
    /// The part of them that is in rows which always apply, if it has an objective.
    linearity: f64,
    lead_share: f64,
    /// That of the plain search.
    pace: Pace,
    /// The bound after the opening.
    first_bound: i64,
    /// The bound when the current turn began.
    bound_before: i64,
    tuning: PortfolioTuning,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    HeadStart,
    /// The lead searches the program as it was posted, alone.
    Opening,
    TakingTurns,
}

/// What a member has done.
struct Record {
    kind: Kind,
    /// Its share of the latest turns that found a solution.
    credit: f64,
    work: u64,
    /// The work in all when it last found a solution.
    last_gain: u64,
}

impl Portfolio {
    /// One for the plan of each thread.
    pub(super) fn policies(plans: &[Arc<Plan>]) -> Vec<Box<dyn Policy>> {
        let parts = Arc::default();
        let policy = |(thread, plan)| Box::new(Self::new(Workshop::new(plan, &parts), thread)) as _;
        plans.iter().enumerate().map(policy).collect()
    }

    fn new(workshop: Workshop, thread: usize) -> Self {
        let plan = &workshop.plan;
        let tuning = plan.strategy().options.tuning.portfolio;
        let kinds = [Kind::Lead].into_iter().chain(workshop.kinds_on(thread));
        let records: Vec<Record> =
            kinds.map(|kind| Record { kind, credit: 0.0, work: 0, last_gain: 0 }).collect();
        Self {
            is_first_thread: thread == 0,
            bandit: Bandit::new(records.len(), tuning.bandit),
            records,
            seed: plan.strategy().seed.wrapping_add(thread as u64),
            stage: Stage::HeadStart,
            means: Means::new(plan.posted.as_deref(), plan.threads, tuning.means),
            size: plan.solver.program.as_ref().map_or(0, |program| program.size()),
            linearity: 0.0,
            lead_share: if thread == 0 { tuning.lead } else { tuning.lead_of_other_threads },
            pace: Pace::default(),
            first_bound: 0,
            bound_before: 0,
            tuning,
            workshop,
        }
    }

    fn bound(&self) -> i64 {
        self.workshop.plan.incumbent().map_or(0, |incumbent| incumbent.bound())
    }

    fn best_cost(&self) -> Option<i64> {
        self.workshop.plan.incumbent()?.cost()
    }

    /// Near 1 if `source` has closed most of the gap that the opening left, by raising the bound.
    fn promise(&self, source: Technique, team: &Team) -> f64 {
        let Some(cost) = self.best_cost().filter(|_| team.bound_source == source) else {
            return 0.0;
        };
        let gap = cost.abs_diff(self.first_bound).max(1) as f64;
        (self.bound().abs_diff(self.first_bound) as f64 / gap).powi(self.tuning.promise_power)
    }

    /// Near 1 if the relaxation has left so little of the gap that a proof may be within reach.
    /// That hope fades with the work.
    fn closing(&self, promise: f64, work: f64) -> f64 {
        let Some(cost) = self.best_cost() else { return 0.0 };
        let gap = cost.abs_diff(self.bound()) as f64 / cost.unsigned_abs().max(1) as f64;
        let PortfolioTuning { small_gap, gap_power, patience, .. } = self.tuning;
        let fading = |part: f64, power: i32| 1.0 / (1.0 + part.powi(power));
        promise.powi(2) * fading(gap / small_gap, gap_power) * fading(work / patience, 2)
    }

    /// Near 1 if so many have been found that breaking them is likely to pay.
    fn weight_of_symmetries(&self, found: usize) -> f64 {
        found as f64 / (found as f64 + self.tuning.telling_symmetries)
    }

    /// The member's share of the work, beside its part of the bonus.
    fn share(&self, seat: usize, team: &mut Team) -> f64 {
        let (tuning, record) = (&self.tuning, &self.records[seat]);
        let (own_work, all_work) = (record.work as f64, team.work as f64);
        let youth = 1.0 / (1.0 + (own_work / (tuning.youth_per_unit * self.size) as f64).powi(2));
        let maturity = all_work / (all_work + tuning.mature_work);
        let recency = record.last_gain as f64 / all_work.max(1.0);
        let credit = record.credit * maturity * pow(recency, tuning.credit_fading);
        let relaxed_promise = self.promise(Technique::Relaxation, team);
        let own_promise = team.member(seat).map_or(0.0, |member| member.promise());
        let closing = self.closing(relaxed_promise, all_work);
        let weigh = |share: Share, promise: f64| {
            share.base
                + share.youth * youth
                + share.promise * promise
                + share.credit * credit
                + share.closing * closing
                + share.linear * youth * self.linearity.powi(self.tuning.promise_power)
        };
        match record.kind {
            Kind::Lead => {
                let found = self.workshop.symmetries.get().copied().unwrap_or(0);
                self.lead_share
                    * (1.0 - tuning.yielded_to_symmetry * self.weight_of_symmetries(found))
            }
            Kind::Plain => tuning.plain.after(all_work, self.pace.work_left()),
            Kind::Relaxation => weigh(tuning.relaxation, relaxed_promise),
            Kind::Cores => {
                // Its bound may still be on its way to the best one.
                weigh(tuning.cores, own_promise.max(self.promise(Technique::Cores, team)))
            }
            Kind::Unguided => weigh(tuning.unguided, 0.0),
            Kind::Symmetry => {
                let found = self.workshop.symmetries.get().copied().unwrap_or(1);
                tuning.symmetry * self.weight_of_symmetries(found)
            }
            Kind::LocalSearch | Kind::Construction => weigh(tuning.local, 0.0),
            Kind::Sequences(_) => {
                weigh(tuning.sequences, own_promise * youth)
                    + tuning.streak.share(
                        recency,
                        record.credit,
                        self.workshop.items_in_sequences(),
                    )
            }
            Kind::Neighbourhoods => weigh(tuning.neighbourhoods, 0.0),
            Kind::RelaxedNeighbourhoods => weigh(tuning.relaxed_neighbourhoods, relaxed_promise),
        }
    }

    fn is_ready(&self, seat: usize, team: &mut Team) -> bool {
        let (kind, has_solution) = (self.records[seat].kind, self.best_cost().is_some());
        let has_its_needs = match kind {
            Kind::Sequences(_) => self.workshop.may_suit(kind),
            Kind::Construction => self.stage == Stage::HeadStart,
            _ if self.stage == Stage::HeadStart => false,
            Kind::Cores | Kind::Neighbourhoods => has_solution,
            Kind::Unguided => !has_solution,
            Kind::RelaxedNeighbourhoods => has_solution && team.board.has_relaxed(),
            _ => true,
        };
        has_its_needs
            && !team.has_left(seat)
            && (kind.is_light() || team.member(seat).is_some() || self.can_afford_engine(team))
    }

    fn can_afford_engine(&self, team: &Team) -> bool {
        let is_at_work = |(seat, record): (usize, &Record)| {
            matches!(record.kind, Kind::Sequences(_)) && record.work > 0 && !team.has_left(seat)
        };
        let can_wait =
            self.best_cost().is_some() && self.records.iter().enumerate().any(is_at_work);
        !can_wait || self.means.can_afford_engine(team.work, &team.allowance)
    }

    fn is_head_start_over(&self, team: &Team) -> bool {
        let (plan, tuning, pairs) = (&self.workshop.plan, &self.tuning, self.means.pairs());
        let patience =
            if self.best_cost().is_none() { tuning.head_start_per_pair * pairs } else { 0 };
        plan.method != Method::Portfolio
            || plan.is_session
            || plan.has_hint
            || self.size + pairs < tuning.head_start_size
            || team.work >= tuning.head_start_per_unit * self.size + patience
                && self.can_afford_engine(team)
    }

    /// The turn of the next member that is ready, which is built if need be.
    fn choose(&mut self, team: &mut Team) -> Result<Option<Turn>, Stop> {
        loop {
            let ready: Vec<bool> =
                (0..self.records.len()).map(|seat| self.is_ready(seat, team)).collect();
            let fallback = (self.stage == Stage::TakingTurns).then_some(LEAD);
            let Some(seat) = self.bandit.choose(|seat| ready[seat]).or(fallback) else {
                return Ok(None);
            };
            let kind = self.records[seat].kind;
            if team.member(seat).is_none() {
                team.seat(seat, self.workshop.build(kind, self.seed, &team.allowance)?);
                self.charge_for_building(seat, 1.0, team);
                if !kind.is_light() && !team.has_left(seat) {
                    self.means.pay_for_engine();
                }
            }
            let PortfolioTuning { turn, turns, longest_turn, .. } = self.tuning;
            let shortest =
                if kind.is_light() { self.tuning.light_turn_per_unit * self.size } else { 0 };
            let length = (team.work / turns).clamp(turn, longest_turn * turn).max(shortest);
            if let Some(turn) = team.turn(seat, kind.technique(), length) {
                return Ok(Some(turn));
            }
        }
    }

    fn open(&mut self, team: &mut Team) -> Result<Option<Turn>, Stop> {
        let Team { plan, kept, allowance, .. } = team;
        self.size = plan.solver.whole_program(allowance)?.size();
        let lead = plan.whole_member(plan.mode.clone(), kept.take(), self.seed, allowance)?;
        self.means.pay_for_engine();
        let mut length = self.tuning.turn;
        if plan.method == Method::Portfolio && self.is_first_thread {
            length +=
                self.tuning.opening + (self.tuning.opening_per_unit * self.size as f64) as u64;
        }
        team.seat(LEAD, Some(Box::new(lead)));
        self.stage = Stage::Opening;
        Ok(team.turn(LEAD, Technique::Search, length))
    }

    /// The lead stays where its nogoods or its core are wanted afterwards, or presolve has changed
    /// little. The others join once it has done about as much as their building would take.
    fn end_opening(&mut self, presolved: &Program, team: &mut Team) -> Result<(), Stop> {
        let plan = &self.workshop.plan;
        if plan.method == Method::Portfolio
            && !plan.is_session
            && plan.strategy().assumptions.is_empty()
        {
            let posted = plan.solver.whole_program(&team.allowance)?;
            match team.tree_member(LEAD) {
                Some(lead) if self.is_much_the_same(&posted, presolved) => {
                    lead.exchange = Some(Exchange::new(plan.solver.vars.len()));
                }
                _ => team.dismiss(LEAD),
            }
        }
        self.first_bound = self.bound();
        self.linearity = plan.incumbent().map_or(0.0, |_| linearity(presolved));
        for seat in LEAD + 1..self.records.len() {
            self.charge_for_building(seat, self.tuning.wait_before_building, team);
        }
        self.stage = Stage::TakingTurns;
        Ok(())
    }

    fn is_much_the_same(&self, posted: &Program, presolved: &Program) -> bool {
        let propagators = |program: &Program| {
            program
                .items
                .iter()
                .filter(|it| matches!(it.statement, Statement::Propagator(_)))
                .count()
        };
        let change = presolved.size().abs_diff(posted.size()) as f64;
        change < self.tuning.worthwhile_change * posted.size() as f64
            && propagators(presolved) <= propagators(posted)
    }

    fn charge_for_building(&mut self, seat: usize, part: f64, team: &mut Team) {
        let work = part * (self.tuning.building_per_unit * self.size) as f64;
        self.bandit.delay(seat, self.share(seat, team).sqrt(), work as u64);
    }

    /// What the turn has gained by raising the bound. That is worth little while the bound is far
    /// from ending the search.
    fn gain_by_bound(&self) -> f64 {
        let rise = self.bound().abs_diff(self.bound_before) as f64;
        let Some(cost) = self.best_cost().filter(|_| rise > 0.0) else { return 0.0 };
        let closed = rise / cost.abs_diff(self.bound_before) as f64;
        rise * (closed / self.tuning.telling_rise).min(1.0)
    }
}

fn linearity(program: &Program) -> f64 {
    let is_linear =
        |it: &&Posted| matches!(it.statement, Statement::Row(_)) && it.guards.is_empty();
    let all: usize = program.items.iter().map(Posted::size).sum();
    program.items.iter().filter(is_linear).map(Posted::size).sum::<usize>() as f64
        / all.max(1) as f64
}

impl Policy for Portfolio {
    fn next_turn(&mut self, team: &mut Team) -> Result<Option<Turn>, Stop> {
        self.bound_before = self.bound();
        if self.stage == Stage::HeadStart {
            let turn = if self.is_head_start_over(team) { None } else { self.choose(team)? };
            return if turn.is_some() { Ok(turn) } else { self.open(team) };
        }
        if self.stage == Stage::Opening {
            let presolved = self.workshop.presolved(&team.allowance)?.solver.program.clone()?;
            if presolved.is_refuted {
                return Ok(None);
            }
            self.end_opening(&presolved, team)?;
        }
        self.choose(team)
    }

    fn take_solution(&mut self, _: &Solution, turn: &mut Turn, team: &mut Team) -> bool {
        if let Some(member) = team.member(turn.seat) {
            member.budget().add(WORK_PER_CHECKED_UNIT * self.size as usize);
        }
        true
    }

    fn end_turn(&mut self, turn: &Turn, team: &mut Team) {
        let work = team.work_in(turn);
        self.records[turn.seat].work += work;
        if self.records[turn.seat].kind == Kind::Plain
            && let Some(plain) = team.tree_member(turn.seat)
        {
            self.pace.note(self.records[turn.seat].work, plain.explored());
        }
        if turn.solutions > 0 {
            self.records[turn.seat].last_gain = team.work;
            for (seat, record) in self.records.iter_mut().enumerate() {
                let earned = if seat == turn.seat { 1.0 } else { 0.0 };
                record.credit += self.tuning.credit_rate * (earned - record.credit);
            }
        }
        if self.bound() > self.bound_before {
            team.bound_source = turn.technique;
        }
        if self.stage != Stage::Opening {
            let gain = turn.saving + self.gain_by_bound();
            self.bandit.note(turn.seat, self.share(turn.seat, team), work, gain);
        }
    }
}
