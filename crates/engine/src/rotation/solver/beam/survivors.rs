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
/// Fewer batches or children than this are not worth waking another thread for.
pub const MIN_BATCHES: usize = 16;
pub const MIN_CHILDREN: usize = 8192;

/// The best `width` children that were not `visited`, best first.
pub fn select(
    batches: &mut [Batch],
    width: usize,
    visited: &FxHashSet<u64>,
    budget: Budget<'_>,
) -> Result<Vec<Child>, Stop> {
    // Each batch is a fair sample, so its worse children cannot be among the best of all.
    let share = (CONTENDERS * width + 8).div_ceil(batches.len());
    let contenders = batches.par_iter_mut().with_min_len(MIN_BATCHES).flat_map_iter(
        |Batch { children, .. }| {
            if children.len() > share {
                children.select_nth_unstable_by(share, best_first);
            }
            children.iter().take(share).filter(|child| !visited.contains(&child.hash)).copied()
        },
    );
    let mut contenders: Vec<Child> = contenders.collect();
    budget.check()?;
    contenders
        .par_sort_unstable_by(|a, b| a.couples_hash.cmp(&b.couples_hash).then(best_first(a, b)));
    budget.check()?;
    let max_alike = 1 + width / SAME_COUPLES_RATIO;
    let ranked = contenders.par_iter().enumerate().with_min_len(MIN_CHILDREN);
    let admitted = ranked.filter(|&(index, child)| {
        index < max_alike || contenders[index - max_alike].couples_hash != child.couples_hash
    });
    let mut survivors: Vec<Child> = admitted.map(|(_, &child)| child).collect();
    budget.check()?;
    survivors.par_sort_unstable_by(best_first);
    survivors.truncate(width);
    Ok(survivors)
}

fn best_first(a: &Child, b: &Child) -> Ordering {
    b.score.total_cmp(&a.score)
}
