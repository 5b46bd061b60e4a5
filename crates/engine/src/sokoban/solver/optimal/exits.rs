//! The squares on which boxes vanish in a relaxed level, and what each step on the way there costs.

use crate::sokoban::Direction;
use crate::sokoban::solver::board::{Bitboard, Board, MacroMove, NEVER, Sq, State, Way, Words};
use crate::sokoban::solver::heuristic::Surplus;

pub(super) struct Exits<W> {
    pub way: Way,
    pub squares: Bitboard<W>,
    /// For each square of a box and side of the player. `NEVER` for a step that no solution has.
    costs: Vec<[u16; 4]>,
    /// For each side, the squares from which a step costs nothing.
    costless: [Bitboard<W>; 4],
    /// The positions that the search for one box's way out has yet to try, each with that box.
    pending: Vec<(Sq, State<W>)>,
}

impl<W: Words> Exits<W> {
    /// A pushed box vanishes as it enters the `zone`, which holds the goals. A pulled one vanishes
    /// as it leaves the zone or reaches a square where some box starts. Pulling pays only for steps
    /// within the zone, so no push is paid for in both ways.
    pub fn new(board: &Board<W>, surplus: &Surplus, way: Way, zone: &Bitboard<W>) -> Self {
        let cost = |square: Sq, side: Direction| {
            let pushed_from = if way == Way::Push { square } else { board.grid.next(square, side) };
            let cost = surplus.of(pushed_from, side);
            if way == Way::Push || zone.has(pushed_from) || cost == NEVER { cost } else { 0 }
        };
        let row = |square: Sq| Direction::ALL.map(|side| cost(square, side));
        let costless =
            |side| board.set(board.live.iter().filter(|&square| cost(square, side) == 0));
        let squares = match way {
            Way::Push => zone.clone(),
            Way::Pull => (&board.floor - zone) | &board.start.boxes,
        };
        Self {
            way,
            squares: squares & &board.live,
            costs: (0..board.grid.len() as Sq).map(row).collect(),
            costless: Direction::ALL.map(costless),
            pending: Vec::new(),
        }
    }

    /// None for a step that no solution has.
    pub fn cost(&self, board: &Board<W>, step: MacroMove) -> Option<u32> {
        let side = board.grid.direction(step.to, step.player)?;
        Some(self.costs[step.from as usize][side as usize]).filter(|&it| it != NEVER).map(u32::from)
    }

    /// `state` without the boxes that can leave at no cost, one after another.
    pub fn cleared(&mut self, board: &Board<W>, state: &State<W>) -> State<W> {
        let mut state = board.with_only(state, &state.boxes - &self.squares);
        loop {
            let leading_out = self.leading_out(board, &state.boxes);
            let candidates = board.union_of_sides(
                #[inline(always)]
                |side| {
                    board.movable(self.way, &state, side)
                        & &self.one_step_before(board, &leading_out, side)
                },
            );
            let count = state.boxes.count();
            for square in candidates.iter() {
                if self.can_leave(board, &state, square, &leading_out) {
                    state = board.with_only(&state, &state.boxes - &board.set([square]));
                }
            }
            if state.boxes.count() == count {
                return state;
            }
        }
    }

    /// The squares from which a step that costs nothing, with the player on `side`, leads to `squares`.
    #[inline(always)]
    fn one_step_before(
        &self,
        board: &Board<W>,
        squares: &Bitboard<W>,
        side: Direction,
    ) -> Bitboard<W> {
        board.shifted(squares, self.way.heading(side).opposite()) & &self.costless[side as usize]
    }

    /// The free squares from which steps that cost nothing lead out, if the player can be anywhere.
    fn leading_out(&self, board: &Board<W>, boxes: &Bitboard<W>) -> Bitboard<W> {
        let mut squares = self.squares.clone();
        loop {
            let more = board.union_of_sides(
                #[inline(always)]
                |side| self.one_step_before(board, &squares, side),
            ) - boxes;
            if more.is_within(&squares) {
                return squares;
            }
            squares |= &more;
        }
    }

    fn can_leave(
        &mut self,
        board: &Board<W>,
        state: &State<W>,
        square: Sq,
        leading_out: &Bitboard<W>,
    ) -> bool {
        let mut untried = self.costless.clone();
        self.pending.clear();
        self.pending.push((square, state.clone()));
        while let Some((square, state)) = self.pending.pop() {
            for side in Direction::ALL {
                let step = board.grid.step(self.way, square, side);
                let is_possible = leading_out.has(step.to)
                    && state.reach.has(board.grid.next(square, side))
                    && (self.way == Way::Push || state.reach.has(step.player));
                if is_possible && untried[side as usize].take(square) {
                    if self.squares.has(step.to) {
                        return true;
                    }
                    self.pending.push((step.to, board.after_step(&state, step)));
                }
            }
        }
        false
    }
}
