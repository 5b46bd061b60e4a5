//! Vectors as AVX2 registers.
//!
//! The intrinsics are `unsafe` because a processor may lack them. Every use below is sound for one
//! reason: `Avx2` is private to this file, and only [`run`] names it, after asking the processor.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::{Bytes, Kernel, LANES, Vector};

/// Runs `kernel` on AVX2, or hands it back if the processor cannot.
pub fn run<K: Kernel>(kernel: K) -> Result<K::Output, K> {
    let supported = is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("popcnt");
    if supported { Ok(Avx2::call(kernel)) } else { Err(kernel) }
}

#[derive(Clone, Copy)]
struct Avx2(__m256i);

macro_rules! one_instruction {
    ($($name:ident: $intrinsic:ident;)*) => {$(
        #[inline(always)]
        fn $name(self, other: Self) -> Self {
            Self(unsafe { $intrinsic(self.0, other.0) })
        }
    )*};
}

impl Vector for Avx2 {
    one_instruction! {
        add: _mm256_add_epi8;
        sub: _mm256_sub_epi8;
        and: _mm256_and_si256;
        or: _mm256_or_si256;
        xor: _mm256_xor_si256;
        min: _mm256_min_epu8;
        max: _mm256_max_epu8;
        mean: _mm256_avg_epu8;
        equals: _mm256_cmpeq_epi8;
        add_tally: _mm256_add_epi64;
    }

    #[inline(always)]
    fn call<K: Kernel>(kernel: K) -> K::Output {
        #[inline(never)]
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn enter<K: Kernel>(kernel: K) -> K::Output {
            kernel.run::<Avx2>()
        }
        unsafe { enter(kernel) }
    }

    #[inline(always)]
    fn load(bytes: &Bytes) -> Self {
        Self(unsafe { transmute::<Bytes, __m256i>(*bytes) })
    }

    #[inline(always)]
    fn bytes(self) -> Bytes {
        unsafe { transmute::<__m256i, Bytes>(self.0) }
    }

    #[inline(always)]
    fn splat(byte: u8) -> Self {
        Self(unsafe { _mm256_set1_epi8(byte as i8) })
    }

    #[inline(always)]
    fn low_bytes(words: &[u32; LANES]) -> Self {
        unsafe {
            let [a, b, c, d] = transmute::<[u32; LANES], [__m256i; 4]>(*words);
            let low = _mm256_set1_epi32(0xFF);
            let first = _mm256_packus_epi32(_mm256_and_si256(a, low), _mm256_and_si256(b, low));
            let second = _mm256_packus_epi32(_mm256_and_si256(c, low), _mm256_and_si256(d, low));
            // Packing stays within each half, which leaves the groups of four out of order.
            let order = _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7);
            Self(_mm256_permutevar8x32_epi32(_mm256_packus_epi16(first, second), order))
        }
    }

    #[inline(always)]
    fn interleave(self, other: Self) -> [Self; 2] {
        unsafe {
            let low = _mm256_unpacklo_epi8(self.0, other.0);
            let high = _mm256_unpackhi_epi8(self.0, other.0);
            [
                Self(_mm256_permute2x128_si256::<0x20>(low, high)),
                Self(_mm256_permute2x128_si256::<0x31>(low, high)),
            ]
        }
    }

    #[inline(always)]
    fn below_signed(self, other: Self) -> Self {
        Self(unsafe { _mm256_cmpgt_epi8(other.0, self.0) })
    }

    #[inline(always)]
    fn abs(self) -> Self {
        Self(unsafe { _mm256_abs_epi8(self.0) })
    }

    #[inline(always)]
    fn choose(self, yes: Self, no: Self) -> Self {
        Self(unsafe { _mm256_blendv_epi8(no.0, yes.0, self.0) })
    }

    #[inline(always)]
    fn look_up(self, table: &[u8; 16]) -> Self {
        Self(unsafe {
            let table = _mm256_broadcastsi128_si256(transmute::<[u8; 16], __m128i>(*table));
            _mm256_shuffle_epi8(table, self.0)
        })
    }

    #[inline(always)]
    fn shift_up(self) -> Self {
        Self(unsafe { _mm256_alignr_epi8::<15>(self.0, self.low_half_raised()) })
    }

    #[inline(always)]
    fn words_left(self, bits: u32) -> Self {
        Self(unsafe { _mm256_sll_epi32(self.0, _mm_cvtsi32_si128(bits as i32)) })
    }

    #[inline(always)]
    fn words_right(self, bits: u32) -> Self {
        Self(unsafe { _mm256_srl_epi32(self.0, _mm_cvtsi32_si128(bits as i32)) })
    }

    #[inline(always)]
    fn bits(self) -> u32 {
        unsafe { _mm256_movemask_epi8(self.0) as u32 }
    }

    #[inline(always)]
    fn tally(self, other: Self) -> Self {
        Self(unsafe { _mm256_add_epi64(self.0, _mm256_sad_epu8(other.0, _mm256_setzero_si256())) })
    }

    #[inline(always)]
    fn total(self) -> u32 {
        unsafe {
            let high = _mm256_extracti128_si256::<1>(self.0);
            let two = _mm_add_epi64(_mm256_castsi256_si128(self.0), high);
            _mm_cvtsi128_si32(_mm_add_epi64(two, _mm_unpackhi_epi64(two, two))) as u32
        }
    }
}

impl Avx2 {
    /// The low 16 lanes moved to the high half, with zeros below.
    #[inline(always)]
    fn low_half_raised(self) -> __m256i {
        unsafe { _mm256_permute2x128_si256::<0x08>(self.0, self.0) }
    }
}
