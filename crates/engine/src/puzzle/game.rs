//! Each game's words and traits. The layers above look them up here, and so never have to ask
//! which game they have.

use std::time::Duration;

use super::{Misreading, Score};
use crate::message::{Describe, Message, counted};
use crate::options::Method::{self, *};
use crate::search::Figure;

pub struct Game {
    pub name: &'static str,
    pub methods: &'static [Method],
    /// Its word for a list of moves, alone and with its article.
    pub solution: [&'static str; 2],
    /// Its word for one move.
    pub step: &'static str,
    /// What [`Score::placed`] counts, in short and in full.
    pub placed: [&'static str; 2],
    /// Pushes are counted beside moves, and the player walks the floor between them.
    pub has_pushes: bool,
    /// Its usual file holds many puzzles, and not one.
    pub has_collections: bool,
    /// Moves that do not finish the puzzle have a score all the same.
    pub scores_incomplete: bool,
    /// A move can make the puzzle unsolvable.
    pub can_be_lost: bool,
    pub misreadings: &'static [Misreading],
    pub default_time: Duration,
    /// How long the search for a hint may take.
    pub hint_time: Duration,
    /// Moves by hand are never shown slower than this many a second.
    pub brisk_speed: f64,
    /// The frames that make one move smooth in a GIF.
    pub frames_per_move: usize,
}

pub(super) const SOKOBAN: Game = Game {
    name: "sokoban",
    methods: &[Auto, Reverse, ReverseEfficient, ReversePlain, OptimalPushes, OptimalMoves],
    solution: ["solution", "a solution"],
    step: msg!("move"),
    placed: [msg!("boxes"), msg!("boxes on goals")],
    has_pushes: true,
    has_collections: true,
    scores_incomplete: false,
    can_be_lost: true,
    misreadings: &[],
    default_time: Duration::from_secs(600),
    hint_time: Duration::from_secs(15),
    brisk_speed: 12.0,
    frames_per_move: 3,
};

pub(super) const ROTATION: Game = Game {
    name: "rotation",
    methods: &[Auto, Quick, Simple, Optimal],
    solution: ["answer", "an answer"],
    step: msg!("op"),
    placed: [msg!("pairs"), msg!("pairs")],
    has_pushes: false,
    has_collections: false,
    scores_incomplete: true,
    can_be_lost: false,
    misreadings: &[
        Misreading::SwapAxes,
        Misreading::ScrambleLog,
        Misreading::Counterclockwise,
        Misreading::OneBased,
        Misreading::SizeFirst,
    ],
    default_time: Duration::from_secs(10),
    // The rotation solver uses all the time that it is given.
    hint_time: Duration::from_secs(1),
    brisk_speed: 2.5,
    frames_per_move: 12,
};

impl Game {
    /// "23 moves, 9 pushes", or "331 ops".
    pub fn length(&self, score: Score) -> Message {
        self.counts((score.moves, score.pushes))
    }

    /// The [`length`](Self::length) of so many moves and pushes.
    pub fn counts(&self, (moves, pushes): (usize, usize)) -> Message {
        let moves = counted(moves, self.step);
        match self.has_pushes {
            true => message!("{moves}, {pushes}", moves, pushes = counted(pushes, "push")),
            false => moves,
        }
    }

    /// "7 of 18 pairs".
    pub fn progress(&self, score: Score) -> Message {
        Figure::out_of(self.placed[1], score.placed, score.target).describe()
    }
}
