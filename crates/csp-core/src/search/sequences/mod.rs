//! Search on the order of stops or tasks, and not on single variables.
//!
//! An *arrangement* is a set of routes or a schedule. It is built greedily, and then annealed: its
//! moves propose, the [`Judge`] prices whatever else the user wrote, and the model's definitions
//! accept.
//!
//! Judging takes far longer than a move. So a kind of move that has long kept all the other
//! constraints goes unchecked until the end of the turn.

mod arrangement;
mod judge;
mod layout;
mod routing;
mod scheduling;
mod window;

use std::sync::Arc;

use super::{Backjumping, Board, Finding, Member, Statistics};
use crate::limits::{Allowance, Budget, Interrupt, Stop};
use crate::model::{Checker, Model, Objective};
use crate::portable::{Rng, ln, pow};
use crate::sorting::SortByRank;
use crate::tuning::SequenceTuning;
use arrangement::{Arrangement, Saved, Score};
use judge::{Judge, Ruling};

pub(crate) use layout::{Layout, Walk};

/// The work of a step beside that of its move, and of saving an arrangement for each item.
const WORK_PER_STEP: usize = 10;
const WORK_PER_SAVED_ITEM: u64 = 8;

/// Where an arrangement stands. Less is better, in the order of the fields.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
struct Standing {
    faults: u64,
    /// Of the other constraints. It is not looked at while there are faults.
    violation: f64,
    cost: i64,
}

impl Standing {
    const WORST: Self = Self { faults: u64::MAX, violation: 0.0, cost: 0 };

    fn is_solution(self) -> bool {
        self.faults == 0 && self.violation == 0.0
    }
}

#[derive(Clone)]
struct Record {
    standing: Standing,
    saved: Saved,
}

/// What is known of one kind of move.
struct MoveKind {
    share: f64,
    /// Its work so far, each part divided by its share at the time.
    pass: f64,
    /// How often its moves have lately broken another constraint.
    refusals: f64,
    /// Its checked moves since the last that did.
    clean_moves: u32,
}

#[derive(Default)]
struct Anneal {
    start: u64,
    length: u64,
    hot: f64,
    cold: f64,
}

pub(crate) struct Sequences {
    arrangement: Box<dyn Arrangement>,
    layout: Arc<Layout>,
    judge: Judge,
    model: Arc<Model>,
    objective: Option<Objective>,
    /// Whether the arrangement's own cost has so far been the true one, less `cost_offset`.
    knows_cost: bool,
    cost_offset: Option<i64>,
    current: Standing,
    bias: f64,
    is_current_checked: bool,
    best: Record,
    /// The best that the judge has seen, and its values if they have yet to be reported.
    best_checked: Record,
    unreported: Option<Vec<i64>>,
    work_at_saving: u64,
    /// The cost of the latest solution of another member that it has taken up.
    adopted_cost: i64,
    kinds: Vec<MoveKind>,
    probation: u32,
    anneal: Anneal,
    constructions: usize,
    checker: Checker,
    rng: Rng,
    budget: Budget,
    tuning: SequenceTuning,
}

impl Sequences {
    /// `engine` is a search on the whole program, if the layout needs one.
    pub(crate) fn new(
        layout: &Arc<Layout>,
        walk: Walk,
        engine: Option<Backjumping>,
        model: &Arc<Model>,
        seed: u64,
        tuning: SequenceTuning,
        allowance: &Allowance,
    ) -> Self {
        let objective = layout.objective;
        let arrangement = layout.arrangement(walk, &tuning);
        let kind = |share| MoveKind { share, pass: 0.0, refusals: 0.0, clean_moves: 0 };
        let nothing = Record { standing: Standing::WORST, saved: Saved::new() };
        Self {
            kinds: arrangement.shares().into_iter().map(kind).collect(),
            arrangement,
            layout: layout.clone(),
            judge: Judge::new(layout, engine, tuning.completion_failures),
            model: model.clone(),
            objective,
            knows_cost: layout.knows_cost(),
            cost_offset: None,
            current: Standing::WORST,
            bias: 0.0,
            is_current_checked: true,
            best: nothing.clone(),
            best_checked: nothing,
            unreported: None,
            work_at_saving: 0,
            adopted_cost: i64::MAX,
            probation: tuning.probation,
            anneal: Anneal::default(),
            constructions: 0,
            checker: Checker::default(),
            rng: Rng::with_seed(seed),
            budget: Budget::new(allowance),
            tuning,
        }
    }

    /// Has the judge look at the arrangement, which has no faults.
    fn check(&mut self) -> Result<Standing, Stop> {
        let Ruling { violation, cost } =
            self.judge.rule_on(&*self.arrangement, &mut self.budget)?;
        if self.knows_cost && self.objective.is_some() && violation == 0.0 {
            let offset = cost.wrapping_sub(self.arrangement.score().cost);
            self.knows_cost = *self.cost_offset.get_or_insert(offset) == offset;
        }
        let cost = if violation > 0.0 || self.objective.is_none() { self.cost()? } else { cost };
        let standing = Standing { faults: 0, violation, cost };
        if standing < self.best_checked.standing {
            self.best_checked = self.record(standing);
            self.unreported = standing.is_solution().then(|| self.judge.values());
        }
        Ok(standing)
    }

    fn cost(&mut self) -> Result<i64, Stop> {
        let score = self.arrangement.score();
        if self.knows_cost || score.faults > 0 {
            return Ok(score.cost.wrapping_add(self.cost_offset.unwrap_or(0)));
        }
        self.judge.cost_of(&*self.arrangement, &mut self.budget)
    }

    fn record(&mut self, standing: Standing) -> Record {
        self.budget.add(WORK_PER_SAVED_ITEM as usize * self.arrangement.size());
        self.work_at_saving = self.budget.work();
        Record { standing, saved: self.arrangement.save() }
    }

    /// To be called when the arrangement has been replaced.
    fn take_stock(&mut self) -> Result<(), Stop> {
        let Score { faults, bias, .. } = self.arrangement.score();
        self.budget.add(self.arrangement.take_work());
        self.current = Standing::WORST;
        self.current = match faults {
            0 => self.check()?,
            _ => Standing { faults, violation: 0.0, cost: self.cost()? },
        };
        self.bias = bias;
        self.is_current_checked = true;
        if self.current < self.best.standing {
            self.best = self.record(self.current);
        }
        Ok(())
    }

    fn return_to_best(&mut self) -> Result<(), Stop> {
        self.arrangement.restore(&self.best.saved);
        self.take_stock()
    }

    /// A better solution of another member is where the next anneal starts.
    fn follow_incumbent(&mut self, board: &Board) -> Result<(), Stop> {
        let Some(incumbent) = &board.incumbent else { return Ok(()) };
        let own =
            Some(self.best.standing).filter(|it| it.is_solution()).map_or(i64::MAX, |it| it.cost);
        let is_news = incumbent.cost().is_some_and(|cost| cost < own.min(self.adopted_cost));
        let Some(solution) = is_news.then(|| incumbent.best()).flatten() else { return Ok(()) };
        self.adopted_cost = incumbent.objective.cost(solution.value(incumbent.objective.var));
        let goes_on = self.current.is_solution() && self.arrangement.heat().is_some();
        let before = goes_on.then(|| self.arrangement.save());
        self.arrangement.adopt(&solution);
        self.take_stock()?;
        match before {
            Some(before) => {
                self.arrangement.restore(&before);
                self.take_stock()
            }
            None if self.current > self.best.standing => self.return_to_best(),
            None => Ok(()),
        }
    }

    /// Starts from the best arrangement, at a temperature taken from what moves cost there.
    fn begin_anneal(&mut self) -> Result<(), Stop> {
        self.return_to_best()?;
        let Some(heat) = self.arrangement.heat() else {
            self.anneal.length = u64::MAX;
            return Ok(());
        };
        let (mut rises, kind) = (Vec::new(), self.main_kind());
        for _ in 0..self.tuning.trial_moves {
            if self.arrangement.propose(kind, f64::INFINITY, &mut self.rng) {
                let rise = if self.arrangement.score().faults == self.current.faults {
                    self.cost().map(|cost| self.rise_to(cost))
                } else {
                    Ok(0.0)
                };
                self.arrangement.undo();
                rises.extend(Some(rise?).filter(|&rise| rise > 0.0));
            }
        }
        rises.sort_by_rank(|&rise| rise);
        let median = rises.get(rises.len() / 2).copied().unwrap_or(1.0);
        let shortest = heat.work_per_item * self.arrangement.size() as u64;
        self.anneal = Anneal {
            start: self.budget.work(),
            length: shortest.max((self.anneal.length as f64 * heat.growth) as u64),
            hot: heat.hot * median,
            cold: heat.cold * median,
        };
        Ok(())
    }

    fn share_of(&self, kind: usize) -> f64 {
        let MoveKind { share, refusals, .. } = self.kinds[kind];
        share * (1.0 - refusals).max(self.tuning.least_share)
    }

    fn main_kind(&self) -> usize {
        (0..self.kinds.len())
            .max_by(|&a, &b| self.share_of(a).total_cmp(&self.share_of(b)))
            .unwrap_or(0)
    }

    fn rise_to(&self, cost: i64) -> f64 {
        cost.wrapping_sub(self.current.cost) as f64 + self.arrangement.score().bias - self.bias
    }

    /// Repeats the kind of move whose turn it is.
    fn run_batch(&mut self) -> Result<(), Stop> {
        let passes =
            self.kinds.iter().map(|kind| if kind.share > 0.0 { kind.pass } else { f64::INFINITY });
        let (kind, _) =
            passes.enumerate().min_by(|(_, a), (_, b)| a.total_cmp(b)).unwrap_or_default();
        let (Anneal { start, length, hot, cold }, before) = (&self.anneal, self.budget.work());
        let progress = (before - start) as f64 / *length as f64;
        let temperature = if *hot > 0.0 { hot * pow(cold / hot, progress) } else { 0.0 };
        while self.budget.work() < before + self.tuning.batch && !self.is_satisfied() {
            let most_rise = -temperature * ln(self.rng.f64().max(f64::MIN_POSITIVE));
            self.step(kind, most_rise)?;
            self.budget.add(WORK_PER_STEP + self.arrangement.take_work());
        }
        self.kinds[kind].pass += (self.budget.work() - before) as f64 / self.share_of(kind);
        Ok(())
    }

    /// Whether it has the one solution that is wanted.
    fn is_satisfied(&self) -> bool {
        self.objective.is_none() && self.unreported.is_some()
    }

    fn step(&mut self, kind: usize, most_rise: f64) -> Result<(), Stop> {
        let may_give_up = self.knows_cost && self.current.is_solution();
        if !self.arrangement.propose(
            kind,
            if may_give_up { most_rise } else { f64::INFINITY },
            &mut self.rng,
        ) {
            return Ok(());
        }
        let verdict = self.weigh_move(kind, most_rise);
        let Ok(Some(standing)) = verdict else {
            self.arrangement.undo();
            return verdict.map(drop);
        };
        self.arrangement.keep();
        self.current = standing;
        self.bias = self.arrangement.score().bias;
        // While every step gains, saving them all would take most of the time.
        let is_due = self.budget.work() - self.work_at_saving
            > WORK_PER_SAVED_ITEM * self.arrangement.size() as u64;
        if standing < self.best.standing && is_due {
            self.best = self.record(standing);
        }
        Ok(())
    }

    /// Where the move on trial leads, if it is to be kept.
    fn weigh_move(&mut self, kind: usize, most_rise: f64) -> Result<Option<Standing>, Stop> {
        let (faults, current) = (self.arrangement.score().faults, self.current);
        if faults > current.faults {
            return Ok(None);
        }
        let cost = self.cost()?;
        let is_affordable = faults < current.faults || self.rise_to(cost) <= most_rise;
        let unchecked = Standing { faults, violation: 0.0, cost };
        if faults > 0
            || current.is_solution()
                && (!is_affordable || self.kinds[kind].clean_moves >= self.probation)
        {
            self.is_current_checked &= !is_affordable || faults > 0;
            return Ok(is_affordable.then_some(unchecked));
        }
        let standing = self.check()?;
        let is_refused = current.faults == 0 && standing.violation > current.violation;
        let MoveKind { refusals, clean_moves, .. } = &mut self.kinds[kind];
        *refusals += self.tuning.refusal_rate * (f64::from(u8::from(is_refused)) - *refusals);
        *clean_moves =
            if standing.is_solution() && self.anneal.hot > 0.0 { *clean_moves + 1 } else { 0 };
        let is_kept = !is_refused && (is_affordable || standing.violation < current.violation);
        self.is_current_checked |= is_kept;
        Ok(is_kept.then_some(standing))
    }

    /// Checks what the unchecked moves have led to, and goes back if they have broken something.
    fn verify(&mut self) -> Result<(), Stop> {
        let mut is_sound = true;
        if !self.is_current_checked {
            self.take_stock()?;
            is_sound = self.current.is_solution();
        }
        if self.best.standing.faults == 0 && self.best.standing < self.best_checked.standing {
            let before = self.arrangement.save();
            self.arrangement.restore(&self.best.saved);
            is_sound &= self.check()?.is_solution();
            self.best = self.best_checked.clone();
            self.arrangement.restore(&before);
        }
        if !is_sound {
            self.probation = self.probation.saturating_mul(self.tuning.probation_growth);
            self.kinds.iter_mut().for_each(|kind| kind.clean_moves = 0);
            self.return_to_best()?;
        }
        Ok(())
    }

    /// Its own best solution, if that is new. The graph only guides, so the model has the last word.
    fn report(&mut self, board: &Board) -> Option<Finding> {
        let values = self.unreported.take()?;
        let known = board.incumbent.as_ref().and_then(|incumbent| incumbent.cost());
        if known.is_some_and(|known| known <= self.best_checked.standing.cost) {
            return None;
        }
        self.budget.add(WORK_PER_STEP * values.len());
        let solution = board.confirm(&values, &self.model, &self.layout.root, &mut self.checker);
        Some(solution.map_or(Finding::Nothing, Finding::Solution))
    }
}

impl Member for Sequences {
    fn advance(&mut self, board: &Board) -> Result<Finding, Interrupt> {
        while self.arrangement.construct(self.constructions, &mut self.rng) {
            self.constructions += 1;
            self.take_stock()?;
            if let Some(finding) = self.report(board) {
                return Ok(finding);
            }
        }
        self.follow_incumbent(board)?;
        loop {
            if self.budget.work() - self.anneal.start >= self.anneal.length {
                self.verify()?;
                self.begin_anneal()?;
            }
            self.run_batch()?;
            if self.arrangement.heat().is_none()
                && self.kinds[0].refusals > self.tuning.most_refusals
            {
                // Its walk knows nothing of the other constraints.
                return Ok(Finding::Nothing);
            }
            let interrupt = self.budget.poll().err();
            let is_first = board.incumbent.as_ref().is_none_or(|it| it.cost().is_none());
            if interrupt == Some(Interrupt::Pause) {
                self.verify()?;
            }
            // While each move improves, only the last solution of a turn is worth checking.
            if (interrupt.is_some() || is_first)
                && let Some(finding) = self.report(board)
            {
                return Ok(finding);
            }
            interrupt.map_or(Ok(()), Err)?;
        }
    }

    fn budget(&mut self) -> &mut Budget {
        &mut self.budget
    }

    /// Its work has no end, so this only says whether it has come to a solution.
    fn promise(&self) -> f64 {
        f64::from(u8::from(self.best_checked.standing.is_solution()))
    }

    fn statistics(&self) -> Statistics {
        Statistics::default()
    }
}
