//! The beam behind `auto`: one op a layer, pairing anywhere, ranked by the learned score.
//! It knows nothing of the clock's plan; whoever drives it chooses each layer's width.

mod batch;
mod guess;
mod seen;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

pub use batch::Child;
use batch::{Batch, Expansion, Layer};
use seen::Seen;

use super::couples::Spin;
use super::model::Model;
use super::pace;
use super::packed::Packed;
use super::survey::Survey;
use super::vector::Instructions;
use crate::search::{Budget, Reservation, Stop};

/// For each board that a layer keeps, this many ops are tried and scored in full.
const TRIES: usize = 6;
/// Boards that differ only in how their made pairs lie would soon crowd out all others, so they may
/// fill only one in this many places of a layer.
const TWIN_RATIO: usize = 64;
/// Boards in a batch: enough for a fair sample, few enough to stay in a core's own cache.
const BATCH_BOARDS: usize = 128;
/// A wider beam takes too long to sort and to free for a search that must stop promptly.
const MAX_WIDTH: usize = 200_000;
/// The bytes that each board's children take in all lists and tables together.
const BOOKKEEPING: usize = 1800;

/// What stays the same throughout a search.
#[derive(Clone, Copy)]
pub struct Setup<'a> {
    pub model: &'a Model,
    pub instructions: Instructions,
    pub nlimit: usize,
    pub seed: u64,
    /// The greatest random addition to a score.
    pub noise: f32,
    /// Whether ops may lose pairs before the last few. The beam keeps a shuffled board loose enough
    /// to do without, but other boards can be tight from the start.
    pub is_daring: bool,
}

pub struct Beam<'a> {
    setup: Setup<'a>,
    budget: Budget<'a>,
    memory: Reservation<'a>,
    /// The widest layer that `memory` covers.
    widest: usize,
    /// The parents of the survivors.
    batches: Vec<Batch>,
    spare_batches: Vec<Batch>,
    /// The newest layer, best first.
    survivors: Vec<Child>,
    /// For each layer but the start, each survivor's parent and op.
    history: Vec<Vec<(u32, Spin)>>,
    size: usize,
    seen: Seen,
    /// The survivors since the last record, so that a beam which is stuck cannot go in circles.
    visited: FxHashSet<u64>,
    /// The fewest unmade pairs so far, and the ops that lead there.
    record: (usize, Vec<Spin>),
}

impl<'a> Beam<'a> {
    pub fn new(start: &Packed, setup: Setup<'a>, budget: Budget<'a>) -> Self {
        let unmade = start.unmade();
        let root = Child {
            score: 0.0,
            parent: 0,
            spin: Spin::NONE,
            unmade: unmade as u16,
            couples_hash: 0,
            hash: 0,
        };
        Self {
            setup,
            budget,
            memory: budget.reservation(),
            widest: 0,
            batches: vec![Batch { boards: vec![start.clone()], ..Batch::default() }],
            spare_batches: Vec::new(),
            survivors: vec![root],
            history: Vec::new(),
            size: start.size(),
            seen: Seen::default(),
            visited: FxHashSet::default(),
            record: (unmade, Vec::new()),
        }
    }

    /// The number of ops that lead to the newest layer.
    pub fn depth(&self) -> usize {
        self.history.len()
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

    /// The fewest unmade pairs of any board so far, and the ops that lead there.
    pub fn record(&self) -> (usize, &[Spin]) {
        (self.record.0, &self.record.1)
    }

    /// Adds a layer of at most `width` boards, or of as many as the memory limit allows.
    pub fn advance(&mut self, width: usize) -> Result<(), Stop> {
        let (width, budget) = (self.make_room(width)?, self.budget);
        let tries = width * TRIES;
        self.seen.fit(tries);
        let batch_count = self.batch_count(width);
        let mut batches = std::mem::take(&mut self.spare_batches);
        batches.resize_with(batch_count, Batch::default);
        let Setup { model, instructions, nlimit, seed, noise, is_daring } = self.setup;
        let layer = Layer {
            previous: &self.batches,
            survivors: &self.survivors,
            batch_count,
            tries: tries.div_ceil(batch_count),
            max_loss: max_loss(self.unmade(), is_daring),
            row: model.row(self.size, self.unmade()),
            seen: &self.seen,
            seed,
            noise,
        };
        let new_survey = || Survey::new(self.size, nlimit);
        batches.par_iter_mut().enumerate().with_max_len(2).try_for_each_init(
            new_survey,
            |survey, (index, batch)| {
                budget.check()?;
                instructions.run(Expansion { layer: &layer, index, batch, survey });
                budget.monitor.add_nodes(batch.children.len() as u64);
                Ok(())
            },
        )?;
        self.spare_batches = std::mem::replace(&mut self.batches, batches);
        self.note_record();
        self.select(width);
        Ok(())
    }

    /// Reserves memory for the next layer, and returns its width.
    fn make_room(&mut self, width: usize) -> Result<usize, Stop> {
        let layers = pace::expected_ops(self.size, self.unmade()) as usize + self.depth();
        let per_board = 2 * size_of::<Packed>() + BOOKKEEPING + 12 * layers;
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

    fn note_record(&mut self) {
        let Some(best) = self.children().min_by_key(|child| child.unmade) else { return };
        if usize::from(best.unmade) < self.record.0 {
            let (mut spins, mut rank) = (vec![best.spin], best.parent);
            for layer in self.history.iter().rev() {
                let (parent, spin) = layer[rank as usize];
                spins.push(spin);
                rank = parent;
            }
            spins.reverse();
            self.record = (best.unmade.into(), spins);
            self.visited.clear();
        }
    }

    fn select(&mut self, width: usize) {
        let best_first = |a: &Child, b: &Child| b.score.total_cmp(&a.score);
        let mut ranked: Vec<Child> = self.children().copied().collect();
        let shortlist = 3 * width + 8;
        if ranked.len() > shortlist {
            ranked.select_nth_unstable_by(shortlist, best_first);
            ranked.truncate(shortlist);
        }
        ranked.par_sort_unstable_by(best_first);
        let max_twins = 1 + width / TWIN_RATIO;
        let mut twins: FxHashMap<u32, usize> = FxHashMap::default();
        let admitted = ranked.into_iter().filter(|child| {
            let count = twins.entry(child.couples_hash).or_default();
            *count += 1;
            *count <= max_twins && self.visited.insert(child.hash)
        });
        self.survivors = admitted.take(width).collect();
        self.history.push(self.survivors.iter().map(|child| (child.parent, child.spin)).collect());
    }
}

/// What the trainer needs to see.
#[cfg(feature = "train")]
impl Beam<'_> {
    pub fn survivors(&self) -> &[Child] {
        &self.survivors
    }

    /// The board of this rank in the layer before the newest.
    pub fn parent(&self, rank: usize) -> &Packed {
        batch::dealt(&self.batches, rank)
    }
}

/// Early on every good op makes a pair, and most later ones are clean. For the last pairs, an op
/// may have to make room first.
fn max_loss(unmade: usize, is_daring: bool) -> i8 {
    match unmade {
        191.. => -1,
        9.. => is_daring.into(),
        _ => 2,
    }
}
