//! Macro moves: every place that one box can be taken to while the others stay put.

use crate::sokoban::solver::board::{
    Bitboard, Board, BoxPaths, BoxPlace, Cut, Grid, MacroMove, Mark, Sides, Sq, State, Way, Words,
    each_side,
};

/// How freely the player can walk among the boxes. Lower is better.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Connectivity {
    /// The connected parts of the free floor.
    pub regions: u32,
    /// The ways round an island of wall that boxes have closed.
    pub loops: u32,
}

/// A macro move and what it leads to.
#[derive(Clone, Copy, Debug)]
pub(super) struct GeneratedMove {
    pub macro_move: MacroMove,
    pub connectivity: Connectivity,
    pub steps: u32,
    /// The box can be brought back, so the macro move cannot lose the level.
    pub is_reversible: bool,
    /// The box's square before the last step.
    pub via: Sq,
    /// Where it ends: the blocked places of its ring, what it cuts, and the player's sides.
    pub around: u8,
    pub cut: Cut,
    pub sides: Sides,
}

pub(super) struct MoveGenerator {
    way: Way,
    paths: BoxPaths,
    pending: Vec<(Sq, Sides)>,
    /// The connectivity of the latest state, and its macro moves grouped by box, nearest first.
    pub connectivity: Connectivity,
    pub moves: Vec<GeneratedMove>,
}

impl MoveGenerator {
    pub fn new<W: Words>(board: &Board<W>, way: Way) -> Self {
        Self {
            way,
            paths: BoxPaths::new(board, way),
            pending: Vec::new(),
            connectivity: Connectivity::default(),
            moves: Vec::new(),
        }
    }

    /// Finds the macro moves of the boxes in `among` that keep to `live` squares. Returns the work
    /// done.
    pub fn generate<W: Words>(
        &mut self,
        board: &Board<W>,
        state: &State<W>,
        among: &Bitboard<W>,
        live: &Bitboard<W>,
    ) -> u64 {
        let grid = &board.grid;
        self.paths.obstacles.set_boxes(grid, state.boxes.iter());
        let regions = 1 + board.count_regions(&(&board.floor - &state.boxes - &state.reach)) as u32;
        self.connectivity =
            Connectivity { regions, loops: self.paths.obstacles.closed_loops(grid) as u32 };
        self.moves.clear();
        let movable = board.all_movable(self.way, state) & among;
        let is_dispensable =
            |&at: &Sq| self.paths.obstacles.is_dispensable(at, board.sides_in(&state.reach, at));
        let dispensable = board.set(movable.iter().filter(is_dispensable));
        let (open, mut work) = (live - &state.boxes, 4 * board.flood_work());
        // These go first, while the clusters that counted the loops still hold.
        for from in dispensable.iter() {
            self.paths.obstacles.toggle_dispensable(grid, from);
            work += self.generate_from(board, state, from, &open);
            self.paths.obstacles.toggle_dispensable(grid, from);
        }
        for from in (movable - &dispensable).iter() {
            self.paths.obstacles.remove(grid, from);
            work += 10 * grid.boxes.len() as u64 + self.generate_from(board, state, from, &open);
            self.paths.obstacles.add(grid, from);
        }
        work
    }

    /// The blocked places of the ring around `square` in the latest state.
    #[inline]
    pub fn around(&self, square: Sq) -> u8 {
        self.paths.obstacles.around(square)
    }

    /// Adds the moves of the box on `from`, which the caller has taken out of the obstacles.
    #[inline]
    fn generate_from<W: Words>(
        &mut self,
        board: &Board<W>,
        state: &State<W>,
        from: Sq,
        open: &Bitboard<W>,
    ) -> u64 {
        let mut open = open.clone();
        open.insert(from);
        let start = (from, board.sides_in(&state.reach, from));
        self.paths.search(&board.grid, start, &open, |_, _| false);
        self.mark_returns(&board.grid);
        self.collect(board, from);
        100 + 50 * self.paths.places.len() as u64
    }

    /// Marks the places from which the box can get back, by searching backwards from its start.
    fn mark_returns(&mut self, grid: &Grid) {
        let BoxPlace { square, sides, .. } = self.paths.places[0];
        let start = &mut self.paths.marks[square as usize];
        (start.cut, start.returning) = (self.paths.obstacles.cut(grid, square), sides);
        self.pending.push((square, sides));
        while let Some((square, sides)) = self.pending.pop() {
            for side in each_side(sides) {
                let to = grid.next(square, self.way.opposite().heading(side)) as usize;
                let (mark, bit) = (&mut self.paths.marks[to], 1 << side as u8);
                if mark.reached & !mark.returning & bit != 0 {
                    let sides = mark.cut.joined(bit);
                    mark.returning |= sides;
                    self.pending.push((to as Sq, sides));
                }
            }
        }
    }

    /// Turns the places that the box has reached into moves.
    fn collect<W: Words>(&mut self, board: &Board<W>, from: Sq) {
        let lifted = self.paths.marks[from as usize].cut;
        let Connectivity { regions, loops } = self.connectivity;
        for &BoxPlace { square: to, sides, steps, parent } in &self.paths.places[1..] {
            let Mark { cut, returning, .. } = self.paths.marks[to as usize];
            // A box that fills a block of two by two never moves again.
            let blocked = self.paths.obstacles.around(to);
            let blocks = blocked & blocked.rotate_right(1) & blocked.rotate_right(2) & 0b0101_0101;
            if self.way == Way::Push && blocks != 0 && !board.goals.has(to) {
                continue;
            }
            let player = board.grid.neighbours(to)[sides.trailing_zeros() as usize % 4];
            let connectivity = Connectivity {
                regions: regions.saturating_add_signed((cut.regions - lifted.regions).into()),
                loops: loops.saturating_add_signed((cut.loops - lifted.loops).into()),
            };
            let is_reversible = returning & sides != 0;
            let macro_move = MacroMove { from, to, player };
            let (via, around) = (self.paths.places[parent as usize].square, blocked);
            self.moves.push(GeneratedMove {
                macro_move,
                connectivity,
                steps,
                is_reversible,
                via,
                around,
                cut,
                sides,
            });
        }
    }
}
