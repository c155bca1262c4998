//! One thread's share of a search: it takes subproblems or neighbourhoods, one after another.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::neighbourhoods::Neighbourhoods;
use super::strategy::OnProgress;
use super::tree::{Reached, Standing, Tree};
use super::{Solution, Stop};
use crate::model::{Model, VarId};
use crate::store::Atom;

/// What all workers of a search share.
pub(super) struct Job {
    pub(super) paths: Vec<Vec<Atom>>,
    pub(super) taken: AtomicUsize,
    pub(super) finished: AtomicUsize,
    pub(super) on_progress: Option<OnProgress>,
    /// If set, solutions are only counted.
    pub(super) is_count: bool,
    pub(super) vars: Arc<[VarId]>,
    /// In debug builds, the model to check each solution against.
    pub(super) checked: Option<Arc<Model>>,
}

#[derive(Clone)]
pub(super) struct Worker {
    pub(super) tree: Tree,
    pub(super) job: Arc<Job>,
    pub(super) neighbourhoods: Option<Neighbourhoods>,
}

impl Worker {
    /// The next solution, or `None` when nothing is left to take.
    pub(super) fn next(&mut self) -> Result<Option<Solution>, Stop> {
        loop {
            if matches!(self.tree.standing, Standing::End) && !self.begin_next() {
                return Ok(None);
            }
            match self.tree.advance()? {
                Reached::Solution if self.job.is_count && self.job.checked.is_none() => {}
                Reached::Solution => {
                    let solution = self.read_solution();
                    if !self.job.is_count {
                        return Ok(Some(solution));
                    }
                }
                Reached::Restart if self.neighbourhoods.is_some() => _ = self.begin_next(),
                Reached::Restart => {}
                Reached::End => match &self.neighbourhoods {
                    Some(runs) if runs.is_in_whole_run() => return Ok(None),
                    Some(_) => {}
                    None => self.job.report_one_finished(),
                },
            }
        }
    }

    fn begin_next(&mut self) -> bool {
        if let (Some(runs), [base]) = (&mut self.neighbourhoods, &self.job.paths[..]) {
            let best = self.tree.incumbent.as_ref().and_then(|incumbent| incumbent.best());
            runs.begin_next(&mut self.tree, base, best);
            return true;
        }
        let path = self.job.paths.get(self.job.taken.fetch_add(1, Ordering::Relaxed));
        path.map(|path| self.tree.begin(path.clone())).is_some()
    }

    fn read_solution(&self) -> Solution {
        let solution = Solution::read(&self.job.vars, &self.tree.engine.store);
        if let Some(Err(violation)) =
            self.job.checked.as_ref().map(|model| model.check(|x| solution.value(x)))
        {
            panic!("the propagators accepted a solution in which {violation}");
        }
        if let Some(incumbent) = &self.tree.incumbent {
            incumbent.offer(&solution);
        }
        solution
    }
}

impl Job {
    /// The same work, for a worker that is to do all of it by itself.
    pub(super) fn repeated(&self) -> Self {
        Self {
            paths: self.paths.clone(),
            taken: AtomicUsize::new(0),
            finished: AtomicUsize::new(0),
            on_progress: None,
            is_count: self.is_count,
            vars: self.vars.clone(),
            checked: self.checked.clone(),
        }
    }

    fn report_one_finished(&self) {
        if let Some(on_progress) = &self.on_progress {
            let finished = self.finished.fetch_add(1, Ordering::Relaxed) + 1;
            on_progress.0(finished as u64, self.paths.len() as u64);
        }
    }
}
