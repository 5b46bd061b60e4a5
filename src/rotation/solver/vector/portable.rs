//! Vectors as plain arrays, for any processor. This is the definition that AVX2 must match.

use super::{Bytes, Kernel, LANES, Vector};

#[derive(Clone, Copy)]
pub struct Portable(Bytes);

impl Portable {
    #[inline(always)]
    fn zip(mut self, other: Self, combine: impl Fn(u8, u8) -> u8) -> Self {
        for lane in 0..LANES {
            self.0[lane] = combine(self.0[lane], other.0[lane]);
        }
        self
    }
}

macro_rules! lane_by_lane {
    ($($name:ident: $combine:expr;)*) => {$(
        #[inline(always)]
        fn $name(self, other: Self) -> Self {
            self.zip(other, $combine)
        }
    )*};
}

impl Vector for Portable {
    lane_by_lane! {
        add: u8::wrapping_add;
        sub: u8::wrapping_sub;
        and: |a, b| a & b;
        or: |a, b| a | b;
        min: u8::min;
        max: u8::max;
        mean: |a, b| (u16::from(a) + u16::from(b)).div_ceil(2) as u8;
        equals: |a, b| u8::from(a == b).wrapping_neg();
        below_signed: |a, b| u8::from((a as i8) < b as i8).wrapping_neg();
    }

    #[inline(never)]
    fn call<K: Kernel>(kernel: K) -> K::Output {
        kernel.run::<Self>()
    }

    #[inline(always)]
    fn load(bytes: &Bytes) -> Self {
        Self(*bytes)
    }

    #[inline(always)]
    fn bytes(self) -> Bytes {
        self.0
    }

    #[inline(always)]
    fn splat(byte: u8) -> Self {
        Self([byte; LANES])
    }

    #[inline(always)]
    fn abs(self) -> Self {
        self.zip(self, |a, _| (a as i8).unsigned_abs())
    }

    #[inline(always)]
    fn choose(self, yes: Self, no: Self) -> Self {
        self.and(yes).or(self.zip(no, |held, no| !held & no))
    }

    #[inline(always)]
    fn look_up(self, table: &[u8; 16]) -> Self {
        self.zip(self, |index, _| table[usize::from(index & 15)])
    }

    #[inline(always)]
    fn shift_up(self) -> Self {
        let mut shifted = [0; LANES];
        shifted[1..].copy_from_slice(&self.0[..LANES - 1]);
        Self(shifted)
    }

    #[inline(always)]
    fn sums_below(mut self) -> Self {
        let mut sum: u8 = 0;
        for lane in &mut self.0 {
            (*lane, sum) = (sum, sum.wrapping_add(*lane));
        }
        self
    }

    #[inline(always)]
    fn bits(self) -> u32 {
        // The product gathers the top bits of eight bytes in its own top byte.
        self.0.as_chunks().0.iter().rev().fold(0, |bits, &eight| {
            let tops = u64::from_le_bytes(eight) & 0x8080_8080_8080_8080;
            bits << 8 | (tops.wrapping_mul(0x0002_0408_1020_4081) >> 56) as u32
        })
    }

    #[inline(always)]
    fn tally(mut self, other: Self) -> Self {
        let total = self.total() + other.0.iter().map(|&lane| u32::from(lane)).sum::<u32>();
        self.0[..4].copy_from_slice(&total.to_le_bytes());
        self
    }

    #[inline(always)]
    fn total(self) -> u32 {
        u32::from_le_bytes(self.0.as_chunks().0[0])
    }
}
