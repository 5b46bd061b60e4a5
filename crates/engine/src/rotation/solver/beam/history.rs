//! The parent links of a beam's layers, and the best line through them.

use super::STEP;
use crate::rotation::Op;
use crate::rotation::solver::board::{PackedBoard, PackedOp};
use crate::search::{Budget, Stop};

/// Links that lead to no board of the newest layer are dropped after this many layers.
const PRUNE_EVERY: usize = 16;
/// The most bytes that the history takes for each board of a layer. Lines meet within a few dozen
/// layers, so the pruned ones add little.
pub const BYTES_PER_BOARD: usize = 2 * PRUNE_EVERY * size_of::<Link>();

/// A board's parent, by its rank in the layer before, and the op that leads from there.
pub type Link = (u32, PackedOp);

/// Ops from the start, and the number of pairs that they leave unmade.
#[derive(Default)]
pub struct Variation {
    pub unmade: usize,
    pub ops: Vec<Op>,
}

#[derive(Default)]
pub struct History {
    /// Every layer but the start.
    layers: Vec<Vec<Link>>,
    /// The first line to leave so few pairs unmade.
    pub best: Variation,
}

impl History {
    pub fn new(start: &PackedBoard) -> Self {
        Self { layers: Vec::new(), best: Variation { unmade: start.unmade(), ops: Vec::new() } }
    }

    pub fn depth(&self) -> usize {
        self.layers.len()
    }

    /// Up to about `count` of the ops that led to the newest layer, from all its ranks.
    pub fn latest_ops(&self, count: usize) -> impl Iterator<Item = Op> {
        let layer = self.layers.last().map_or(&[][..], Vec::as_slice);
        layer.iter().step_by(layer.len() / count + 1).map(|(_, op)| op.unpack())
    }

    /// After an error, only the best line is still of use.
    pub fn push(&mut self, layer: Vec<Link>, budget: Budget<'_>) -> Result<(), Stop> {
        self.layers.push(layer);
        if self.depth().is_multiple_of(PRUNE_EVERY) { self.prune(budget) } else { Ok(()) }
    }

    /// Keeps the line to a child of the newest layer if it is the best yet.
    pub fn offer(&mut self, unmade: usize, link: Link) {
        if unmade < self.best.unmade {
            self.best = Variation { unmade, ops: self.line(link.0) };
            self.best.ops.push(link.1.unpack());
        }
    }

    /// The ops that lead to the board of this `rank` in the newest layer.
    pub fn line(&self, mut rank: u32) -> Vec<Op> {
        let mut ops = Vec::with_capacity(self.depth() + 1);
        for layer in self.layers.iter().rev() {
            let (parent, op) = layer[rank as usize];
            ops.push(op.unpack());
            rank = parent;
        }
        ops.reverse();
        ops
    }

    fn prune(&mut self, budget: Budget<'_>) -> Result<(), Stop> {
        for depth in (1..self.depth()).rev() {
            let [.., parents, children] = &mut self.layers[..=depth] else { break };
            let (mut kept, mut new_ranks) = (Vec::new(), vec![None; parents.len()]);
            for (count, (rank, _)) in (1usize..).zip(children) {
                if count.is_multiple_of(STEP) {
                    budget.check()?;
                }
                *rank = *new_ranks[*rank as usize].get_or_insert_with(|| {
                    kept.push(parents[*rank as usize]);
                    kept.len() as u32 - 1
                });
            }
            *parents = kept;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::rotation::generate::shuffled;
    use crate::search::Monitor;

    #[test]
    fn pruning_drops_dead_ends_and_keeps_every_living_line() {
        let mut history = History::new(&PackedBoard::new(&shuffled(24, 1).unwrap()));
        let monitor = Monitor::new();
        let budget = Budget::new(Duration::MAX, None, &monitor);
        let op = |rank, depth| PackedOp::new(rank, depth, 2);
        for depth in 0..PRUNE_EVERY {
            // Ranks 1 and 2 each go on in a line of their own. Rank 0 branches off and dies.
            let parents = if depth == 0 { [0; 3] } else { [2, 1, 2] };
            let links = (0..3).map(|rank| (parents[rank], op(rank, depth)));
            history.push(links.collect(), budget).unwrap();
        }
        assert!(history.layers[..PRUNE_EVERY - 1].iter().all(|layer| layer.len() == 2));
        for rank in [1, 2] {
            history.offer(10 - rank, (rank as u32, op(rank, PRUNE_EVERY)));
            let line: Vec<_> = (0..=PRUNE_EVERY).map(|depth| op(rank, depth).unpack()).collect();
            assert_eq!(history.best.ops, line);
        }
    }
}
