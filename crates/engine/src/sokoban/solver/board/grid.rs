//! The floor as numbered squares with tables of neighbours, and the task set on it.

use crate::sokoban::{Direction, Level, Position, Square};

/// A square's number: reading order within the floor's bounding box, with one column of wall
/// between rows.
pub(crate) type Sq = u32;

/// Stands for every wall. It is in no set of squares, and all its neighbours are itself.
pub(crate) const WALL: Sq = 0;

/// The eight neighbours, clockwise from the left. Entry `2 * d` lies in direction `d`.
const RING: [(i16, i16); 8] =
    [(-1, 0), (-1, -1), (0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1)];

/// For each square within the floor's bounds: 52 bytes of the grid's tables, 6 of the board's, and
/// the marks and queue of a breadth-first search.
const BYTES_PER_SQUARE: usize = 96;
/// For each square of the level, while the walls are being sorted into islands.
const BYTES_PER_LEVEL_SQUARE: usize = 8;

/// Whether a search pushes boxes towards the goals or pulls them back from there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Way {
    Push,
    Pull,
}

impl Way {
    pub fn opposite(self) -> Self {
        match self {
            Self::Push => Self::Pull,
            Self::Pull => Self::Push,
        }
    }

    /// Where a box goes when the player stands on `side` of it.
    #[inline]
    pub fn heading(self, side: Direction) -> Direction {
        match self {
            Self::Push => side.opposite(),
            Self::Pull => side,
        }
    }
}

/// One box taken from one square to another, in any number of steps, while the others stay put.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct MacroMove {
    pub from: Sq,
    pub to: Sq,
    /// A square that the player can walk to afterwards.
    pub player: Sq,
}

/// A level's geometry and the position to solve it from.
#[derive(Clone, Debug)]
pub(crate) struct Grid {
    /// The number of squares from one row to the next.
    pub stride: u32,
    /// The place of [`WALL`].
    origin: Square,
    next: Vec<[Sq; 4]>,
    ring: Vec<[Sq; 8]>,
    /// The number of groups of walls that touch, at corners too.
    pub islands: usize,
    pub floor: Vec<Sq>,
    pub goals: Vec<Sq>,
    pub boxes: Vec<Sq>,
    pub player: Sq,
}

impl Grid {
    /// The memory for a grid of `level`, for the board on it, and for one plain search of its floor.
    pub fn bytes(level: &Level) -> usize {
        let extent = |coordinate: fn(Square) -> u16| {
            let coordinates = || level.floor().map(coordinate).map(usize::from);
            coordinates().max().unwrap_or(0) - coordinates().min().unwrap_or(0) + 2
        };
        let area = usize::from(level.width()) * usize::from(level.height());
        BYTES_PER_SQUARE * extent(|square| square.x) * extent(|square| square.y)
            + BYTES_PER_LEVEL_SQUARE * area
    }

    /// The whole play area.
    pub fn new(level: &Level, start: &Position) -> Self {
        Self::on_floor(level, start, level.floor().collect())
    }

    /// The play area without the boxes that are stuck on goals from the start, which are as good
    /// as walls.
    pub fn trimmed(level: &Level, start: &Position) -> Self {
        let width = usize::from(level.width());
        let index = |square: Square| usize::from(square.y) * width + usize::from(square.x);
        let mut stuck = vec![false; width * usize::from(level.height())];
        let mut pending: Vec<_> =
            start.boxes().iter().copied().filter(|&square| level.is_goal(square)).collect();
        pending.iter().for_each(|&square| stuck[index(square)] = true);
        while let Some(square) = pending.pop() {
            let [left, up, right, down] = Direction::ALL.map(|direction| square.step(direction));
            let open = |square: Square| level.is_floor(square) && !stuck[index(square)];
            if stuck[index(square)] && (open(left) && open(right) || open(up) && open(down)) {
                stuck[index(square)] = false;
                pending.extend([left, up, right, down].iter().filter(|&&at| stuck[index(at)]));
            }
        }
        Self::on_floor(level, start, level.floor().filter(|&at| !stuck[index(at)]).collect())
    }

    /// `floor` is in reading order and holds the player.
    fn on_floor(level: &Level, start: &Position, floor: Vec<Square>) -> Self {
        let columns = floor.iter().map(|square| square.x);
        let (left, right) = (columns.clone().min().unwrap_or(1), columns.max().unwrap_or(1));
        let mut grid = Self {
            stride: u32::from(right - left) + 2,
            origin: Square::new(left - 1, floor[0].y),
            next: Vec::new(),
            ring: Vec::new(),
            islands: 0,
            floor: Vec::new(),
            goals: Vec::new(),
            boxes: Vec::new(),
            player: WALL,
        };
        let numbered = |keep: &dyn Fn(Square) -> bool| {
            floor.iter().filter(|&&at| keep(at)).map(|&at| grid.number(at)).collect()
        };
        (grid.floor, grid.goals, grid.boxes) = (
            numbered(&|_| true),
            numbered(&|at| level.is_goal(at)),
            numbered(&|at| start.has_box(at)),
        );
        grid.player = grid.number(start.player());
        grid.link(level, &floor);
        grid
    }

    /// Fills in the tables of neighbours.
    fn link(&mut self, level: &Level, floor: &[Square]) {
        let len = self.floor[floor.len() - 1] as usize + 1;
        let (width, height) = (level.width(), level.height());
        let index = |at: Square| usize::from(at.y) * usize::from(width) + usize::from(at.x);
        let around = |at: Square| {
            RING.map(|(x, y)| Square::new(at.x.wrapping_add_signed(x), at.y.wrapping_add_signed(y)))
        };
        let mut names = vec![WALL; usize::from(width) * usize::from(height)];
        floor.iter().for_each(|&square| names[index(square)] = self.number(square));
        for first in level.squares() {
            if names[index(first)] != WALL {
                continue;
            }
            let name = (len + self.islands) as Sq;
            self.islands += 1;
            names[index(first)] = name;
            let mut pending = vec![first];
            while let Some(square) = pending.pop() {
                for next in around(square) {
                    if next.x < width && next.y < height && names[index(next)] == WALL {
                        names[index(next)] = name;
                        pending.push(next);
                    }
                }
            }
        }
        (self.next, self.ring) = (vec![[WALL; 4]; len], vec![[WALL; 8]; len]);
        for (&square, &number) in floor.iter().zip(&self.floor) {
            let ring = around(square).map(|next| names[index(next)]);
            self.ring[number as usize] = ring;
            self.next[number as usize] =
                [0, 2, 4, 6].map(|at| if (ring[at] as usize) < len { ring[at] } else { WALL });
        }
    }

    /// One more than the highest square number.
    #[inline]
    pub fn len(&self) -> usize {
        self.next.len()
    }

    /// The words in a bitboard, if a row fits in one.
    pub fn small_words(&self) -> Option<usize> {
        (self.stride < 64).then(|| self.len().div_ceil(64))
    }

    /// The number of a floor square.
    pub fn number(&self, square: Square) -> Sq {
        u32::from(square.y - self.origin.y) * self.stride + u32::from(square.x - self.origin.x)
    }

    pub fn square(&self, number: Sq) -> Square {
        let (x, y) = (number % self.stride, number / self.stride);
        Square::new(self.origin.x + x as u16, self.origin.y + y as u16)
    }

    /// The steps between two squares if nothing is in the way.
    #[inline]
    pub fn distance(&self, one: Sq, other: Sq) -> u32 {
        (one % self.stride).abs_diff(other % self.stride)
            + (one / self.stride).abs_diff(other / self.stride)
    }

    /// The neighbour in `direction`, or [`WALL`].
    #[inline]
    pub fn next(&self, square: Sq, direction: Direction) -> Sq {
        self.next[square as usize][direction as usize]
    }

    /// The way from `square` to `neighbour`, if they share a side.
    #[inline]
    pub fn direction(&self, square: Sq, neighbour: Sq) -> Option<Direction> {
        Direction::ALL.into_iter().find(|&direction| self.next(square, direction) == neighbour)
    }

    #[inline]
    pub fn neighbours(&self, square: Sq) -> [Sq; 4] {
        self.next[square as usize]
    }

    /// The eight squares around, clockwise from the left. A wall shows as [`len`](Self::len) plus
    /// the number of its island.
    #[inline]
    pub fn ring(&self, square: Sq) -> &[Sq; 8] {
        &self.ring[square as usize]
    }

    /// Breadth-first search from the squares in `queue`, up to the first that `is_wanted`. `enter` is
    /// offered each step as (from, direction, to), and says whether it reaches a new square.
    #[inline]
    pub fn breadth_first(
        &self,
        queue: &mut Vec<Sq>,
        is_wanted: impl Fn(Sq) -> bool,
        mut enter: impl FnMut(Sq, Direction, Sq) -> bool,
    ) -> Option<Sq> {
        for head in 0.. {
            let square = *queue.get(head)?;
            if is_wanted(square) {
                return Some(square);
            }
            for (direction, next) in Direction::ALL.into_iter().zip(self.neighbours(square)) {
                if enter(square, direction, next) {
                    queue.push(next);
                }
            }
        }
        None
    }

    /// The step of the box on `from` with the player on its `side`. Either square may be a wall.
    #[inline]
    pub fn step(&self, way: Way, from: Sq, side: Direction) -> MacroMove {
        let to = self.next(from, way.heading(side));
        MacroMove { from, to, player: self.next(to, side) }
    }

    /// Where the boxes of a search in this way must end.
    pub fn targets(&self, way: Way) -> &[Sq] {
        match way {
            Way::Push => &self.goals,
            Way::Pull => &self.boxes,
        }
    }

    /// The plain position with these boxes, and those of `start` that were trimmed away.
    pub fn position(&self, start: &Position, boxes: &[Sq], player: Sq) -> Position {
        let moving: Vec<Square> = self.boxes.iter().map(|&at| self.square(at)).collect();
        let stuck = start.boxes().iter().copied().filter(|at| moving.binary_search(at).is_err());
        let boxes = stuck.chain(boxes.iter().map(|&at| self.square(at)));
        Position::new(self.square(player), boxes.collect())
    }
}
