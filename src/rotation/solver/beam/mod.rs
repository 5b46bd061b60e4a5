//! The beam behind `auto`: one op a layer, pairing anywhere, ranked by the learned score. It knows
//! nothing of the schedule or of other answers: its caller chooses each width, and when to stop.

mod batch;
mod history;
mod shortlist;
mod transpositions;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

pub use batch::Child;
use batch::{Batch, Expansion, Layer};
pub use history::{History, Variation};
use transpositions::TranspositionTable;

use super::board::{PackedBoard, PackedOp};
use super::eval::{Evaluator, Model};
use super::simd::Instructions;
use super::time::expected_ops;
use crate::search::{Budget, Reservation, Stop};

/// For each board that a layer keeps, this many ops are tried and scored in full.
const TRIES: usize = 6;
/// Boards that differ only in how their made pairs lie would soon crowd out all others, so they may
/// fill only one in this many places of a layer.
const SAME_COUPLES_RATIO: usize = 64;
/// Boards in a batch: enough for a fair sample, few enough to stay in a core's own cache.
const BATCH_BOARDS: usize = 128;
/// A wider beam takes too long to sort and to free for a search that must stop promptly.
const MAX_WIDTH: usize = 200_000;
/// The bytes that each board's children take in all lists and tables together.
const OVERHEAD_BYTES: usize = 1800;

/// What stays the same throughout a search.
#[derive(Clone, Copy)]
pub struct BeamConfig<'a> {
    pub model: &'a Model,
    pub instructions: Instructions,
    pub nlimit: usize,
    pub seed: u64,
    /// The greatest random addition to a score.
    pub noise: f32,
    /// Whether ops may lose pairs before the last few. The beam keeps enough clean squares on a
    /// shuffled board to do without, but other boards can lack them from the start.
    pub allows_losses: bool,
}

pub struct Beam<'a> {
    config: BeamConfig<'a>,
    budget: Budget<'a>,
    memory: Reservation<'a>,
    /// The widest layer that `memory` covers.
    widest: usize,
    /// The parents of the survivors.
    batches: Vec<Batch>,
    spare_batches: Vec<Batch>,
    /// The newest layer, best first.
    survivors: Vec<Child>,
    history: History,
    size: usize,
    seen: TranspositionTable,
    /// The survivors since the best line last changed, so that a stuck beam cannot go in circles.
    visited: FxHashSet<u64>,
}

impl<'a> Beam<'a> {
    pub fn new(start: &PackedBoard, config: BeamConfig<'a>, budget: Budget<'a>) -> Self {
        let root = Child {
            score: 0.0,
            parent: 0,
            op: PackedOp::NONE,
            unmade: start.unmade() as u16,
            couples_hash: 0,
            hash: 0,
        };
        Self {
            config,
            budget,
            memory: budget.reservation(),
            widest: 0,
            batches: vec![Batch { boards: vec![start.clone()], ..Batch::default() }],
            spare_batches: Vec::new(),
            survivors: vec![root],
            history: History::new(start),
            size: start.size(),
            seen: TranspositionTable::default(),
            visited: FxHashSet::default(),
        }
    }

    /// The number of ops that lead to the newest layer.
    pub fn depth(&self) -> usize {
        self.history.layers.len()
    }

    /// The number of boards in the newest layer. At 0 the beam has died out.
    pub fn width(&self) -> usize {
        self.survivors.len()
    }

    /// The mean number of unmade pairs in the newest layer.
    pub fn unmade(&self) -> usize {
        let sum: usize = self.survivors.iter().map(|child| usize::from(child.unmade)).sum();
        (sum + self.width() / 2) / self.width().max(1)
    }

    pub fn best(&self) -> &Variation {
        &self.history.best
    }

    /// Whether the beam has died out, or its best line has stood for `patience` layers.
    pub fn is_stuck(&self, patience: usize) -> bool {
        self.survivors.is_empty() || self.depth() >= self.best().ops.len() + patience
    }

    /// Adds a layer of at most `width` boards, or of as many as the memory limit allows.
    pub fn advance(&mut self, width: usize) -> Result<(), Stop> {
        let (width, budget) = (self.make_room(width)?, self.budget);
        let tries = width * TRIES;
        self.seen.fit(tries);
        let batch_count = self.batch_count(width);
        let mut batches = std::mem::take(&mut self.spare_batches);
        batches.resize_with(batch_count, Batch::default);
        let BeamConfig { model, instructions, nlimit, seed, noise, allows_losses } = self.config;
        let layer = Layer {
            previous: &self.batches,
            survivors: &self.survivors,
            batch_count,
            tries: tries.div_ceil(batch_count),
            max_loss: max_loss(self.unmade(), allows_losses),
            weights: model.weights(self.size, self.unmade()),
            seen: &self.seen,
            seed,
            noise,
        };
        let new_evaluator = || Evaluator::new(self.size, nlimit);
        batches.par_iter_mut().enumerate().with_max_len(2).try_for_each_init(
            new_evaluator,
            |evaluator, (index, batch)| {
                budget.check()?;
                instructions.run(Expansion { layer: &layer, index, batch, evaluator });
                budget.monitor.add_nodes(batch.children.len() as u64);
                Ok(())
            },
        )?;
        self.spare_batches = std::mem::replace(&mut self.batches, batches);
        if let Some(&best) = self.children().min_by_key(|child| child.unmade)
            && self.history.offer(best.unmade.into(), (best.parent, best.op))
        {
            self.visited.clear();
        }
        self.select(width);
        Ok(())
    }

    /// Reserves memory for the next layer, and returns its width.
    fn make_room(&mut self, width: usize) -> Result<usize, Stop> {
        let layers = expected_ops(self.size, self.unmade()) as usize + self.depth();
        let per_board = 2 * size_of::<PackedBoard>() + OVERHEAD_BYTES + 12 * layers;
        let affordable = self.widest + self.budget.free_memory() / per_board;
        let width = width.min(affordable).min(MAX_WIDTH).min(self.width() * 256);
        if width > self.widest {
            self.memory.resize(width * per_board)?;
            self.widest = width;
        }
        if width == 0 { Err(Stop::Memory) } else { Ok(width) }
    }

    fn batch_count(&self, next_width: usize) -> usize {
        let threads = rayon::current_num_threads();
        let count = self.width().max(next_width).div_ceil(BATCH_BOARDS).next_multiple_of(threads);
        count.min(self.width().div_ceil(4))
    }

    /// Every board that was scored for the newest layer.
    pub fn children(&self) -> impl Iterator<Item = &Child> {
        self.batches.iter().flat_map(|batch| &batch.children)
    }

    fn select(&mut self, width: usize) {
        let best_first = |a: &Child, b: &Child| b.score.total_cmp(&a.score);
        let mut ranked: Vec<Child> = self.children().copied().collect();
        let considered = 3 * width + 8;
        if ranked.len() > considered {
            ranked.select_nth_unstable_by(considered, best_first);
            ranked.truncate(considered);
        }
        ranked.par_sort_unstable_by(best_first);
        let max_same = 1 + width / SAME_COUPLES_RATIO;
        let mut same_couples: FxHashMap<u32, usize> = FxHashMap::default();
        let admitted = ranked.into_iter().filter(|child| {
            let count = same_couples.entry(child.couples_hash).or_default();
            *count += 1;
            *count <= max_same && self.visited.insert(child.hash)
        });
        self.survivors = admitted.take(width).collect();
        let links = self.survivors.iter().map(|child| (child.parent, child.op));
        self.history.layers.push(links.collect());
    }
}

/// What the trainer needs to see.
#[cfg(feature = "train")]
impl Beam<'_> {
    pub fn survivors(&self) -> &[Child] {
        &self.survivors
    }

    /// The board of this rank in the layer before the newest.
    pub fn parent(&self, rank: usize) -> &PackedBoard {
        batch::board_at(&self.batches, rank)
    }
}

/// Early on every good op makes a pair, and most later ones are clean. For the last pairs, an op
/// may have to make room first.
fn max_loss(unmade: usize, allows_losses: bool) -> i8 {
    match unmade {
        191.. => -1,
        9.. => allows_losses.into(),
        _ => 2,
    }
}
