//! Thirty-two bytes at a time. Each kernel is written once, over [`Vector`], and runs on AVX2, on
//! SSSE3 or on a portable twin, with the same results. Knows nothing of the puzzle.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod compress;
mod portable;
#[cfg(target_arch = "x86_64")]
mod ssse3;

use bytemuck::{cast, cast_ref};
pub use compress::compress;
use portable::Portable;

pub const LANES: usize = 32;

/// One vector's worth of memory.
pub type Bytes = [u8; LANES];

pub const LANE_NUMBERS: Bytes = {
    let (mut numbers, mut lane) = ([0; LANES], 0);
    while lane < LANES {
        numbers[lane] = lane as u8;
        lane += 1;
    }
    numbers
};

/// Byte lanes with wrapping arithmetic. A comparison gives 0xFF where it holds and 0 elsewhere.
///
/// Code that is generic over this trait must be `#[inline(always)]` and keep vectors out of
/// closures, or it is compiled without AVX2 and calls a function for every instruction.
pub trait Vector: Copy {
    /// Runs a kernel from within another, as a call: it is then compiled once, not at every use.
    fn call<K: Kernel>(kernel: K) -> K::Output;
    fn load(bytes: &Bytes) -> Self;
    fn bytes(self) -> Bytes;
    fn splat(byte: u8) -> Self;
    fn add(self, other: Self) -> Self;
    fn sub(self, other: Self) -> Self;
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    /// The mean, rounded up.
    fn mean(self, other: Self) -> Self;
    fn equals(self, other: Self) -> Self;
    /// Compares the lanes as `i8`.
    fn below_signed(self, other: Self) -> Self;
    /// The absolute value of each lane as `i8`.
    fn abs(self) -> Self;
    /// Takes `yes` where this comparison held, and `no` elsewhere.
    fn choose(self, yes: Self, no: Self) -> Self;
    /// Replaces each lane by the entry of `table` that its low four bits name, or by 0 if its top
    /// bit is set.
    fn look_up(self, table: &[u8; 16]) -> Self;
    /// Moves each lane one place up; lane 0 becomes 0.
    fn shift_up(self) -> Self;
    /// Shifts the bits of each 32-bit word.
    fn words_left(self, bits: u32) -> Self;
    fn words_right(self, bits: u32) -> Self;
    /// One bit for each lane of a comparison.
    fn bits(self) -> u32;
    /// Adds all lanes of `other` to a tally, which starts as `splat(0)`.
    fn tally(self, other: Self) -> Self;
    /// The sum of two tallies.
    fn add_tally(self, other: Self) -> Self;
    /// The value of a tally.
    fn total(self) -> u32;

    #[inline(always)]
    fn at_most(self, other: Self) -> Self {
        self.min(other).equals(self)
    }

    /// Replaces each lane, which must be below 32, by that entry of `table`.
    #[inline(always)]
    fn look_up_wide(self, table: &Bytes) -> Self {
        let [low, high]: &[[u8; 16]; 2] = cast_ref(table);
        self.add(Self::splat(128 - 16)).look_up(low).or(self.sub(Self::splat(16)).look_up(high))
    }

    /// The bits that are set in each lane.
    #[inline(always)]
    fn count_ones(self) -> Self {
        const ONES: [u8; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];
        let (low, high) = (self.and(Self::splat(15)), self.words_right(4).and(Self::splat(15)));
        low.look_up(&ONES).add(high.look_up(&ONES))
    }

    /// The comparison that has these [`bits`](Self::bits).
    #[inline(always)]
    fn from_bits(bits: u32) -> Self {
        let byte = Self::load(&cast([[0u8; 8], [1; 8], [2; 8], [3; 8]]));
        let bit = Self::load(&cast([[1u8, 2, 4, 8, 16, 32, 64, 128]; 4]));
        byte.look_up(&cast([bits.to_le(); 4])).and(bit).equals(bit)
    }

    /// One bit for each lane that equals `byte`.
    #[inline(always)]
    fn bits_equal(self, byte: u8) -> u32 {
        self.equals(Self::splat(byte)).bits()
    }

    /// Whether each lane, as `i8`, is at most `limit`.
    #[inline(always)]
    fn up_to(self, limit: i8) -> Self {
        self.below_signed(Self::splat((limit + 1) as u8))
    }

    #[inline(always)]
    fn bits_up_to(self, limit: i8) -> u32 {
        self.up_to(limit).bits()
    }

    /// The sum of all lanes.
    #[inline(always)]
    fn sum(self) -> u32 {
        Self::splat(0).tally(self).total()
    }

    /// The lanes of both in turn, starting with this one's first.
    #[inline(always)]
    fn interleave(self, other: Self) -> [Self; 2] {
        let (even, odd, mut both) = (self.bytes(), other.bytes(), [[0; 2]; LANES]);
        for lane in 0..LANES {
            both[lane] = [even[lane], odd[lane]];
        }
        let [first, second]: [Bytes; 2] = cast(both);
        [Self::load(&first), Self::load(&second)]
    }

    #[inline(always)]
    fn low_bytes(words: &[u32; LANES]) -> Self {
        let mut bytes = [0; LANES];
        for (byte, word) in bytes.iter_mut().zip(words) {
            *byte = *word as u8;
        }
        Self::load(&bytes)
    }
}

/// The places of the bits that are set, lowest first.
#[inline(always)]
pub fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (bits != 0).then_some(bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(place)
    })
}

/// A piece of work that can run on any kind of vector.
pub trait Kernel {
    type Output;
    fn run<V: Vector>(self) -> Self::Output;
}

/// Which instructions the kernels use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Instructions {
    /// The first that the processor has of AVX2, SSSE3 and the portable code.
    Fastest,
    WithoutAvx2,
    #[cfg(test)]
    Portable,
}

impl Instructions {
    #[cfg(test)]
    pub const ALL: [Self; 3] = [Self::Fastest, Self::WithoutAvx2, Self::Portable];

    /// `PUSHTURN_PORTABLE` turns AVX2 off, to show the speed of a processor without it.
    pub fn from_environment() -> Self {
        match std::env::var_os("PUSHTURN_PORTABLE") {
            Some(value) if !value.is_empty() && value != "0" => Self::WithoutAvx2,
            _ => Self::Fastest,
        }
    }

    pub fn run<K: Kernel>(self, kernel: K) -> K::Output {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Fastest => avx2::run(kernel).or_else(ssse3::run).unwrap_or_else(Portable::call),
            #[cfg(target_arch = "x86_64")]
            Self::WithoutAvx2 => ssse3::run(kernel).unwrap_or_else(Portable::call),
            #[cfg(any(test, not(target_arch = "x86_64")))]
            _ => Portable::call(kernel),
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};
    use rand_xoshiro::Xoshiro256PlusPlus;

    use super::*;

    struct EveryOperation(Bytes, Bytes);

    impl Kernel for EveryOperation {
        type Output = (Vec<Bytes>, [u32; 2]);

        fn run<V: Vector>(self) -> Self::Output {
            let (a, b) = (V::load(&self.0), V::load(&self.1));
            let nibbles = a.and(V::splat(15));
            let vectors = [
                a.add(b),
                a.sub(b),
                a.or(b),
                a.min(b),
                a.max(b),
                a.mean(b),
                nibbles.equals(b.and(V::splat(15))),
                a.below_signed(b),
                a.abs(),
                a.at_most(b).choose(nibbles, b),
                a.look_up(self.1.first_chunk().unwrap()),
                a.and(V::splat(31)).look_up_wide(&self.1),
                a.count_ones(),
                V::from_bits(a.at_most(b).bits()),
                V::low_bytes(&self.0.map(|byte| u32::from(byte).wrapping_mul(0x9E37_79B1))),
                a.shift_up(),
                a.xor(b),
                a.interleave(b)[0],
                a.interleave(b)[1],
                a.words_left(3),
                a.words_right(9),
            ];
            let numbers = [
                a.at_most(b).bits(),
                V::splat(0).tally(a).tally(b).add_tally(V::splat(0).tally(a)).total(),
            ];
            (vectors.map(V::bytes).to_vec(), numbers)
        }
    }

    #[test]
    fn all_kinds_of_vector_agree() {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        for _ in 0..1000 {
            let (mut a, mut b) = ([0; LANES], [0; LANES]);
            random.fill_bytes(&mut a);
            random.fill_bytes(&mut b);
            let [avx2, ssse3, portable] = Instructions::ALL.map(|it| it.run(EveryOperation(a, b)));
            assert_eq!([avx2, ssse3], [portable.clone(), portable]);
        }
    }
}
