//! Counts the ops that join a couple, by what they gain.

use super::features::{Counts, Feature};
use crate::rotation::solver::simd::Vector;

/// The features that count joining ops, each with the most that those lose but for the couple, and
/// what each adds to `JoinValue`.
const BY_LOSS: [(Feature, i8, u32); 6] = [
    (Feature::Gain3, -2, 400),
    (Feature::Gain2, -1, 60),
    (Feature::Gain1, 0, 8),
    (Feature::Gain0, 1, 1),
    (Feature::Loss1, 2, 0),
    (Feature::Joins, ANY_LOSS, 0),
];
const OTHERS: [Feature; 4] =
    [Feature::Joinable, Feature::JoinableAtGain, Feature::FollowUpGain1, Feature::FollowUpGain2];
/// More than any op on the board cuts.
const ANY_LOSS: i8 = 100;

/// The counts for [`BY_LOSS`] and for [`OTHERS`].
#[derive(Clone, Copy)]
pub struct Joins([u16; BY_LOSS.len()], [u16; OTHERS.len()]);

impl Joins {
    /// The counts of a board that has these joins and nothing else.
    #[inline(always)]
    pub fn counts(self) -> Counts {
        let mut counts = Counts::ZERO;
        for (index, &(feature, _, value)) in BY_LOSS.iter().enumerate() {
            counts.add(feature, self.0[index].into());
            counts.add(Feature::JoinValue, value * u32::from(self.0[index]));
        }
        for (index, &feature) in OTHERS.iter().enumerate() {
            counts.add(feature, self.1[index].into());
        }
        counts
    }
}

/// [`Joins`] while they are being counted.
pub struct JoinCounter {
    pub joins: Joins,
    /// 1 if the last op so far gains a pair, and otherwise 0.
    last_gains: u32,
}

impl JoinCounter {
    #[inline(always)]
    pub fn new(joinable: u32) -> Self {
        Self { joins: Joins([0; _], [joinable as u16, 0, 0, 0]), last_gains: 0 }
    }

    /// Counts the next 32 joining ops, given what each loses but for its couple, which of them
    /// overlap the last op, and which join the same couple as the one before.
    #[inline(always)]
    pub fn add<V: Vector>(&mut self, losses: V, follows_up: u32, same_couple: u32) {
        let Joins(by_loss, [_, joinable_at_gain, gain1, gain2]) = &mut self.joins;
        for (count, &(_, limit, _)) in by_loss.iter_mut().zip(&BY_LOSS) {
            *count += losses.bits_up_to(limit).count_ones() as u16;
        }
        let gains = losses.bits_up_to(0);
        let already_counted = same_couple & (gains << 1 | self.last_gains);
        *joinable_at_gain += (gains & !already_counted).count_ones() as u16;
        *gain1 += (gains & follows_up).count_ones() as u16;
        *gain2 += (losses.bits_up_to(-1) & follows_up).count_ones() as u16;
        self.last_gains = gains >> 31;
    }
}
