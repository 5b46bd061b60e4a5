//! Breadth-first search by single moves from both ends, for the fewest moves.
//!
//! The bound that guides A* counts no walking, so it says little on open, crowded levels. There it
//! is better that each end need go only half the way. Whole layers are expanded in turn, so the
//! first meeting is a shortest solution.

use super::search::{ProofEnd, ProofSearch};
use crate::search::{Budget, Reservation, Stop};
use crate::sokoban::Direction;
use crate::sokoban::solver::board::{Bitboard, Board, Sq, WALL, Way, Words};
use crate::sokoban::solver::table::{Id, Reached, TwoEndedStore};

/// States here are cheap, so a turn has this many times as many as one of A*.
const PACE: usize = 10;

pub(crate) struct BidirectionalMoves<'a, W> {
    board: &'a Board<W>,
    states: TwoEndedStore,
    /// The newest layer of each way.
    fronts: [Vec<Id>; 2],
    /// The way whose turn it is, and what is left of the layer that it is expanding.
    turn: (Way, Vec<Id>),
    lower_bound: u32,
    memory: Reservation<'a>,
}

impl<'a, W: Words> BidirectionalMoves<'a, W> {
    /// The board must not be solved already.
    pub fn new(board: &'a Board<W>, budget: Budget<'a>) -> Result<Self, Stop> {
        let mut states = TwoEndedStore::new(&board.grid);
        // A shortest solution ends with a push, so beside a box.
        let last_squares = board.beside(&board.goals) & &(&board.floor - &board.goals);
        let memory = budget.reserve((last_squares.count() + 1) * board.floor.bytes())?;
        let ends = [
            (Way::Push, &board.start.boxes, board.set([board.grid.player])),
            (Way::Pull, &board.goals, last_squares),
        ];
        let fronts = ends.map(|(way, boxes, players)| {
            players.iter().map(|player| states.add_root(way, boxes, player)).collect()
        });
        let turn = (Way::Push, Vec::new());
        Ok(Self { board, states, fronts, turn, lower_bound: 0, memory })
    }

    /// Returns the states of a solution, if the other end is one move off.
    fn expand(&mut self, id: Id) -> Option<Vec<Id>> {
        let (board, way) = (self.board, self.turn.0);
        let (boxes, player) = (self.states.store.boxes::<W>(id), self.states.store.player(id));
        for direction in Direction::ALL {
            let next = board.grid.next(player, direction);
            let is_free = next != WALL && !boxes.has(next);
            if is_free && let Some(met) = self.reach(&boxes, next, id) {
                return Some(met);
            }
            let (from, to) = match way {
                Way::Push => (next, board.grid.next(next, direction)),
                Way::Pull if is_free => (board.grid.next(player, direction.opposite()), player),
                Way::Pull => continue,
            };
            if boxes.has(from) && board.live.has(to) && !boxes.has(to) {
                let moved = boxes.moved(from, to);
                if board.frozen(way, &moved).is_within(board.targets(way))
                    && let Some(met) = self.reach(&moved, next, id)
                {
                    return Some(met);
                }
            }
        }
        None
    }

    fn reach(&mut self, boxes: &Bitboard<W>, player: Sq, parent: Id) -> Option<Vec<Id>> {
        match self.states.add_child(parent, boxes, player) {
            Reached::New(id) => self.fronts[self.turn.0 as usize].push(id),
            Reached::Again => {}
            Reached::Met(path) => return Some(path),
        }
        None
    }
}

impl<W: Words> ProofSearch for BidirectionalMoves<'_, W> {
    fn advance(&mut self, count: usize, _: u32, budget: Budget<'_>) -> Result<(), ProofEnd> {
        let between_checks = if W::SMALL { 512 } else { 4 };
        for turn in 0..count.saturating_mul(PACE) {
            if turn % between_checks == 0 {
                budget.check()?;
                self.memory.resize(self.states.bytes() + 2 * size_of::<Id>() * self.states())?;
            }
            if self.turn.1.is_empty() {
                let [forward, backward] = &self.fronts;
                let way = if forward.len() <= backward.len() { Way::Push } else { Way::Pull };
                self.turn = (way, std::mem::take(&mut self.fronts[way as usize]));
                self.lower_bound += 1;
            }
            let Some(id) = self.turn.1.pop() else { return Err(ProofEnd::NoneShorter) };
            if let Some(path) = self.expand(id) {
                let squares: Vec<Sq> =
                    path.iter().map(|&id| self.states.store.player(id)).collect();
                let step = |two: &[Sq]| self.board.grid.direction(two[0], two[1]);
                return Err(ProofEnd::Solved(squares.windows(2).filter_map(step).collect()));
            }
        }
        Ok(())
    }

    fn lower_bound(&self) -> u32 {
        self.lower_bound
    }

    fn states(&self) -> usize {
        self.states.len()
    }
}
