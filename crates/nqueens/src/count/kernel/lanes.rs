//! The vector operations that the hot loops are written in, and their portable form.

/// An instruction set that works on `WIDTH` 32-bit masks at once.
///
/// Every method must be `#[inline(always)]`, as must the generic code that calls it: only then is
/// it compiled with the instruction set enabled.
pub(in crate::count) trait Lanes: Copy {
    const WIDTH: usize;
    type Vector: Copy;
    /// A subset of the lanes.
    type Choice: Copy;

    fn splat(self, value: u32) -> Self::Vector;
    /// Reads the first `WIDTH` values.
    fn load(self, from: &[u32]) -> Self::Vector;
    /// Writes `WIDTH` values, of which the first are the chosen lanes in order.
    fn store_chosen(self, vector: Self::Vector, chosen: Self::Choice, to: &mut [u32]);

    fn or(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// The bits of `a` that are not in `b`.
    fn without(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn without_lowest_bit(self, a: Self::Vector) -> Self::Vector;
    /// Each lane of `by` must be below 32.
    fn shift_left(self, a: Self::Vector, by: Self::Vector) -> Self::Vector;
    /// Each lane of `by` must be below 32.
    fn shift_right(self, a: Self::Vector, by: Self::Vector) -> Self::Vector;

    fn nonzero(self, a: Self::Vector) -> Self::Choice;
    fn both(self, a: Self::Choice, b: Self::Choice) -> Self::Choice;
    fn others(self, chosen: Self::Choice) -> Self::Choice;
    /// Bit `k` is set if lane `k` is chosen.
    fn bits(self, chosen: Self::Choice) -> u32;

    #[inline(always)]
    fn count(self, chosen: Self::Choice) -> usize {
        self.bits(chosen).count_ones() as usize
    }
}

/// One lane, for any processor.
#[derive(Clone, Copy, Debug)]
pub(in crate::count) struct Scalar;

impl Lanes for Scalar {
    const WIDTH: usize = 1;
    type Vector = u32;
    type Choice = bool;

    #[inline(always)]
    fn splat(self, value: u32) -> u32 {
        value
    }

    #[inline(always)]
    fn load(self, from: &[u32]) -> u32 {
        from[0]
    }

    #[inline(always)]
    fn store_chosen(self, vector: u32, _chosen: bool, to: &mut [u32]) {
        // Written even when not chosen: a mispredicted branch costs more than the store.
        to[0] = vector;
    }

    #[inline(always)]
    fn or(self, a: u32, b: u32) -> u32 {
        a | b
    }

    #[inline(always)]
    fn and(self, a: u32, b: u32) -> u32 {
        a & b
    }

    #[inline(always)]
    fn without(self, a: u32, b: u32) -> u32 {
        a & !b
    }

    #[inline(always)]
    fn without_lowest_bit(self, a: u32) -> u32 {
        a & a.wrapping_sub(1)
    }

    #[inline(always)]
    fn shift_left(self, a: u32, by: u32) -> u32 {
        a << by
    }

    #[inline(always)]
    fn shift_right(self, a: u32, by: u32) -> u32 {
        a >> by
    }

    #[inline(always)]
    fn nonzero(self, a: u32) -> bool {
        a != 0
    }

    #[inline(always)]
    fn both(self, a: bool, b: bool) -> bool {
        a & b
    }

    #[inline(always)]
    fn others(self, chosen: bool) -> bool {
        !chosen
    }

    #[inline(always)]
    fn bits(self, chosen: bool) -> u32 {
        u32::from(chosen)
    }
}
