//! A list of moves and one fractional playhead on it. Knows no window and no specific puzzle.
//!
//! What is on screen is always "this state, that move, so far along", so playing backwards and
//! scrubbing need no animation of their own. Time enters only through [`Timeline::tick`].

use engine::{Move, Puzzle, State};

/// Keeping every state would cost gigabytes on a large level, so a timeline starts with at most
/// this many and replays from the nearest.
const CHECKPOINTS: usize = 512;
const SHORTEST_STRIDE: usize = 32;

/// A glide over many moves speeds up, to take no longer than this many would.
const LONGEST_GLIDE: f64 = 7.0;

/// Which way the playhead goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Heading {
    Forward,
    Backward,
}

/// What counts as one step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unit {
    Move,
    /// A move that can change what is placed, with those that lead up to it.
    KeyMove,
}

/// What the moves up to some point have achieved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Tally {
    pub placed: usize,
    pub key_moves: usize,
}

/// Everything that is needed to draw one instant.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Frame {
    pub state: State,
    /// The move that led to `state`.
    pub previous: Option<Move>,
    /// The move that leaves `state`.
    pub next: Option<Move>,
    /// How much of `next` is done, from 0 up to but not including 1.
    pub t: f32,
}

impl Frame {
    pub fn still(state: State) -> Self {
        Self { state, previous: None, next: None, t: 0.0 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Motion {
    Rest,
    Glide { target: usize, speed: f64 },
    Play(Heading),
}

#[derive(Clone, Debug)]
pub(crate) struct Timeline {
    puzzle: Puzzle,
    moves: Vec<Move>,
    /// One more than there are moves: the start has one too.
    tallies: Vec<Tally>,
    /// The states after 0, `stride`, 2 × `stride`… moves.
    checkpoints: Vec<State>,
    stride: usize,
    playhead: f64,
    motion: Motion,
}

impl Timeline {
    /// A timeline at the start of `moves`. It ends before the first illegal one.
    pub fn new(puzzle: Puzzle, moves: &[Move]) -> Self {
        let start = puzzle.start();
        Self::starting_at(puzzle, start, moves)
    }

    pub fn starting_at(puzzle: Puzzle, start: State, moves: &[Move]) -> Self {
        let mut timeline = Self {
            moves: Vec::with_capacity(moves.len()),
            tallies: vec![Tally { placed: puzzle.placed(&start), key_moves: 0 }],
            checkpoints: vec![start],
            stride: (moves.len() / CHECKPOINTS).max(SHORTEST_STRIDE),
            playhead: 0.0,
            motion: Motion::Rest,
            puzzle,
        };
        timeline.extend(moves);
        timeline
    }

    fn extend(&mut self, moves: &[Move]) {
        let mut state = self.state_at(self.len());
        let mut tally = self.tallies[self.len()];
        for &step in moves {
            let Ok(is_key) = self.puzzle.apply(&mut state, step) else { return };
            if is_key {
                tally.key_moves += 1;
                tally.placed = self.puzzle.placed(&state);
            }
            self.moves.push(step);
            self.tallies.push(tally);
            if self.len().is_multiple_of(self.stride) {
                self.checkpoints.push(state.clone());
            }
        }
    }

    /// Replaces everything after the cursor with `moves`, and glides through them.
    pub fn branch(&mut self, moves: &[Move], speed: f64) {
        let fork = self.cursor();
        self.moves.truncate(fork);
        self.tallies.truncate(fork + 1);
        self.checkpoints.truncate(fork / self.stride + 1);
        self.extend(moves);
        self.playhead = fork as f64;
        self.glide_to(self.len(), speed);
    }

    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    pub fn len(&self) -> usize {
        self.moves.len()
    }

    /// The tally after 0, 1, 2… moves.
    pub fn tallies(&self) -> &[Tally] {
        &self.tallies
    }

    pub fn playhead(&self) -> f64 {
        self.playhead
    }

    /// The number of moves that count as made. A step counts from the moment it is asked for.
    pub fn cursor(&self) -> usize {
        match self.motion {
            Motion::Glide { target, .. } => target,
            Motion::Rest | Motion::Play(_) => self.playhead.round() as usize,
        }
    }

    /// The moves up to the cursor.
    pub fn moves_made(&self) -> &[Move] {
        &self.moves[..self.cursor()]
    }

    pub fn is_moving(&self) -> bool {
        self.motion != Motion::Rest
    }

    pub fn playing(&self) -> Option<Heading> {
        match self.motion {
            Motion::Play(heading) => Some(heading),
            Motion::Rest | Motion::Glide { .. } => None,
        }
    }

    /// The state after `count` moves.
    pub fn state_at(&self, count: usize) -> State {
        let checkpoint = count / self.stride;
        let mut state = self.checkpoints[checkpoint].clone();
        for &step in &self.moves[checkpoint * self.stride..count] {
            self.puzzle.apply(&mut state, step).expect("a timeline holds only legal moves");
        }
        state
    }

    /// The number of moves up to and including key move `number`; all, if there is no such one.
    pub fn end_of_key_move(&self, number: usize) -> usize {
        self.tallies.partition_point(|tally| tally.key_moves < number).min(self.len())
    }

    /// How many moves the two timelines share at their start. None if they are the same.
    pub fn first_difference(&self, other: &Self) -> Option<usize> {
        let alike = self.moves.iter().zip(&other.moves).take_while(|(a, b)| a == b).count();
        (self.moves != other.moves).then_some(alike)
    }

    pub fn frame(&self) -> Frame {
        self.frame_at(self.playhead)
    }

    /// Past the end it is the last frame.
    pub fn frame_at(&self, playhead: f64) -> Frame {
        let playhead = playhead.min(self.len() as f64);
        let count = playhead as usize;
        Frame {
            state: self.state_at(count),
            previous: count.checked_sub(1).map(|index| self.moves[index]),
            next: self.moves.get(count).copied(),
            t: playhead.fract() as f32,
        }
    }

    /// Puts the playhead at `playhead` and leaves it there.
    pub fn seek(&mut self, playhead: f64) {
        self.playhead = playhead.clamp(0.0, self.len() as f64);
        self.motion = Motion::Rest;
    }

    /// Glides one step. Steps do not queue up while a key is held.
    pub fn step(&mut self, heading: Heading, unit: Unit, speed: f64) {
        let from = self.cursor();
        let target = match (heading, unit) {
            (Heading::Forward, Unit::Move) => (from + 1).min(self.len()),
            (Heading::Backward, Unit::Move) => from.saturating_sub(1),
            (Heading::Forward, Unit::KeyMove) => {
                self.end_of_key_move(self.tallies[from].key_moves + 1)
            }
            (Heading::Backward, Unit::KeyMove) => {
                self.end_of_key_move(self.tallies[from.saturating_sub(1)].key_moves)
            }
        };
        self.go_to(target, speed);
    }

    /// Glides until `target` moves are made. A glide still under way is finished at once.
    pub fn go_to(&mut self, target: usize, speed: f64) {
        let from = self.cursor();
        self.playhead = self.playhead.clamp(from.min(target) as f64, from.max(target) as f64);
        self.glide_to(target, speed);
    }

    /// Plays to the end, from the other end if it is already there.
    pub fn play(&mut self, heading: Heading) {
        if self.playhead == self.end(heading) {
            self.playhead = self.len() as f64 - self.playhead;
        }
        self.motion = Motion::Play(heading);
    }

    /// Comes to rest on a whole move.
    pub fn pause(&mut self, speed: f64) {
        let target = match self.motion {
            Motion::Play(Heading::Forward) => self.playhead.ceil() as usize,
            Motion::Play(Heading::Backward) => self.playhead as usize,
            Motion::Rest | Motion::Glide { .. } => self.cursor(),
        };
        self.glide_to(target, speed);
    }

    fn glide_to(&mut self, target: usize, speed: f64) {
        let distance = (target as f64 - self.playhead).abs();
        self.motion = Motion::Glide { target, speed: speed * (distance / LONGEST_GLIDE).max(1.0) };
    }

    fn end(&self, heading: Heading) -> f64 {
        if heading == Heading::Forward { self.len() as f64 } else { 0.0 }
    }

    /// Lets `seconds` pass. Playing goes at `speed` moves a second.
    pub fn tick(&mut self, seconds: f64, speed: f64) {
        let (target, speed) = match self.motion {
            Motion::Rest => return,
            Motion::Glide { target, speed } => (target as f64, speed),
            Motion::Play(heading) => (self.end(heading), speed),
        };
        let (distance, reach) = (target - self.playhead, seconds * speed);
        if distance.abs() <= reach {
            self.seek(target);
        } else {
            self.playhead += reach.copysign(distance);
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::{SeedableRng, seq::IndexedRandom};
    use rand_xoshiro::Xoshiro256PlusPlus;

    use super::Heading::{Backward, Forward};
    use super::*;
    use engine::rotation::{Turn, generate};
    use engine::sokoban::Direction::{Down, Left, Right, Up};
    use engine::sokoban::Level;

    fn corridor() -> Timeline {
        let level: Level = "########\n#@  $ .#\n#      #\n########".parse().unwrap();
        Timeline::new(level.into(), &[Right, Right, Right, Right, Down].map(Move::Sokoban))
    }

    #[test]
    fn every_state_equals_a_replay_from_the_start() {
        let (board, ops) = generate::scrambled(8, 100, Turn::Counterclockwise, 3).unwrap();
        let puzzle = Puzzle::from(board);
        let moves: Vec<_> = ops.into_iter().map(Move::Rotation).collect();
        let mut timeline = Timeline::new(puzzle.clone(), &moves);
        timeline.seek(64.0);
        timeline.branch(&moves[..50], 1.0);
        assert_eq!(timeline.len(), 114);
        for count in 0..=timeline.len() {
            let mut state = puzzle.start();
            let score = puzzle.play(&mut state, &timeline.moves()[..count]).unwrap();
            assert_eq!(timeline.state_at(count), state);
            assert_eq!(timeline.tallies()[count].placed, score.placed);
        }
    }

    #[test]
    fn undoing_a_step_restores_the_position() {
        let level: Level = "#######\n#     #\n# $$. #\n# .@* #\n#     #\n#######".parse().unwrap();
        let puzzle = Puzzle::from(level);
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        for _ in 0..20 {
            let mut timeline = Timeline::new(puzzle.clone(), &[]);
            let mut states = vec![puzzle.start()];
            for _ in 0..200 {
                let step = Move::Sokoban(*[Left, Up, Right, Down].choose(&mut random).unwrap());
                let mut state = states[states.len() - 1].clone();
                if puzzle.apply(&mut state, step).is_ok() {
                    timeline.branch(&[step], 1.0);
                    timeline.tick(9.0, 1.0);
                    states.push(state);
                }
            }
            while let Some(state) = states.pop() {
                assert_eq!(timeline.frame().state, state);
                timeline.step(Backward, Unit::Move, 1.0);
                timeline.tick(9.0, 1.0);
            }
        }
    }

    #[test]
    fn stepping_back_shows_the_frames_of_stepping_forward() {
        let mut timeline = corridor();
        timeline.step(Forward, Unit::Move, 4.0);
        timeline.tick(0.125, 1.0);
        let halfway = timeline.frame();
        assert_eq!(halfway.t, 0.5);
        timeline.tick(1.0, 1.0);
        timeline.step(Backward, Unit::Move, 4.0);
        timeline.tick(0.125, 1.0);
        assert_eq!(timeline.frame(), halfway);
    }

    #[test]
    fn a_held_key_builds_no_backlog() {
        let mut timeline = corridor();
        (0..4).for_each(|_| timeline.step(Forward, Unit::Move, 4.0));
        timeline.tick(0.25, 1.0);
        assert_eq!((timeline.playhead(), timeline.is_moving()), (4.0, false));
    }

    #[test]
    fn stepping_by_push_stops_after_each_push_and_at_the_ends() {
        let mut timeline = corridor();
        let stops = [Forward, Forward, Forward, Forward, Backward, Backward, Backward].map(|way| {
            timeline.step(way, Unit::KeyMove, 4.0);
            timeline.cursor()
        });
        assert_eq!(stops, [3, 4, 5, 5, 4, 3, 0]);
    }

    #[test]
    fn playing_starts_over_at_the_end_and_pauses_on_a_whole_move() {
        let mut timeline = corridor();
        timeline.play(Backward);
        timeline.tick(0.6, 2.0);
        timeline.pause(4.0);
        timeline.tick(1.0, 2.0);
        assert_eq!((timeline.playhead(), timeline.playing()), (3.0, None));
    }

    #[test]
    fn a_timeline_ends_before_an_illegal_move() {
        let mut timeline = corridor();
        timeline.branch(&[Right, Up, Left].map(Move::Sokoban), 1.0);
        assert_eq!(timeline.moves(), [Move::Sokoban(Right)]);
    }
}
