//! Turns macro moves into the player's moves: the fewest pushes for each, and shortest walks between.

use super::bitboard::Words;
use super::box_paths::BoxPaths;
use super::grid::{Grid, MacroMove, Sq, WALL, Way};
use super::obstacles::Sides;
use super::state::Board;
use crate::sokoban::Direction;

/// The moves that carry out `macro_moves` from the start, or `None` if one cannot be made.
pub(crate) fn route<W: Words>(
    board: &Board<W>,
    macro_moves: &[MacroMove],
) -> Option<Vec<Direction>> {
    let (grid, mut paths) = (&board.grid, BoxPaths::new(board, Way::Push));
    let (mut walker, mut open) = (Walker::new(grid), &board.floor - &board.start.boxes);
    paths.obstacles.set_boxes(grid, grid.boxes.iter().copied());
    // Where one box moves twice running, the stop between may be a detour.
    for run in macro_moves.chunk_by(|first, second| first.to == second.from) {
        let MacroMove { from, to, player } = MacroMove { from: run[0].from, ..run[run.len() - 1] };
        if !walker.has_box[from as usize] {
            return None;
        }
        paths.obstacles.remove(grid, from);
        open.insert(from);
        let first =
            paths.obstacles.cut(grid, from).joined(walker.nearest_side(walker.player, from));
        walker.has_box[from as usize] = false;
        let last = walker.nearest_side(player, to);
        walker.has_box[from as usize] = true;
        paths.search_for(grid, (from, first), &open, (to, last))?;
        for step in paths.last_path().windows(2) {
            walker.push(step[0], grid.direction(step[0], step[1])?)?;
        }
        paths.obstacles.add(grid, to);
        open.remove(to);
    }
    Some(walker.moves)
}

/// The moves that make exactly these single `pushes`, or `None` if one cannot be made.
pub(crate) fn route_as_given(grid: &Grid, pushes: &[MacroMove]) -> Option<Vec<Direction>> {
    let mut walker = Walker::new(grid);
    for push in pushes {
        walker.push(push.from, grid.direction(push.from, push.to)?)?;
    }
    Some(walker.moves)
}

/// Plays pushes from the grid's start and writes down the moves.
pub(crate) struct Walker<'a> {
    grid: &'a Grid,
    has_box: Vec<bool>,
    player: Sq,
    pub moves: Vec<Direction>,
    /// For each square of the latest search, the step that led there.
    came: Vec<Option<Direction>>,
    queue: Vec<Sq>,
}

impl<'a> Walker<'a> {
    pub fn new(grid: &'a Grid) -> Self {
        let mut has_box = vec![false; grid.len()];
        grid.boxes.iter().for_each(|&square| has_box[square as usize] = true);
        let came = vec![None; grid.len()];
        Self { grid, has_box, player: grid.player, moves: Vec::new(), came, queue: Vec::new() }
    }

    /// Walks behind the box on `square` by a shortest way and pushes it one step.
    pub fn push(&mut self, square: Sq, direction: Direction) -> Option<()> {
        let stand = self.grid.next(square, direction.opposite());
        let mut at = self.search(self.player, |at| at == stand)?;
        let walk_start = self.moves.len();
        while at != self.player {
            let step = self.came[at as usize]?;
            self.moves.push(step);
            at = self.grid.next(at, step.opposite());
        }
        self.moves[walk_start..].reverse();
        self.moves.push(direction);
        self.has_box[square as usize] = false;
        self.has_box[self.grid.next(square, direction) as usize] = true;
        self.player = square;
        Some(())
    }

    /// The side of `square` that is the shortest walk from `start`; none if there is no way.
    fn nearest_side(&mut self, start: Sq, square: Sq) -> Sides {
        let sides = self.grid.neighbours(square);
        let nearest = self.search(start, |at| sides.contains(&at));
        sides.iter().position(|&side| Some(side) == nearest).map_or(0, |side| 1 << side)
    }

    /// The nearest wanted square that a player on `start` can walk to.
    fn search(&mut self, start: Sq, is_wanted: impl Fn(Sq) -> bool) -> Option<Sq> {
        self.queue.drain(..).for_each(|square| self.came[square as usize] = None);
        self.queue.push(start);
        self.grid.breadth_first(&mut self.queue, is_wanted, |_, direction, next| {
            let (came, is_free) = (&mut self.came[next as usize], !self.has_box[next as usize]);
            let is_new = is_free && next != WALL && next != start && came.is_none();
            is_new.then(|| *came = Some(direction)).is_some()
        })
    }
}
