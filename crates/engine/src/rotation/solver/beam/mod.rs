//! The beam behind `auto`: one op a layer, pairing anywhere, ranked by the learned score. It knows
//! nothing of the schedule or of other answers: its caller chooses each width, and when to stop.

mod batch;
mod expansion;
mod history;
mod shortlist;
mod survivors;
mod transpositions;

use std::mem::take;

use rayon::prelude::*;

use batch::Batch;
pub use batch::Child;
use expansion::{Expansion, Layer};
pub use history::{History, Variation};
use survivors::Survivors;
use transpositions::TranspositionTable;

use super::board::{PackedBoard, PackedOp};
use super::eval::{Evaluator, Model, Weights};
use super::simd::Instructions;
use crate::rotation::Op;
use crate::search::{Budget, Reservation, Stop, drop_in_background};

/// A narrow beam tries ops as if it had this many more places, since its layers cost so little.
const EXTRA_PLACES: usize = 6;
/// How far the estimate that an op must beat is expected to fall from one layer to the next, at most.
const THRESHOLD_SLACK: f32 = 0.5;
/// With no more pairs than this to make, ops may lose some on any board.
const LAST_PAIRS: usize = 8;
/// Boards in a batch: enough for a fair sample, few enough to stay in a core's own cache.
const BATCH_BOARDS: usize = 128;
/// Work on a whole layer looks at the budget after this many items, so that Stop need not wait.
const STEP: usize = 1 << 16;
/// The memory that each board of a layer takes, with its parent, children, tables and history.
const BYTES_PER_BOARD: usize = 2 * size_of::<PackedBoard>() + 900 + history::BYTES_PER_BOARD;
/// One part in this many of the memory stays free, for a narrow beam to run beside this one.
const SPARE_MEMORY_RATIO: usize = 16;
/// Freeing more bytes than this takes long enough to be noticed.
const SLOW_TO_FREE: usize = 200 << 20;
/// A beam may be stuck once its best line has stood for this many layers.
const STALL_LAYERS: usize = 3;
/// How much a stalled beam remembers: what [`BYTES_PER_BOARD`] allows, and more if it is narrow.
const VISITED_LAYERS: usize = 12;
const MIN_VISITED: usize = 30_000;

/// For each board that a layer keeps, how many ops are made, and how many of those are scored in full.
#[derive(Clone, Copy)]
pub struct Cascade {
    pub tries: f32,
    pub finalists: f32,
}

impl Cascade {
    /// What gives the shortest answers for the time.
    pub const USUAL: Self = Self { tries: 4.0, finalists: 1.8 };
}

/// What stays the same throughout a search.
#[derive(Clone, Copy)]
pub struct BeamConfig<'a> {
    pub model: &'a Model,
    pub instructions: Instructions,
    pub cascade: Cascade,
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
    /// The newest layer.
    survivors: Survivors,
    pub history: History,
    size: usize,
    /// How far above their boards' mean outlook the ops of the last layer had to be rated.
    threshold_lead: Option<f32>,
    /// The recent children, so that ops which commute are scored in one order only.
    seen: TranspositionTable,
    /// The survivors of layers in which the beam stalled, so that it cannot go in circles.
    visited: TranspositionTable,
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
            survivors: Survivors::only(root),
            history: History::new(start),
            size: start.size(),
            threshold_lead: None,
            seen: TranspositionTable::default(),
            visited: TranspositionTable::default(),
        }
    }

    /// The number of ops that lead to the newest layer.
    pub fn depth(&self) -> usize {
        self.history.depth()
    }

    /// The number of boards in the newest layer. At 0 the beam has died out.
    pub fn width(&self) -> usize {
        self.survivors.children.len()
    }

    /// The mean number of unmade pairs in the newest layer.
    pub fn unmade(&self) -> usize {
        self.survivors.unmade()
    }

    pub fn best(&self) -> &Variation {
        &self.history.best
    }

    /// The ops that lead to the board of the newest layer with the best score.
    pub fn leading_line(&self) -> Vec<Op> {
        self.history.line(self.survivors.best_rank() as u32)
    }

    /// Whether the beam has died out, or its best line has stood for `patience` layers.
    pub fn is_stuck(&self, patience: usize) -> bool {
        self.width() == 0 || self.depth() >= self.best().ops.len() + patience
    }

    /// Adds a layer of at most `width` boards, or of as many as the memory limit allows. After an
    /// error, only the best line is still of use.
    pub fn advance(&mut self, width: usize) -> Result<(), Stop> {
        let (width, budget) = (self.make_room(width)?, self.budget);
        self.expand(width)?;
        let children = self.batches.iter().filter_map(|batch| batch.most_pairs);
        if let Some(best) = children.min_by_key(|child| child.unmade) {
            self.history.offer(best.unmade.into(), (best.parent, best.op));
        }
        let (survivors, links) = Survivors::select(&self.batches, width, &self.visited, budget)?;
        self.survivors = survivors;
        self.history.push(links, budget)?;
        if self.is_stuck(STALL_LAYERS) {
            self.visited.fit(VISITED_LAYERS * self.widest + MIN_VISITED, budget)?;
            for children in self.survivors.children.chunks(STEP) {
                budget.check()?;
                for child in children {
                    self.visited.insert(child.hash);
                }
            }
        }
        Ok(())
    }

    /// Builds the survivors' boards, and scores enough of their children for a layer of `width`.
    fn expand(&mut self, width: usize) -> Result<(), Stop> {
        let BeamConfig { model, instructions, cascade, nlimit, seed, noise, allows_losses } =
            self.config;
        let (budget, batch_count) = (self.budget, self.batch_count(width));
        let [tries, finalists] = [cascade.tries, cascade.finalists]
            .map(|ratio| (ratio * (width + EXTRA_PLACES) as f32) as usize);
        self.seen.fit(2 * finalists, budget)?;
        shrink(&mut self.spare_batches, batch_count, budget)?;
        self.spare_batches.resize_with(batch_count, Batch::default);
        let outlook = self.survivors.mean_outlook();
        let layer = Layer {
            previous: &self.batches,
            survivors: &self.survivors.children,
            batch_count,
            tries: tries.div_ceil(batch_count),
            finalists: finalists.div_ceil(batch_count),
            max_loss: max_loss(self.unmade(), allows_losses),
            floor: self.threshold_lead.map(|lead| outlook + lead - THRESHOLD_SLACK),
            weights: model.weights(self.size, self.unmade()).blend(Weights::greedy(), self.greed),
            seen: &self.seen,
            seed,
            noise,
        };
        let new_evaluator = || Evaluator::new(self.size, nlimit);
        self.spare_batches.par_iter_mut().enumerate().with_max_len(2).try_for_each_init(
            new_evaluator,
            |evaluator, (index, batch)| {
                budget.check()?;
                let made = instructions.run(Expansion { layer: &layer, index, batch, evaluator });
                budget.monitor.add_nodes(made as u64);
                Ok(())
            },
        )?;
        std::mem::swap(&mut self.batches, &mut self.spare_batches);
        let thresholds = self.batches.iter().map(|batch| Some(batch.threshold? - outlook));
        self.threshold_lead = thresholds.sum::<Option<f32>>().map(|sum| sum / batch_count as f32);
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
        if self.widest * BYTES_PER_BOARD > SLOW_TO_FREE {
            self.batches.append(&mut self.spare_batches);
            if shrink(&mut self.batches, 0, self.budget).is_err() {
                let tables = (take(&mut self.seen), take(&mut self.visited));
                let layers = (take(&mut self.survivors), take(&mut self.history));
                drop_in_background((take(&mut self.batches), tables, layers));
            }
        }
    }
}

/// Frees the `batches` after the first `count`, one at a time so that Stop need not wait.
fn shrink(batches: &mut Vec<Batch>, count: usize, budget: Budget<'_>) -> Result<(), Stop> {
    while batches.len() > count {
        budget.check()?;
        batches.pop();
    }
    Ok(())
}

/// What the trainer needs to see.
#[cfg(feature = "train")]
impl Beam<'_> {
    pub fn survivors(&self) -> &[Child] {
        &self.survivors.children
    }

    /// The board of this rank in the layer before the newest.
    pub fn parent(&self, rank: usize) -> &PackedBoard {
        batch::board_at(&self.batches, rank)
    }
}

/// For the last pairs, an op may have to make room first.
fn max_loss(unmade: usize, allows_losses: bool) -> i8 {
    if unmade <= LAST_PAIRS { 2 } else { allows_losses.into() }
}
