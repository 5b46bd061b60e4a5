//! Turns a solution into as few macro moves as can easily be found, which is how a search would
//! play it. A shortened solution moves its boxes a little at a time, to save walking.

use crate::sokoban::Direction;
use crate::sokoban::solver::board::{Board, BoxPaths, MacroMove, State, Way, Words};

/// Two moves of one box are joined only if fewer than this many lie between.
const FARTHEST_JOIN: usize = 16;

/// The positions between the macro moves of `solution`, with its start and its end.
pub(super) fn positions<W: Words>(board: &Board<W>, solution: &[Direction]) -> Vec<State<W>> {
    let mut line = Line::new(board, solution);
    while (0..line.moves.len()).filter(|&first| line.join(first).is_some()).count() > 0 {}
    line.states.dedup();
    line.states
}

struct Line<'a, W> {
    board: &'a Board<W>,
    paths: BoxPaths,
    moves: Vec<MacroMove>,
    /// The position before each move, and after the last.
    states: Vec<State<W>>,
}

impl<'a, W: Words> Line<'a, W> {
    fn new(board: &'a Board<W>, solution: &[Direction]) -> Self {
        let (mut moves, mut states) = (Vec::new(), vec![board.start.clone()]);
        let mut player = board.grid.player;
        for &direction in solution {
            player = board.grid.next(player, direction);
            let state = &states[moves.len()];
            if state.boxes.has(player) {
                let push = board.grid.step(Way::Push, player, direction.opposite());
                states.push(board.after_step(state, push));
                moves.push(push);
            }
        }
        Self { board, paths: BoxPaths::new(board, Way::Push), moves, states }
    }

    /// Makes move `first` and the next one of its box at once, before or after those between.
    fn join(&mut self, first: usize) -> Option<()> {
        let MacroMove { from, to, .. } = *self.moves.get(first)?;
        let later = self.moves[first + 1..].iter().take(FARTHEST_JOIN);
        let second = first + 1 + later.into_iter().position(|next| next.from == to)?;
        let joined = [MacroMove { from, ..self.moves[second] }];
        let between = &self.moves[first + 1..second];
        let orders = [[between, &joined].concat(), [&joined, between].concat()];
        let (moves, states) = orders.into_iter().find_map(|moves| {
            let states = self.play(self.states[first].clone(), &moves)?;
            (states.last() == self.states.get(second + 1)).then_some((moves, states))
        })?;
        self.moves.splice(first..=second, moves);
        self.states.splice(first + 1..=second + 1, states);
        Some(())
    }

    /// The position after each of `moves`, if all can be made.
    fn play(&mut self, mut state: State<W>, moves: &[MacroMove]) -> Option<Vec<State<W>>> {
        let board = self.board;
        let play = |&MacroMove { from, to, player }: &MacroMove| {
            let rest = &state.boxes - &board.set([from]);
            (state.boxes.has(from) && !rest.has(to) && !rest.has(player)).then_some(())?;
            let after = board.state(state.boxes.moved(from, to), player);
            self.paths.obstacles.set_boxes(&board.grid, rest.iter());
            let start = (from, board.sides_in(&state.reach, from));
            let end = (to, board.sides_in(&after.reach, to));
            self.paths.search_for(&board.grid, start, &(&board.live - &rest), end)?;
            state = after.clone();
            Some(after)
        };
        moves.iter().map(play).collect()
    }
}
