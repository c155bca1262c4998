//! Sets up a search for a goal, on one thread or several, and keeps track of how it ended.

use std::sync::Arc;

use super::branching::{Brancher, Phase};
use super::incumbent::Incumbent;
use super::neighbourhoods::Neighbourhoods;
use super::split::{PARTS_EACH, fingerprint, split};
use super::style::Style;
use super::team::Team;
use super::tree::Tree;
use super::worker::{Job, Worker};
use super::{Budget, Solution, Solver, Statistics, Status, Stop, ValueOrder, VarOrder, portfolio};
use crate::model::IntVar;
use crate::store::Atom;

/// Where conflicts lead the search, the variable order only fills in the rest. A scan of all the
/// variables for each such decision would make a large model's first descent quadratic.
const FALLBACK_HORIZON: usize = 1000;

#[derive(Clone)]
pub(super) enum Goal {
    One,
    All,
    Count,
    Better(Arc<Incumbent>),
}

enum Crew {
    /// A limit struck before there was one.
    Nobody,
    Solo(Box<Worker>),
    Team(Team),
}

pub(super) struct Run {
    crew: Crew,
    pub(super) status: Status,
    /// The effort of splitting.
    preparation: Statistics,
    /// Whether each worker searches the whole problem.
    is_whole: bool,
    /// The digest of the split into shards, if there is one.
    pub(super) split: Option<u64>,
}

impl Run {
    pub(super) fn start(solver: Solver, goal: Goal, budget: Budget) -> Self {
        let mut run = Self {
            crew: Crew::Nobody,
            status: Status::Unfinished,
            preparation: Statistics::default(),
            is_whole: false,
            split: None,
        };
        match run.hire(solver, goal, budget) {
            Ok(crew) => run.crew = crew,
            Err(stop) => run.status = Status::Stopped(stop),
        }
        run
    }

    pub(super) fn next(&mut self) -> Option<Solution> {
        let outcome = match &mut self.crew {
            _ if self.status != Status::Unfinished => return None,
            Crew::Nobody => return None,
            Crew::Solo(worker) => worker.next(),
            Crew::Team(team) => team.next(),
        };
        match outcome {
            Ok(Some(solution)) => return Some(solution),
            Ok(None) => self.status = Status::Complete,
            Err(stop) => self.status = Status::Stopped(stop),
        }
        None
    }

    /// Ends the run for good, so that its statistics are final.
    pub(super) fn finish(mut self) -> Statistics {
        if let Crew::Team(team) = &mut self.crew {
            team.dismiss();
        }
        self.statistics()
    }

    /// After a complete search with no solution, the assumptions to blame, if it knows them.
    pub(super) fn core(&self) -> Option<Vec<Atom>> {
        match &self.crew {
            Crew::Solo(worker) if self.is_whole => worker.tree.core.clone(),
            _ => None,
        }
    }

    pub(super) fn statistics(&self) -> Statistics {
        self.preparation.plus(match &self.crew {
            Crew::Nobody => Statistics::default(),
            Crew::Solo(worker) => worker.tree.statistics(),
            Crew::Team(team) => team.statistics(),
        })
    }

    fn hire(&mut self, solver: Solver, goal: Goal, budget: Budget) -> Result<Crew, Stop> {
        let (strategy, vars, checked) =
            (solver.strategy.clone(), solver.vars.clone(), solver.checked.clone());
        let decision_vars = if strategy.threads > 1 { solver.decision_vars() } else { Vec::new() };
        let mut tree = plant_tree(solver, &goal, budget);
        let (is_observed, is_count) = (tree.engine.spy.is_some(), matches!(goal, Goal::Count));
        let threads = if is_observed { 1 } else { strategy.threads.max(1) };
        let shard = strategy.shard.filter(|_| matches!(goal, Goal::Count | Goal::All));
        let free_vars = strategy.neighbourhood.filter(|_| matches!(goal, Goal::Better(_)));
        let on_progress = strategy.on_progress.filter(|_| is_count && !is_observed);

        let mut paths = vec![strategy.assumptions];
        if let Some((index, count)) = shard {
            let all =
                self.split_off(&tree, paths, (PARTS_EACH * count.get() as usize).min(1 << 18))?;
            self.split = Some(fingerprint(&all));
            paths = all.into_iter().skip(index as usize).step_by(count.get() as usize).collect();
        }
        let is_portfolio = threads > 1 && tree.style.follows_conflicts;
        self.is_whole =
            is_portfolio || free_vars.is_some() || threads == 1 && on_progress.is_none();
        if !self.is_whole {
            paths = self.split_off(&tree, paths, PARTS_EACH * threads)?;
        }
        tree.budget = tree.budget.after(self.preparation.nodes);

        let (taken, finished) = Default::default();
        let job = Arc::new(Job { paths, taken, finished, on_progress, is_count, vars, checked });
        let neighbourhoods = |number: u64| {
            Some(Neighbourhoods::new(free_vars.clone()?, strategy.seed.wrapping_add(number)))
        };
        let solo = Worker { tree, job, neighbourhoods: neighbourhoods(0) };
        let member = |number: usize| {
            let mut worker =
                Worker { neighbourhoods: neighbourhoods(number as u64), ..solo.clone() };
            if is_portfolio {
                (worker.job, worker.neighbourhoods) = (Arc::new(solo.job.repeated()), None);
                let vars = free_vars.as_ref().unwrap_or(&decision_vars);
                portfolio::specialise(&mut worker, number, vars, strategy.seed);
            }
            worker.tree.budget.share_among(threads);
            worker
        };
        let members = || (0..threads).map(member).collect();
        let team = (threads > 1).then(|| Team::start(members(), self.is_whole));
        Ok(team.flatten().map_or_else(|| Crew::Solo(Box::new(solo)), Crew::Team))
    }

    /// Splits on a copy of the tree, so that the result depends on nothing that came before.
    fn split_off(
        &mut self,
        tree: &Tree,
        paths: Vec<Vec<Atom>>,
        wanted: usize,
    ) -> Result<Vec<Vec<Atom>>, Stop> {
        let mut scratch = tree.clone();
        scratch.engine.spy = None;
        scratch.budget = scratch.budget.after(self.preparation.nodes);
        let parts = split(&mut scratch, paths, wanted);
        self.preparation = self.preparation.plus(scratch.statistics());
        parts
    }
}

/// Fills in the defaults that suit the goal.
fn plant_tree(solver: Solver, goal: &Goal, budget: Budget) -> Tree {
    let Solver { engine, strategy, vars, objectives, degrees, probed, .. } = solver;
    let wants_all = matches!(goal, Goal::All | Goal::Count);
    let style = Style::of(&strategy, wants_all);
    let var_order = strategy.var_order.unwrap_or(if wants_all {
        VarOrder::FirstFail
    } else {
        VarOrder::DomWdeg
    });
    let is_objective =
        |x: &IntVar| !wants_all && objectives.iter().any(|objective| objective.var.id == x.id);

    let all = (0..engine.store.var_count() as u32).map(IntVar::at);
    let all = all.map(|x| IntVar { id: vars.get(x.index()).copied().unwrap_or(x.id), ..x });
    let mut phases = strategy.phases;
    phases.iter_mut().for_each(|phase| phase.follows_best = style.is_free);
    phases.push(Phase {
        vars: all
            .filter(|x| {
                !engine.store.is_fixed(*x) && (!is_objective(x) || strategy.value_order.is_some())
            })
            .collect(),
        var_order,
        follows_best: strategy.value_order.is_none(),
        horizon: if style.follows_conflicts { FALLBACK_HORIZON } else { usize::MAX },
        value_order: strategy.value_order.unwrap_or(ValueOrder::Min),
    });
    // An objective that the rest leaves open takes its best value first, and does not creep there.
    phases.extend(objectives.iter().filter(|_| !wants_all).map(|objective| Phase {
        vars: vec![objective.var],
        var_order: VarOrder::Input,
        value_order: if objective.is_minimized() { ValueOrder::Min } else { ValueOrder::Max },
        follows_best: false,
        horizon: usize::MAX,
    }));

    let mut shown = vec![true; engine.store.var_count()];
    if wants_all {
        shown[strategy.projection.as_ref().map_or(vars.len(), |_| 0)..].fill(false);
        strategy.projection.iter().flatten().for_each(|x| shown[x.index()] = true);
    }
    let brancher = Brancher::new(phases, &shown, &degrees, &strategy.hint, strategy.seed);
    let mut tree = Tree::new(engine, brancher, budget);
    tree.probed = probed;
    tree.restarts = strategy.restarts.unwrap_or(style.default_restarts());
    tree.style = style;
    if let Goal::Better(incumbent) = goal {
        tree.incumbent = Some(incumbent.clone());
    }
    tree
}
