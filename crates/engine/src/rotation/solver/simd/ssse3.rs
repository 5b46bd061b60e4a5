//! Vectors as two SSE registers, for processors without AVX2. Every x86-64 has SSE2, but only SSSE3
//! can look bytes up in a table.
//!
//! The intrinsics are `unsafe` because a processor may lack them. Every use below is sound for one
//! reason: `Ssse3` is private to this file, and only [`run`] names it, after asking the processor.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::cast;

use super::{Bytes, Kernel, Vector};

/// Runs `kernel` on SSSE3, or hands it back if the processor cannot.
pub fn run<K: Kernel>(kernel: K) -> Result<K::Output, K> {
    let supported = is_x86_feature_detected!("ssse3") && is_x86_feature_detected!("popcnt");
    if supported { Ok(Ssse3::call(kernel)) } else { Err(kernel) }
}

/// The low and the high 16 lanes.
#[derive(Clone, Copy)]
struct Ssse3(__m128i, __m128i);

/// Calls an intrinsic for each half of some vectors.
macro_rules! by_halves {
    ($intrinsic:ident: $($vector:expr),*) => {
        unsafe { Ssse3($intrinsic($($vector.0),*), $intrinsic($($vector.1),*)) }
    };
}

macro_rules! one_instruction {
    ($($name:ident: $intrinsic:ident;)*) => {$(
        #[inline(always)]
        fn $name(self, other: Self) -> Self {
            by_halves!($intrinsic: self, other)
        }
    )*};
}

impl Vector for Ssse3 {
    one_instruction! {
        add: _mm_add_epi8;
        sub: _mm_sub_epi8;
        and: _mm_and_si128;
        or: _mm_or_si128;
        xor: _mm_xor_si128;
        min: _mm_min_epu8;
        max: _mm_max_epu8;
        mean: _mm_avg_epu8;
        equals: _mm_cmpeq_epi8;
        below_signed: _mm_cmplt_epi8;
        add_tally: _mm_add_epi64;
    }

    #[inline(always)]
    fn call<K: Kernel>(kernel: K) -> K::Output {
        #[inline(never)]
        #[target_feature(enable = "ssse3,popcnt")]
        fn enter<K: Kernel>(kernel: K) -> K::Output {
            kernel.run::<Ssse3>()
        }
        unsafe { enter(kernel) }
    }

    #[inline(always)]
    fn load(bytes: &Bytes) -> Self {
        let [low, high]: [__m128i; 2] = cast(*bytes);
        Self(low, high)
    }

    #[inline(always)]
    fn bytes(self) -> Bytes {
        cast([self.0, self.1])
    }

    #[inline(always)]
    fn splat(byte: u8) -> Self {
        Self::twice(unsafe { _mm_set1_epi8(byte as i8) })
    }

    #[inline(always)]
    fn abs(self) -> Self {
        by_halves!(_mm_abs_epi8: self)
    }

    #[inline(always)]
    fn choose(self, yes: Self, no: Self) -> Self {
        self.and(yes).or(by_halves!(_mm_andnot_si128: self, no))
    }

    #[inline(always)]
    fn look_up(self, table: &[u8; 16]) -> Self {
        let table = Self::twice(cast(*table));
        by_halves!(_mm_shuffle_epi8: table, self)
    }

    #[inline(always)]
    fn shift_up(self) -> Self {
        unsafe { Self(_mm_slli_si128::<1>(self.0), _mm_alignr_epi8::<15>(self.1, self.0)) }
    }

    #[inline(always)]
    fn words_left(self, bits: u32) -> Self {
        let bits = Self::twice(unsafe { _mm_cvtsi32_si128(bits as i32) });
        by_halves!(_mm_sll_epi32: self, bits)
    }

    #[inline(always)]
    fn words_right(self, bits: u32) -> Self {
        let bits = Self::twice(unsafe { _mm_cvtsi32_si128(bits as i32) });
        by_halves!(_mm_srl_epi32: self, bits)
    }

    #[inline(always)]
    fn bits(self) -> u32 {
        unsafe { _mm_movemask_epi8(self.0) as u32 | (_mm_movemask_epi8(self.1) as u32) << 16 }
    }

    #[inline(always)]
    fn tally(self, other: Self) -> Self {
        let zero = Self::splat(0);
        self.add_tally(by_halves!(_mm_sad_epu8: other, zero))
    }

    #[inline(always)]
    fn total(self) -> u32 {
        unsafe {
            let two = _mm_add_epi64(self.0, self.1);
            _mm_cvtsi128_si32(_mm_add_epi64(two, _mm_unpackhi_epi64(two, two))) as u32
        }
    }
}

impl Ssse3 {
    #[inline(always)]
    fn twice(half: __m128i) -> Self {
        Self(half, half)
    }
}
