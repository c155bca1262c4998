//! Element over variables. The index keeps the items that share a value with the result, and the
//! result keeps the values of those items. O(n) a run where all values fit one word, and O(n·d)
//! otherwise. A wide result only has its bounds moved, to values that some item has.

use crate::constraints::global::listed::{MOST_REMOVED, Walk, keep_index};
use crate::store::Window;
use crate::{
    Atom, Conflict, Context, Domains, Event, IntVar, Post, Propagator, Reason, Setup, Strength,
};

#[derive(Clone)]
pub(super) struct Selection {
    array: Vec<IntVar>,
    index: IntVar,
    result: IntVar,
    /// The items and then the result, if they fit one word.
    window: Option<Window>,
    /// The largest domain that is searched for inner values to remove.
    most_listed: u64,
}

impl Selection {
    pub(super) fn new(array: &[IntVar], index: IntVar, result: IntVar, post: &Post) -> Self {
        let makes_holes = post.strength().is_none_or(|strength| strength >= Strength::Domain);
        Self {
            array: array.to_vec(),
            index,
            result,
            window: post.window(&[array, &[result]].concat()).filter(|_| makes_holes),
            most_listed: if makes_holes { MOST_REMOVED } else { 0 },
        }
    }

    fn filter_words(&self, window: &Window, cx: &mut impl Context) -> Result<(), Conflict> {
        let Self { ref array, index, result, .. } = *self;
        let result_word = window.words[array.len()];
        let (wanted, mut offered) = (cx.bits(result_word), 0);
        let mut places = Walk::over(index);
        while let Some(place) = places.next(cx) {
            let shared = cx.bits(window.words[place as usize]) & wanted;
            offered |= shared;
            if shared == 0 {
                cx.remove(index, place, |why| explain_apart(array[place as usize], result, why))?;
            }
        }
        let value = |bit: usize| window.origin + bit as i64;
        cx.keep_bits(result_word, offered, |why, bit| {
            self.explain_choices(why, |place, why| why.push(array[place].is_not(value(bit))))
        })?;
        let Some(place) = cx.value(index) else { return Ok(()) };
        cx.keep_bits(window.words[place as usize], offered, |why, bit| {
            why.push(index.is(place));
            why.push(result.is_not(value(bit)));
        })
    }

    fn filter_any(&self, cx: &mut impl Context) -> Result<(), Conflict> {
        let Self { ref array, index, result, .. } = *self;
        let mut places = Walk::over(index);
        while let Some(place) = places.next(cx) {
            let item = array[place as usize];
            if !share_a_value(item, result, cx) {
                cx.remove(index, place, |why| explain_apart(item, result, why))?;
            }
        }
        self.keep_offered(result, |place| array[place], cx)?;
        match cx.value(index) {
            Some(place) => self.keep_offered(array[place as usize], |_| result, cx),
            None => Ok(()),
        }
    }

    /// Keeps the values of `x` that the `source` of some place of the index has.
    fn keep_offered(
        &self,
        x: IntVar,
        source: impl Fn(usize) -> IntVar + Copy,
        cx: &mut impl Context,
    ) -> Result<(), Conflict> {
        let (min, max) = (cx.min(x), cx.max(x));
        let (mut first, mut last) = (max + 1, min - 1);
        for y in cx.values(self.index).map(|place| source(place as usize)) {
            first = first.min(cx.value_above(y, min - 1).unwrap_or(first));
            last = last.max(cx.value_below(y, max + 1).unwrap_or(last));
            if (first, last) == (min, max) {
                break;
            }
        }
        cx.raise_min(x, first, |why| {
            self.explain_choices(why, |place, why| match source(place) {
                y if why.min(y) >= first => why.push(y.ge(first)),
                y => explain_gap(x.ge(min), y, (min, first - 1), why),
            })
        })?;
        cx.lower_max(x, last, |why| {
            self.explain_choices(why, |place, why| match source(place) {
                y if why.max(y) <= last => why.push(y.le(last)),
                y => explain_gap(x.le(max), y, (last + 1, max), why),
            })
        })?;
        if cx.size(x) > self.most_listed {
            return Ok(());
        }
        // Neighbouring values tend to have the same source.
        let (mut values, mut latest) = (Walk::over(x), source(cx.min(self.index) as usize));
        while let Some(value) = values.next(cx) {
            let sources = cx.values(self.index).map(|place| source(place as usize));
            let found = std::iter::once(latest).chain(sources).find(|&y| cx.contains(y, value));
            match found {
                Some(y) => latest = y,
                None => cx.remove(x, value, |why| {
                    self.explain_choices(why, |place, why| why.push(source(place).is_not(value)))
                })?,
            }
        }
        Ok(())
    }

    /// Cites the places that the index has left, and what `explain` says of each.
    fn explain_choices(&self, why: &mut Reason, explain: impl Fn(usize, &mut Reason)) {
        why.domain_of(self.index);
        let mut places = Walk::over(self.index);
        while let Some(place) = places.next(why) {
            explain(place as usize, why);
        }
    }
}

impl Propagator for Selection {
    fn attach(&mut self, setup: &mut Setup) {
        setup.watch_all(&[self.index, self.result], Event::Domain);
        setup.watch_all(&self.array, Event::Domain);
        if self.window.is_some() {
            setup.idempotent();
        }
    }

    fn propagate(&mut self, cx: &mut impl Context) -> Result<(), Conflict> {
        keep_index(self.index, self.array.len(), cx)?;
        match &self.window {
            Some(window) => self.filter_words(window, cx),
            None => self.filter_any(cx),
        }
    }
}

/// Each domain in turn leaps to the other's next value, so this takes a step for each gap.
fn share_a_value(x: IntVar, y: IntVar, domains: &Domains) -> bool {
    let (mut value, mut turn) = (domains.min(x), [y, x]);
    while let Some(next) = domains.value_above(turn[0], value - 1) {
        if next == value {
            return true;
        }
        (value, turn) = (next, [turn[1], turn[0]]);
    }
    false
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

/// Cites the `bound` that stands at one end of a range, and that `y` has no value in that range.
fn explain_gap(bound: Atom, y: IntVar, (first, last): (i64, i64), why: &mut Reason) {
    why.push(bound);
    if why.max(y) < first {
        why.push(y.le(first - 1));
    } else if why.min(y) > last {
        why.push(y.ge(last + 1));
    } else {
        why.domain_of(y);
    }
}
