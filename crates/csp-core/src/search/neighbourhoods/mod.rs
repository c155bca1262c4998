//! Large-neighbourhood search (Shaw, 1998): keep most of a solution, and search the rest.
//!
//! Each kind of neighbourhood has a size that adapts, so that about half are searched to the end,
//! and gets work by what it has gained (Hendel, 2022). It walks on across solutions of equal cost.
//!
//! Fixing the rest of a large model costs more than searching the neighbourhood. So it fixes what
//! lies outside a larger *region* once, and searches several neighbourhoods within that.

mod arms;
mod round;
mod selection;
mod structure;

use std::sync::Arc;

use fastrand::Rng;

pub(crate) use structure::Structure;

use selection::Kind;

use crate::compile::{Compiled, Guide, Values};
use crate::limits::{Budget, Interrupt};
use crate::model::{Objective, Program, Solution, Term};
use crate::propagate::Halt;
use crate::search::{Bandit, Board, Finding, Incumbent, Member, Statistics};
use crate::vars::{Atom, IntVar};
use arms::Arms;
use round::{Leaning, Round, RoundEnd};
use selection::Selection;

/// A round may take this many failures at first. That grows for as long as nothing is gained.
const FAILURES_PER_ROUND: [f64; 2] = [25.0, 300.0];
/// How many neighbourhoods would fill a region.
const REGION: usize = 4;
/// The rounds without a gain after which it accepts a worse solution.
const PATIENCE: u32 = 60;
const LEANINGS: [Leaning; 3] = [Leaning::Current, Leaning::Fresh, Leaning::Cheap];

pub(crate) struct Neighbourhoods {
    structure: Arc<Structure>,
    compiled: Compiled,
    guide: Option<Guide>,
    objective: Objective,
    program: Arc<Program>,
    arms: Arms,
    failures_per_round: f64,
    leanings: Bandit,
    /// By variable of the program, the solution to start from, and the same in the graph.
    current: Vec<i64>,
    values: Values,
    /// The least cost that it has seen, the rounds since it last gained, and a typical gain.
    best_cost: i64,
    idle_rounds: u32,
    typical_gain: f64,
    /// The work of fixing a region and that of a round in one, each a running mean.
    region_work: f64,
    round_work: f64,
    region: Option<Region>,
    attempt: Option<Attempt>,
    rng: Rng,
    statistics: Statistics,
}

struct Region {
    /// `None` if it is there only to find the values of the best solution's hidden variables.
    arm: Option<usize>,
    /// Places in the scheme, those that belong together next to each other.
    freed: Vec<usize>,
    /// The variables that its propagation has left open, once that is done.
    open: Option<Arc<[IntVar]>>,
    rounds_left: u32,
    /// The work before it, or before its latest round.
    work_before: u64,
    is_whole: bool,
}

struct Attempt {
    round: Round,
    leaning: usize,
    cost_before: i64,
    work_before: u64,
}

impl Neighbourhoods {
    /// `None` if there is nothing to keep.
    pub(crate) fn new(
        structure: &Arc<Structure>,
        program: &Arc<Program>,
        mut compiled: Compiled,
        guide: Option<Guide>,
        objective: Objective,
        seed: u64,
    ) -> Option<Self> {
        let arms = Arms::new(structure, &program.domains);
        compiled.learning_parts().0.track_activity();
        (!structure.schemes.is_empty()).then(|| Self {
            structure: structure.clone(),
            compiled,
            guide,
            objective,
            program: program.clone(),
            failures_per_round: FAILURES_PER_ROUND[0],
            leanings: Bandit::new(LEANINGS.len(), 6.0),
            arms,
            current: Vec::new(),
            values: Values::of_cost_only(&structure.graph),
            best_cost: i64::MAX,
            idle_rounds: 0,
            typical_gain: 1.0,
            region_work: 0.0,
            round_work: 1.0,
            region: None,
            attempt: None,
            rng: Rng::with_seed(seed),
            statistics: Statistics::default(),
        })
    }

    fn cost(&self) -> i64 {
        self.objective.cost(self.current[self.objective.var.index()] + self.objective.var.offset)
    }

    fn work(&self) -> u64 {
        self.compiled.engine.budget.work()
    }

    /// Starts from the best solution if that is new, or if a walk among worse ones has led nowhere.
    /// Otherwise chooses a region. Returns the atoms to keep.
    fn choose_region(&mut self, incumbent: &Incumbent, board: &Board) -> (Region, Vec<Atom>) {
        let mut region = Region {
            arm: None,
            freed: Vec::new(),
            open: None,
            rounds_left: 1,
            work_before: self.work(),
            is_whole: true,
        };
        let is_behind = incumbent.cost().is_some_and(|cost| cost < self.best_cost);
        if let Some(best) =
            (is_behind || self.current.is_empty()).then(|| incumbent.best()).flatten()
        {
            self.best_cost = self.objective.cost(best.value(self.objective.var));
            self.current.resize(self.program.domains.var_count(), 0);
            let known = (0..board.vars.len())
                .filter_map(|index| Some(IntVar::at(index as u32).is(best.at(index)?)));
            return (region, known.collect());
        }
        let number = self.arms.choose(board.has_relaxed());
        let (arm, structure) = (&self.arms[number], &*self.structure);
        let (scheme, mut size) = (&structure.schemes[arm.scheme], arm.size as usize);
        let rounds = (self.region_work / self.round_work).min(20.0) as u32;
        if rounds >= 2
            && !scheme.keeps_order
            && 2 * REGION * size < scheme.vars.len()
            && !matches!(arm.kind, Kind::Own(_))
        {
            (size, region.rounds_left, region.is_whole) = (REGION * size, rounds + 2, false);
        }
        let graph = &structure.graph;
        self.values
            .set(graph, graph.inputs.iter().map(|it| (it.node, self.current[it.var.index()])));
        self.values.commit();
        let (root, current, is_freed) =
            (&self.program.domains, &self.current, vec![false; scheme.vars.len()]);
        let mut selection = Selection {
            structure,
            scheme,
            root,
            current,
            values: &mut self.values,
            rng: &mut self.rng,
            freed: Vec::new(),
            is_freed,
            size,
        };
        selection.fill(arm.kind, board);
        let Selection { freed, is_freed, .. } = selection;
        let kept = structure.kept(scheme, &is_freed, current, &mut self.rng);
        self.compiled
            .engine
            .state
            .budget
            .add(std::mem::take(&mut self.values.work) + 16 * scheme.vars.len());
        (Region { arm: Some(number), freed, ..region }, kept)
    }

    /// Opens the scope of one neighbourhood in the region.
    fn begin_round(&mut self, region: &Region, open: Arc<[IntVar]>) -> Attempt {
        let (mut kept, mut first, work_before) = (Vec::new(), Vec::new(), self.work());
        let (leaning, cost_before) = (self.leanings.choose(|_| true).unwrap_or(0), self.cost());
        let is_stuck = self.idle_rounds > PATIENCE;
        let lean = if is_stuck { Leaning::Fresh } else { LEANINGS[leaning] };
        if let Some(arm) = region.arm.map(|number| &self.arms[number]) {
            let (scheme, mut freed) = (&self.structure.schemes[arm.scheme], region.freed.clone());
            let value = |x: IntVar| self.current[x.index()];
            // Two stretches of the region stay free.
            for left in [freed.len() / 2 + arm.size as usize / 2, arm.size as usize]
                .into_iter()
                .filter(|_| !region.is_whole)
            {
                let start = self.rng.usize(..freed.len());
                freed.rotate_left(start);
                kept.extend(
                    freed
                        .drain(left.min(freed.len())..)
                        .map(|it| scheme.vars[it].is(value(scheme.vars[it]))),
                );
            }
            self.rng.shuffle(&mut freed);
            let (mut freed, engine) =
                (freed.iter().map(|&place| scheme.vars[place]), &self.compiled.engine);
            let mut most = cost_before - i64::from(lean != Leaning::Fresh);
            if is_stuck
                && !scheme.keeps_order
                && let Some(x) = freed.clone().find(|&x| !engine.is_fixed(x))
            {
                kept.push(x.is_not(value(x)));
                most = most.max(
                    self.best_cost
                        .saturating_add((2.0 * self.rng.f64() * self.typical_gain) as i64 + 1),
                );
            }
            kept.push(self.objective.cheaper_than(most.saturating_add(1)));
            first = match lean {
                Leaning::Current => freed.by_ref().map(|x| x.is(value(x))).collect(),
                Leaning::Fresh => {
                    Round::fresh_values(freed, scheme.keeps_order, engine, &mut self.rng)
                }
                Leaning::Cheap => {
                    let mut terms: Vec<&Term> = self
                        .structure
                        .cost
                        .terms
                        .iter()
                        .filter(|it| !engine.is_fixed(it.1))
                        .collect();
                    self.rng.shuffle(&mut terms);
                    terms.sort_by_key(|term| std::cmp::Reverse(term.0.unsigned_abs().ilog2()));
                    terms
                        .iter()
                        .map(|&&(weight, x)| if weight > 0 { x.le(0) } else { x.ge(0) })
                        .collect()
                }
            };
        }
        let (learner, engine) = self.compiled.learning_parts();
        let outcome = learner.open_scope(&kept, engine);
        let failures = if region.arm.is_some() { self.failures_per_round as u64 } else { u64::MAX };
        let mut round = Round::new(engine.level, lean, first, open, failures);
        round.outcome = Some(outcome);
        Attempt { round, leaning, cost_before, work_before }
    }

    fn end_round(&mut self, attempt: &Attempt, is_exhausted: bool) {
        let (learner, engine) = self.compiled.learning_parts();
        learner.close_scopes(1, engine);
        let (work, cost) = (self.work(), self.cost());
        let Some(region) = &mut self.region else { return };
        region.rounds_left -= 1;
        if let Some(number) = region.arm {
            let gain = attempt.cost_before.saturating_sub(cost).max(0) as f64;
            self.round_work += 0.1 * ((work - attempt.work_before) as f64 - self.round_work);
            self.arms.note(
                number,
                work - std::mem::replace(&mut region.work_before, work),
                gain,
                is_exhausted,
            );
            self.leanings.note(attempt.leaning, 1.0, work - attempt.work_before, gain);
            self.idle_rounds = if cost == attempt.cost_before {
                self.idle_rounds + 1
            } else if gain > 0.0 {
                0
            } else {
                PATIENCE / 2
            };
            self.typical_gain += if gain > 0.0 { 0.2 * (gain - self.typical_gain) } else { 0.0 };
            let failures = self.failures_per_round * if gain > 0.0 { 0.9 } else { 1.01 };
            self.failures_per_round = failures.clamp(FAILURES_PER_ROUND[0], FAILURES_PER_ROUND[1]);
        }
    }

    fn leave_region(&mut self) {
        let (learner, engine) = self.compiled.learning_parts();
        learner.jump_back_to(0, engine);
        self.region = None;
    }

    /// Brings the search into a round, from wherever it stands.
    fn prepare(&mut self, incumbent: &Incumbent, board: &Board) -> Result<Attempt, Halt> {
        if self.region.as_ref().is_some_and(|region| region.rounds_left == 0) {
            self.leave_region();
        }
        if self.region.is_none() {
            self.compiled.propagate_root()?;
            let (region, kept) = self.choose_region(incumbent, board);
            self.region = Some(region);
            let (learner, engine) = self.compiled.learning_parts();
            learner.open_scope(&kept, engine)?;
        }
        let (learner, engine) = self.compiled.learning_parts();
        learner.fixpoint(engine)?;
        let mut region = self.region.take().expect("it has just been chosen");
        let open = region.open.get_or_insert_with(|| {
            engine.state.budget.add(2 * self.current.len());
            self.region_work +=
                0.1 * ((engine.budget.work() - region.work_before) as f64 - self.region_work);
            (0..self.current.len() as u32)
                .map(IntVar::at)
                .filter(|&x| !engine.is_fixed(x))
                .collect()
        });
        let open = open.clone();
        let attempt = self.begin_round(&region, open);
        self.region = Some(region);
        Ok(attempt)
    }
}

impl Member for Neighbourhoods {
    fn advance(&mut self, board: &Board) -> Result<Finding, Interrupt> {
        let Some(incumbent) = &board.incumbent else { return Ok(Finding::Nothing) };
        loop {
            let mut attempt =
                match self.attempt.take().map_or_else(|| self.prepare(incumbent, board), Ok) {
                    Ok(attempt) => attempt,
                    Err(Halt::Interrupted(interrupt)) => return Err(interrupt),
                    // What is kept comes from a solution, so only a faulty propagator fails here.
                    Err(Halt::Conflict) => return Ok(Finding::Nothing),
                };
            match attempt.round.advance(
                &mut self.compiled,
                self.guide.as_ref(),
                &self.current,
                &mut self.statistics,
            ) {
                Err(interrupt) => {
                    self.attempt = Some(attempt);
                    return Err(interrupt);
                }
                Ok(RoundEnd::Solution) => {
                    let engine = &mut self.compiled.engine;
                    (0..)
                        .zip(&mut self.current)
                        .for_each(|(index, value)| *value = engine.min(IntVar::at(index)));
                    engine.state.budget.add(2 * self.current.len());
                    let cost = self.cost();
                    attempt.round.tighten(self.objective.cheaper_than(cost), &mut self.compiled);
                    self.attempt = Some(attempt);
                    if cost < self.best_cost {
                        self.best_cost = cost;
                        return Ok(Finding::Solution(Solution::new(&board.vars, |x| {
                            self.current[x.index()]
                        })));
                    }
                }
                Ok(end) => {
                    self.end_round(&attempt, matches!(end, RoundEnd::Exhausted));
                    self.budget().poll()?;
                }
            }
        }
    }

    fn budget(&mut self) -> &mut Budget {
        &mut self.compiled.engine.state.budget
    }

    fn statistics(&self) -> Statistics {
        Statistics { propagations: self.compiled.engine.propagations, ..self.statistics }
    }
}
