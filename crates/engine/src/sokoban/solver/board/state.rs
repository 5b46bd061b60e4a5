//! A grid with its bitboards: walking, regions and single steps, for either way of searching.

use std::hash::{Hash, Hasher};

use super::bitboard::{Bitboard, Words};
use super::grid::{Grid, MacroMove, Sq, WALL, Way};
use super::obstacles::{Obstacles, Sides, may_cut};
use super::single_box::{NEVER, SingleBox};
use crate::sokoban::Direction;

/// Squares times boxes: a board of 50 by 50 with 400 boxes, or of 200 by 200 with 20.
const MAX_PLANNING_SIZE: usize = 1_200_000;

/// A position, up to walking.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct State<W> {
    pub boxes: Bitboard<W>,
    /// Every square that the player can walk to.
    pub reach: Bitboard<W>,
}

impl<W: Words> State<W> {
    /// The square that stands for the player's region.
    #[inline]
    pub fn player(&self) -> Sq {
        self.reach.first().unwrap_or(WALL)
    }

    #[inline]
    pub fn key(&self) -> u64 {
        key(self.boxes.words(), self.player())
    }
}

impl<W: Words> Hash for State<W> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.key());
    }
}

/// A well-mixed hash of boxes and player.
#[inline]
pub(crate) fn key(boxes: &[u64], player: Sq) -> u64 {
    let mix = |hash: u64, word: &u64| {
        let product = u128::from(hash ^ word) * 0x9e37_79b9_7f4a_7c15;
        (product >> 64) as u64 ^ product as u64
    };
    boxes.iter().fold(mix(0x243f_6a88_85a3_08d3, &u64::from(player)), mix)
}

/// A fixed random number for each input.
pub(crate) fn scramble(value: u64) -> u64 {
    key(&[value], 0)
}

/// What every search knows about the level.
#[derive(Debug)]
pub(crate) struct Board<W> {
    pub grid: Grid,
    pub walls: Obstacles,
    pub floor: Bitboard<W>,
    pub goals: Bitboard<W>,
    pub start: State<W>,
    /// The squares that a box can get to and can leave for a goal. No solution uses another.
    pub live: Bitboard<W>,
}

impl<W: Words> Board<W> {
    pub fn new(grid: Grid) -> Self {
        let set = |squares: &[Sq]| {
            let mut set = Bitboard::empty(grid.len());
            set.extend(squares.iter().copied());
            set
        };
        let single = SingleBox::new(&grid, &[]);
        let [ahead, behind] =
            [Way::Push, Way::Pull].map(|way| single.distances(way, grid.targets(way)));
        let mut live = set(&[]);
        let is_live = |&at: &Sq| ahead[at as usize].max(behind[at as usize]) != NEVER;
        live.extend(grid.floor.iter().copied().filter(is_live));
        let start = State { boxes: set(&grid.boxes), reach: set(&[]) };
        let mut board = Self {
            walls: Obstacles::new(&grid),
            floor: set(&grid.floor),
            goals: set(&grid.goals),
            start,
            live,
            grid,
        };
        board.start = board.state(board.start.boxes.clone(), board.grid.player);
        board
    }

    #[inline]
    pub fn set(&self, squares: impl IntoIterator<Item = Sq>) -> Bitboard<W> {
        let mut set = self.floor.cleared();
        set.extend(squares);
        set
    }

    /// Whether there is time to go over the board once for each box, as plans and the deeper
    /// deadlock tests do again and again. Vaster levels get the lean searches only.
    pub fn allows_planning(&self) -> bool {
        self.grid.len() * (self.grid.boxes.len() + 8) <= MAX_PLANNING_SIZE
    }

    /// The work of one flood fill, by which other work on bitboards is measured.
    #[inline]
    pub fn flood_work(&self) -> u64 {
        self.floor.words().len() as u64 * if W::SMALL { 20 } else { 100 }
    }

    /// Where the boxes of a search in this way must end.
    #[inline]
    pub fn targets(&self, way: Way) -> &Bitboard<W> {
        match way {
            Way::Push => &self.goals,
            Way::Pull => &self.start.boxes,
        }
    }

    /// Where a search in this way begins. The player may finish in any region beside a box.
    pub fn roots(&self, way: Way) -> Vec<State<W>> {
        if way == Way::Push {
            return vec![self.start.clone()];
        }
        let regions = self.regions(&self.floor - &self.goals);
        regions.map(|reach| State { boxes: self.goals.clone(), reach }).collect()
    }

    /// Whether a search in this way has arrived.
    #[inline]
    pub fn is_end(&self, way: Way, state: &State<W>) -> bool {
        state.boxes == *self.targets(way) && (way == Way::Push || state.reach.has(self.grid.player))
    }

    #[inline]
    pub fn state(&self, boxes: Bitboard<W>, player: Sq) -> State<W> {
        let reach = self.flood(self.set([player]), &(&self.floor - &boxes));
        State { boxes, reach }
    }

    /// `state` with only these of its `boxes`.
    #[inline]
    pub fn with_only(&self, state: &State<W>, boxes: Bitboard<W>) -> State<W> {
        State { reach: self.flood(state.reach.clone(), &(&self.floor - &boxes)), boxes }
    }

    /// The sides of `square` that lie in `reach`.
    #[inline]
    pub fn sides_in(&self, reach: &Bitboard<W>, square: Sq) -> Sides {
        let neighbours = self.grid.neighbours(square);
        neighbours.iter().rev().fold(0, |sides, &next| sides << 1 | Sides::from(reach.has(next)))
    }

    /// The squares of `free` that are joined to `seeds`, which lie within it.
    #[inline]
    pub fn flood(&self, mut seeds: Bitboard<W>, free: &Bitboard<W>) -> Bitboard<W> {
        if W::SMALL {
            seeds.flood(free, self.grid.stride);
            return seeds;
        }
        // On a large board, sweeping every word once for each step of the longest walk is slower.
        let mut unreached = free - &seeds;
        let mut edge: Vec<Sq> = (self.beside(&unreached) & &seeds).iter().collect();
        self.grid.breadth_first(&mut edge, |_| false, |_, _, next| unreached.take(next));
        unreached ^ free | &seeds
    }

    /// The connected parts of `free`.
    #[inline]
    pub fn regions(&self, mut free: Bitboard<W>) -> impl Iterator<Item = Bitboard<W>> {
        std::iter::from_fn(move || {
            let region = self.flood(self.set([free.first()?]), &free);
            free -= &region;
            Some(region)
        })
    }

    /// The number of connected parts of `free`.
    #[inline]
    pub fn count_regions(&self, free: &Bitboard<W>) -> usize {
        let larger = self.beside(free) & free;
        (free - &larger).count() + self.regions(larger).count()
    }

    /// `squares`, each moved one step in `direction`. Some may land on walls.
    #[inline(always)]
    pub fn shifted(&self, squares: &Bitboard<W>, direction: Direction) -> Bitboard<W> {
        match direction {
            Direction::Left => squares.earlier(1),
            Direction::Up => squares.earlier(self.grid.stride),
            Direction::Right => squares.later(1),
            Direction::Down => squares.later(self.grid.stride),
        }
    }

    /// The squares and walls that share a side with one of `squares`.
    #[inline]
    pub fn beside(&self, squares: &Bitboard<W>) -> Bitboard<W> {
        let stride = self.grid.stride;
        squares.earlier(1) | &squares.later(1) | &squares.earlier(stride) | &squares.later(stride)
    }

    /// `area` and the floor beside it.
    #[inline]
    pub fn widened(&self, area: &Bitboard<W>) -> Bitboard<W> {
        self.beside(area) & &self.floor | area
    }

    /// The boxes that can take a step onto a live square, with the player on their `side`.
    #[inline(always)]
    pub fn movable(&self, way: Way, state: &State<W>, side: Direction) -> Bitboard<W> {
        let back = side.opposite();
        let standing = match way {
            Way::Push => {
                self.shifted(&state.reach, back) & &self.shifted(&(&self.live - &state.boxes), side)
            }
            Way::Pull => {
                self.shifted(&(self.shifted(&state.reach, back) & &state.reach & &self.live), back)
            }
        };
        standing & &state.boxes
    }

    /// The boxes that can take a step onto a live square.
    #[inline]
    pub fn all_movable(&self, way: Way, state: &State<W>) -> Bitboard<W> {
        self.union_of_sides(
            #[inline(always)]
            |side| self.movable(way, state, side),
        )
    }

    /// Written out rather than as a loop, so that each shift is compiled for its own direction.
    #[inline(always)]
    pub fn union_of_sides(&self, mut set: impl FnMut(Direction) -> Bitboard<W>) -> Bitboard<W> {
        set(Direction::Left) | &set(Direction::Up) | &set(Direction::Right) | &set(Direction::Down)
    }

    /// Appends the single steps that the boxes in `among` can take.
    #[inline]
    pub fn steps(
        &self,
        way: Way,
        state: &State<W>,
        among: &Bitboard<W>,
        steps: &mut Vec<MacroMove>,
    ) {
        for side in Direction::ALL {
            let boxes = self.movable(way, state, side) & among;
            steps.extend(boxes.iter().map(|from| self.grid.step(way, from, side)));
        }
    }

    /// The state after a single step.
    #[inline]
    pub fn after_step(&self, state: &State<W>, step: MacroMove) -> State<W> {
        let boxes = state.boxes.moved(step.from, step.to);
        if state.reach.has(step.to) && may_cut(self.blocked_around(&state.reach, step.to)) {
            return self.state(boxes, step.player);
        }
        // The old region is still in one piece, so it is a head start for the new one.
        let seeds = state.reach.moved(step.to, step.player);
        State { reach: self.flood(seeds, &(&self.floor - &boxes)), boxes }
    }

    /// The places in the ring around `square` that are not in `free`.
    #[inline]
    fn blocked_around(&self, free: &Bitboard<W>, square: Sq) -> u8 {
        let is_free =
            |next: Sq| free.has(if (next as usize) < self.grid.len() { next } else { WALL });
        let ring = self.grid.ring(square);
        ring.iter().rev().fold(0, |mask, &next| mask << 1 | u8::from(!is_free(next)))
    }

    /// The boxes that can never move again, whatever the others do: those that are left after
    /// taking away, over and over, every box with room for a step onto a live square.
    #[inline]
    pub fn frozen(&self, way: Way, boxes: &Bitboard<W>) -> Bitboard<W> {
        let mut frozen = boxes.clone();
        loop {
            let open = &self.floor - &frozen;
            let landing = &open & &self.live;
            let loose = self.union_of_sides(
                #[inline(always)]
                |side| {
                    let back = side.opposite();
                    match way {
                        Way::Push => self.shifted(&open, back) & &self.shifted(&landing, side),
                        Way::Pull => self.shifted(&(self.shifted(&open, back) & &landing), back),
                    }
                },
            );
            if !loose.meets(&frozen) {
                return frozen;
            }
            frozen -= &loose;
        }
    }

    /// The floor squares with walls on two opposite sides.
    pub fn doorways(&self) -> Bitboard<W> {
        let [left, up, right, down] = Direction::ALL.map(|side| self.shifted(&self.floor, side));
        let (across, along) = ((&left & &right) - &up - &down, (&up & &down) - &left - &right);
        (across | &along) & &self.floor
    }
}
