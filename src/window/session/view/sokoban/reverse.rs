//! Reverse play: pulling the boxes from the goals towards where they start.
//!
//! The timeline holds the forward moves that lead from the position on the board to the solved
//! one, and each pull adds a push to their front. So reverse play needs no drawing of its own.

use engine::sokoban::walk::walk;
use engine::sokoban::{Direction, Level, Position, Square, Step};
use engine::{Ending, Move, Puzzle, State, directions};

use super::Route;
use crate::timeline::Timeline;
use crate::window::session::view::{BoardView, ShownLine};

impl BoardView {
    /// With no `ending` yet, every box is on a goal.
    pub fn load_ending(&mut self, ending: Option<Ending>) {
        let Puzzle::Sokoban(level) = self.puzzle() else { return };
        let is_free = |&square: &Square| !level.is_goal(square);
        let player = [level.start().player()].into_iter().chain(level.floor()).find(is_free);
        let player = player.expect("there is more floor than boxes");
        let state = State::Sokoban(Position::new(player, level.goals().to_vec()));
        let Ending { state, moves } = ending.unwrap_or(Ending { state, moves: Vec::new() });
        self.load(ShownLine::Reverse, &[]);
        self.timeline = Timeline::starting_at(self.puzzle().clone(), state, &moves);
    }

    /// All that has been played in reverse, including the pulls that are undone.
    pub fn ending(&self) -> Option<Ending> {
        let has_pulls = self.timeline.tallies()[self.timeline.len()].key_moves > 0;
        has_pulls.then(|| Ending {
            state: self.timeline.state_at(0),
            moves: self.timeline.moves().to_vec(),
        })
    }

    /// In reverse play, how many pulls lead to the position on the board.
    pub fn pulls(&self) -> usize {
        let tallies = self.timeline.tallies();
        tallies[self.timeline.len()].key_moves - tallies[self.timeline.cursor()].key_moves
    }

    /// A solution may end with the player anywhere, so until the first pull they can jump.
    pub(super) fn jump(&mut self, level: &Level, target: Square) {
        if self.pulls() == 0 && level.is_floor(target) && !level.is_goal(target) {
            let state = State::Sokoban(Position::new(target, level.goals().to_vec()));
            self.load_ending(Some(Ending { state, moves: Vec::new() }));
        }
    }

    /// Follows `route`, in which a push stands for a pull. If that cannot be done, nothing changes.
    pub(super) fn go_backwards(&mut self, route: &Route) {
        let Some((level, mut position)) = self.sokoban() else { return };
        if !route.iter().all(|&(way, step)| level.take_back(&mut position, way.opposite(), step)) {
            return;
        }
        // The walk before the first pull would come after the last push, where it is of no use.
        let mut idle = 0;
        if self.pulls() == 0 {
            self.timeline = Timeline::starting_at(self.puzzle().clone(), self.state(), &[]);
            idle = route.iter().position(|&(_, step)| step == Step::Push).unwrap_or(0);
        }
        self.begin_gesture(route.len() - idle);
        let new = route[idle..].iter().rev().map(|&(way, _)| Move::Sokoban(way.opposite()));
        let old = &self.timeline.moves()[self.timeline.cursor()..];
        let moves: Vec<Move> = new.chain(old.iter().copied()).collect();
        self.timeline =
            Timeline::starting_at(self.puzzle().clone(), State::Sokoban(position), &moves);
        self.timeline.seek((route.len() - idle) as f64);
        self.timeline.go_to(0, self.puzzle().game().brisk_speed);
    }

    /// Looks for a position in which forward and reverse play meet. Returns how many of the
    /// `forward` moves lead there, and the moves that solve the level from there.
    pub fn join(&self, forward: &[Move], ending: &Ending) -> Option<(usize, Vec<Move>)> {
        let (Puzzle::Sokoban(level), State::Sokoban(start)) = (self.puzzle(), &ending.state) else {
            return None;
        };
        let (forward, backward) = (directions(forward), directions(&ending.moves));
        let meet = |from: &Position, to: &Position, rest: usize| {
            let way = (from.boxes() == to.boxes()).then(|| walk(level, from, to.player()))??;
            Some(way.iter().chain(&backward[rest..]).copied().map(Move::Sokoban).collect())
        };
        let before_pushes = || before_pushes(level, start, &backward);
        let (first_push, backward_tip) = before_pushes().next()?;
        let mut forward_tip = level.start().clone();
        for (count, way) in (0..).zip(forward.iter().map(Some).chain([None])) {
            // The earliest meeting makes the shortest solution.
            if let Some(rest) = meet(&forward_tip, &backward_tip, first_push) {
                return Some((count, rest));
            }
            way.map(|&way| level.apply(&mut forward_tip, way)).transpose().ok()?;
        }
        let rests = before_pushes().filter_map(|(index, to)| meet(&forward_tip, &to, index));
        Some((forward.len(), rests.last()?))
    }
}

/// For each push among `moves`, its index and the position before it.
fn before_pushes(
    level: &Level,
    start: &Position,
    moves: &[Direction],
) -> impl Iterator<Item = (usize, Position)> {
    let mut position = start.clone();
    moves.iter().enumerate().filter_map(move |(index, &way)| {
        let before = position.has_box(position.player().step(way)).then(|| position.clone());
        level.apply(&mut position, way).ok().and(Some((index, before?)))
    })
}
