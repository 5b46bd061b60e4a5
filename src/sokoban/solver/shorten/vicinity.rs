//! The vicinity of a solution: within one stretch of it, a few boxes are free to move in any way
//! and at any time, while the pushes of all others keep their order.

use std::ops::Range;

use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::script::{Push, Script};
use crate::sokoban::solver::bits::{Bits, Words};
use crate::sokoban::solver::board::Board;
use crate::sokoban::solver::grid::Sq;
use crate::sokoban::solver::walk::Length;

/// A box that the player walked round or waited for is seldom further off than this.
const NEAR: usize = 2;

/// Pushes of one box that are made together.
pub(super) struct Stage<W> {
    pub pushes: Range<usize>,
    /// The squares that the box and the player need.
    pub footprint: Bits<W>,
}

pub(super) struct Vicinity<W> {
    pub stretch: Range<usize>,
    pub stages: Vec<Stage<W>>,
    /// The boxes that are not free, before each stage and after the last.
    pub bound: Vec<Bits<W>>,
    /// The pushes of those boxes that are still to come, likewise.
    pub moves_left: Vec<usize>,
    /// Where the free boxes start, and where they must end, in any order.
    pub starts: Bits<W>,
    pub ends: Bits<W>,
    /// The boxes that never move.
    pub still: Vec<Sq>,
    pub player: Sq,
    /// Where the player must get to for the push after the stretch.
    pub exit: Option<Sq>,
    /// The free boxes' pushes and all moves, as far as the exit.
    pub length: Length,
}

impl<W: Words> Vicinity<W> {
    /// `is_free` is indexed by box.
    pub fn new(board: &Board<W>, script: &Script, stretch: Range<usize>, is_free: &[bool]) -> Self {
        let grid = &board.grid;
        let mut places = grid.boxes.clone();
        let free_squares = |places: &[Sq]| {
            board.set(places.iter().zip(is_free).filter(|&(_, &free)| free).map(|(&at, _)| at))
        };
        for index in 0..stretch.start {
            places[script.movers[index]] = script.pushes[index].step(grid).to;
        }
        let starts = free_squares(&places);
        let mut bound = vec![board.set(places.iter().copied()) - &starts];
        let (mut stages, mut still, mut pushes) = (Vec::<Stage<W>>::new(), bound[0].clone(), 0);
        for index in stretch.clone() {
            let (mover, push) = (script.movers[index], script.pushes[index]);
            let step = push.step(grid);
            places[mover] = step.to;
            if is_free[mover] {
                pushes += 1;
                continue;
            }
            if index == stretch.start || script.movers[index - 1] != mover {
                stages.push(Stage { pushes: index..index, footprint: board.set([]) });
                bound.push(bound[stages.len() - 1].clone());
            }
            let last = stages.len() - 1;
            stages[last].pushes.end += 1;
            stages[last].footprint.extend([step.to, push.stand(grid)]);
            bound[last + 1] = bound[last + 1].moved(step.from, step.to);
            still.remove(step.from);
        }
        let before = stretch.start.checked_sub(1);
        let exit = script.pushes.get(stretch.end).map(|push| push.stand(grid));
        let moves_at_exit =
            script.moves_until.get(stretch.end).map_or(script.moves.len(), |moves| moves - 1);
        let mut moves_left = vec![stretch.len() - pushes];
        for (index, stage) in stages.iter().enumerate() {
            moves_left.push(moves_left[index] - stage.pushes.len());
        }
        Self {
            moves_left,
            stages,
            bound,
            starts,
            ends: free_squares(&places),
            still: still.iter().collect(),
            player: before.map_or(grid.player, |index| script.pushes[index].from),
            exit,
            length: Length {
                pushes,
                moves: moves_at_exit - before.map_or(0, |index| script.moves_until[index]),
            },
            stretch,
        }
    }

    /// A random stretch of about `span` pushes, with up to `count` free boxes that are in each
    /// other's way.
    pub fn random(
        board: &Board<W>,
        script: &Script,
        span: usize,
        count: usize,
        random: &mut Xoshiro256PlusPlus,
    ) -> Self {
        let total = script.pushes.len();
        // Boxes are drawn by their changes of direction, where the waste is.
        let turns = |&index: &usize| {
            index == 0 || script.pushes[index].direction != script.pushes[index - 1].direction
        };
        let seed = (0..8).map(|_| random.random_range(0..total)).find(turns).unwrap_or(0);
        let start =
            seed.saturating_sub(random.random_range(0..span)).min(total.saturating_sub(span));
        let stretch = start..total.min(start + span);
        let mut is_free = vec![false; board.grid.boxes.len()];
        is_free[script.movers[seed]] = true;
        for _ in 1..count {
            if let Some(next) = Self::rival(board, script, &stretch, &is_free, random) {
                is_free[next] = true;
            }
        }
        Self::new(board, script, stretch, &is_free)
    }

    /// A box that is not free yet, and either moves just before or after one that is, or rests near
    /// a square where one does.
    fn rival(
        board: &Board<W>,
        script: &Script,
        stretch: &Range<usize>,
        is_free: &[bool],
        random: &mut Xoshiro256PlusPlus,
    ) -> Option<usize> {
        let movers = &script.movers;
        let changes: Vec<usize> = (stretch.start + 1..stretch.end)
            .filter(|&index| movers[index - 1] != movers[index])
            .collect();
        let handovers: Vec<usize> = changes
            .iter()
            .copied()
            .filter(|&index| is_free[movers[index - 1]] != is_free[movers[index]])
            .collect();
        let &moment = handovers.choose(random)?;
        let (free, other) =
            if is_free[movers[moment]] { (moment, moment - 1) } else { (moment - 1, moment) };
        if random.random_bool(0.35) {
            return Some(movers[other]);
        }
        let mut area = board.set([script.pushes[free].from]);
        for _ in 0..NEAR + random.random_range(0..3) {
            area = (board.beside(&area) | &area) & &board.floor;
        }
        let mut places = board.grid.boxes.clone();
        (0..moment)
            .for_each(|index| places[movers[index]] = script.pushes[index].step(&board.grid).to);
        let near: Vec<usize> =
            (0..places.len()).filter(|&index| !is_free[index] && area.has(places[index])).collect();
        near.choose(random).copied().or(Some(movers[other]))
    }

    /// The script's pushes with those of the stretch replaced.
    pub fn spliced(&self, script: &Script, pushes: &[Push]) -> Vec<Push> {
        [&script.pushes[..self.stretch.start], pushes, &script.pushes[self.stretch.end..]].concat()
    }
}
