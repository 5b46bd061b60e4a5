//! Turns hauls into the player's moves: the fewest pushes for each, and shortest walks between.

use super::grid::{Grid, Haul, Sq, WALL, Way};
use super::obstacles::{Obstacles, Sides, each_side};
use crate::sokoban::Direction;

/// The place in the queue that a push started from, and the side it was made from.
type Link = Option<(usize, Direction)>;

/// The moves that carry out `hauls` from the grid's start, or `None` if one cannot be made.
pub(crate) fn moves(grid: &Grid, hauls: &[Haul]) -> Option<Vec<Direction>> {
    let mut walker = Walker::new(grid);
    let mut obstacles = Obstacles::new(grid);
    obstacles.set_boxes(grid, grid.boxes.iter().copied());
    // Where one box moves twice running, the stop between may be a detour.
    for run in hauls.chunk_by(|first, second| first.to == second.from) {
        let haul = Haul { from: run[0].from, ..run[run.len() - 1] };
        obstacles.remove(grid, haul.from);
        let mut square = haul.from;
        for side in pushes(&mut walker, &mut obstacles, haul)? {
            walker.push(square, side.opposite())?;
            square = grid.next(square, side.opposite());
        }
        obstacles.add(grid, haul.to);
    }
    Some(walker.moves)
}

/// The moves that make exactly these single `pushes`, or `None` if one cannot be made.
pub(crate) fn moves_as_given(grid: &Grid, pushes: &[Haul]) -> Option<Vec<Direction>> {
    let mut walker = Walker::new(grid);
    for push in pushes {
        walker.push(push.from, grid.direction(push.from, push.to)?)?;
    }
    Some(walker.moves)
}

/// The side that the player stands on for each push of `haul`, whose box is not in `obstacles`.
fn pushes(walker: &mut Walker, obstacles: &mut Obstacles, haul: Haul) -> Option<Vec<Direction>> {
    let grid = walker.grid;
    if !walker.has_box[haul.from as usize] {
        return None;
    }
    let first =
        obstacles.cut(grid, haul.from).joined(walker.nearest_side(walker.player, haul.from));
    walker.has_box[haul.from as usize] = false;
    let last = walker.nearest_side(haul.player, haul.to);
    walker.has_box[haul.from as usize] = true;

    let mut seen = rustc_hash::FxHashSet::default();
    let mut queue: Vec<(Sq, Sides, Link)> = vec![(haul.from, first, None)];
    for head in 0.. {
        let &(square, sides, link) = queue.get(head)?;
        if square == haul.to && sides & last != 0 {
            let links = std::iter::successors(link, |&(before, _)| queue[before].2);
            let mut sides: Vec<_> = links.map(|(_, side)| side).collect();
            sides.reverse();
            return Some(sides);
        }
        for side in each_side(sides)
            .filter(|side| obstacles.is_open(square, side.opposite()))
            .collect::<Vec<_>>()
        {
            let to = grid.step(Way::Push, square, side).to;
            let sides = obstacles.cut(grid, to).joined(1 << side as u8);
            if seen.insert((to, sides)) {
                queue.push((to, sides, Some((head, side))));
            }
        }
    }
    None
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
        let mut head = 0;
        loop {
            let square = *self.queue.get(head)?;
            if is_wanted(square) {
                return Some(square);
            }
            head += 1;
            for direction in Direction::ALL {
                let next = self.grid.next(square, direction);
                let is_free = next != WALL && !self.has_box[next as usize];
                if is_free && next != start && self.came[next as usize].is_none() {
                    self.came[next as usize] = Some(direction);
                    self.queue.push(next);
                }
            }
        }
    }
}
