//! A table of allowed rows on two variables that each fit a word. Each value has the mask of its
//! partners (Lecoutre and Vion, 2008). Domain consistent, in a step for each value.

use super::matrix::Matrix;
use crate::store::{WordVar, ones};
use crate::{Cell, Conflict, Context, Domains, Event, IntVar, Priority, Propagator, Setup};

#[derive(Clone)]
pub(super) struct Pair {
    sides: [Side; 2],
    is_done: Cell,
}

#[derive(Clone)]
struct Side {
    var: IntVar,
    /// The value that bit 0 of its word stands for.
    origin: i64,
    /// By bit, the other side's bits that go with it.
    partners: Box<[u64]>,
}

impl Side {
    fn word(&self) -> WordVar {
        WordVar { var: self.var.id.index, shift: 0 }
    }

    /// Leaves `other` the partners of this side's values.
    #[inline(always)]
    fn support(&self, other: &Side, cx: &mut impl Context) -> Result<(), Conflict> {
        let supported = ones(cx.bits(self.word())).fold(0, |all, bit| all | self.partners[bit]);
        cx.keep_bits(other.word(), supported, |why, lost| {
            let partners = ones(other.partners[lost]);
            partners.for_each(|bit| why.push(self.var.is_not(self.origin + bit as i64)));
        })
    }
}

impl Pair {
    /// `None` for any other table. All values of the rows are in the domains.
    pub(super) fn new(matrix: &Matrix, root: &Domains) -> Option<Self> {
        let [first, second] = &matrix.columns[..] else { return None };
        let side = |var: IntVar| {
            let origin = root.word_origin(var)?;
            Some(Side {
                var,
                origin,
                partners: vec![0; (root.max(var) - origin) as usize + 1].into(),
            })
        };
        let mut sides = [side(first.var)?, side(second.var)?];
        for row in 0..matrix.height {
            let value = |column: usize| matrix.values[matrix.row(row)[column] as usize];
            let bits = [0, 1].map(|column| (value(column) - sides[column].origin) as usize);
            sides[0].partners[bits[0]] |= 1 << bits[1];
            sides[1].partners[bits[1]] |= 1 << bits[0];
        }
        Some(Self { sides, is_done: Cell::default() })
    }
}

impl Propagator for Pair {
    fn attach(&mut self, setup: &mut Setup) {
        self.sides.iter().for_each(|side| setup.watch(side.var, Event::Domain));
        setup.priority(Priority::Cheap);
        setup.idempotent();
        self.is_done = setup.off_switch();
    }

    fn propagate(&mut self, cx: &mut impl Context) -> Result<(), Conflict> {
        let [first, second] = &self.sides;
        first.support(second, cx)?;
        second.support(first, cx)?;
        if cx.is_fixed(first.var) || cx.is_fixed(second.var) {
            cx.set(self.is_done, 1);
        }
        Ok(())
    }
}
