//! The engine's side of an observer.

use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use super::{Happening, Observer, Source};
use crate::limits::Stopwatch;
use crate::store::{Conflict, Domains, History};
use crate::vars::{Atom, VarId};

#[derive(Clone)]
pub(crate) struct SharedObserver(pub(crate) Arc<Mutex<dyn Observer>>);

impl fmt::Debug for SharedObserver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}

#[derive(Clone)]
pub(crate) struct ObserverLink {
    observer: SharedObserver,
    /// The engine drops the owners of variables, and an observer compares them with its own.
    pub(crate) vars: Arc<[VarId]>,
    /// By the number of decisions on the path, the latest node there.
    lineage: Vec<u64>,
}

impl ObserverLink {
    pub(crate) fn new(observer: SharedObserver, vars: Arc<[VarId]>) -> Self {
        Self { observer, vars, lineage: Vec::new() }
    }

    pub(crate) fn tell(&self, happening: Happening, domains: &Domains) {
        self.observer.0.lock().unwrap_or_else(PoisonError::into_inner).notice(happening, domains);
    }

    pub(crate) fn begin_tree(&mut self) {
        self.lineage.clear();
    }

    /// Reports a node that lies below `decisions` decisions. Its parent has `above` of them.
    pub(crate) fn enter(
        &mut self,
        node: u64,
        branch: Option<Atom>,
        (above, decisions): (usize, usize),
        domains: &Domains,
    ) {
        // The levels of a path's atoms have no nodes of their own: they belong to the top one.
        let parent = self.lineage.get(above).or(self.lineage.last()).copied();
        self.lineage.resize(decisions, self.lineage.last().copied().unwrap_or(node));
        self.lineage.push(node);
        self.tell(
            Happening::Entered { node, parent, branch: branch.map(|atom| self.owned(atom)) },
            domains,
        );
    }

    /// Starts a journal of changes, and the clock.
    #[cold]
    pub(crate) fn begin(history: &mut History) -> Stopwatch {
        history.journal = Some(Default::default());
        Stopwatch::start()
    }

    /// Reports what `source` has done since the journal was [begun](Self::begin).
    #[cold]
    pub(crate) fn report(
        &self,
        source: Source,
        began: Stopwatch,
        outcome: &Result<(), Conflict>,
        history: &mut History,
        store: &Domains,
    ) {
        let (elapsed, failed) = (began.elapsed(), outcome.is_err());
        let (changes, removed) = history.journal.take().unwrap_or_default();
        if source != Source::Nogoods || failed || !changes.is_empty() {
            let changes = &self.all_owned(&changes);
            self.tell(Happening::Narrowed { source, changes, removed, failed, elapsed }, store);
        }
    }

    /// Reports an atom that is about to be made true.
    pub(crate) fn announce(&self, source: Source, atom: Atom, domains: &Domains) {
        let mut after = domains.clone();
        let failed = after.enforce(atom).is_err();
        let removed = domains.size(atom.int_var()) - after.size(atom.int_var());
        let changes = &[self.owned(atom)][..usize::from(removed > 0)];
        self.tell(
            Happening::Narrowed { source, changes, removed, failed, elapsed: Duration::ZERO },
            &after,
        );
    }

    pub(crate) fn learned(&self, nogood: &[Atom], domains: &Domains) {
        self.tell(Happening::Learned(&self.all_owned(nogood)), domains);
    }

    fn all_owned(&self, atoms: &[Atom]) -> Vec<Atom> {
        atoms.iter().map(|&atom| self.owned(atom)).collect()
    }

    fn owned(&self, atom: Atom) -> Atom {
        Atom { var: self.vars.get(atom.var.index as usize).copied().unwrap_or(atom.var), ..atom }
    }
}
