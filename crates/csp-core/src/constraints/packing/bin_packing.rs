//! Bin packing: each bin's load is the size of its items, and the loads add up to the size of all.
//!
//! A load lies between what is packed and what can be. An item that would overfill a bin is kept
//! out, and one that the bin cannot do without is put in. A run takes a step for each item that is
//! undecided for that bin. At the `domain` level, and by default while it pays, each bin also gets
//! [`subset_sums`](super::subset_sums).

use std::cmp::Reverse;
use std::sync::Arc;

use super::subset_sums::SubsetSums;
use crate::model::{Arguments, Kind, Outline, Slot, arguments};
use crate::sorting::SortByRank;

use crate::constraints::support::malformed::{malformed, unequal_lists};
use crate::constraints::support::moment::Moment;
use crate::constraints::support::violation::{distance, total_excess};
use crate::vars::int_vars;
use crate::{
    Atom, Cell, Conflict, Constraint, Context, Definition, Domains, Event, Expr, Factor, IntVar,
    MAX_VALUE, Past, Post, Propagator, Role, RowWriter, Setup, SparseSet, Strength,
};

pub(in crate::constraints) const KINDS: &[Kind] = &[Kind {
    name: "bin_packing",
    build: |it| Ok(bin_packing(it.vars()?, it.integers()?, it.vars()?)),
}];

/// With more, a gap between the sums is too rare to look for by default.
const MOST_ITEMS_FOR_KNAPSACKS: usize = 200;

/// The constraint that item `i` lies in bin `bins[i]`, and that `loads[b]` is the sum of the
/// `sizes` of the items in bin `b`. Bins count from zero. For a capacity, bound the load.
///
/// No size may be negative, and together they may not pass 2^62.
///
/// ```
/// use csp_core::{Model, bin_packing};
///
/// let mut model = Model::new();
/// let (vans, loads) = (model.int_vars(4, 0..2), model.int_vars(2, 0..=7));
/// model.require(bin_packing(&vans, [5, 4, 3, 2], &loads));
/// assert_eq!(model.solver()?.count().exact(), Some(2));
/// # Ok::<(), csp_core::ModelError>(())
/// ```
pub fn bin_packing(
    bins: impl IntoIterator<Item: Into<IntVar>>,
    sizes: impl IntoIterator<Item = i64>,
    loads: impl IntoIterator<Item: Into<IntVar>>,
) -> Constraint {
    let (mut scope, sizes) = (int_vars(bins), Vec::from_iter(sizes));
    if scope.len() != sizes.len() {
        return unequal_lists("bin_packing", [("bins", scope.len()), ("sizes", sizes.len())]);
    } else if let Some(size) = sizes.iter().find(|&&size| size < 0) {
        return malformed("bin_packing", format!("the size {size} is negative"));
    } else if sizes.iter().fold(0, |sum, &size| size.saturating_add(sum)) > MAX_VALUE {
        return malformed("bin_packing", "the sizes add up to more than 2^62".into());
    }
    scope.extend(int_vars(loads));
    Constraint::built_in(BinPacking { scope, sizes })
}

struct BinPacking {
    /// The items' bins, and then the loads.
    scope: Vec<IntVar>,
    sizes: Vec<i64>,
}

impl Definition for BinPacking {
    fn kind(&self) -> &'static str {
        "bin_packing"
    }

    fn scope(&self) -> &[IntVar] {
        &self.scope
    }

    fn holds(&self, values: &[i64]) -> bool {
        let (bins, loads) = values.split_at(self.sizes.len());
        let mut packed = vec![0; loads.len()];
        for (&bin, size) in bins.iter().zip(&self.sizes) {
            match usize::try_from(bin).ok().and_then(|bin| packed.get_mut(bin)) {
                Some(load) => *load += size,
                None => return false,
            }
        }
        packed == loads
    }

    fn violation(&self, values: &[i64]) -> u64 {
        let (bins, loads) = values.split_at(self.sizes.len());
        let (mut packed, mut homeless) = (vec![0; loads.len()], 0);
        for (&bin, size) in bins.iter().zip(&self.sizes) {
            match usize::try_from(bin).ok().and_then(|bin| packed.get_mut(bin)) {
                Some(load) => *load += size,
                None => homeless += 1,
            }
        }
        total_excess(packed.iter().zip(loads).map(|(&a, &b)| distance(a, b)).chain([homeless]))
    }

    fn post(&self, post: &mut Post) {
        let (bins, loads) = self.scope.split_at(self.sizes.len());
        // Each bin watches each item that it can take.
        let options = bins.iter().map(|&x| post.size(x).min(loads.len() as u64) as usize);
        if !post.has_room_for(56 * options.sum::<usize>()) {
            return;
        }
        for x in bins {
            post.enforce(x.ge(0));
            post.enforce(x.le(loads.len() as i64 - 1));
        }

        let mut items: Vec<Item> = bins.iter().copied().zip(self.sizes.iter().copied()).collect();
        items.retain(|item| item.1 > 0);
        items.sort_by_rank(|item| Reverse(item.1));
        let items = Arc::<[Item]>::from(items);
        let total = self.sizes.iter().sum();
        let has_knapsacks = match post.strength() {
            None => items.len() <= MOST_ITEMS_FOR_KNAPSACKS,
            strength => strength >= Some(Strength::Domain),
        } && items.first().is_some_and(|largest| largest.1 > 1);
        for (&load, bin) in loads.iter().zip(0..) {
            if post.should_stop(items.len()) {
                return;
            }
            let fits = |&place: &u32| post.contains(items[place as usize].0, bin);
            let undecided = SparseSet::new((0..items.len() as u32).filter(fits));
            let packed = Cell::default();
            post.add(Bin { items: items.clone(), total, bin, load, undecided, packed });
            if has_knapsacks {
                post.add_filter(Strength::Domain, SubsetSums::new(items.clone(), bin, load));
            }
        }
        post.require(&loads.iter().fold(Expr::from(0), |sum, &load| sum + load).equals(total));
    }

    fn role(&self) -> Role<'_> {
        let (bins, loads) = self.scope.split_at(self.sizes.len());
        Role::Bins { bins, sizes: &self.sizes, loads }
    }

    /// Best fit decreasing (Johnson, 1973). An item that fits nowhere is left to the search.
    fn example(&self, domains: &Domains) -> Vec<Atom> {
        let (bins, loads) = self.scope.split_at(self.sizes.len());
        let mut rooms: Vec<i64> = loads.iter().map(|&load| domains.max(load)).collect();
        let mut items: Vec<Item> = bins.iter().copied().zip(self.sizes.iter().copied()).collect();
        items.sort_by_rank(|&(x, size)| (!domains.is_fixed(x), Reverse(size)));
        let place = |(x, size): Item| {
            let fits = |&bin: &usize| rooms[bin] >= size && domains.contains(x, bin as i64);
            let bin = (0..rooms.len()).filter(fits).min_by_key(|&bin| rooms[bin])?;
            rooms[bin] -= size;
            Some(x.is(bin as i64))
        };
        items.into_iter().filter_map(place).collect()
    }

    /// Each bin's load is the size of the items in it.
    fn rows(&self, out: &mut RowWriter) {
        let (bins, loads) = self.scope.split_at(self.sizes.len());
        if !out.has_room_for(2 * bins.len() * loads.len()) {
            return;
        }
        for (&load, bin) in loads.iter().zip(0..) {
            let items =
                bins.iter().zip(&self.sizes).map(|(x, &size)| (size, Factor::Atom(x.is(bin))));
            out.equal(items.chain([(-1, Factor::Var(load))]), 0);
        }
    }

    fn outline(&self) -> Option<Outline> {
        let (bins, loads) = self.scope.split_at(self.sizes.len());
        let item = |(&bin, &size)| [Slot::Label(bin), Slot::Integer(size)];
        let items = Outline::default().with_each("item", bins.iter().zip(&self.sizes).map(item));
        Some(items.with_amounts(0.., loads))
    }

    fn arguments(&self) -> Option<Arguments> {
        let (bins, loads) = self.scope.split_at(self.sizes.len());
        arguments!(bins, self.sizes, loads)
    }
}

/// (bin, size).
pub(super) type Item = (IntVar, i64);

#[derive(Clone)]
struct Bin {
    /// The largest first, which keeps reasons short.
    items: Arc<[Item]>,
    total: i64,
    bin: i64,
    load: IntVar,
    /// The places of the items that may or may not go here.
    undecided: SparseSet<u32>,
    /// The size of those that do.
    packed: Cell,
}

/// The low bit of a hint. The rest is the place of the item that changed, or [`LOAD`].
const BY_PACKED: u32 = 0;
const BY_LOST: u32 = 1;
const LOAD: u32 = u32::MAX / 2;

impl Propagator for Bin {
    fn attach(&mut self, setup: &mut Setup) {
        for &place in self.undecided.all() {
            setup.watch(self.items[place as usize].0, Event::Domain);
        }
        setup.watch(self.load, Event::Bounds);
        self.undecided.attach(setup);
        self.packed = setup.cell(0);
    }

    fn propagate(&mut self, cx: &mut impl Context) -> Result<(), Conflict> {
        let Self { ref items, bin, load, .. } = *self;
        let mut packed = cx.get(self.packed) as i64;
        let mut open = 0;
        let mut largest = 0;
        let (undecided, decided) = self.undecided.retain(cx, |&mut place, cx| {
            let (x, size) = items[place as usize];
            let (can, is_fixed) = (cx.contains(x, bin), cx.is_fixed(x));
            if can && !is_fixed {
                open += size;
                largest = largest.max(size);
            }
            packed += size * i64::from(can & is_fixed);
            can & !is_fixed
        });
        if !decided.is_empty() {
            cx.set(self.packed, packed as u64);
        }
        cx.raise_min(load, packed, |why| why.later(2 * LOAD + BY_PACKED))?;
        cx.lower_max(load, packed + open, |why| why.later(2 * LOAD + BY_LOST))?;

        let (room, spare) = (cx.max(load) - packed, packed + open - cx.min(load));
        for &place in if largest > room.min(spare) { undecided } else { &[] } {
            let (x, size) = items[place as usize];
            if size > room {
                cx.remove(x, bin, |why| why.later(2 * place + BY_PACKED))?;
            } else if size > spare {
                cx.assign(x, bin, |why| why.later(2 * place + BY_LOST))?;
            }
        }
        Ok(())
    }

    fn explain(&self, hint: u32, past: &mut Past) {
        let Self { bin, load, total, .. } = *self;
        let (changed, is_by_packed) = (hint as usize / 2, hint % 2 == BY_PACKED);
        let own = self.items.get(changed).map(|item| item.1);
        let needed = match (own, is_by_packed) {
            (None, true) => past.needed(load),
            (None, false) => total - past.needed(load),
            (Some(size), true) => past.max(load) + 1 - size,
            (Some(size), false) => total - size - past.min(load) + 1,
        };
        let mut cited = 0;
        for (_, &(x, size)) in self.items.iter().enumerate().filter(|item| item.0 != changed) {
            if cited >= needed {
                break;
            } else if is_by_packed && past.fixed_value(x) == Some(bin) {
                past.push(x.is(bin));
                cited += size;
            } else if !is_by_packed && !past.contains(x, bin) {
                past.push(x.is_not(bin));
                cited += size;
            }
        }
        match own {
            Some(size) if is_by_packed => past.push(load.le(cited + size - 1)),
            Some(size) => past.push(load.ge(total - cited - size + 1)),
            None => {}
        }
    }
}
