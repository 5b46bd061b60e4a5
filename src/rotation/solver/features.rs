//! The numbers by which the learned score judges a board. Changing them means training anew.
//!
//! A cell is *loose* while it is in no pair. An op is *clean* if it cuts no pair.

use std::ops::{Index, IndexMut};

use super::couples::Couples;
use super::vector::Vector;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feature {
    Unmade,
    /// See [`strain`](super::couples::strain).
    Strain,
    /// The couples' distances, summed.
    Distance,
    /// Couples at most 2, or 4, apart.
    Within2,
    Within4,
    /// Couples in one row or column.
    InLine,
    /// Two couples that lie side by side at both ends, and so may be joined by one op.
    Convoys,

    /// Edges between a loose cell and anything else.
    Perimeter,
    /// Patches of loose cells less the holes in them.
    Patches,
    /// Loose cells in no wholly loose 2 by 2, or 3 by 3.
    OutsideTwos,
    OutsideThrees,
    /// Loose cells with no loose neighbour, or just one.
    Alone,
    Tips,
    /// Loose cells in the board's outermost ring, or two rings.
    OnEdge,
    NearEdge,
    /// How far the loose cells lie from their centre.
    Spread,
    /// How far the pairs avoid either the even or the odd lines, which leaves squares clean.
    Alignment,

    /// The square roots of the numbers of ops that join a couple and gain at least 3, 2, 1, 0 and
    /// -1 pairs, or any number. Only one can be taken next, so each further one is worth less.
    Triples,
    Doubles,
    Singles,
    Trades,
    Sacrifices,
    Joins,
    /// The square root of the number of couples that some op joins at a gain.
    Ripe,

    /// The square roots of the numbers of clean squares with sides 2, 3, 4, 5 to 7, and more.
    Clean2,
    Clean3,
    Clean4,
    Clean5,
    Clean8,
    /// The logarithm of the summed sides of all clean squares. It is the weightiest feature: a board
    /// that has lost its clean squares can no longer be rearranged.
    Looseness,
    /// The same for the squares that cut one pair, and for those that cut two.
    NearLooseness,
    FarLooseness,
}

pub const COUNT: usize = Feature::FarLooseness as usize + 1;

/// A value, or a weight, for each feature.
#[derive(Clone, Copy)]
pub struct Features(pub [f32; COUNT]);

impl Features {
    pub const ZERO: Self = Self([0.0; COUNT]);

    /// The features that look one op ahead.
    #[inline(always)]
    pub fn prospects(&self) -> &[f32] {
        &self.0[Feature::Triples as usize..=Feature::Ripe as usize]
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
#[derive(Default)]
pub struct Counts([i32; COUNT]);

impl Counts {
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
        for (feature, most) in [(Feature::Within2, 2), (Feature::Within4, 4)] {
            self.add(feature, (couples.distance().bits_up_to(most) & used).count_ones());
        }
        self.add(Feature::Distance, V::splat(0).tally(couples.distance()).total());
        let in_line = couples.ax.equals(couples.bx).or(couples.ay.equals(couples.by));
        self.add(Feature::InLine, (in_line.bits() & used).count_ones());
    }

    /// Counts the two ops that join each couple, given what each loses but for that couple.
    #[inline(always)]
    pub fn add_prospects<V: Vector>(&mut self, [first, second]: [V; 2]) {
        use Feature::*;
        for (feature, most) in
            [(Triples, -2), (Doubles, -1), (Singles, 0), (Trades, 1), (Sacrifices, 2), (Joins, 40)]
        {
            self.add(
                feature,
                first.bits_up_to(most).count_ones() + second.bits_up_to(most).count_ones(),
            );
        }
        self.add(Ripe, (first.bits_up_to(0) | second.bits_up_to(0)).count_ones());
    }

    /// Counts the squares of side `n` that cut no pair, one, and two.
    #[inline(always)]
    pub fn add_squares(&mut self, n: usize, [clean, one_cut, two_cuts]: [u32; 3]) {
        let group = match n {
            2 => Feature::Clean2,
            3 => Feature::Clean3,
            4 => Feature::Clean4,
            5..=7 => Feature::Clean5,
            _ => Feature::Clean8,
        };
        self.add(group, clean);
        self.add(Feature::Looseness, n as u32 * clean);
        self.add(Feature::NearLooseness, n as u32 * one_cut);
        self.add(Feature::FarLooseness, n as u32 * two_cuts);
    }

    #[inline(always)]
    pub fn finish(self) -> Features {
        let mut values = [0.0; COUNT];
        for (value, count) in values.iter_mut().zip(self.0) {
            *value = count as f32;
        }
        for value in &mut values[Feature::Triples as usize..Feature::Looseness as usize] {
            *value = (*value + 0.5).sqrt();
        }
        for value in &mut values[Feature::Looseness as usize..] {
            *value = (*value + 20.0).ln();
        }
        Features(values)
    }
}
