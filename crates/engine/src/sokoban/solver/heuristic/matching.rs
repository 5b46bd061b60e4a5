//! The cheapest way to give every box a target of its own: a lower bound on the steps left.
//!
//! This is the Hungarian method with its prices kept between calls, so that a position which
//! differs from the last by one box costs one augmenting path.

use super::distances::Distances;
use crate::sokoban::solver::board::{Bitboard, NEVER, Sq, WALL, Words};

/// The cost of a pairing that is impossible.
const INFINITE: i32 = 1 << 29;

/// An assignment of boxes to the targets of one [`Distances`] table.
#[derive(Debug)]
pub(crate) struct Matching {
    /// For each target, the square of its box, or `WALL`.
    owners: Vec<Sq>,
    /// For each target. A box is always paired with a target of least distance plus price.
    prices: Vec<i32>,
    slack: Vec<i32>,
    /// For each target, the one before it on its augmenting path.
    before: Vec<u32>,
    /// All ones for a target that the path search has settled.
    settled: Vec<i32>,
}

impl Matching {
    /// A matching with no box yet.
    pub fn new(targets: usize) -> Self {
        Self {
            owners: vec![WALL; targets],
            prices: vec![0; targets],
            slack: vec![0; targets],
            before: vec![0; targets],
            settled: vec![0; targets],
        }
    }

    pub fn copy_from(&mut self, other: &Self) {
        self.owners.copy_from_slice(&other.owners);
        self.prices.copy_from_slice(&other.prices);
    }

    /// For each target, the square of its box, or `WALL` if it has none.
    pub fn owners(&self) -> &[Sq] {
        &self.owners
    }

    /// Matches `boxes`, one for each target. Returns the total distance, or `None` if some box
    /// must go without.
    pub fn update<W: Words>(&mut self, distances: &Distances, boxes: &Bitboard<W>) -> Option<u32> {
        let newcomers = self.keep(boxes);
        newcomers.iter().all(|square| self.add(distances, square)).then(|| self.total(distances))
    }

    /// Frees the targets of all but `boxes`. Returns those of them that have no target.
    pub fn keep<W: Words>(&mut self, boxes: &Bitboard<W>) -> Bitboard<W> {
        // Prices only ever rise, so they are brought back before they can overflow.
        let lowest = self.prices.iter().copied().min().unwrap_or(0);
        self.prices.iter_mut().for_each(|price| *price -= lowest);
        if self.prices.iter().any(|&price| price > INFINITE / 8) {
            *self = Self::new(self.owners.len());
        }
        let mut newcomers = boxes.clone();
        for owner in &mut self.owners {
            if boxes.has(*owner) {
                newcomers.remove(*owner);
            } else {
                *owner = WALL;
            }
        }
        newcomers
    }

    /// As [`update`](Self::update), for a complete matching in which one box moves.
    pub fn shift(&mut self, distances: &Distances, from: Sq, to: Sq) -> Option<u32> {
        *self.owners.iter_mut().find(|owner| **owner == from)? = WALL;
        self.add(distances, to).then(|| self.total(distances))
    }

    /// What a box on `square` costs at the present prices. Moving one box changes the total by at
    /// least the difference between its two costs.
    #[inline]
    pub fn price(&self, distances: &Distances, square: Sq) -> i32 {
        let pairs = distances.from(square).iter().zip(&self.prices);
        pairs.map(|(&distance, price)| i32::from(distance) + price).min().unwrap_or(0)
    }

    fn total(&self, distances: &Distances) -> u32 {
        let pairs = self.owners.iter().enumerate();
        pairs.map(|(target, &owner)| u32::from(distances.from(owner)[target])).sum()
    }

    /// Finds a target for one more box, along the cheapest chain of exchanges, if there is one.
    pub fn add(&mut self, distances: &Distances, newcomer: Sq) -> bool {
        const START: u32 = u32::MAX;
        let count = self.owners.len();
        let (prices, slack) = (&mut self.prices[..count], &mut self.slack[..count]);
        let (before, settled) = (&mut self.before[..count], &mut self.settled[..count]);
        slack.fill(INFINITE);
        settled.fill(0);
        let (mut square, mut via, mut offset) = (newcomer, START, 0);
        let (mut last, length) = loop {
            let row = &distances.from(square)[..count];
            let mut least = INFINITE;
            for target in 0..count {
                let cost = i32::from(row[target]) + prices[target] + offset;
                let better = (row[target] != NEVER) & (cost < slack[target]);
                slack[target] = if better { cost } else { slack[target] };
                before[target] = if better { via } else { before[target] };
                least = least.min(slack[target] | settled[target] & INFINITE);
            }
            if least >= INFINITE {
                return false;
            }
            let mut nearest = (0..count).filter(|&at| slack[at] == least && settled[at] == 0);
            let Some(first) = nearest.next() else { return false };
            let is_free = |&target: &usize| self.owners[target] == WALL;
            if let Some(free) = std::iter::once(first).chain(nearest).find(is_free) {
                break (free, least);
            }
            settled[first] = -1;
            (square, via) = (self.owners[first], first as u32);
            offset = least - i32::from(distances.from(square)[first]) - prices[first];
        };
        for target in 0..count {
            prices[target] += (length - slack[target]) & settled[target];
        }
        while before[last] != START {
            self.owners[last] = self.owners[before[last] as usize];
            last = before[last] as usize;
        }
        self.owners[last] = newcomer;
        true
    }
}
