//! Vectors for any processor. The `wide` crate uses what the target always has, such as SSE2 or
//! NEON, and plain arithmetic otherwise.

use bytemuck::cast;
use wide::{i8x32, u8x16, u8x32, u32x8};

use super::{Bytes, Kernel, Vector};

#[derive(Clone, Copy)]
pub struct Portable(u8x32);

impl Portable {
    #[inline(always)]
    fn signed(self) -> i8x32 {
        cast(self.0)
    }

    #[inline(always)]
    fn words(self) -> u32x8 {
        cast(self.0)
    }

    /// Eight lanes to a number, with the lowest lane in its lowest byte.
    #[inline(always)]
    fn map_eights(self, mut change: impl FnMut(u64) -> u64) -> Self {
        let mut eights: [[u8; 8]; 4] = cast(self.0);
        for eight in &mut eights {
            *eight = change(u64::from_le_bytes(*eight)).to_le_bytes();
        }
        Self(cast(eights))
    }
}

macro_rules! one_expression {
    ($($name:ident: |$a:ident, $b:ident| $result:expr;)*) => {$(
        #[inline(always)]
        fn $name(self, other: Self) -> Self {
            let ($a, $b) = (self, other);
            Self(cast($result))
        }
    )*};
}

impl Vector for Portable {
    one_expression! {
        add: |a, b| a.0 + b.0;
        sub: |a, b| a.0 - b.0;
        and: |a, b| a.0 & b.0;
        or: |a, b| a.0 | b.0;
        xor: |a, b| a.0 ^ b.0;
        min: |a, b| a.0.min(b.0);
        max: |a, b| a.0.max(b.0);
        mean: |a, b| (a.0 | b.0) - ((a.0 ^ b.0) >> 1);
        equals: |a, b| a.0.simd_eq(b.0);
        below_signed: |a, b| a.signed().simd_lt(b.signed());
        add_tally: |a, b| a.words() + b.words();
    }

    #[inline(never)]
    fn call<K: Kernel>(kernel: K) -> K::Output {
        kernel.run::<Self>()
    }

    #[inline(always)]
    fn load(bytes: &Bytes) -> Self {
        Self(u8x32::from_array(*bytes))
    }

    #[inline(always)]
    fn bytes(self) -> Bytes {
        self.0.to_array()
    }

    #[inline(always)]
    fn splat(byte: u8) -> Self {
        Self(u8x32::splat(byte))
    }

    #[inline(always)]
    fn abs(self) -> Self {
        self.min(Self::splat(0).sub(self))
    }

    #[inline(always)]
    fn choose(self, yes: Self, no: Self) -> Self {
        Self(self.0.select(yes.0, no.0))
    }

    #[inline(always)]
    fn look_up(self, table: &[u8; 16]) -> Self {
        let [low, high]: [u8x16; 2] = cast(self.0 & u8x32::splat(0x8F));
        let table = u8x16::from_array(*table);
        Self(cast([table.shuffle(low), table.shuffle(high)]))
    }

    #[inline(always)]
    fn shift_up(self) -> Self {
        let mut carry = 0;
        self.map_eights(|eight| eight << 8 | std::mem::replace(&mut carry, eight >> 56))
    }

    #[inline(always)]
    fn words_left(self, bits: u32) -> Self {
        Self(cast(self.words() << bits))
    }

    #[inline(always)]
    fn words_right(self, bits: u32) -> Self {
        Self(cast(self.words() >> bits))
    }

    #[inline(always)]
    fn bits(self) -> u32 {
        self.signed().to_bitmask()
    }

    #[inline(always)]
    fn tally(self, other: Self) -> Self {
        let alternate = u32x8::splat(0x00FF_00FF);
        let halves: u32x8 = (other.words() & alternate) + (other.words() >> 8 & alternate);
        Self(cast(self.words() + (halves & u32x8::splat(0xFFFF)) + (halves >> 16)))
    }

    #[inline(always)]
    fn total(self) -> u32 {
        self.words().reduce_add()
    }
}
