//! The default search for one solution or the best: several searches that take turns.
//!
//! It opens with a short search by activity alone, so that an easy model pays for nothing else.
//! Then the model is presolved, and the other members join. Each has a fixed share of the work,
//! and those that improve the solution or the bound share a bonus. Turns are measured in counted
//! work, so one seed gives one run.

mod members;

use std::ops::Range;
use std::sync::Arc;

use members::whole_search;

use super::plan::Plan;
use super::worker::Worker;
use crate::compile::Compiled;
use crate::limits::{Allowance, Capacities, Interrupt, Stop};
use crate::model::{Checker, Program, Solution, Statement};
use crate::search::{
    Bandit, Exchange, Finding, Incumbent, Member, Statistics, TreeMember, take_turn,
};
use crate::solve::Technique;
use crate::vars::Atom;
use members::{Role, Shared};

/// The further work of the opening, and about that of building a member, for each unit of the program.
const OPENING_WORK: u64 = 150;
const BUILDING_WORK: u64 = 40;
const YOUTH: u64 = 1000;
/// A few seconds.
const MATURE_WORK: f64 = 5e8;
/// A turn grows to this part of all the work so far, but to no more than this many shortest ones.
const TURNS: u64 = 100;
const LONGEST_TURN: u64 = 30;
/// What the members that gain share, where the search by activity has 1.
const BONUS: f64 = 2.5;

pub(super) struct Portfolio {
    shared: Arc<Shared>,
    seed: u64,
    allowance: Allowance,
    /// The search on the program as it was posted. It stays the member for activity where its
    /// nogoods or its core are wanted afterwards, or presolve changes little.
    opening: Option<TreeMember>,
    kept: Option<Compiled>,
    is_opening: bool,
    /// Whether presolve or a member has proved that there is nothing more to find.
    is_proved: bool,
    /// Whether it has given the one solution that was asked for.
    is_answered: bool,
    slots: Vec<Slot>,
    bandit: Bandit,
    turn: Option<Turn>,
    work: u64,
    size: u64,
    /// The weight of the search by activity. It is low on a thread that is there for others.
    activity_prior: f64,
    /// The bound after the opening, and the member that last raised it.
    first_bound: i64,
    bound_leader: Role,
    /// The effort of members that have left.
    earlier: Statistics,
    checker: Checker,
}

struct Slot {
    role: Role,
    member: Option<Box<dyn Member>>,
    has_left: bool,
    /// Its share of the latest turns that found a solution.
    credit: f64,
    work: u64,
}

struct Turn {
    slot: usize,
    /// The member's work at its start, and at its end.
    work: Range<u64>,
    gain: f64,
    has_solution: bool,
}

impl Portfolio {
    pub(super) fn workers(
        plan: &Arc<Plan>,
        threads: usize,
        mut kept: Option<Compiled>,
        allowance: &Allowance,
    ) -> Vec<Box<dyn Worker>> {
        let (shared, size) =
            (Arc::new(Shared::new(plan)), plan.solver.program.as_ref().map_or(0, |it| it.size()));
        let worker = |number: usize| {
            let is_wanted = |role: &&Role| {
                shared.uses(role.technique())
                    && (**role != Role::Plain || plan.strategy().learning.is_none())
            };
            let roles = [&Role::Activity]
                .into_iter()
                .chain(Role::of_thread(number, threads).iter().filter(is_wanted));
            let slots: Vec<Slot> = roles
                .map(|&role| Slot { role, member: None, has_left: false, credit: 0.0, work: 0 })
                .collect();
            Box::new(Self {
                shared: shared.clone(),
                seed: plan.strategy().seed.wrapping_add(number as u64),
                allowance: allowance.clone(),
                opening: None,
                kept: kept.take(),
                is_opening: true,
                is_proved: false,
                is_answered: false,
                bandit: Bandit::new(slots.len(), BONUS),
                activity_prior: match number {
                    _ if plan.strategy().starves_search => 1e-9,
                    0 => 1.0,
                    _ => 0.15,
                },
                slots,
                turn: None,
                work: 0,
                size,
                first_bound: 0,
                bound_leader: Role::Activity,
                earlier: Statistics::default(),
                checker: Checker::default(),
            }) as Box<dyn Worker>
        };
        (0..threads).map(worker).collect()
    }

    fn incumbent(&self) -> Option<&Arc<Incumbent>> {
        self.shared.plan.incumbent()
    }

    /// The share of the gap after the opening that the bound has closed.
    fn closed_by_bound(&self) -> f64 {
        let Some((incumbent, cost)) = self.incumbent().and_then(|it| Some((it, it.cost()?))) else {
            return 0.0;
        };
        incumbent.bound().abs_diff(self.first_bound) as f64
            / cost.abs_diff(self.first_bound).max(1) as f64
    }

    fn prior(&self, slot: &Slot) -> f64 {
        let promise =
            |role| if self.bound_leader == role { self.closed_by_bound().powi(4) } else { 0.0 };
        // A member needs some work to show what it can do.
        let youth = 1.0 / (1.0 + (slot.work as f64 / (YOUTH * self.size) as f64).powi(2));
        // The longer no proof has come, the more counts who finds the solutions.
        let maturity = self.work as f64 / (self.work as f64 + MATURE_WORK);
        match slot.role {
            Role::Activity => self.activity_prior,
            Role::Plain => {
                // It gets much while the search is young, and if it seems about to finish.
                let done = slot.member.as_ref().map_or(0.0, |member| member.progress());
                let is_near = slot.work as f64 * (1.0 - done) < 10.0 * done * self.work as f64;
                if is_near { 1.0 } else { 0.02 + 0.3 / (1.0 + self.work as f64 / 3e8) }
            }
            Role::Relaxation => 0.06 + 0.5 * youth + 2.0 * promise(Role::Relaxation),
            Role::Cores => 0.08 + 0.7 * promise(Role::Cores),
            Role::LocalSearch => 0.04 + 0.2 * youth + 1.0 * slot.credit * maturity,
            Role::Neighbourhoods => 0.2 + 0.5 * youth + 1.0 * slot.credit * maturity,
            Role::RelaxedNeighbourhoods => {
                0.02 + 0.3 * promise(Role::Relaxation) + slot.credit * maturity
            }
        }
    }

    fn is_ready(&self, slot: &Slot) -> bool {
        let has_solution = self.incumbent().is_some_and(|it| it.cost().is_some());
        !slot.has_left
            && match slot.role {
                Role::Cores | Role::Neighbourhoods => has_solution,
                Role::RelaxedNeighbourhoods => {
                    has_solution
                        && self.shared.uses(Technique::Relaxation)
                        && self.shared.board.has_relaxed()
                }
                _ => true,
            }
    }

    fn member(&mut self, slot: usize) -> Option<&mut dyn Member> {
        match &mut self.opening {
            Some(opening) if slot == 0 => Some(opening),
            _ => Some(self.slots[slot].member.as_deref_mut()?),
        }
    }

    /// Presolves, and lets the other members join once the opening has done as much as their
    /// building would take.
    fn end_opening(&mut self) -> Result<(), Stop> {
        let plan = &self.shared.plan;
        let presolved = self.shared.presolved(&self.allowance)?.solver.program.clone()?;
        self.is_proved = presolved.is_refuted;
        self.first_bound = self.incumbent().map_or(0, |it| it.bound());
        if !plan.is_session && plan.strategy().assumptions.is_empty() {
            match &mut self.opening {
                Some(opening) if is_much_the_same(&*plan.solver.program.clone()?, &presolved) => {
                    opening.exchange = Some(Exchange::new(plan.solver.vars.len()))
                }
                opening => {
                    self.earlier = opening.take().map(|it| it.statistics()).unwrap_or_default()
                }
            }
        }
        for slot in 1..self.slots.len() {
            self.bandit.delay(
                slot,
                self.prior(&self.slots[slot]).sqrt(),
                BUILDING_WORK * self.size / 4,
            );
        }
        self.is_opening = false;
        Ok(())
    }

    /// `None` if it has prepared something, but no member can run yet.
    fn begin_turn(&mut self) -> Result<Option<Turn>, Stop> {
        let (plan, shortest) =
            (self.shared.plan.clone(), self.shared.plan.strategy().options.capacities.turn);
        if self.is_opening && self.opening.is_none() {
            let search = whole_search(
                &plan,
                plan.mode.clone(),
                self.kept.take(),
                self.seed,
                &self.allowance,
            )?;
            let start = self.opening.insert(TreeMember { search, exchange: None }).budget().work();
            let length = shortest
                + plan.strategy().options.capacities.opening
                + OPENING_WORK * self.size * shortest / Capacities::default().turn;
            return Ok(Some(Turn {
                slot: 0,
                work: start..start + length,
                gain: 0.0,
                has_solution: false,
            }));
        } else if self.is_opening {
            return self.end_opening().map(|()| None);
        }
        let ready: Vec<bool> = self.slots.iter().map(|slot| self.is_ready(slot)).collect();
        let slot = self.bandit.choose(|slot| ready[slot]).unwrap_or(0);
        let mut start = self.member(slot).map(|member| member.budget().work());
        if start.is_none() {
            self.slots[slot].member =
                self.shared.build(self.slots[slot].role, self.seed, &self.allowance)?;
            self.slots[slot].has_left = self.slots[slot].member.is_none();
            self.bandit.delay(
                slot,
                self.prior(&self.slots[slot]).sqrt(),
                BUILDING_WORK * self.size,
            );
            start = self.member(slot).map(|member| member.budget().work());
        }
        let length = (self.work / TURNS).clamp(shortest, LONGEST_TURN * shortest);
        Ok(start.map(|start| Turn {
            slot,
            work: start..start + length,
            gain: 0.0,
            has_solution: false,
        }))
    }

    fn end_turn(&mut self, turn: Turn) {
        let work = self.member(turn.slot).map_or(turn.work.end, |member| member.budget().work())
            - turn.work.start;
        (self.work, self.slots[turn.slot].work) =
            (self.work + work, self.slots[turn.slot].work + work);
        for (number, slot) in self.slots.iter_mut().enumerate().filter(|_| turn.has_solution) {
            slot.credit += 0.2 * (f64::from(u8::from(number == turn.slot)) - slot.credit);
        }
        if !self.is_opening {
            self.bandit.note(turn.slot, self.prior(&self.slots[turn.slot]), work, turn.gain);
        }
    }

    /// Runs the member whose turn it is, and credits it with what it does for the bound.
    fn advance(&mut self, turn: &mut Turn) -> Result<Finding, Interrupt> {
        let (shared, allowance) =
            (self.shared.clone(), self.allowance.after(self.statistics().nodes));
        let (role, incumbent) = (self.slots[turn.slot].role, shared.plan.incumbent());
        let before = incumbent.map(|it| it.bound());
        let member = self.member(turn.slot).expect("a turn has its member");
        let finding = take_turn(member, turn.work.end, allowance, &shared.board);
        if let Some((incumbent, before)) = incumbent.zip(before).filter(|it| it.0.bound() > it.1) {
            // A bound is worth little while it is far from ending the search.
            let (rise, gap) = (
                incumbent.bound().abs_diff(before) as f64,
                incumbent.cost().map(|it| it.abs_diff(before)),
            );
            turn.gain += gap.map_or(0.0, |gap| rise * (10.0 * rise / gap as f64).min(1.0));
            self.bound_leader = role;
        }
        shared.plan.report(None, role.technique());
        finding
    }
}

/// Whether presolve has gained too little to be worth the opening's nogoods.
fn is_much_the_same(posted: &Program, presolved: &Program) -> bool {
    let globals = |program: &Program| {
        program.items.iter().filter(|it| matches!(it.statement, Statement::Propagator(_))).count()
    };
    5 * presolved.size().abs_diff(posted.size()) < posted.size()
        && globals(presolved) <= globals(posted)
}

impl Worker for Portfolio {
    fn next(&mut self) -> Result<Option<Solution>, Stop> {
        let plan = self.shared.plan.clone();
        while !self.is_proved
            && !self.is_answered
            && !self.incumbent().is_some_and(|it| it.is_optimal())
        {
            plan.check_gap(&self.allowance)?;
            if self.work > plan.strategy().options.capacities.most_work {
                return Err(Stop::NodeLimit);
            }
            let Some(mut turn) =
                self.turn.take().map_or_else(|| self.begin_turn(), |it| Ok(Some(it)))?
            else {
                continue;
            };
            let (finding, source) =
                (self.advance(&mut turn), self.slots[turn.slot].role.technique());
            match finding {
                Ok(Finding::Solution(solution)) => {
                    let before = self.incumbent().and_then(|it| it.cost());
                    plan.accept(&solution, source, &mut self.checker);
                    let cost = self
                        .incumbent()
                        .map(|it| it.objective.cost(solution.value(it.objective.var)));
                    turn.gain += before
                        .zip(cost)
                        .map_or(0.0, |(before, cost)| (before as f64 - cost as f64).max(0.0));
                    (turn.has_solution, self.is_answered) = (true, cost.is_none());
                    let size = self.size as usize;
                    self.member(turn.slot)
                        .into_iter()
                        .for_each(|member| member.budget().add(2 * size));
                    self.turn = Some(turn);
                    return Ok(Some(solution));
                }
                Ok(Finding::Proof) => {
                    plan.accept_proof(source);
                    self.is_proved = true;
                }
                Ok(Finding::Nothing) => {
                    let slot = &mut self.slots[turn.slot];
                    self.earlier = self
                        .earlier
                        .plus(slot.member.take().map(|it| it.statistics()).unwrap_or_default());
                    slot.has_left = true;
                }
                Err(Interrupt::Pause) => self.end_turn(turn),
                Err(Interrupt::Stop(stop)) => {
                    self.turn = Some(turn);
                    return Err(stop);
                }
            }
        }
        Ok(None)
    }

    fn renew(&mut self, allowance: Allowance) {
        self.allowance = allowance.on_top_of(self.statistics().nodes);
    }

    fn statistics(&self) -> Statistics {
        let members =
            self.slots.iter().filter_map(|slot| slot.member.as_ref()).map(|it| it.statistics());
        members
            .chain(self.opening.iter().map(Member::statistics))
            .fold(self.earlier, Statistics::plus)
    }

    fn core(&self) -> Option<Vec<Atom>> {
        self.opening.as_ref()?.search.core().map(<[Atom]>::to_vec)
    }

    fn into_compiled(self: Box<Self>) -> Option<Compiled> {
        let Some(opening) = self.opening else { return self.kept };
        let mut compiled = opening.search.into_compiled();
        // Whichever member proved a bound or a conflict, it holds wherever the assumptions do.
        let unless = self.shared.plan.strategy().assumptions.iter().map(|&atom| !atom);
        let incumbent =
            self.shared.plan.incumbent().filter(|it| it.cost().is_some() || !self.is_proved);
        let floor = incumbent.map(|it| !it.objective.cheaper_than(it.bound()));
        if floor.is_some() || self.is_proved {
            compiled.learning_parts().0.deferred.push(unless.chain(floor));
        }
        Some(compiled)
    }
}
