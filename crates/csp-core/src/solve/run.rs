//! A search for one goal: divides it among workers, and keeps track of how it ended.

use std::sync::Arc;

use super::listing::Listing;
use super::plan::{Goal, Plan};
use super::portfolio::Portfolio;
use super::threads::{Threads, useful_threads};
use super::worker::{Share, Subproblems, TreeWorker, Worker};
use super::{Status, Technique};
use crate::compile::Compiled;
use crate::limits::{Allowance, Stop};
use crate::model::Solution;
use crate::search::{
    DepthFirst, Mode, PARTS_EACH, RandomNeighbourhoods, Statistics, fingerprint, split,
};
use crate::vars::Atom;

/// The most subproblems that a split into shards makes.
const MOST_PARTS: usize = 1 << 18;

pub(super) struct Run {
    plan: Arc<Plan>,
    allowance: Allowance,
    /// The engine for the first worker, until there is one.
    kept: Option<Compiled>,
    /// Empty before the start, and while they are on their threads.
    workers: Vec<Box<dyn Worker>>,
    threads: Option<Threads>,
    /// Whether each worker searches the whole problem.
    is_race: bool,
    pub(super) status: Status,
    /// The effort of splitting.
    preparation: Statistics,
    /// The digest of the split into shards, if there is one.
    pub(super) split: Option<u64>,
}

impl Run {
    pub(super) fn new(plan: Plan, kept: Option<Compiled>, allowance: Allowance) -> Self {
        let mut run = Self {
            plan: Arc::new(plan),
            allowance: allowance.clone(),
            kept,
            workers: Vec::new(),
            threads: None,
            is_race: false,
            status: Status::Unfinished,
            preparation: Statistics::default(),
            split: None,
        };
        run.resume(allowance);
        run
    }

    /// Starts, or goes on after a stop.
    pub(super) fn resume(&mut self, allowance: Allowance) {
        self.join();
        (self.allowance, self.status) = (allowance, Status::Unfinished);
        if self.workers.is_empty()
            && let Err(stop) = self.assign_work()
        {
            self.status = Status::Stopped(stop);
            return;
        }
        if self.workers.len() > 1 {
            self.threads = Threads::spawn(&mut self.workers, self.is_race, &self.allowance);
        }
        self.workers.iter_mut().for_each(|worker| worker.renew(self.allowance.clone()));
    }

    pub(super) fn next(&mut self) -> Option<Solution> {
        let outcome = match &mut self.threads {
            _ if self.status != Status::Unfinished => return None,
            Some(threads) => threads.next(),
            // Where the threads could not be started, the first worker does all the work.
            None => self.workers[0].next(),
        };
        match outcome {
            Ok(Some(solution)) => return Some(solution),
            Ok(None) => {
                self.plan.accept_proof(Technique::Search);
                self.status = Status::Complete;
            }
            Err(stop) => self.status = Status::Stopped(stop),
        }
        None
    }

    /// Takes the workers off their threads, so that the statistics are final.
    pub(super) fn join(&mut self) {
        if let Some(mut threads) = self.threads.take() {
            self.workers = threads.join();
        }
    }

    /// The first worker's engine.
    pub(super) fn into_compiled(mut self) -> Option<Compiled> {
        self.join();
        self.workers.into_iter().next().map_or(self.kept, Worker::into_compiled)
    }

    /// After a complete search with no solution, the assumptions to blame, if it knows them.
    pub(super) fn core(&self) -> Option<Vec<Atom>> {
        self.workers.iter().filter(|_| self.is_race).find_map(|worker| worker.core())
    }

    pub(super) fn statistics(&self) -> Statistics {
        let at_rest = self.workers.iter().map(|worker| worker.statistics());
        at_rest
            .chain(self.threads.iter().map(Threads::statistics))
            .fold(self.preparation, Statistics::plus)
    }

    fn assign_work(&mut self) -> Result<(), Stop> {
        let plan = self.plan.clone();
        let strategy = plan.strategy();
        let is_observed = strategy.options.observer.is_some();
        let threads = if is_observed { 1 } else { useful_threads(strategy.threads) };
        if plan.is_default() && !plan.wants_all() {
            (self.workers, self.is_race) =
                (Portfolio::workers(&plan, threads, self.kept.take(), &self.allowance), true);
            return Ok(());
        }
        let freed = strategy.neighbourhood.as_ref().filter(|_| plan.incumbent().is_some());
        let on_progress = strategy.on_progress.clone();
        let on_progress = on_progress.filter(|_| matches!(plan.goal, Goal::Count) && !is_observed);
        if plan.is_default() && threads == 1 && on_progress.is_none() && strategy.shard.is_none() {
            self.workers.push(Box::new(Listing::new(&plan, &self.allowance)));
            return Ok(());
        }
        self.is_race =
            plan.mode.follows_conflicts || freed.is_some() || threads == 1 && on_progress.is_none();

        let mut paths = self.own_shard(vec![strategy.assumptions.clone()])?;
        if !self.is_race {
            paths = self.split(paths, PARTS_EACH * threads)?;
        }
        let shared = Subproblems::new(paths.clone(), on_progress);
        for number in 0..if self.is_race { threads } else { threads.min(paths.len().max(1)) } {
            let seed = strategy.seed.wrapping_add(number as u64);
            let share = match freed {
                Some(vars) => Share::Neighbourhoods(RandomNeighbourhoods::new(vars.clone(), seed)),
                None if self.is_race => Share::Subproblems(Subproblems::new(paths.clone(), None)),
                None => Share::Subproblems(shared.clone()),
            };
            let mut worker = TreeWorker::new(&plan, share, self.kept.take(), &self.allowance);
            worker.own_seed = (plan.mode.follows_conflicts && number > 0).then_some(seed);
            self.workers.push(Box::new(worker));
        }
        Ok(())
    }

    fn own_shard(&mut self, paths: Vec<Vec<Atom>>) -> Result<Vec<Vec<Atom>>, Stop> {
        let Some((index, count)) = self.plan.strategy().shard.filter(|_| self.plan.wants_all())
        else {
            return Ok(paths);
        };
        let all = self.split(paths, (PARTS_EACH * count.get() as usize).min(MOST_PARTS))?;
        self.split = Some(fingerprint(&all));
        Ok(all.into_iter().skip(index as usize).step_by(count.get() as usize).collect())
    }

    /// Splits on a search of its own, so that the result depends on nothing that came before.
    fn split(&mut self, paths: Vec<Vec<Atom>>, wanted: usize) -> Result<Vec<Vec<Atom>>, Stop> {
        let mode = Mode { learns: false, ..self.plan.mode.clone() };
        let mut search = DepthFirst { tree: self.plan.build_tree(mode, None, &self.allowance)? };
        search.tree.compiled.engine.observer = None;
        let parts = split(&mut search, paths, wanted);
        let effort = search.tree.statistics();
        (self.preparation, self.allowance) =
            (self.preparation.plus(effort), self.allowance.after(effort.nodes));
        parts
    }
}
