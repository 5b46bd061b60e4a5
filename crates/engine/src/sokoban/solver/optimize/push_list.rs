//! A solution as its list of pushes. The walks between them follow from it.

use super::objective::Length;
use crate::search::Budget;
use crate::sokoban::Direction;
use crate::sokoban::solver::board::{Board, Grid, MacroMove, Sq, Walker, Words};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Push {
    pub from: Sq,
    pub direction: Direction,
}

impl Push {
    pub fn step(self, grid: &Grid) -> MacroMove {
        MacroMove { from: self.from, to: grid.next(self.from, self.direction), player: self.from }
    }

    /// Where the player stands before it.
    pub fn stand(self, grid: &Grid) -> Sq {
        grid.next(self.from, self.direction.opposite())
    }

    /// Whether it goes on with the box line of the `last` push.
    pub fn continues(self, last: Option<Self>, grid: &Grid) -> bool {
        last == Some(Self { from: self.stand(grid), ..self })
    }
}

pub(super) struct PushList {
    pub pushes: Vec<Push>,
    /// For each push, the box that it moves, numbered as they start.
    pub movers: Vec<usize>,
    pub moves: Vec<Direction>,
    /// The length before each push and after the last. A walk counts with the push that it leads to.
    pub lengths: Vec<Length>,
}

impl PushList {
    /// Joins `pushes` by shortest walks. `None` if one cannot be made, or the time is up.
    pub fn new(grid: &Grid, pushes: Vec<Push>, budget: Budget<'_>) -> Option<Self> {
        let mut box_on = vec![0; grid.len()];
        grid.boxes.iter().enumerate().for_each(|(index, &square)| box_on[square as usize] = index);
        let (mut walker, mut movers) = (Walker::new(grid), Vec::new());
        let mut lengths = vec![Length::default()];
        for (index, push) in pushes.iter().enumerate() {
            if index % 64 == 63 {
                budget.check().ok()?;
            }
            walker.push(push.from, push.direction)?;
            box_on[push.step(grid).to as usize] = box_on[push.from as usize];
            movers.push(box_on[push.from as usize]);
            let last = index.checked_sub(1).map(|last| pushes[last]);
            let box_lines = lengths[index].box_lines + usize::from(!push.continues(last, grid));
            lengths.push(Length { pushes: index + 1, moves: walker.moves.len(), box_lines });
        }
        Some(Self { pushes, movers, moves: walker.moves, lengths })
    }

    /// The square of each box before the push with this `index`.
    pub fn places_before(&self, grid: &Grid, index: usize) -> Vec<Sq> {
        let mut places = grid.boxes.clone();
        for (push, &mover) in self.pushes[..index].iter().zip(&self.movers) {
            places[mover] = push.step(grid).to;
        }
        places
    }

    pub fn length(&self) -> Length {
        self.lengths[self.pushes.len()]
    }
}

/// Each push with its place among the `moves`, up to the first time that the level is solved.
pub(super) fn placed_pushes<W: Words>(board: &Board<W>, moves: &[Direction]) -> Vec<(usize, Push)> {
    let (mut boxes, mut player, mut pushes) =
        (board.start.boxes.clone(), board.grid.player, Vec::new());
    for (place, &direction) in moves.iter().enumerate() {
        player = board.grid.next(player, direction);
        if boxes.has(player) {
            boxes.remove(player);
            boxes.insert(board.grid.next(player, direction));
            pushes.push((place, Push { from: player, direction }));
            if boxes == board.goals {
                break;
            }
        }
    }
    pushes
}
