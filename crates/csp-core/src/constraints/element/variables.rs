//! Element over variables. The index keeps the items that share a value with the result, and the
//! result keeps the values of those items. O(n) a run where all values fit one word, and O(n·d)
//! otherwise. A wide result only has its bounds moved, to values that some item has.

use rustc_hash::FxHashSet;

use super::offer::Offer;
use crate::constraints::support::listed::{MOST_REMOVED, Walk, keep_index};
use crate::propagate::Bulk;
use crate::store::{Window, ones};
use crate::{
    Atom, Cell, Conflict, Context, Event, IntVar, Past, Post, Propagator, Reason, Setup, Strength,
};

/// Which variable a late reason is for.
const RESULT: u32 = 0;
const CHOSEN_ITEM: u32 = 1;

#[derive(Clone, Copy)]
enum Change {
    Min,
    Max,
    Hole,
}

impl Change {
    fn hint(self, role: u32) -> u32 {
        2 * self as u32 + role
    }

    /// The atom that says of a variable what this change says, with `value`.
    fn atom(self, value: i64) -> impl Fn(IntVar) -> Atom {
        move |x| match self {
            Change::Min => x.ge(value),
            Change::Max => x.le(value),
            Change::Hole => x.is_not(value),
        }
    }
}

#[derive(Clone)]
pub(super) struct Selection {
    array: Vec<IntVar>,
    index: IntVar,
    result: IntVar,
    /// The items and then the result, if they fit one word.
    window: Option<Window>,
    /// The largest domain that is searched for inner values to remove.
    most_listed: u64,
    has_repeats: bool,
    /// The places that the index has lost, as bits. Their items wake it no more.
    lost_places: Vec<Cell>,
}

impl Selection {
    pub(super) fn new(array: &[IntVar], index: IntVar, result: IntVar, post: &Post) -> Self {
        let makes_holes = post.strength().is_none_or(|strength| strength >= Strength::Domain);
        let mut seen = FxHashSet::default();
        let mut open = array.iter().chain([&index, &result]).filter(|&&x| !post.is_fixed(x));
        Self {
            has_repeats: !open.all(|x| seen.insert(x.index())),
            array: array.to_vec(),
            index,
            result,
            window: post.window(&[array, &[result]].concat()).filter(|_| makes_holes),
            most_listed: if makes_holes { MOST_REMOVED } else { 0 },
            lost_places: Vec::new(),
        }
    }

    fn filter_words(&self, window: &Window, cx: &mut impl Context) -> Result<(), Conflict> {
        let Self { ref array, index, result, .. } = *self;
        let result_word = window.words[array.len()];
        let (wanted, mut offered) = (cx.bits(result_word), 0);
        for (words, first) in window.words[..array.len()].chunks(64).zip((0..).step_by(64)) {
            let mut lost = 0;
            for bit in ones(cx.word_from(index, first)) {
                let shared = cx.bits(words[bit]) & wanted;
                offered |= shared;
                lost |= u64::from(shared == 0) << bit;
            }
            cx.remove_word(index, (first, lost), |why, place| {
                explain_apart(array[place as usize], result, why)
            })?;
        }
        let value = |bit: usize| window.origin + bit as i64;
        cx.keep_bits(result_word, offered, |why, _| why.later(Change::Hole.hint(RESULT)))?;
        let Some(place) = cx.value(index) else { return Ok(()) };
        cx.keep_bits(window.words[place as usize], offered, |why, bit| {
            why.push(index.is(place));
            why.push(result.is_not(value(bit)));
        })
    }

    fn filter_any(&self, cx: &mut impl Context) -> Result<(), Conflict> {
        let Self { ref array, index, result, .. } = *self;
        // A bound that falls into a hole moves on, to a value that may have no support.
        let mut is_stable = false;
        while !is_stable && !cx.should_stop(4 * cx.size(index) as usize) {
            let mut offer = Offer::to(result, cx);
            let mut places = Walk::over(index);
            while let Some(place) = places.next(cx) {
                let item = array[place as usize];
                if !offer.add(item, cx) {
                    cx.remove(index, place, |why| explain_apart(item, result, why))?;
                }
            }
            is_stable = self.keep_offered(RESULT, offer, |place| array[place], cx)?;
            if let Some(place) = cx.value(index) {
                let mut offer = Offer::to(array[place as usize], cx);
                is_stable &= offer.add(result, cx)
                    && self.keep_offered(CHOSEN_ITEM, offer, |_| result, cx)?;
            }
            // With a variable in two places the bounds can creep, which the engine must see.
            is_stable |= self.has_repeats;
        }
        Ok(())
    }

    /// Keeps the values that the `source` of some place of the index has. Returns whether the
    /// bounds are sure to be such values.
    #[inline(always)]
    fn keep_offered(
        &self,
        role: u32,
        offer: Offer,
        source: impl Fn(usize) -> IntVar + Copy,
        cx: &mut impl Context,
    ) -> Result<bool, Conflict> {
        let Offer { taker: x, first, last, .. } = offer;
        cx.raise_min(x, first, |why| why.later(Change::Min.hint(role)))?;
        cx.lower_max(x, last, |why| why.later(Change::Max.hint(role)))?;
        let is_exact = (cx.min(x), cx.max(x)) == (first, last);
        if offer.is_unbroken() || cx.size(x) > self.most_listed {
            return Ok(is_exact);
        }
        let mut covered = first;
        while let Some(start) = cx.value_above(x, covered)
            && !cx.should_stop(cx.size(self.index) as usize)
        {
            let mut lost = cx.word_from(x, start);
            for place in cx.values(self.index) {
                lost &= !cx.word_from(source(place as usize), start);
                if lost == 0 {
                    break;
                }
            }
            cx.remove_word(x, (start, lost), |why, _| why.later(Change::Hole.hint(role)))?;
            covered = start + 63;
        }
        Ok(is_exact)
    }

    /// Each place either offered nothing of what the result lost, or was out of the index's reach.
    fn explain_result(&self, change: Change, past: &mut Past) {
        let Self { ref array, index, result, .. } = *self;
        let (first, last) = (past.min(index), past.max(index));
        let kept = change.atom(past.needed(result));
        let offers = |&place: &i64| !past.root().is_true(kept(array[place as usize]));
        let below = (0..first).rfind(offers);
        let above = (last + 1..array.len() as i64).find(offers);
        past.push(index.ge(below.map_or(0, |place| place + 1)));
        past.push(index.le(above.unwrap_or(array.len() as i64) - 1));
        for (place, &item) in (first..=last).zip(&array[first as usize..]) {
            if past.contains(index, place) {
                explain_none_offered(change, result, item, past);
            } else if !past.root().is_true(kept(item)) {
                past.push(index.is_not(place));
            }
        }
    }
}

impl Propagator for Selection {
    fn attach(&mut self, setup: &mut Setup) {
        setup.watch_all(&[self.index, self.result], Event::Domain);
        self.lost_places = setup.watch_switched(&self.array, Event::Domain);
        if !self.has_repeats {
            setup.idempotent();
        }
    }

    fn propagate(&mut self, cx: &mut impl Context) -> Result<(), Conflict> {
        keep_index(self.index, self.array.len(), cx)?;
        match &self.window {
            Some(window) => self.filter_words(window, cx),
            None => self.filter_any(cx),
        }?;
        for (&cell, first) in self.lost_places.iter().zip((0..).step_by(64)) {
            let lost = !cx.word_from(self.index, first);
            if lost != cx.get(cell) {
                cx.set(cell, lost);
            }
        }
        Ok(())
    }

    fn explain(&self, hint: u32, past: &mut Past) {
        let change = [Change::Min, Change::Max, Change::Hole][hint as usize / 2];
        let place = past.min(self.index);
        if place < past.max(self.index) {
            return self.explain_result(change, past);
        }
        let (item, result) = (self.array[place as usize], self.result);
        let (x, source) = if hint % 2 == RESULT { (result, item) } else { (item, result) };
        past.push(self.index.is(place));
        explain_none_offered(change, x, source, past);
    }
}

/// Why two variables cannot be equal.
fn explain_apart(x: IntVar, y: IntVar, why: &mut Reason) {
    for (x, y) in [(x, y), (y, x)] {
        let atoms = match why.max(x) {
            max if max < why.min(y) => [x.le(max), y.ge(max + 1)],
            max if why.is_fixed(x) => [x.is(max), y.is_not(max)],
            _ => continue,
        };
        return atoms.into_iter().for_each(|atom| why.push(atom));
    }
    why.domain_of(x);
    why.domain_of(y);
}

/// Cites that `source` had none of the values that `x` lost.
fn explain_none_offered(change: Change, x: IntVar, source: IntVar, past: &mut Past) {
    let needed = past.needed(x);
    let (min, max) = (past.min(source), past.max(source));
    match change {
        Change::Min if min < needed => past.push(x.ge(past.min(x))),
        Change::Max if max > needed => past.push(x.le(past.max(x))),
        _ => return past.push(change.atom(needed)(source)),
    }
    past.push_domain_of(source);
}
