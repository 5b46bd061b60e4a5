//! Closes the gaps in a row of numbers, eight at a time and without a branch.

use bytemuck::cast;

use super::{LANES, Vector};

const GROUP: usize = 8;

/// For each choice among eight numbers, where the two bytes of each chosen one lie.
static SOURCES: [[u8; 2 * GROUP]; 1 << GROUP] = {
    let (mut sources, mut choice) = ([[0; 2 * GROUP]; 1 << GROUP], 0);
    while choice < 1 << GROUP {
        let (mut byte, mut kept) = (0, 0);
        while byte < 2 * GROUP {
            if choice >> (byte / 2) & 1 == 1 {
                sources[choice][kept] = byte as u8;
                kept += 1;
            }
            byte += 1;
        }
        choice += 1;
    }
    sources
};

/// Writes the `numbers` whose bits are `chosen` to the start of `kept`, and returns their count.
/// The rest of `kept` may be overwritten.
#[inline(always)]
pub fn compress<V: Vector>(numbers: &[u16; LANES], chosen: u32, kept: &mut [u16; LANES]) -> usize {
    let mut count = 0;
    for (&group, choice) in numbers.as_chunks::<GROUP>().0.iter().zip(chosen.to_le_bytes()) {
        let sources = V::load(&cast([SOURCES[usize::from(choice)]; 2]));
        let [closed_up, _]: [[u16; GROUP]; 2] = cast(sources.look_up(&cast(group)).bytes());
        kept[count..][..GROUP].copy_from_slice(&closed_up);
        count += choice.count_ones() as usize;
    }
    count
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_xoshiro::Xoshiro256PlusPlus;

    use super::*;
    use crate::rotation::solver::simd::{Instructions, Kernel, ones};

    struct Compress([u16; LANES], u32);

    impl Kernel for Compress {
        type Output = Vec<u16>;

        fn run<V: Vector>(self) -> Vec<u16> {
            let mut kept = [0; LANES];
            let count = compress::<V>(&self.0, self.1, &mut kept);
            kept[..count].to_vec()
        }
    }

    #[test]
    fn the_chosen_numbers_are_kept_in_order() {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        for chosen in (0..500).map(|n: u32| n.wrapping_mul(0x9E37_79B1)).chain([u32::MAX]) {
            let numbers: [u16; LANES] = std::array::from_fn(|_| random.random());
            let expected: Vec<u16> = ones(chosen.into()).map(|lane| numbers[lane]).collect();
            for instructions in Instructions::ALL {
                assert_eq!(instructions.run(Compress(numbers, chosen)), expected);
            }
        }
    }
}
