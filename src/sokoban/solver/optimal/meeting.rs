//! Breadth-first search by single moves from both ends, for the fewest moves.
//!
//! The bound that guides A* counts no walking, so it says little on open, crowded levels. There it
//! is better that each end need go only half the way. Whole layers are expanded in turn, so the
//! first meeting is a shortest solution.

use super::Progress;
use crate::search::{Budget, Reservation, Stop};
use crate::sokoban::Direction;
use crate::sokoban::solver::bits::{Bits, Words};
use crate::sokoban::solver::board::Board;
use crate::sokoban::solver::grid::{Sq, WALL, Way};
use crate::sokoban::solver::store::{Id, Store};

pub(crate) struct Meeting<'a, W> {
    board: &'a Board<W>,
    store: Store,
    /// For each state, the way that found it and its parent, which for a root is itself.
    origins: Vec<(Way, Id)>,
    /// The newest layer of each way.
    fronts: [Vec<Id>; 2],
    /// The way whose turn it is, and what is left of the layer that it is expanding.
    turn: (Way, Vec<Id>),
    /// No solution has fewer moves.
    pub lower_bound: u32,
    memory: Reservation<'a>,
}

impl<'a, W: Words> Meeting<'a, W> {
    /// The board must not be solved already.
    pub fn new(board: &'a Board<W>, budget: Budget<'a>) -> Result<Self, Stop> {
        let (mut store, mut origins) = (Store::new(&board.grid), Vec::new());
        // A shortest solution ends with a push, so beside a box.
        let last_squares = board.beside(&board.goals) & &(&board.floor - &board.goals);
        let memory = budget.reserve((last_squares.count() + 1) * board.floor.bytes())?;
        let ends = [
            (Way::Push, &board.start.boxes, board.set([board.grid.player])),
            (Way::Pull, &board.goals, last_squares),
        ];
        let fronts = ends.map(|(way, boxes, players)| {
            let ids: Vec<Id> = players.iter().map(|player| store.insert(boxes, player).0).collect();
            origins.extend(ids.iter().map(|&id| (way, id)));
            ids
        });
        let turn = (Way::Push, Vec::new());
        Ok(Self { board, store, origins, fronts, turn, lower_bound: 0, memory })
    }

    pub fn states(&self) -> usize {
        self.origins.len()
    }

    /// Expands up to `count` states.
    pub fn advance(&mut self, count: usize, budget: Budget<'_>) -> Result<Progress, Stop> {
        let between_checks = if W::SMALL { 512 } else { 4 };
        for turn in 0..count {
            if turn % between_checks == 0 {
                budget.check()?;
                self.memory.resize(self.store.bytes() + 16 * self.origins.len())?;
            }
            if self.turn.1.is_empty() {
                let way = if self.fronts[0].len() <= self.fronts[1].len() {
                    Way::Push
                } else {
                    Way::Pull
                };
                self.turn = (way, std::mem::take(&mut self.fronts[way as usize]));
                self.lower_bound += 1;
            }
            let Some(id) = self.turn.1.pop() else { return Ok(Progress::NoneShorter) };
            if let Some(met) = self.expand(id) {
                let (pushed, pulled) = if self.turn.0 == Way::Push { (id, met) } else { (met, id) };
                return Ok(Progress::Solved(self.moves(pushed, pulled)));
            }
        }
        Ok(Progress::Searching)
    }

    /// Returns a state of the other way that is one move off, if there is one.
    fn expand(&mut self, id: Id) -> Option<Id> {
        let (board, way) = (self.board, self.turn.0);
        let (boxes, player) = (self.store.boxes::<W>(id), self.store.player(id));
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

    fn reach(&mut self, boxes: &Bits<W>, player: Sq, parent: Id) -> Option<Id> {
        let (way, (id, is_new)) = (self.turn.0, self.store.insert(boxes, player));
        if is_new {
            self.origins.push((way, parent));
            self.fronts[way as usize].push(id);
        }
        (!is_new && self.origins[id as usize].0 != way).then_some(id)
    }

    fn moves(&self, pushed: Id, pulled: Id) -> Vec<Direction> {
        let parent = |&id: &Id| Some(self.origins[id as usize].1).filter(|&parent| parent != id);
        let mut path: Vec<Id> = std::iter::successors(Some(pushed), parent).collect();
        path.reverse();
        path.extend(std::iter::successors(Some(pulled), parent));
        let step = |two: &[Id]| {
            self.board.grid.direction(self.store.player(two[0]), self.store.player(two[1]))
        };
        path.windows(2).filter_map(step).collect()
    }
}
