//! Keeps a variable among listed values, so that a propagator beside it need only look at those.
//!
//! A domain can only lose inner values one at a time. So a wide one first has just its bounds
//! moved to listed values, and loses the rest once it has become narrow.

use crate::{
    Cell, Conflict, Context, Domains, Event, IntVar, Post, Priority, Propagator, Reason, Setup,
};

/// The most values that are removed one by one: before the search, where each listed value allows
/// some more, and at one node of it.
const REMOVED_PER_LISTED: u64 = 16;
const MOST_REMOVED_AT_ROOT: u64 = 1 << 14;
pub(crate) const MOST_REMOVED: u64 = 1 << 10;

/// Requires `x` to take one of `values`, which are in increasing order.
pub(crate) fn confine(x: IntVar, values: &[i64], post: &mut Post) {
    if post.should_stop(values.len()) {
        return;
    }
    let values: Vec<i64> =
        values.iter().copied().filter(|&value| post.contains(x, value)).collect();
    let (Some(&first), Some(&last)) = (values.first(), values.last()) else { return post.fail() };
    post.enforce(x.ge(first));
    post.enforce(x.le(last));
    let strays = post.size(x).saturating_sub(values.len() as u64);
    if strays == 0 {
        return;
    }
    let most = MOST_REMOVED_AT_ROOT + REMOVED_PER_LISTED * values.len() as u64;
    if strays <= most && !post.is_guarded() {
        let mut listed = values.iter().peekable();
        let unlisted = post.values(x).filter(|value| listed.next_if_eq(&value).is_none());
        unlisted.collect::<Vec<_>>().into_iter().for_each(|value| post.add_unit(x.is_not(value)));
    } else {
        post.add(Listed { x, values, is_done: Cell::default() });
    }
}

/// Removes what it can of the values that are not among `values`, a sorted list that is not
/// empty. `because` says why they must go. Returns whether they are all gone.
pub(crate) fn keep_listed(
    x: IntVar,
    values: &[i64],
    cx: &mut impl Context,
    mut because: impl FnMut(&mut Reason),
) -> Result<bool, Conflict> {
    cx.raise_min(x, values[0], &mut because)?;
    cx.lower_max(x, values[values.len() - 1], &mut because)?;
    while let Err(next) = values.binary_search(&cx.min(x)) {
        cx.raise_min(x, values[next], |why| {
            why.push(x.ge(values[next - 1] + 1));
            because(why);
        })?;
    }
    while let Err(next) = values.binary_search(&cx.max(x)) {
        cx.lower_max(x, values[next - 1], |why| {
            why.push(x.le(values[next] - 1));
            because(why);
        })?;
    }
    let is_narrow = cx.size(x) <= values.len() as u64 + MOST_REMOVED;
    let mut walk = Walk::over(x);
    while is_narrow && let Some(value) = walk.next(cx) {
        if values.binary_search(&value).is_err() {
            cx.remove(x, value, &mut because)?;
        }
    }
    Ok(is_narrow)
}

/// Keeps `x` among the places of a list of `len` items. Under a condition, the propagator that
/// indexes by `x` has to do this itself.
#[inline]
pub(crate) fn keep_index(x: IntVar, len: usize, cx: &mut impl Context) -> Result<(), Conflict> {
    cx.raise_min(x, 0, |_| ())?;
    cx.lower_max(x, len as i64 - 1, |_| ())
}

/// The values of `x` in increasing order, for a loop that removes some as it goes.
#[derive(Clone)]
pub(crate) struct Walk {
    x: IntVar,
    previous: i64,
}

impl Walk {
    #[inline]
    pub(crate) fn over(x: IntVar) -> Self {
        Self { x, previous: i64::MIN }
    }

    #[inline]
    pub(crate) fn next(&mut self, domains: &Domains) -> Option<i64> {
        self.previous = domains.value_above(self.x, self.previous)?;
        Some(self.previous)
    }
}

#[derive(Clone)]
struct Listed {
    x: IntVar,
    /// Those that were in the domain at the root. There is at least one.
    values: Vec<i64>,
    is_done: Cell,
}

impl Propagator for Listed {
    fn attach(&mut self, setup: &mut Setup) {
        setup.watch(self.x, Event::Bounds);
        setup.priority(Priority::Cheap);
        setup.idempotent();
        self.is_done = setup.cell(0);
    }

    fn propagate(&mut self, cx: &mut impl Context) -> Result<(), Conflict> {
        if cx.get(self.is_done) == 0 && keep_listed(self.x, &self.values, cx, |_| ())? {
            cx.set(self.is_done, 1);
        }
        Ok(())
    }
}
