//! Numbers the arrangements of the squares around a box. Turning or mirroring one keeps its number.

use std::sync::LazyLock;

/// The arrangements of floor, boxes and walls on the eight squares around.
pub(super) const RINGS: u32 = 954;
/// The arrangements of four kinds of square on the four sides.
pub(super) const CROSSES: u32 = 55;

pub(super) struct Arrangements {
    rings: Vec<u16>,
    crosses: Vec<u16>,
    /// For a set of places in the ring, the number in base 3 with a 1 for each.
    digits: [u16; 256],
}

pub(super) static ARRANGEMENTS: LazyLock<Arrangements> = LazyLock::new(|| Arrangements {
    rings: numbers(8, 3),
    crosses: numbers(4, 4),
    digits: std::array::from_fn(|set| {
        (0..8).map(|at| (set as u16 >> at & 1) * 3_u16.pow(at)).sum()
    }),
});

impl Arrangements {
    /// The number of a ring with these `blocked` places, some of which are `walls`.
    #[inline]
    pub fn ring(&self, blocked: u8, walls: u8) -> u32 {
        let code = self.digits[usize::from(blocked)] + self.digits[usize::from(walls)];
        self.rings[usize::from(code)].into()
    }

    /// The number of the four sides, each of a kind from 0 to 3.
    #[inline]
    pub fn cross(&self, kinds: [u8; 4]) -> u32 {
        self.crosses[kinds.iter().fold(0, |code, &kind| 4 * code + usize::from(kind))].into()
    }
}

/// For each code of `places` digits in base `kinds`, the number that it shares with its images.
fn numbers(places: usize, kinds: usize) -> Vec<u16> {
    let (mut numbers, mut count) = (vec![u16::MAX; kinds.pow(places as u32)], 0);
    for code in 0..numbers.len() {
        if numbers[code] != u16::MAX {
            continue;
        }
        let digits: Vec<_> = (0..places).map(|at| code / kinds.pow(at as u32) % kinds).collect();
        for turn in (0..places).step_by(places / 4) {
            for stride in [1, places - 1] {
                let image = (0..places).rev().map(|at| digits[(turn + stride * at) % places]);
                numbers[image.fold(0, |code, digit| kinds * code + digit)] = count;
            }
        }
        count += 1;
    }
    numbers
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_arrangement_shares_its_number_with_its_images_alone() {
        let count = |numbers: &[u16]| u32::from(*numbers.iter().max().unwrap()) + 1;
        assert_eq!((count(&ARRANGEMENTS.rings), count(&ARRANGEMENTS.crosses)), (RINGS, CROSSES));
        let ring = |blocked: u8, walls: u8| ARRANGEMENTS.ring(blocked, walls);
        assert_eq!(ring(0b0011, 0b0001), ring(0b1100, 0b0100));
        assert_eq!(ring(0b0011, 0b0001), ring(0b0110, 0b0100));
        assert_ne!(ring(0b0011, 0b0001), ring(0b0011, 0b0010));
    }
}
