//! Core-guided search (Gange, Berg, Demirović and Stuckey, 2020).
//!
//! Each term of the cost is assumed to be at its least. A core of those assumptions shows that
//! some term must be greater, which raises the bound. A new variable for their sum then takes over
//! a part of their weights. Heavy terms come first, and new ones wait until there is a solution.
//! A term that is refuted by itself is probed in steps that double.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use super::{Board, Exchange, Finding, Incumbent, Member, Reached, Statistics, TreeSearch};
use crate::compile::{Compiled, Cost};
use crate::limits::{Budget, Interrupt};
use crate::model::{Linear, Program, Row, Sense, Statement, Strength, Term};
use crate::store::Direction;
use crate::tuning::CoreTuning;
use crate::vars::{Atom, IntVar};

/// No bound and no sum of terms is larger, so that adding a few cannot overflow.
const LARGEST: i64 = 1 << 60;
const WORK_PER_TERM: usize = 16;

pub(crate) struct Cores {
    search: TreeSearch,
    exchange: Exchange,
    /// The cost of a solution is this, plus each term's weight times its height above its floor.
    bound: i64,
    first_bound: i64,
    /// Its work when the bound last rose, and the part of the gap that it had closed then.
    work_at_rise: u64,
    closed: f64,
    terms: Vec<CostTerm>,
    /// The least weight of a term that is assumed.
    stratum: i64,
    /// The failures before the current assumptions were made.
    failures_before: u64,
    /// Whether the next turn begins by making new ones.
    is_due: bool,
    tuning: CoreTuning,
}

struct CostTerm {
    var: IntVar,
    /// The way in which it is seen, so that the weight is positive.
    direction: Direction,
    weight: i64,
    floor: i64,
    /// How many values from its floor on the assumption allows.
    step: i64,
    is_waiting: bool,
}

impl CostTerm {
    fn assumption(&self) -> Atom {
        self.direction.le(self.var, self.floor.saturating_add(self.step - 1))
    }

    /// A core raises the bound by one step only. So a term with few values far apart, such as a price
    /// from a table, becomes a boolean for each gap. The weakest assumption comes first.
    fn into_rungs(self, compiled: &mut Compiled) -> Vec<Self> {
        let (Self { var, direction, .. }, tuning) = (&self, compiled.options.tuning.cores);
        let root = &compiled.engine;
        let (size, span) = (root.size(*var), root.max(*var).abs_diff(root.min(*var)));
        if size > tuning.most_rungs || span < tuning.sparseness * size {
            return vec![self];
        }
        let mut values: Vec<i64> = root.values(*var).map(|it| direction.mirror(it)).collect();
        values.sort_unstable();
        let rung = |pair: &[i64]| {
            let is_above = new_var(0..=1, compiled);
            let stays = direction.le(*var, pair[0]);
            compiled.add(Statement::Clause([stays, is_above.ge(1)].into()));
            compiled.add(Statement::Clause([!stays, is_above.le(0)].into()));
            let weight = self.weight * (pair[1] - pair[0]);
            Self { var: is_above, direction: Direction::Forward, weight, floor: 0, ..self }
        };
        values.windows(2).rev().map(rung).collect()
    }
}

fn new_var(values: RangeInclusive<i64>, compiled: &mut Compiled) -> IntVar {
    let mut var = IntVar::from(0);
    compiled.engine.add_vars(|domains| var = IntVar::at(domains.add(&values.clone().into())));
    var
}

impl Cores {
    /// `None` if the numbers are too large.
    pub(crate) fn new(mut search: TreeSearch, cost: &Cost, program: &Program) -> Option<Self> {
        let sum = Linear { terms: cost.terms.clone(), constant: cost.constant };
        let bound = (sum.magnitude(&program.domains) < LARGEST as _)
            .then(|| sum.range(&program.domains).0 as i64)?;
        let term = |&(weight, var): &Term| {
            let direction = Direction::forward_if(weight > 0);
            CostTerm {
                var,
                direction,
                weight: weight.abs(),
                floor: direction.min(var, &program.domains),
                step: 1,
                is_waiting: false,
            }
        };
        let compiled = &mut search.tree_mut().compiled;
        let terms: Vec<CostTerm> =
            cost.terms.iter().map(term).flat_map(|term| term.into_rungs(compiled)).collect();
        let stratum = terms.iter().map(|term| term.weight).max()? / 2;
        Some(Self {
            tuning: search.tree().compiled.options.tuning.cores,
            search,
            exchange: Exchange::new(program.domains.var_count()),
            bound,
            first_bound: bound,
            work_at_rise: 0,
            closed: 0.0,
            terms,
            stratum,
            failures_before: 0,
            is_due: true,
        })
    }

    /// Goes back to the root, and makes the next assumptions.
    fn assume(&mut self, incumbent: &Incumbent, board: &Board) {
        self.search.begin(Vec::new());
        let (learner, root) = self.search.tree_mut().compiled.learning_parts();
        self.exchange.trade(learner, board);
        for term in &mut self.terms {
            let risen = (term.direction.min(term.var, root) - term.floor).max(0);
            (term.floor, self.bound) =
                (term.floor + risen, self.bound.saturating_add(term.weight.saturating_mul(risen)));
        }
        incumbent.raise_bound(self.bound);
        let whole_gap = incumbent.cost().unwrap_or(i64::MAX).abs_diff(self.first_bound).max(1);
        let closed = (self.bound.abs_diff(self.first_bound) as f64 / whole_gap as f64).min(1.0);
        if std::mem::replace(&mut self.closed, closed) < closed {
            self.work_at_rise = root.budget.work();
        }
        // No term of a better solution can cost more than the whole gap.
        let gap =
            incumbent.cost().map_or(i64::MAX, |cost| (cost - 1).saturating_sub(self.bound).max(0));
        for term in &mut self.terms {
            let ceiling = term.floor.saturating_add(gap / term.weight);
            if ceiling < term.direction.max(term.var, root) {
                learner.deferred.push([term.direction.le(term.var, ceiling)]);
            }
            term.step = term.step.min(gap / term.weight / 2 + 1);
        }
        let assumed =
            self.terms.iter().filter(|term| term.weight >= self.stratum && !term.is_waiting);
        let path = assumed.map(CostTerm::assumption).filter(|&atom| !root.is_true(atom)).collect();
        self.search.begin(path);
        self.search.tree_mut().budget().add(WORK_PER_TERM * self.terms.len());
        self.failures_before = self.statistics().failures;
        self.is_due = false;
    }

    /// Assumes the terms that wait, or else lighter ones. Returns whether there are any.
    fn assume_more(&mut self) -> bool {
        let lighter = self.terms.iter().map(|it| it.weight).filter(|&it| it < self.stratum).max();
        if self.terms.iter().any(|term| term.is_waiting) {
            self.terms.iter_mut().for_each(|term| term.is_waiting = false);
        } else if let Some(next) = lighter {
            self.stratum = next / 2;
        } else {
            return false;
        }
        true
    }

    /// Returns whether any step was longer than one.
    fn shorten_steps(&mut self) -> bool {
        let is_any_long = self.terms.iter().any(|term| term.step > 1);
        self.terms
            .iter_mut()
            .for_each(|term| term.step = (term.step / self.tuning.step_divisor).max(1));
        is_any_long
    }

    /// `None` if the numbers grow too large.
    fn note_core(&mut self, core: &HashSet<Atom>) -> Option<()> {
        let mut blamed: Vec<_> =
            self.terms.iter_mut().filter(|term| core.contains(&term.assumption())).collect();
        if let [term] = &mut blamed[..] {
            self.bound = self.bound.saturating_add(term.weight.saturating_mul(term.step));
            (term.floor, term.step) = (term.floor + term.step, term.step.saturating_mul(2));
            return Some(());
        }
        self.search.begin(Vec::new());
        let compiled = &mut self.search.tree_mut().compiled;
        let weight = blamed.iter().map(|it| it.weight).min()?;
        let least = blamed.iter().map(|it| it.step).min()?;
        let mut terms: Vec<Term> =
            blamed.iter().map(|it| (it.direction.mirror(1), it.var)).collect();
        let constant = -blamed.iter().map(|it| i128::from(it.floor)).sum::<i128>();
        let most = Linear::new(&mut terms, constant, &compiled.engine)?.range(&compiled.engine).1;
        let most = i64::try_from(most).ok().filter(|&it| it < LARGEST)?.max(least);
        let var = new_var(least..=most, compiled);
        terms.push((-1, var));
        // Built by hand, since a row must keep its fixed terms if it would else have too few.
        compiled.add(Statement::Row(Row {
            sum: Linear { terms, constant },
            sense: Sense::Equal,
            strength: Some(Strength::Bounds),
        }));
        for term in blamed {
            term.weight -= weight;
            term.step = 1;
        }
        self.terms.retain(|term| term.weight > 0);
        self.terms.push(CostTerm {
            var,
            direction: Direction::Forward,
            weight,
            floor: 0,
            step: 1,
            is_waiting: true,
        });
        Some(())
    }
}

impl Member for Cores {
    fn advance(&mut self, board: &Board) -> Result<Finding, Interrupt> {
        let Some(incumbent) = &board.incumbent else { return Ok(Finding::Nothing) };
        loop {
            if self.is_due {
                self.assume(incumbent, board);
            }
            if incumbent.is_optimal() {
                return Ok(Finding::Proof);
            }
            match self.search.advance()? {
                Reached::Solution => {
                    self.assume_more();
                    self.shorten_steps();
                    self.is_due = true;
                    return Ok(board.solution_in(self.search.tree().engine()));
                }
                Reached::Restart => {
                    let failures = self.statistics().failures - self.failures_before;
                    let patience = self.tuning.failures_per_stratum
                        + (self.tuning.growing_patience * self.failures_before as f64) as u64;
                    self.is_due = failures > self.tuning.failures_per_probe && self.shorten_steps()
                        || failures > patience && self.assume_more();
                }
                Reached::End => match self
                    .search
                    .core()
                    .map(|core| core.iter().copied().collect::<HashSet<_>>())
                {
                    Some(core) if core.is_empty() => return Ok(Finding::Proof),
                    Some(core) if self.note_core(&core).is_some() => self.is_due = true,
                    _ => return Ok(Finding::Nothing),
                },
            }
        }
    }

    fn budget(&mut self) -> &mut Budget {
        self.search.tree_mut().budget()
    }

    /// The gap that it has closed counts for less the longer the bound has stood still.
    fn promise(&self) -> f64 {
        let work = self.search.tree().engine().budget.work().max(1);
        self.closed.powi(2) * self.work_at_rise as f64 / work as f64
    }

    fn statistics(&self) -> Statistics {
        self.search.tree().statistics()
    }
}
