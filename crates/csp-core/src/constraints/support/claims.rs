//! Reasons whose long part is put off.

use crate::propagate::Private;
use crate::{Atom, Context, Past, Reason};

/// For each change on the current path, the few atoms that were listed at once, and a claim from
/// which the propagator can work out the others. Nothing is kept unless a reason is asked for.
#[derive(Clone)]
pub(crate) struct Claims<T> {
    /// In the order of their steps. Some are left from abandoned nodes.
    entries: Vec<Entry<T>>,
    listed: Vec<Atom>,
    read_at: u32,
}

#[derive(Clone)]
struct Entry<T> {
    step: u32,
    read_at: u32,
    first_listed: u32,
    claim: T,
}

impl<T> Default for Claims<T> {
    fn default() -> Self {
        Self { entries: Vec::new(), listed: Vec::new(), read_at: u32::MAX }
    }
}

impl<T> Claims<T> {
    /// The claims that follow are about the domains as they are now, not as their changes find them.
    #[inline(always)]
    pub(crate) fn note_reading(&mut self, cx: &impl Context) {
        self.read_at = cx.history_len(Private(()));
    }

    /// Ends a reason with a claim.
    pub(crate) fn defer(&mut self, why: &mut Reason, claim: T) {
        let step = why.history.steps.len() as u32;
        while let Some(abandoned) = self.entries.pop_if(|entry| entry.step >= step) {
            self.listed.truncate(abandoned.first_listed as usize);
        }
        let first_listed = self.listed.len() as u32;
        self.listed.extend(why.atoms.drain(why.start..));
        why.later(self.entries.len() as u32);
        self.entries.push(Entry { step, read_at: self.read_at, first_listed, claim });
    }

    /// Cites what was listed, and turns `past` back to the moment that the claim is about.
    pub(crate) fn recall(&self, hint: u32, past: &mut Past) -> &T {
        let (entry, next) = (&self.entries[hint as usize], self.entries.get(hint as usize + 1));
        let end = next.map_or(self.listed.len(), |next| next.first_listed as usize);
        past.atoms.extend(&self.listed[entry.first_listed as usize..end]);
        past.position = past.position.min(entry.read_at);
        &entry.claim
    }
}
