//! The numbers by which the learned score judges a board. Changing them means training anew.
//!
//! A cell is *loose* while it is in no pair. An op is *clean* if it cuts no pair.

use std::ops::{Index, IndexMut};

use crate::rotation::solver::board::{Couples, MAX_SIZE};
use crate::rotation::solver::simd::Vector;

/// In the order of the weights file. [`Counts::finish`] scales each by its place in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feature {
    Unmade,
    /// See [`log_distance`](crate::rotation::solver::board::log_distance).
    LogDistance,
    /// The couples' distances, summed.
    Distance,
    /// Couples at most 2, or 4, apart.
    Within2,
    Within4,
    /// Two couples that lie side by side at both ends, and so may be joined by one op.
    Parallel,
    /// Those of them that are level at one end and upright at the other, as that op needs.
    TurnedParallel,
    /// Couples that some op on the board would join, whatever it cuts.
    Joinable,

    /// Edges between a loose cell and anything else.
    Perimeter,
    /// Patches of loose cells less the holes in them.
    EulerNumber,
    /// Loose cells in no wholly loose 2 by 2, or 3 by 3.
    OutsideTwos,
    OutsideThrees,
    /// Loose cells with no loose neighbour, or just one.
    Isolated,
    DeadEnds,
    /// Loose cells in the board's outermost ring, or two rings.
    OnEdge,
    NearEdge,
    /// Two loose cells side by side in the outermost ring.
    EdgeContacts,
    /// Loose cells in the very corners, the 2 by 2 corners, or within a third of the board's side
    /// from a corner.
    OnCorner,
    InCorner,
    NearCorner,
    /// How far the loose cells lie from their centre, the square of that, and how far their centre
    /// lies from the board's.
    Spread,
    Variance,
    OffCentre,
    /// Two pairs that form a 2 by 2, or that lie alike but one cell askew.
    Abreast,
    Staggered,
    /// Points of the grid where no pair covers any of the four edges that meet.
    Crossings,
    /// Loose cells at the end of a pair.
    AtPairEnd,
    /// Straight runs of five edges that no pair covers.
    OpenLines,
    /// A pair whose long side faces the ends of two pairs, or of one pair and a loose cell.
    Tees,
    Hooks,
    /// Three pairs that lie alike and a loose cell, all ending at one point.
    Notches,
    /// Two loose cells and two pairs at right angles, all ending at one point.
    Elbows,

    /// The square roots of the numbers of ops that join a couple and gain at least 3, 2, 1, 0 and
    /// -1 pairs, or any number. Only one can be taken next, so each further one is worth less.
    Gain3,
    Gain2,
    Gain1,
    Gain0,
    Loss1,
    Joins,
    /// The square root of the number of couples that some op joins at a gain.
    JoinableAtGain,
    /// `Gain2` and `Gain1` among the ops that overlap the last. Others could have come first.
    FollowUpGain2,
    FollowUpGain1,

    /// The square roots of the numbers of clean squares with sides 2, 3, 4, 5 to 7, and more.
    Clean2,
    Clean3,
    Clean4,
    Clean5,
    Clean8,
    /// The logarithm of the summed sides of all clean squares. A board that has lost its clean
    /// squares can no longer be rearranged.
    CleanSides,
    /// The logarithm of the joining ops' summed value, which grows steeply with their gain.
    JoinValue,
}

pub const FEATURES: usize = Feature::JoinValue as usize + 1;
/// The number of features, from `Gain3` on, that tell what the next op can do.
pub const MOBILITY_FEATURES: usize = FEATURES - Feature::Gain3 as usize;

/// A value, or a weight, for each feature.
#[derive(Clone, Copy)]
pub struct Features(pub [f32; FEATURES]);

impl Features {
    pub const ZERO: Self = Self([0.0; FEATURES]);

    #[inline(always)]
    pub fn mobility(&self) -> &[f32; MOBILITY_FEATURES] {
        self.0.last_chunk().expect("they are some of the features")
    }
}

impl Index<Feature> for Features {
    type Output = f32;

    #[inline(always)]
    fn index(&self, feature: Feature) -> &f32 {
        &self.0[feature as usize]
    }
}

impl IndexMut<Feature> for Features {
    #[inline(always)]
    fn index_mut(&mut self, feature: Feature) -> &mut f32 {
        &mut self.0[feature as usize]
    }
}

/// Features while they are being counted.
pub struct Counts([i32; FEATURES]);

impl Index<Feature> for Counts {
    type Output = i32;

    #[inline(always)]
    fn index(&self, feature: Feature) -> &i32 {
        &self.0[feature as usize]
    }
}

impl Counts {
    pub const ZERO: Self = Self([0; FEATURES]);

    #[inline(always)]
    pub fn add(&mut self, feature: Feature, count: u32) {
        self.0[feature as usize] += count as i32;
    }

    #[inline(always)]
    pub fn take(&mut self, feature: Feature, count: u32) {
        self.0[feature as usize] -= count as i32;
    }

    /// Counts the couples in the `used` lanes by how they lie.
    #[inline(always)]
    pub fn add_spacing<V: Vector>(&mut self, couples: Couples<V>, used: u32) {
        let distance = couples.distance();
        for (feature, limit) in [(Feature::Within2, 2), (Feature::Within4, 4)] {
            self.add(feature, (distance.bits_up_to(limit) & used).count_ones());
        }
        self.add(Feature::Distance, distance.sum());
    }

    /// Counts the clean squares, given how many have each side.
    #[inline(always)]
    pub fn add_clean_squares(&mut self, by_side: [u32; MAX_SIZE]) {
        use Feature::*;
        for (feature, sides) in
            [(Clean2, 2..3), (Clean3, 3..4), (Clean4, 4..5), (Clean5, 5..8), (Clean8, 8..MAX_SIZE)]
        {
            self.add(feature, by_side[sides].iter().sum());
        }
        self.add(CleanSides, (0..).zip(by_side).map(|(side, count)| side * count).sum());
    }

    #[inline(always)]
    pub fn finish(self) -> Features {
        let mut values = [0.0; FEATURES];
        for (value, count) in values.iter_mut().zip(self.0) {
            *value = count as f32;
        }
        for value in &mut values[Feature::Gain3 as usize..Feature::CleanSides as usize] {
            *value = (*value + 0.5).sqrt();
        }
        for value in &mut values[Feature::CleanSides as usize..] {
            *value = (*value + 20.0).ln();
        }
        Features(values)
    }
}
