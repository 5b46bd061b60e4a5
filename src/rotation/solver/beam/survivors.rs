//! Chooses which children of a layer make the next one, on all threads.

use std::cmp::Ordering;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::batch::{Batch, Child};
use crate::search::{Budget, Stop};

/// Boards that differ only in how their made pairs lie would soon crowd out all others, so they may
/// fill only one in this many places of a layer.
const SAME_COUPLES_RATIO: usize = 64;
/// For each place in the layer, this many children are looked at.
const CONTENDERS: usize = 3;

/// The best `width` children that were not `visited`, best first.
pub fn select(
    batches: &mut [Batch],
    width: usize,
    visited: &FxHashSet<u64>,
    budget: Budget<'_>,
) -> Result<Vec<Child>, Stop> {
    // Each batch is a fair sample, so its worse children cannot be among the best of all.
    let share = (CONTENDERS * width + 8).div_ceil(batches.len());
    let contenders = batches.par_iter_mut().flat_map_iter(|Batch { children, .. }| {
        if children.len() > share {
            children.select_nth_unstable_by(share, best_first);
        }
        children.iter().take(share).filter(|child| !visited.contains(&child.hash)).copied()
    });
    let mut contenders: Vec<Child> = contenders.collect();
    budget.check()?;
    contenders
        .par_sort_unstable_by(|a, b| a.couples_hash.cmp(&b.couples_hash).then(best_first(a, b)));
    budget.check()?;
    let alike = contenders.par_chunk_by(|a, b| a.couples_hash == b.couples_hash);
    let admitted = alike.flat_map_iter(|alike| alike.iter().take(1 + width / SAME_COUPLES_RATIO));
    let mut survivors: Vec<Child> = admitted.copied().collect();
    budget.check()?;
    survivors.par_sort_unstable_by(best_first);
    survivors.truncate(width);
    Ok(survivors)
}

fn best_first(a: &Child, b: &Child) -> Ordering {
    b.score.total_cmp(&a.score)
}
