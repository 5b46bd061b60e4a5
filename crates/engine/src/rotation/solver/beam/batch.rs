//! The boards of a layer, and their children.

use crate::rotation::solver::board::{PackedBoard, PackedOp};

/// A board that was scored but not kept: its parent and one op rebuild it.
#[derive(Clone, Copy, Debug)]
pub struct Child {
    pub score: f32,
    /// The part of the policy's estimate that all its ops share.
    pub outlook: f32,
    /// The parent's rank in its layer.
    pub parent: u32,
    pub op: PackedOp,
    pub unmade: u16,
    pub couples_hash: u32,
    pub hash: u64,
}

/// The boards of a layer go to the batches round-robin, best first. Each batch is then a fair
/// sample of the layer, and can pick its own best ops without asking the others.
#[derive(Default)]
pub struct Batch {
    pub boards: Vec<PackedBoard>,
    pub children: Vec<Child>,
    /// The child with the fewest unmade pairs.
    pub most_pairs: Option<Child>,
    /// The estimate that an op had to beat to be made, unless every op was.
    pub threshold: Option<f32>,
}

/// The board of a given rank.
pub fn board_at(batches: &[Batch], rank: usize) -> &PackedBoard {
    &batches[rank % batches.len()].boards[rank / batches.len()]
}
