//! Chooses which children of a layer make the next one, on all threads.

use std::cmp::Ordering;

use rayon::prelude::*;

use super::batch::{Batch, Child};
use super::history::Link;
use super::transpositions::TranspositionTable;
use crate::search::{Budget, Stop};

/// Boards that differ only in how their made pairs lie would soon crowd out all others, so they may
/// fill only one in this many places of a layer.
const SAME_COUPLES_RATIO: usize = 64;
/// About this many batches choose their share of the layer together. They are a fair sample of it,
/// so nothing as large as the layer needs to be sorted, which Stop would have to wait for.
const GROUP_BATCHES: usize = 16;

/// A layer, best first or nearly so.
#[derive(Default)]
pub struct Survivors {
    pub children: Vec<Child>,
    /// The first this many children each lead a group.
    group_count: usize,
    unmade_sum: usize,
    outlook_sum: f64,
}

impl Survivors {
    pub fn only(child: Child) -> Self {
        let mut survivors = Self { group_count: 1, ..Self::default() };
        survivors.push(child);
        survivors
    }

    /// The best `width` children that were not `visited`, and their links.
    pub fn select(
        batches: &[Batch],
        width: usize,
        visited: &TranspositionTable,
        budget: Budget<'_>,
    ) -> Result<(Self, Vec<Link>), Stop> {
        let group_count = (batches.len() / GROUP_BATCHES).clamp(1, width);
        let start = |total: usize, group: usize| total * group / group_count;
        let groups = (0..group_count).into_par_iter().map(|group| {
            budget.check()?;
            let batches = &batches[start(batches.len(), group)..start(batches.len(), group + 1)];
            let children = batches.iter().flat_map(|batch| &batch.children);
            let contenders = children.filter(|child| !visited.contains(child.hash)).copied();
            Ok(best_of(contenders.collect(), start(width, group + 1) - start(width, group)))
        });
        let groups: Vec<Vec<Child>> = groups.collect::<Result<_, Stop>>()?;
        let mut survivors =
            Self { children: Vec::with_capacity(width), group_count, ..Self::default() };
        let mut links = Vec::with_capacity(width);
        for rank in 0..width.div_ceil(group_count) {
            if rank.is_multiple_of(32) {
                budget.check()?;
            }
            for &child in groups.iter().filter_map(|group| group.get(rank)) {
                survivors.push(child);
                links.push((child.parent, child.op));
            }
        }
        Ok((survivors, links))
    }

    fn push(&mut self, child: Child) {
        self.children.push(child);
        self.unmade_sum += usize::from(child.unmade);
        self.outlook_sum += f64::from(child.outlook);
    }

    /// The mean number of unmade pairs.
    pub fn unmade(&self) -> usize {
        (self.unmade_sum + self.children.len() / 2) / self.children.len().max(1)
    }

    pub fn mean_outlook(&self) -> f32 {
        (self.outlook_sum / self.children.len() as f64) as f32
    }

    /// The rank of the board with the best score.
    pub fn best_rank(&self) -> usize {
        let leaders = self.children.iter().enumerate().take(self.group_count);
        leaders.min_by(|a, b| best_first(a.1, b.1)).map_or(0, |(rank, _)| rank)
    }
}

/// The best `count` of the `contenders` that are not too much alike, best first.
fn best_of(mut contenders: Vec<Child>, count: usize) -> Vec<Child> {
    contenders.sort_unstable_by(|a, b| a.couples_hash.cmp(&b.couples_hash).then(best_first(a, b)));
    let alike = contenders.chunk_by(|a, b| a.couples_hash == b.couples_hash);
    let max_alike = 1 + count / SAME_COUPLES_RATIO;
    let mut best: Vec<Child> =
        alike.flat_map(|alike| alike.iter().take(max_alike)).copied().collect();
    best.sort_unstable_by(best_first);
    best.truncate(count);
    best
}

fn best_first(a: &Child, b: &Child) -> Ordering {
    b.score.total_cmp(&a.score)
}
