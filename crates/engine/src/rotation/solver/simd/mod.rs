//! Thirty-two bytes at a time. Each kernel is written once, over [`Vector`], and runs on AVX2, on
//! SSSE3 or on a portable twin, with the same results. Knows nothing of the puzzle.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod portable;
#[cfg(target_arch = "x86_64")]
mod ssse3;

use portable::Portable;

pub const LANES: usize = 32;

/// One vector's worth of memory.
pub type Bytes = [u8; LANES];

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
    /// Replaces each lane, which must be below 16, by that entry of `table`.
    fn look_up(self, table: &[u8; 16]) -> Self;
    /// Moves each lane one place up; lane 0 becomes 0.
    fn shift_up(self) -> Self;
    /// Shifts the bits of each 32-bit word.
    fn words_left(self, bits: u32) -> Self;
    fn words_right(self, bits: u32) -> Self;
    /// Each lane becomes the sum of the lanes below it. All together must be below 256.
    fn sums_below(self) -> Self;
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

    /// One bit for each lane that equals `byte`.
    #[inline(always)]
    fn bits_equal(self, byte: u8) -> u32 {
        self.equals(Self::splat(byte)).bits()
    }

    /// One bit for each lane that, as `i8`, is at most `limit`.
    #[inline(always)]
    fn bits_up_to(self, limit: i8) -> u32 {
        self.below_signed(Self::splat((limit + 1) as u8)).bits()
    }
}

/// Two sets of 32 bits as one number, the first in its low half.
#[inline(always)]
pub fn side_by_side([low, high]: [u32; 2]) -> u64 {
    u64::from(low) | u64::from(high) << 32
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
                nibbles.look_up(self.1.first_chunk().unwrap()),
                a.shift_up(),
                a.xor(b),
                a.words_left(3),
                a.words_right(9),
                a.and(V::splat(7)).sums_below(),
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
