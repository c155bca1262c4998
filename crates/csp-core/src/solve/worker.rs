//! One thread's share of a search.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::Technique;
use super::plan::{Goal, Plan};
use super::strategy::OnProgress;
use crate::compile::Compiled;
use crate::limits::{Allowance, Interrupt, Stop};
use crate::model::{Checker, Solution};
use crate::search::{RandomNeighbourhoods, Reached, Statistics, TreeSearch};
use crate::vars::Atom;

/// A search that is watched pauses this often, which does not change its tree.
const WORK_PER_REPORT: u64 = 1 << 24;

/// It builds its search when it is first asked for a solution, on the thread that runs it.
pub(super) trait Worker: Send {
    /// The next solution, or `None` when its share is done. After a stop it can be asked again.
    fn next(&mut self) -> Result<Option<Solution>, Stop>;

    /// Sets the limits for what it does from now on.
    fn renew(&mut self, allowance: Allowance);

    fn statistics(&self) -> Statistics;

    /// Once it has found that there is no solution: the assumptions to blame, if it knows them.
    fn core(&self) -> Option<Vec<Atom>> {
        None
    }

    /// The engine of its first search, for a session to keep.
    fn into_compiled(self: Box<Self>) -> Option<Compiled> {
        None
    }
}

/// Subproblems, each given by its path, for workers to take one after another.
pub(super) struct Subproblems {
    paths: Vec<Vec<Atom>>,
    taken: AtomicUsize,
    finished: AtomicUsize,
    on_progress: Option<OnProgress>,
}

impl Subproblems {
    pub(super) fn new(paths: Vec<Vec<Atom>>, on_progress: Option<OnProgress>) -> Arc<Self> {
        Arc::new(Self { paths, taken: 0.into(), finished: 0.into(), on_progress })
    }

    fn take(&self) -> Option<Vec<Atom>> {
        self.paths.get(self.taken.fetch_add(1, Ordering::Relaxed)).cloned()
    }

    fn note_one_finished(&self) {
        if let Some(on_progress) = &self.on_progress {
            let finished = self.finished.fetch_add(1, Ordering::Relaxed) + 1;
            on_progress.0(finished as u64, self.paths.len() as u64);
        }
    }
}

/// What a [`TreeWorker`] searches.
pub(super) enum Share {
    Subproblems(Arc<Subproblems>),
    Neighbourhoods(RandomNeighbourhoods),
}

/// Runs the one search that the strategy describes.
pub(super) struct TreeWorker {
    plan: Arc<Plan>,
    share: Share,
    kept: Option<Compiled>,
    search: Option<TreeSearch>,
    allowance: Allowance,
    checker: Checker,
    /// Where it differs from the others of a race, the seed that breaks its ties.
    pub(super) own_seed: Option<u64>,
}

impl TreeWorker {
    pub(super) fn new(
        plan: &Arc<Plan>,
        share: Share,
        kept: Option<Compiled>,
        allowance: &Allowance,
    ) -> Self {
        let (plan, allowance, checker) = (plan.clone(), allowance.clone(), Checker::default());
        Self { plan, share, kept, search: None, allowance, checker, own_seed: None }
    }
}

impl Share {
    /// Sets `search` to its next tree. Returns false if there is none.
    fn begin_next(&mut self, search: &mut TreeSearch, plan: &Plan) -> bool {
        match self {
            Share::Subproblems(all) => {
                search.tree_mut().is_whole =
                    matches!(&all.paths[..], [only] if *only == plan.strategy().assumptions);
                all.take().map(|path| search.begin(path)).is_some()
            }
            Share::Neighbourhoods(runs) => {
                runs.begin_next(search, &plan.strategy().assumptions);
                true
            }
        }
    }
}

impl Worker for TreeWorker {
    fn next(&mut self) -> Result<Option<Solution>, Stop> {
        let Self { plan, share, checker, .. } = self;
        let search = match &mut self.search {
            Some(search) => search,
            unbuilt => {
                let mut search =
                    plan.build_search(plan.mode.clone(), self.kept.take(), &self.allowance)?;
                if let Some(seed) = self.own_seed {
                    search.tree_mut().brancher.reseed(seed, plan.mode.given_phases);
                }
                unbuilt.insert(search)
            }
        };
        let (is_count, is_checked) = (matches!(plan.goal, Goal::Count), plan.checks_solutions());
        let is_watched = plan.reporter.is_some() || self.allowance.gap.is_some();
        while !search.tree().is_at_end() || share.begin_next(search, plan) {
            if is_watched {
                plan.report(None, Technique::Search);
                plan.check_gap(&self.allowance)?;
                let budget = search.tree_mut().budget();
                budget.pause_at(budget.work() + WORK_PER_REPORT);
            }
            match (search.advance(), &*share) {
                (Err(Interrupt::Stop(stop)), _) => return Err(stop),
                (Ok(Reached::Solution), _) if is_checked || !is_count => {
                    let solution = Solution::read(&plan.solver.vars, search.tree().engine());
                    plan.accept(&solution, Technique::Search, checker);
                    if !is_count {
                        return Ok(Some(solution));
                    }
                }
                (Ok(Reached::Restart), Share::Neighbourhoods(_)) => {
                    _ = share.begin_next(search, plan)
                }
                (Ok(Reached::End), Share::Neighbourhoods(runs)) if runs.is_in_whole_run() => break,
                (Ok(Reached::End), Share::Subproblems(all)) => all.note_one_finished(),
                _ => {}
            }
        }
        Ok(None)
    }

    fn renew(&mut self, allowance: Allowance) {
        self.allowance = allowance.on_top_of(self.statistics().nodes);
        if let Some(search) = &mut self.search {
            search.tree_mut().budget().renew(self.allowance.clone());
        }
    }

    fn statistics(&self) -> Statistics {
        self.search.as_ref().map(|search| search.tree().statistics()).unwrap_or_default()
    }

    fn core(&self) -> Option<Vec<Atom>> {
        self.search.as_ref()?.core().map(<[Atom]>::to_vec)
    }

    fn into_compiled(self: Box<Self>) -> Option<Compiled> {
        self.search.map(TreeSearch::into_compiled).or(self.kept)
    }
}
