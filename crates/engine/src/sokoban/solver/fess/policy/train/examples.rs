//! The choices along a solution, described as a search would describe them.

use std::sync::Arc;
use std::time::Duration;

use rand::RngExt;
use rand::seq::index::sample;
use rand_xoshiro::Xoshiro256PlusPlus as Random;

use super::line::positions;
use crate::search::{Budget, Monitor};
use crate::sokoban::solver::board::{Bitboard, Board, Grid, State, Way};
use crate::sokoban::solver::fess::features::{FeatureSet, Guide};
use crate::sokoban::solver::fess::policy::cues::Description;
use crate::sokoban::solver::fess::search::{FessSearch, Setup};
use crate::sokoban::solver::fess::variants::{HEADING, PACKING};
use crate::sokoban::solver::strategy::SharedTables;
use crate::sokoban::{Direction, Level};

/// Larger levels are left out.
type Words = [u64; 16];

/// An example keeps at most this many of the moves that were not made.
const MAX_OTHERS: usize = 40;
/// A long solution gives only about this many examples of each kind, so that it does not prevail.
const MAX_EXAMPLES: f64 = 300.0;
/// How many moves ahead lies the position that a search with no plan heads for.
const LEG: std::ops::Range<usize> = 10..80;

pub(super) struct Example {
    /// The move that was made comes first.
    pub description: Description,
    /// How many moves each of the others stands for.
    pub scale: f32,
}

/// The examples for a search in this `way`, both with a plan and without.
pub(super) fn examples(
    level: &Level,
    solution: &[Direction],
    way: Way,
    random: &mut Random,
) -> Vec<Example> {
    let grid = Grid::trimmed(level, level.start());
    if grid.small_words().is_none_or(|words| words > size_of::<Words>() / 8) {
        return Vec::new();
    }
    let shared = Arc::new(SharedTables::new(Arc::new(Board::<Words>::new(grid))));
    let mut line = positions(&shared.board, solution);
    if way == Way::Pull {
        line.reverse();
    }
    let (mut legs, mut first) = (vec![(PACKING, settling(&line), 0..line.len() - 1)], 0);
    while first < line.len() - 1 {
        let last = (first + random.random_range(LEG)).min(line.len() - 1);
        legs.push((HEADING, vec![line[last].boxes.clone()], first..last));
        first = last;
    }
    let (monitor, mut examples) = (Monitor::new(), Vec::new());
    let budget = Budget::new(Duration::MAX, None, &monitor);
    for (feature_set, layouts, steps) in legs {
        let feature_set = FeatureSet { guide: Guide::Policy, ..feature_set };
        let setup = Setup { way, feature_set, similarity: None, salt: 0 };
        let Ok(mut search) = FessSearch::new(&shared, setup, &layouts, budget) else { continue };
        for step in steps {
            if random.random_bool((MAX_EXAMPLES / line.len() as f64).min(1.0)) {
                let [before, state, after] =
                    [step.saturating_sub(1), step, step + 1].map(|at| &line[at]);
                examples.extend(example(&mut search, [before, state, after], random));
            }
        }
    }
    examples
}

/// The plan that `line` follows: the boxes that stay to the end, as more and more do.
fn settling(line: &[State<Words>]) -> Vec<Bitboard<Words>> {
    let mut settled = line[line.len() - 1].boxes.clone();
    let earlier = |state: &State<Words>| {
        settled &= &state.boxes;
        settled.clone()
    };
    let mut layouts: Vec<_> = line.iter().rev().map(earlier).collect();
    layouts.dedup();
    layouts.reverse();
    layouts
}

/// The choice in `state`, if the search has one and would consider the move that was made.
fn example(
    search: &mut FessSearch<Words>,
    [before, state, after]: [&State<Words>; 3],
    random: &mut Random,
) -> Option<Example> {
    let (moves, description) = search.describe(before, state)?;
    let made = moves.iter().map(|next| next.macro_move).position(|next| {
        state.boxes.moved(next.from, next.to) == after.boxes && after.reach.has(next.player)
    })?;
    let others = moves.len() - 1;
    let kept = sample(random, others, others.min(MAX_OTHERS));
    let scale = others as f32 / kept.len() as f32;
    let indices = kept.into_iter().map(|index| index + usize::from(index >= made));
    let moves = [made].into_iter().chain(indices).map(|index| description.moves[index]).collect();
    let description = Description { moves, boxes: description.boxes.clone(), ..*description };
    (others > 0).then_some(Example { description, scale })
}
