//! The beam behind `auto`: one op a layer, pairing anywhere, ranked by the learned score. It knows
//! nothing of the schedule or of other answers: its caller chooses each width, and when to stop.

mod batch;
mod history;
mod shortlist;
mod survivors;
mod transpositions;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

pub use batch::Child;
use batch::{Batch, Expansion, Layer};
pub use history::{History, Variation};
use transpositions::TranspositionTable;

use super::board::{PackedBoard, PackedOp};
use super::eval::{Evaluator, Model, Weights};
use super::simd::Instructions;
use crate::search::{Budget, Reservation, Stop, drop_in_background};

/// For each board that a layer keeps, this many ops are tried and scored in full.
const TRIES: usize = 6;
/// Most ops gain no pair, and rating them takes long. They are rated on one board in this many,
/// those with the best outlook, since on the others they would hardly ever make the shortlist.
const QUIET_RATIO: usize = 6;
const MIN_QUIET_BOARDS: usize = 16;
/// Boards in a batch: enough for a fair sample, few enough to stay in a core's own cache.
const BATCH_BOARDS: usize = 128;
/// The memory that each board of a layer takes, with its parent, children and history.
const BYTES_PER_BOARD: usize = 2 * size_of::<PackedBoard>() + 1800 + history::BYTES_PER_BOARD;
/// One part in this many of the memory stays free, for a narrow beam to run beside this one.
const SPARE_MEMORY_RATIO: usize = 16;
/// Freeing more bytes than this takes long enough to be noticed.
const SLOW_TO_FREE: usize = 500 << 20;
/// A beam may be stuck once its best line has stood for this many layers.
const STALL_LAYERS: usize = 3;
/// How much a stalled beam remembers: what [`BYTES_PER_BOARD`] allows, and more if it is narrow.
const VISITED_LAYERS: usize = 24;
const MIN_VISITED: usize = 50_000;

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
    /// From 0 to 1: how far the score gives way to one that wants pairs at once.
    pub greed: f32,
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
    pub history: History,
    size: usize,
    seen: TranspositionTable,
    /// The survivors since the beam stalled, so that it cannot go in circles.
    visited: FxHashSet<u64>,
}

impl<'a> Beam<'a> {
    pub fn new(start: &PackedBoard, config: BeamConfig<'a>, budget: Budget<'a>) -> Self {
        let root = Child {
            score: 0.0,
            outlook: 0.0,
            parent: 0,
            op: PackedOp::NONE,
            unmade: start.unmade() as u16,
            couples_hash: 0,
            hash: 0,
        };
        Self {
            greed: 0.0,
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
        self.history.depth()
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
            min_outlook: self.min_outlook(width),
            weights: model.weights(self.size, self.unmade()).blend(Weights::greedy(), self.greed),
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
        let batches = self.batches.par_iter().with_min_len(survivors::MIN_BATCHES);
        let children = batches.flat_map_iter(|batch| &batch.children);
        if let Some(best) = children.min_by_key(|child| child.unmade)
            && self.history.offer(best.unmade.into(), (best.parent, best.op))
        {
            self.visited.clear();
        }
        self.survivors = survivors::select(&mut self.batches, width, &self.visited, budget)?;
        let chosen = self.survivors.par_iter().with_min_len(survivors::MIN_CHILDREN);
        self.history.push(chosen.map(|child| (child.parent, child.op)).collect());
        if self.is_stuck(STALL_LAYERS) {
            if self.visited.len() > VISITED_LAYERS * self.widest + MIN_VISITED {
                self.visited.clear();
            }
            self.visited.extend(self.survivors.iter().map(|child| child.hash));
        }
        Ok(())
    }

    /// Reserves memory for the next layer, and returns its width.
    fn make_room(&mut self, width: usize) -> Result<usize, Stop> {
        let affordable = self.widest + self.budget.free_memory() / BYTES_PER_BOARD;
        let width = width.min(affordable - affordable / SPARE_MEMORY_RATIO).min(self.width() * 256);
        if width > self.widest {
            self.memory.resize(width * BYTES_PER_BOARD)?;
            self.widest = width;
        }
        if width == 0 { Err(Stop::Memory) } else { Ok(width) }
    }

    /// The outlook of the last board on which ops that gain no pair are rated, going by a sample.
    fn min_outlook(&self, next_width: usize) -> f32 {
        let step = self.width().div_ceil(1024);
        let mut sample: Vec<f32> =
            self.survivors.iter().step_by(step).map(|it| it.outlook).collect();
        let rank = (MIN_QUIET_BOARDS + next_width / QUIET_RATIO) / step;
        if rank >= sample.len() {
            return f32::NEG_INFINITY;
        }
        *sample.select_nth_unstable_by(rank, |a, b| b.total_cmp(a)).1
    }

    fn batch_count(&self, next_width: usize) -> usize {
        let threads = rayon::current_num_threads();
        let count = self.width().max(next_width).div_ceil(BATCH_BOARDS).next_multiple_of(threads);
        count.min(self.width().div_ceil(4))
    }

    /// Every board that was scored for the newest layer.
    #[cfg(any(test, feature = "train"))]
    pub fn children(&self) -> impl Iterator<Item = &Child> {
        self.batches.iter().flat_map(|batch| &batch.children)
    }
}

impl Drop for Beam<'_> {
    /// A search that has met its deadline or was cancelled should not wait while gigabytes are freed.
    fn drop(&mut self) {
        if self.widest * BYTES_PER_BOARD > SLOW_TO_FREE && self.budget.check().is_err() {
            drop_in_background([&mut self.batches, &mut self.spare_batches].map(std::mem::take));
        }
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
