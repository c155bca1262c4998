//! A list of half boards, each known only by the crossing diagonals that it occupies.

use crate::count::kernel::{HotLoop, Lanes, MAX_WIDTH};

/// One crossing diagonal.
#[derive(Clone, Copy, Debug)]
pub(super) struct Diagonal {
    /// 0 or 1.
    pub(super) direction: usize,
    pub(super) index: u32,
}

/// For each direction, one mask of diagonals for each half.
#[derive(Debug, Default)]
pub(super) struct Halves {
    /// These only grow, and reach beyond `len`, so that whole vectors can be read and written.
    masks: [Vec<u32>; 2],
    len: usize,
}

impl Halves {
    pub(super) fn len(&self) -> usize {
        self.len
    }

    pub(super) fn masks(&self) -> [&[u32]; 2] {
        [&self.masks[0][..self.len], &self.masks[1][..self.len]]
    }

    pub(super) fn clear(&mut self) {
        self.len = 0;
    }

    pub(super) fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }

    pub(super) fn swap_directions(&mut self) {
        self.masks.swap(0, 1);
    }

    pub(super) fn extend(&mut self, halves: impl ExactSizeIterator<Item = [u32; 2]>) {
        let start = self.len;
        self.len += halves.len();
        let [first, second] = self.room_for(self.len);
        for (half, places) in halves.zip(first[start..].iter_mut().zip(&mut second[start..])) {
            [*places.0, *places.1] = half;
        }
    }

    /// Moves the halves from `start` on to the end of `other`.
    pub(super) fn move_tail(&mut self, start: usize, other: &mut Self) {
        let [first, second] = self.masks();
        other.extend(first[start..].iter().zip(&second[start..]).map(|(&a, &b)| [a, b]));
        self.len = start;
    }

    /// The masks, with room for `len` halves and one more vector.
    fn room_for(&mut self, len: usize) -> [&mut [u32]; 2] {
        self.masks.each_mut().map(|masks| {
            if masks.len() < len + MAX_WIDTH {
                masks.resize(len + MAX_WIDTH, 0);
            }
            &mut masks[..len + MAX_WIDTH]
        })
    }

    /// The masks, filled up to whole vectors with halves that occupy `filler`.
    fn padded(&mut self, filler: u32) -> [&mut [u32]; 2] {
        let len = self.len;
        let mut masks = self.room_for(len);
        for masks in &mut masks {
            masks[len..].fill(filler);
        }
        masks
    }
}

/// Moves the halves that occupy `diagonal` out of `from`, to replace the contents of `to`.
pub(super) struct MoveOccupying<'a> {
    pub(super) diagonal: Diagonal,
    pub(super) from: &'a mut Halves,
    pub(super) to: &'a mut Halves,
}

impl HotLoop for MoveOccupying<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) {
        let len = self.from.len;
        let bit = lanes.splat(1 << self.diagonal.index);
        let [tested, other] = self.diagonal.own_first(self.from.padded(0));
        let [tested_to, other_to] = self.diagonal.own_first(self.to.room_for(len));
        let (mut kept, mut moved) = (0, 0);
        for at in (0..len).step_by(L::WIDTH) {
            let (a, b) = (lanes.load(&tested[at..]), lanes.load(&other[at..]));
            let occupying = lanes.nonzero(lanes.and(a, bit));
            lanes.store_chosen(a, occupying, &mut tested_to[moved..]);
            lanes.store_chosen(b, occupying, &mut other_to[moved..]);
            moved += lanes.count(occupying);
            let rest = lanes.others(occupying);
            lanes.store_chosen(a, rest, &mut tested[kept..]);
            lanes.store_chosen(b, rest, &mut other[kept..]);
            kept += lanes.count(rest);
        }
        // Not `kept`, which includes the padding.
        (self.from.len, self.to.len) = (len - moved, moved);
    }
}

/// Replaces the contents of `to` with the halves of `from` that leave `diagonal` free.
pub(super) struct CopyAvoiding<'a> {
    pub(super) diagonal: Diagonal,
    pub(super) from: &'a mut Halves,
    pub(super) to: &'a mut Halves,
}

impl HotLoop for CopyAvoiding<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) {
        let len = self.from.len;
        let bit = lanes.splat(1 << self.diagonal.index);
        let [tested, other] = self.diagonal.own_first(self.from.padded(u32::MAX));
        let [tested_to, other_to] = self.diagonal.own_first(self.to.room_for(len));
        let mut copied = 0;
        for at in (0..len).step_by(L::WIDTH) {
            let (a, b) = (lanes.load(&tested[at..]), lanes.load(&other[at..]));
            let avoiding = lanes.nonzero(lanes.without(bit, a));
            lanes.store_chosen(a, avoiding, &mut tested_to[copied..]);
            lanes.store_chosen(b, avoiding, &mut other_to[copied..]);
            copied += lanes.count(avoiding);
        }
        self.to.len = copied;
    }
}

impl Diagonal {
    /// Puts the masks of this diagonal's direction first.
    fn own_first<T>(self, [a, b]: [T; 2]) -> [T; 2] {
        if self.direction == 0 { [a, b] } else { [b, a] }
    }
}
