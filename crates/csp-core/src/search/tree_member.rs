//! A complete search as a member: on the whole tree, or on one subproblem after another.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::{Board, Exchange, Finding, Member, Pilot, Reached, Statistics, TreeSearch};
use crate::compile::{Compiled, Guide};
use crate::limits::{Budget, Interrupt};
use crate::vars::Atom;

/// Hears how many subproblems are finished, and how many there are.
pub(crate) type ProgressListener = Arc<dyn Fn(u64, u64) + Send + Sync>;

/// Subproblems, each given by its path, for searches to take one after another.
pub(crate) struct Subproblems {
    paths: Vec<Vec<Atom>>,
    taken: AtomicUsize,
    finished: AtomicUsize,
    listener: Option<ProgressListener>,
}

impl Subproblems {
    pub(crate) fn new(paths: Vec<Vec<Atom>>, listener: Option<ProgressListener>) -> Arc<Self> {
        Arc::new(Self { paths, taken: 0.into(), finished: 0.into(), listener })
    }

    /// Whether there is just the one with this path.
    pub(crate) fn is_only(&self, path: &[Atom]) -> bool {
        matches!(&self.paths[..], [only] if only == path)
    }

    fn take(&self) -> Option<Vec<Atom>> {
        self.paths.get(self.taken.fetch_add(1, Ordering::Relaxed)).cloned()
    }

    fn note_one_finished(&self) {
        if let Some(listener) = &self.listener {
            let finished = self.finished.fetch_add(1, Ordering::Relaxed) + 1;
            listener(finished as u64, self.paths.len() as u64);
        }
    }
}

pub(crate) struct TreeMember {
    pub(crate) search: TreeSearch,
    subproblems: Arc<Subproblems>,
    /// Only for a search that learns, and has no assumptions.
    pub(crate) exchange: Option<Exchange>,
    /// Only for a search that has a relaxation.
    pub(crate) pilot: Option<Pilot>,
    /// Whether it passes its solutions on. If not, it only counts them.
    pub(crate) delivers: bool,
}

impl TreeMember {
    pub(crate) fn new(search: TreeSearch, subproblems: Arc<Subproblems>) -> Self {
        Self { search, subproblems, exchange: None, pilot: None, delivers: true }
    }

    /// A guess at the share of its tree that it has searched. One that learns makes none.
    pub(crate) fn explored(&self) -> f64 {
        if let TreeSearch::Plain(search) = &self.search { search.tree.explored() } else { 0.0 }
    }

    fn plan_run(&mut self) {
        if let (Some(pilot), TreeSearch::Learning(search)) = (&mut self.pilot, &mut self.search) {
            pilot.begin_run(search);
        }
    }

    /// Passes on what the others can use, and takes up what they have found.
    fn share(&mut self, reached: Result<Reached, Interrupt>, board: &Board) {
        if reached.is_err() && self.search.tree().engine().level == 0 {
            self.search.tree().note_bound();
        }
        let TreeSearch::Learning(search) = &mut self.search else { return };
        if let Some(leads) = search.guide.as_ref().and_then(Guide::take_leads) {
            board.set_relaxed(leads);
        }
        if let (Some(exchange), Ok(Reached::Restart)) = (&mut self.exchange, reached) {
            exchange.trade(search.tree.compiled.learning_parts().0, board);
        }
        if reached == Ok(Reached::Restart) {
            search.adopt_deferred();
        }
    }
}

impl Member for TreeMember {
    fn advance(&mut self, board: &Board) -> Result<Finding, Interrupt> {
        self.search.tree_mut().follow_shared_best();
        loop {
            if self.search.tree().is_at_end() {
                let Some(path) = self.subproblems.take() else { return Ok(Finding::Proof) };
                // Which of several a thread takes is a matter of chance.
                if self.subproblems.paths.len() > 1 {
                    self.search.tree_mut().compiled.engine.reset_filters();
                }
                self.search.begin(path);
                self.plan_run();
            }
            let reached = self.search.advance();
            self.share(reached, board);
            match reached? {
                Reached::Solution if self.delivers => {
                    return Ok(board.solution_in(self.search.tree().engine()));
                }
                Reached::Solution => {}
                Reached::Restart => self.plan_run(),
                Reached::End => self.subproblems.note_one_finished(),
            }
        }
    }

    fn budget(&mut self) -> &mut Budget {
        self.search.tree_mut().budget()
    }

    fn statistics(&self) -> Statistics {
        self.search.tree().statistics()
    }

    fn as_tree(&mut self) -> Option<&mut TreeMember> {
        Some(self)
    }

    fn into_compiled(self: Box<Self>) -> Option<Compiled> {
        Some(self.search.into_compiled())
    }
}
