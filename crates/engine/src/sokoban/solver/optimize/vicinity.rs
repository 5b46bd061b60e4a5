//! The vicinity of a solution: within one stretch of it, a few boxes are free to move in any way
//! and at any time, while the pushes of all others keep their order.

use std::ops::Range;

use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::objective::Length;
use super::push_list::{Push, PushList};
use crate::sokoban::solver::board::{Bitboard, Board, Sq, Words};

/// A box that the player walked round or waited for is seldom further off than this.
const NEAR: usize = 2;

/// Pushes of one box that are made together.
pub(super) struct Segment<W> {
    pub pushes: Range<usize>,
    /// The squares that the box and the player need.
    pub footprint: Bitboard<W>,
}

pub(super) struct Vicinity<W> {
    pub stretch: Range<usize>,
    pub segments: Vec<Segment<W>>,
    /// The boxes that are not free, before each segment and after the last.
    pub fixed: Vec<Bitboard<W>>,
    /// The pushes of those boxes that are still to come, likewise.
    pub fixed_left: Vec<Length>,
    /// Where the free boxes start, and where they must end, in any order.
    pub starts: Bitboard<W>,
    pub ends: Bitboard<W>,
    /// The boxes that never move.
    pub still: Vec<Sq>,
    /// The squares on which the solution leaves a free box while it pushes another.
    pub rests: Bitboard<W>,
    /// The pushes just before and just after the stretch.
    pub entry: Option<Push>,
    pub exit: Option<Push>,
    /// Of the stretch together with the exit.
    pub length: Length,
}

impl<W: Words> Vicinity<W> {
    /// `is_free` is indexed by box.
    pub fn new(
        board: &Board<W>,
        solution: &PushList,
        stretch: Range<usize>,
        is_free: &[bool],
    ) -> Self {
        let grid = &board.grid;
        let mut places = solution.places_before(grid, stretch.start);
        let free_squares = |places: &[Sq]| {
            board.set(places.iter().zip(is_free).filter(|&(_, &free)| free).map(|(&at, _)| at))
        };
        let starts = free_squares(&places);
        let mut fixed = vec![board.set(places.iter().copied()) - &starts];
        let (mut segments, mut still) = (Vec::<Segment<W>>::new(), fixed[0].clone());
        let mut rests = starts.clone();
        for index in stretch.clone() {
            let (mover, push) = (solution.movers[index], solution.pushes[index]);
            let step = push.step(grid);
            places[mover] = step.to;
            if is_free[mover] {
                if solution.movers.get(index + 1) != Some(&mover) {
                    rests.insert(step.to);
                }
                continue;
            }
            if index == stretch.start || solution.movers[index - 1] != mover {
                segments.push(Segment { pushes: index..index, footprint: board.set([]) });
                fixed.push(fixed[segments.len() - 1].clone());
            }
            let last = segments.len() - 1;
            segments[last].pushes.end += 1;
            segments[last].footprint.extend([step.to, push.stand(grid)]);
            fixed[last + 1] = fixed[last + 1].moved(step.from, step.to);
            still.remove(step.from);
        }
        let mut fixed_left = vec![Length::default()];
        for segment in segments.iter().rev() {
            let Range { start, end } = segment.pushes;
            // Whether its first push starts a line depends on what comes before it.
            let Length { box_lines, .. } = solution.lengths[end] - solution.lengths[start + 1];
            let own = Length { pushes: end - start, moves: end - start, box_lines };
            fixed_left.push(fixed_left[fixed_left.len() - 1] + own);
        }
        fixed_left.reverse();
        let (ends, end) = (free_squares(&places), solution.pushes.len().min(stretch.end + 1));
        Self {
            segments,
            fixed,
            fixed_left,
            starts,
            still: still.iter().collect(),
            rests: rests | &ends,
            ends,
            entry: stretch.start.checked_sub(1).map(|index| solution.pushes[index]),
            exit: solution.pushes.get(stretch.end).copied(),
            length: solution.lengths[end] - solution.lengths[stretch.start],
            stretch,
        }
    }

    /// A random stretch of about `span` of the first `total` pushes, with up to `count` free boxes
    /// that are in each other's way.
    pub fn random(
        board: &Board<W>,
        solution: &PushList,
        total: usize,
        span: usize,
        count: usize,
        random: &mut Xoshiro256PlusPlus,
    ) -> Self {
        // The first free box is drawn where the pushes change direction, as moves are wasted there.
        let turns = |&index: &usize| {
            index == 0 || solution.pushes[index].direction != solution.pushes[index - 1].direction
        };
        let seed = (0..8).map(|_| random.random_range(0..total)).find(turns).unwrap_or(0);
        let start =
            seed.saturating_sub(random.random_range(0..span)).min(total.saturating_sub(span));
        let stretch = start..total.min(start + span);
        let mut is_free = vec![false; board.grid.boxes.len()];
        is_free[solution.movers[seed]] = true;
        for _ in 1..count {
            if let Some(next) = Self::rival(board, solution, &stretch, &is_free, random) {
                is_free[next] = true;
            }
        }
        Self::new(board, solution, stretch, &is_free)
    }

    /// A box that is not free yet, and either moves just before or after one that is, or rests near
    /// a square where one does.
    fn rival(
        board: &Board<W>,
        solution: &PushList,
        stretch: &Range<usize>,
        is_free: &[bool],
        random: &mut Xoshiro256PlusPlus,
    ) -> Option<usize> {
        let movers = &solution.movers;
        let is_handover = |&index: &usize| is_free[movers[index - 1]] != is_free[movers[index]];
        let handovers: Vec<usize> = (stretch.start + 1..stretch.end).filter(is_handover).collect();
        let &moment = handovers.choose(random)?;
        let (free, other) =
            if is_free[movers[moment]] { (moment, moment - 1) } else { (moment - 1, moment) };
        if random.random_bool(0.35) {
            return Some(movers[other]);
        }
        let mut area = board.set([solution.pushes[free].from]);
        for _ in 0..NEAR + random.random_range(0..3) {
            area = board.widened(&area);
        }
        let places = solution.places_before(&board.grid, moment);
        let near: Vec<usize> =
            (0..places.len()).filter(|&index| !is_free[index] && area.has(places[index])).collect();
        near.choose(random).copied().or(Some(movers[other]))
    }

    /// The solution's pushes with those of the stretch replaced.
    pub fn spliced(&self, solution: &PushList, pushes: &[Push]) -> Vec<Push> {
        [&solution.pushes[..self.stretch.start], pushes, &solution.pushes[self.stretch.end..]]
            .concat()
    }
}
