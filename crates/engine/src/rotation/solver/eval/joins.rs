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

/// [`Joins`] while they are being counted, lane by lane.
pub struct JoinTallies<V>([V; BY_LOSS.len()], [V; OTHERS.len()]);

impl<V: Vector> JoinTallies<V> {
    #[inline(always)]
    pub fn new() -> Self {
        Self([V::splat(0); _], [V::splat(0); _])
    }

    /// Counts the two ops that join each of 32 couples, given what each loses but for that couple,
    /// and whether it overlaps the last op.
    #[inline(always)]
    pub fn add(&mut self, losses: [V; 2], follows_up: [V; 2]) {
        let [joinable, joinable_at_gain, gain1, gain2] = &mut self.1;
        // A comparison that holds is -1, so subtracting it counts.
        for which in 0..2 {
            for (tally, &(_, limit, _)) in self.0.iter_mut().zip(&BY_LOSS) {
                *tally = tally.sub(losses[which].up_to(limit));
            }
            *gain1 = gain1.sub(losses[which].up_to(0).and(follows_up[which]));
            *gain2 = gain2.sub(losses[which].up_to(-1).and(follows_up[which]));
        }
        for (tally, limit) in [(joinable, ANY_LOSS), (joinable_at_gain, 0)] {
            *tally = tally.sub(losses[0].up_to(limit).or(losses[1].up_to(limit)));
        }
    }

    #[inline(always)]
    pub fn total(self) -> Joins {
        let mut joins = Joins([0; _], [0; _]);
        for (count, tally) in joins.0.iter_mut().zip(&self.0) {
            *count = tally.sum() as u16;
        }
        for (count, tally) in joins.1.iter_mut().zip(&self.1) {
            *count = tally.sum() as u16;
        }
        joins
    }
}
