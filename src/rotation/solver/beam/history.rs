//! The parent links of a beam's layers, and the best line through them.

use std::iter::successors;

use crate::rotation::Op;
use crate::rotation::solver::board::{PackedBoard, PackedOp};

/// A board's parent, by its rank in the layer before, and the op that leads from there.
pub type Link = (u32, PackedOp);

/// Ops from the start, and the number of pairs that they leave unmade.
pub struct Variation {
    pub unmade: usize,
    pub ops: Vec<Op>,
}

pub struct History {
    /// Every layer but the start.
    pub layers: Vec<Vec<Link>>,
    /// The first line to leave so few pairs unmade.
    pub best: Variation,
}

impl History {
    pub fn new(start: &PackedBoard) -> Self {
        Self { layers: Vec::new(), best: Variation { unmade: start.unmade(), ops: Vec::new() } }
    }

    /// Keeps the line to a child of the newest layer if it is the best yet, and says whether it was.
    pub fn offer(&mut self, unmade: usize, link: Link) -> bool {
        let is_best = unmade < self.best.unmade;
        if is_best {
            let mut layers = self.layers.iter().rev();
            let links = successors(Some(link), |&(rank, _)| Some(layers.next()?[rank as usize]));
            self.best = Variation { unmade, ops: links.map(|(_, op)| op.unpack()).collect() };
            self.best.ops.reverse();
        }
        is_best
    }
}
