//! Linear rows that stand for a global constraint in the relaxation.

use std::ops::Deref;
use std::sync::Arc;

use super::Sense;
use crate::store::Domains;
use crate::vars::{Atom, IntVar};

/// Writes rows that every solution of a constraint satisfies.
pub(crate) type RowForm = Arc<dyn Fn(&mut RowWriter) + Send + Sync>;

/// What a coefficient multiplies.
#[derive(Clone, Copy)]
pub(crate) enum Factor {
    Var(IntVar),
    /// 1 where it is true, and 0 elsewhere.
    Atom(Atom),
}

/// `Σ terms ≤ total` or `Σ terms = total`, where all the guards are true.
pub(crate) struct MixedRow {
    pub(crate) terms: Vec<(i64, Factor)>,
    pub(crate) sense: Sense,
    pub(crate) total: i128,
    pub(crate) guards: Vec<Atom>,
}

/// It dereferences to the domains at the root.
pub(crate) struct RowWriter<'a> {
    domains: &'a Domains,
    pub(crate) rows: Vec<MixedRow>,
    /// Lists of successors in which no node has two predecessors and no proper part of the nodes
    /// holds a loop, for cuts. A value beyond a list ends a path, and then there is no loop at all.
    pub(crate) circuits: Vec<Vec<IntVar>>,
    /// How many more terms may be written.
    room: usize,
}

impl<'a> RowWriter<'a> {
    pub(crate) fn new(domains: &'a Domains, room: usize) -> Self {
        Self { domains, rows: Vec::new(), circuits: Vec::new(), room }
    }

    /// Whether there is room for the atoms `x = v` of all these variables.
    pub(crate) fn allows_values_of(&self, vars: &[IntVar]) -> bool {
        vars.iter().map(|&x| u128::from(self.size(x))).sum::<u128>() <= self.room as u128
    }

    pub(crate) fn row(
        &mut self,
        terms: impl IntoIterator<Item = (i64, Factor)>,
        sense: Sense,
        total: i128,
    ) {
        self.row_under(&[], terms, sense, total);
    }

    pub(crate) fn row_under(
        &mut self,
        guards: &[Atom],
        terms: impl IntoIterator<Item = (i64, Factor)>,
        sense: Sense,
        total: i128,
    ) {
        let terms: Vec<_> = terms.into_iter().collect();
        if let Some(room) = self.room.checked_sub(terms.len() + guards.len()) {
            self.room = room;
            self.rows.push(MixedRow { terms, sense, total, guards: guards.to_vec() });
        }
    }
}

impl Deref for RowWriter<'_> {
    type Target = Domains;

    fn deref(&self) -> &Domains {
        self.domains
    }
}
