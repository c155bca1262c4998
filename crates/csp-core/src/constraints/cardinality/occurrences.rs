//! How often one known value occurs, domain consistent: the total lies between the variables that
//! have the value and those that can have it, and at either end it decides all the rest. A run
//! takes a step for each variable that is still undecided, or in a long list for each that has changed.

use std::sync::Arc;

use crate::propagate::Private;
use crate::store::ones;
use crate::{Cell, Changes, Conflict, Context, Event, IntVar, Past, Propagator, Setup};

/// A shorter list is quicker to read than to keep track of.
const FEWEST_TRACKED: usize = if cfg!(test) { 4 } else { 40 };
const WORK_PER_CHANGE: usize = 6;

#[derive(Clone)]
pub(super) struct Occurrences {
    vars: Arc<[IntVar]>,
    /// Nothing is done until this is fixed.
    value: IntVar,
    total: IntVar,
    /// The places of the variables that may or may not take the value, as bits, and how many they are.
    undecided: Vec<Cell>,
    undecided_count: Cell,
    /// How many of the others take it.
    sure: Cell,
    /// Only for a long list, and a value that is known from the start.
    changes: Option<Changes>,
    off_switch: Cell,
}

/// The low bit of a hint. The rest is the place of the variable that changed, or [`TOTAL`].
const BY_SURE: u32 = 0;
const BY_LOST: u32 = 1;
const TOTAL: u32 = u32::MAX / 2;

impl Occurrences {
    pub(super) fn new(vars: Arc<[IntVar]>, value: IntVar, total: IntVar) -> Self {
        let (undecided, undecided_count, sure, off_switch) = Default::default();
        Self { vars, value, total, undecided, undecided_count, sure, changes: None, off_switch }
    }

    /// Looks at the `suspects` in one word of the undecided. Adds those that are decided to `news`.
    #[inline(always)]
    fn read(&self, word: usize, suspects: u64, value: i64, news: &mut News, cx: &mut impl Context) {
        let before = cx.get(self.undecided[word]);
        let mut decided = 0;
        for bit in ones(before & suspects) {
            let x = self.vars[64 * word + bit];
            let (can, is_fixed) = (cx.contains(x, value), cx.is_fixed(x));
            news.sure += u64::from(can & is_fixed);
            news.decided += u64::from(!can | is_fixed);
            decided |= u64::from(!can | is_fixed) << bit;
        }
        if decided != 0 {
            cx.set(self.undecided[word], before & !decided);
        }
    }

    /// Returns how many variables take the value, and how many may.
    #[inline(always)]
    fn count(&self, value: i64, cx: &mut impl Context) -> (i64, i64) {
        let mut news = News::default();
        match self.changes {
            None => {
                (0..self.undecided.len()).for_each(|it| self.read(it, !0, value, &mut news, cx))
            }
            Some(changes) => {
                while let Some(place) = cx.next_change(changes) {
                    self.read(place / 64, 1 << (place % 64), value, &mut news, cx);
                    cx.state(Private(())).budget.add(WORK_PER_CHANGE);
                }
            }
        }
        let sure = cx.get(self.sure) + news.sure;
        let undecided = cx.get(self.undecided_count) - news.decided;
        if news.decided > 0 {
            cx.set(self.sure, sure);
            cx.set(self.undecided_count, undecided);
        }
        (sure as i64, (sure + undecided) as i64)
    }

    /// Has all the undecided take the value, or none, by the low bit of a hint.
    fn decide_all(&self, value: i64, by: u32, cx: &mut impl Context) -> Result<(), Conflict> {
        for (word, &cell) in self.undecided.iter().enumerate() {
            for place in ones(cx.get(cell)).map(|bit| 64 * word + bit) {
                let takes = self.vars[place].is(value);
                let atom = if by == BY_SURE { !takes } else { takes };
                cx.enforce(atom, |why| why.later(2 * place as u32 + by))?;
            }
        }
        Ok(())
    }
}

/// The variables that a run has found to be decided, and those of them that take the value.
#[derive(Default)]
struct News {
    decided: u64,
    sure: u64,
}

impl Propagator for Occurrences {
    fn attach(&mut self, setup: &mut Setup) {
        // One that can never take the value is never part of a reason either.
        let known = setup.value(self.value);
        let watched: Vec<IntVar> = self
            .vars
            .iter()
            .map(|&x| {
                if known.is_none_or(|value| setup.contains(x, value)) { x } else { IntVar::from(0) }
            })
            .collect();
        let open = watched.iter().filter(|&&x| !setup.is_fixed(x)).count();
        if known.is_some() && open >= FEWEST_TRACKED {
            self.changes = Some(setup.track(watched.iter().map(|&x| (x, Event::Domain))));
            setup.work = Some(WORK_PER_CHANGE as u32);
        } else {
            setup.watch_all(&watched, Event::Domain);
        }
        setup.watch(self.value, Event::Fixed);
        setup.watch(self.total, Event::Bounds);
        setup.idempotent();
        self.undecided =
            self.vars.chunks(64).map(|it| setup.cell(u64::MAX >> (64 - it.len()))).collect();
        self.undecided_count = setup.cell(self.vars.len() as u64);
        self.sure = setup.cell(0);
        self.off_switch = setup.off_switch();
    }

    fn propagate(&mut self, cx: &mut impl Context) -> Result<(), Conflict> {
        let Some(value) = cx.value(self.value) else { return Ok(()) };
        let (least, most) = self.count(value, cx);
        cx.raise_min(self.total, least, |why| why.later(2 * TOTAL + BY_SURE))?;
        cx.lower_max(self.total, most, |why| why.later(2 * TOTAL + BY_LOST))?;
        if least == most {
            cx.set(self.off_switch, 1);
        } else if cx.max(self.total) == least {
            self.decide_all(value, BY_SURE, cx)?;
        } else if cx.min(self.total) == most {
            self.decide_all(value, BY_LOST, cx)?;
        }
        Ok(())
    }

    fn explain(&self, hint: u32, past: &mut Past) {
        let changed = hint / 2;
        let total = self.total;
        let len = self.vars.len() as i64;
        let value = past.min(self.value);
        past.push(self.value.is(value));
        let mut missing = match (changed, hint % 2) {
            (TOTAL, BY_SURE) => past.needed(total),
            (TOTAL, _) => len - past.needed(total),
            (_, BY_SURE) => {
                past.push(total.le(past.max(total)));
                past.max(total)
            }
            _ => {
                past.push(total.ge(past.min(total)));
                len - past.min(total)
            }
        };
        for (&x, _) in self.vars.iter().zip(0..).filter(|&(_, place)| place != changed) {
            if missing <= 0 {
                break;
            }
            let (atom, was_true) = match hint % 2 {
                BY_SURE => (x.is(value), past.min(x) == value && past.max(x) == value),
                _ => (x.is_not(value), !past.contains(x, value)),
            };
            if was_true {
                past.push(atom);
                missing -= 1;
            }
        }
    }
}
