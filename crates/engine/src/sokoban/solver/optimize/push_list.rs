//! A solution as its list of pushes. The walks between them follow from it.

use crate::options::Metric;
use crate::search::{Budget, Stop};
use crate::sokoban::Direction;
use crate::sokoban::solver::board::{Board, Grid, MacroMove, Sq, Walker, Words};
use crate::sokoban::solver::table::StateStore;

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
}

/// The length of a solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Length {
    pub pushes: usize,
    pub moves: usize,
}

impl Length {
    /// Both counts, the one that matters more first.
    pub fn by(self, metric: Metric) -> (usize, usize) {
        if metric == Metric::Moves { (self.moves, self.pushes) } else { (self.pushes, self.moves) }
    }
}

pub(super) struct PushList {
    pub pushes: Vec<Push>,
    /// For each push, the box that it moves, numbered as they start.
    pub movers: Vec<usize>,
    pub moves: Vec<Direction>,
    /// For each push, the number of moves up to and including it.
    pub moves_until: Vec<usize>,
}

impl PushList {
    /// Joins `pushes` by shortest walks. `None` if one cannot be made, or the time is up.
    pub fn new(grid: &Grid, pushes: Vec<Push>, budget: Budget<'_>) -> Option<Self> {
        let mut box_on = vec![0; grid.len()];
        grid.boxes.iter().enumerate().for_each(|(index, &square)| box_on[square as usize] = index);
        let (mut walker, mut movers, mut moves_until) = (Walker::new(grid), Vec::new(), Vec::new());
        for (index, push) in pushes.iter().enumerate() {
            if index % 64 == 63 {
                budget.check().ok()?;
            }
            walker.push(push.from, push.direction)?;
            box_on[push.step(grid).to as usize] = box_on[push.from as usize];
            movers.push(box_on[push.from as usize]);
            moves_until.push(walker.moves.len());
        }
        Some(Self { pushes, movers, moves: walker.moves, moves_until })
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
        Length { pushes: self.pushes.len(), moves: self.moves.len() }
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

/// Leaves out every stretch of `pushes` that ends in the position it began with. The player could
/// have walked that stretch's way without pushing, though perhaps not in fewer moves.
pub(super) fn without_loops<W: Words>(
    board: &Board<W>,
    pushes: &[Push],
    budget: Budget<'_>,
) -> Result<Vec<Push>, Stop> {
    let (mut store, mut memory) = (StateStore::new(&board.grid), budget.reservation());
    let mut state = board.start.clone();
    let mut visits = vec![store.insert(&state.boxes, state.player()).0 as usize];
    for push in pushes {
        budget.check()?;
        memory.resize(store.bytes())?;
        state = board.after_step(&state, push.step(&board.grid));
        visits.push(store.insert(&state.boxes, state.player()).0 as usize);
    }
    let mut last_visit = vec![0; visits.len()];
    visits.iter().enumerate().for_each(|(index, &state)| last_visit[state] = index);
    let kept = std::iter::successors(Some(last_visit[0]), |&index| {
        Some(last_visit[*visits.get(index + 1)?])
    });
    Ok(kept.filter_map(|index| pushes.get(index).copied()).collect())
}
