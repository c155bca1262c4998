//! AVX2 and AVX-512. This is the only file of the counter with `unsafe` code.
//!
//! The intrinsics are unsafe for two reasons, and each is met in one way throughout:
//!
//! 1. The processor must have the instruction. [`Avx2`] and [`Avx512`] have a private field and
//!    are made only by `detect`, so a value of either type is proof that it does.
//! 2. A load or store must stay inside its buffer. Each one slices the buffer to the vector's
//!    width first, which panics if it is too short, and none needs alignment.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::{HotLoop, Lanes};

/// Defines methods of [`Lanes`] that call intrinsics under the two rules above.
macro_rules! intrinsics {
    ($(fn $name:ident($($argument:ident: $type:ty),*) $(-> $result:ty)? $body:block)*) => {$(
        #[inline(always)]
        fn $name(self, $($argument: $type),*) $(-> $result)? {
            // SAFETY: `self` proves that the processor has the instructions, and every pointer
            // comes from a slice of exactly one vector.
            unsafe { $body }
        }
    )*};
}

/// Proof that the processor has AVX-512.
#[derive(Clone, Copy, Debug)]
pub(in crate::count) struct Avx512(());

impl Avx512 {
    pub(super) fn detect() -> Option<Self> {
        // The compiler takes AVX-512F to include everything that `Avx2` needs, FMA and F16C.
        let found = Avx2::detect().is_some()
            && is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("fma")
            && is_x86_feature_detected!("f16c");
        found.then_some(Self(()))
    }

    pub(super) fn run<H: HotLoop>(self, hot_loop: H) -> H::Output {
        #[target_feature(enable = "avx512f,bmi1,bmi2,popcnt")]
        fn enabled<H: HotLoop>(lanes: Avx512, hot_loop: H) -> H::Output {
            hot_loop.run(lanes)
        }
        // SAFETY: `detect` found each of the enabled features.
        unsafe { enabled(self, hot_loop) }
    }
}

impl Lanes for Avx512 {
    const WIDTH: usize = 16;
    type Vector = __m512i;
    type Choice = __mmask16;

    intrinsics! {
        fn splat(value: u32) -> __m512i { _mm512_set1_epi32(value.cast_signed()) }
        fn load(from: &[u32]) -> __m512i { _mm512_loadu_si512(from[..16].as_ptr().cast()) }
        fn store_chosen(vector: __m512i, chosen: __mmask16, to: &mut [u32]) {
            // In two steps: compressing straight to memory is very slow on AMD's Zen 4.
            let packed = _mm512_mask_compress_epi32(vector, chosen, vector);
            _mm512_storeu_si512(to[..16].as_mut_ptr().cast(), packed)
        }
        fn or(a: __m512i, b: __m512i) -> __m512i { _mm512_or_si512(a, b) }
        fn and(a: __m512i, b: __m512i) -> __m512i { _mm512_and_si512(a, b) }
        fn without(a: __m512i, b: __m512i) -> __m512i { _mm512_andnot_si512(b, a) }
        fn without_lowest_bit(a: __m512i) -> __m512i {
            _mm512_and_si512(a, _mm512_sub_epi32(a, _mm512_set1_epi32(1)))
        }
        fn shift_left(a: __m512i, by: __m512i) -> __m512i { _mm512_sllv_epi32(a, by) }
        fn shift_right(a: __m512i, by: __m512i) -> __m512i { _mm512_srlv_epi32(a, by) }
        fn nonzero(a: __m512i) -> __mmask16 { _mm512_test_epi32_mask(a, a) }
    }

    #[inline(always)]
    fn both(self, a: __mmask16, b: __mmask16) -> __mmask16 {
        a & b
    }

    #[inline(always)]
    fn others(self, chosen: __mmask16) -> __mmask16 {
        !chosen
    }

    #[inline(always)]
    fn bits(self, chosen: __mmask16) -> u32 {
        u32::from(chosen)
    }
}

/// Proof that the processor has AVX2.
#[derive(Clone, Copy, Debug)]
pub(in crate::count) struct Avx2(());

impl Avx2 {
    pub(super) fn detect() -> Option<Self> {
        let found = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt");
        found.then_some(Self(()))
    }

    pub(super) fn run<H: HotLoop>(self, hot_loop: H) -> H::Output {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn enabled<H: HotLoop>(lanes: Avx2, hot_loop: H) -> H::Output {
            hot_loop.run(lanes)
        }
        // SAFETY: `detect` found each of the enabled features.
        unsafe { enabled(self, hot_loop) }
    }
}

/// AVX2 has no compress instruction, so this lists the lanes of each choice for a permutation.
static CHOSEN_LANES: [[u32; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut choice = 0;
    while choice < 256 {
        let (mut rest, mut slot) = (choice as u32, 0);
        while rest != 0 {
            table[choice][slot] = rest.trailing_zeros();
            rest &= rest - 1;
            slot += 1;
        }
        choice += 1;
    }
    table
};

impl Lanes for Avx2 {
    const WIDTH: usize = 8;
    type Vector = __m256i;
    type Choice = u8;

    intrinsics! {
        fn splat(value: u32) -> __m256i { _mm256_set1_epi32(value.cast_signed()) }
        fn load(from: &[u32]) -> __m256i { _mm256_loadu_si256(from[..8].as_ptr().cast()) }
        fn store_chosen(vector: __m256i, chosen: u8, to: &mut [u32]) {
            let order = _mm256_loadu_si256(CHOSEN_LANES[usize::from(chosen)].as_ptr().cast());
            let packed = _mm256_permutevar8x32_epi32(vector, order);
            _mm256_storeu_si256(to[..8].as_mut_ptr().cast(), packed)
        }
        fn or(a: __m256i, b: __m256i) -> __m256i { _mm256_or_si256(a, b) }
        fn and(a: __m256i, b: __m256i) -> __m256i { _mm256_and_si256(a, b) }
        fn without(a: __m256i, b: __m256i) -> __m256i { _mm256_andnot_si256(b, a) }
        fn without_lowest_bit(a: __m256i) -> __m256i {
            _mm256_and_si256(a, _mm256_sub_epi32(a, _mm256_set1_epi32(1)))
        }
        fn shift_left(a: __m256i, by: __m256i) -> __m256i { _mm256_sllv_epi32(a, by) }
        fn shift_right(a: __m256i, by: __m256i) -> __m256i { _mm256_srlv_epi32(a, by) }
        fn nonzero(a: __m256i) -> u8 {
            let zero = _mm256_cmpeq_epi32(a, _mm256_setzero_si256());
            !(_mm256_movemask_ps(_mm256_castsi256_ps(zero)) as u8)
        }
    }

    #[inline(always)]
    fn both(self, a: u8, b: u8) -> u8 {
        a & b
    }

    #[inline(always)]
    fn others(self, chosen: u8) -> u8 {
        !chosen
    }

    #[inline(always)]
    fn bits(self, chosen: u8) -> u32 {
        u32::from(chosen)
    }
}
