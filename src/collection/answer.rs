//! Answers: stored with a puzzle, read from a file of their own, or written out.

use super::{Collection, decode};
use crate::puzzle::{Move, Puzzle, Score};
use crate::reading::ReadError;
use crate::rotation::{self, Op};
use crate::sokoban::format::{MoveList, text, write};
use crate::sokoban::{Direction, lurd};

/// A move list that is stored with a puzzle. Only a replay tells whether it solves it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// Its heading in the file.
    pub title: Option<String>,
    /// The text below it.
    pub notes: String,
    script: Script,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Script {
    /// As written, so that saved games and backward lists survive saving.
    Lurd(String),
    Ops(Vec<Op>),
}

impl Solution {
    pub(super) fn new(puzzle: &Puzzle, moves: &[Move]) -> Self {
        let (title, script) = match puzzle {
            Puzzle::Sokoban(level) => (
                Some(write::usual_heading(level, &directions(moves))),
                Script::Lurd(puzzle.write_answer(moves)),
            ),
            Puzzle::Rotation(_) => (None, Script::Ops(ops(moves))),
        };
        Self { title, notes: String::new(), script }
    }

    pub(super) fn from_list(MoveList { heading, text, notes }: MoveList) -> Self {
        Self { title: heading, notes, script: Script::Lurd(text) }
    }

    pub(super) fn to_list(&self) -> Option<MoveList> {
        let Script::Lurd(text) = &self.script else { return None };
        Some(MoveList {
            heading: self.title.clone(),
            text: text.clone(),
            notes: self.notes.clone(),
        })
    }

    /// The moves, unless the list is malformed, too long, or played backwards.
    pub fn moves(&self) -> Result<Vec<Move>, ReadError> {
        Ok(match &self.script {
            Script::Lurd(text) => lurd::read(text)?.into_iter().map(Move::Sokoban).collect(),
            Script::Ops(ops) => ops.iter().copied().map(Move::Rotation).collect(),
        })
    }

    /// Whether this has the moves of `other`, and whatever its title and notes say.
    pub(super) fn covers(&self, other: &Self) -> bool {
        let has_title =
            other.title.as_deref().is_none_or(write::is_usual_heading) || other.title == self.title;
        has_title
            && (other.notes.is_empty() || other.notes == self.notes)
            && self.has_moves_of(other)
    }

    /// Whether both are the same moves, however they are spelt.
    fn has_moves_of(&self, other: &Self) -> bool {
        self.script == other.script || self.moves().is_ok_and(|moves| other.moves() == Ok(moves))
    }
}

/// A mix-up that keeps a rotation answer from solving its board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Misreading {
    /// x and y are exchanged in every op.
    SwapAxes,
    /// The ops are those that scrambled the board.
    ScrambleLog,
}

impl Misreading {
    /// The name used in JSON output.
    pub fn name(self) -> &'static str {
        match self {
            Self::SwapAxes => "swap-axes",
            Self::ScrambleLog => "scramble-log",
        }
    }

    pub fn explanation(self) -> &'static str {
        match self {
            Self::SwapAxes => "these ops solve the board if x and y are exchanged",
            Self::ScrambleLog => "these ops scrambled the board: undoing them solves it",
        }
    }

    /// The other reading of `moves`.
    pub fn apply(self, moves: &[Move]) -> Vec<Move> {
        let ops = moves.iter().filter_map(|step| step.op());
        match self {
            Self::SwapAxes => ops.map(|op| Move::Rotation(Op { x: op.y, y: op.x, ..op })).collect(),
            Self::ScrambleLog => ops.rev().map(|op| Move::Rotation(op.inverse())).collect(),
        }
    }
}

impl Puzzle {
    /// Reads an answer to this puzzle: LURD, ops, or a collection that has this level in it.
    /// Of several answers it takes the best that solves the puzzle, or else the first.
    pub fn read_answer(&self, bytes: &[u8]) -> Result<Vec<Move>, ReadError> {
        let text = decode(bytes)?;
        if let Self::Rotation(_) = self {
            let ops = rotation::format::read_ops(&text)?;
            return Ok(ops.into_iter().map(Move::Rotation).collect());
        }
        let solutions = self.solutions_in(&text)?;
        self.best_of(&solutions).map_or_else(|| solutions[0].moves(), Ok)
    }

    /// At least one move list for this level.
    fn solutions_in(&self, text: &str) -> Result<Vec<Solution>, ReadError> {
        let list = |text: &str| MoveList { text: text.to_owned(), ..MoveList::default() };
        let (solutions, lack): (Vec<_>, _) = match Collection::from_sokoban(text)? {
            Some(collection) => {
                let mut entries = collection.entries;
                entries.retain(|entry| entry.puzzle.as_ref() == Ok(self));
                let solutions = entries.into_iter().flat_map(|entry| entry.solutions);
                (solutions.collect(), "the collection has no solution to this level")
            }
            None => {
                let mut lists = text::read_lists(text)?;
                lists.extend(text.lines().filter_map(reported_solution).map(|text| list(&text)));
                // A lone word is a list with a typo, and an empty file solves a solved level.
                let is_word = !text.trim().contains([' ', '\n', '"']);
                if lists.is_empty() && is_word && (self.is_solved(&self.start()) || text.len() > 1)
                {
                    lists.push(list(text));
                }
                let solutions = lists.into_iter().map(Solution::from_list);
                (solutions.collect(), "no moves were found: expected the letters l, u, r and d")
            }
        };
        if solutions.is_empty() { Err(ReadError::NotFound(lack.to_owned())) } else { Ok(solutions) }
    }

    /// Moves from the start as one line of text: LURD, or `{"ops":[...]}` with clockwise ops.
    pub fn write_answer(&self, moves: &[Move]) -> String {
        match self {
            Self::Sokoban(level) => lurd::write(level, level.start(), &directions(moves)),
            Self::Rotation(_) => rotation::format::write_ops(&ops(moves)),
        }
    }

    /// The mix-up to offer, if `moves` do not solve the puzzle but another reading of them does.
    pub(crate) fn misreading(&self, moves: &[Move]) -> Option<Misreading> {
        if matches!(self, Self::Sokoban(_)) || self.score_if_solved(moves).is_some() {
            return None;
        }
        let mut misreadings = [Misreading::SwapAxes, Misreading::ScrambleLog].into_iter();
        misreadings.find(|misreading| self.score_if_solved(&misreading.apply(moves)).is_some())
    }

    pub(crate) fn score_if_solved(&self, moves: &[Move]) -> Option<Score> {
        self.play(&mut self.start(), moves).ok().filter(Score::is_solved)
    }

    /// The moves of the solution with the fewest pushes, then moves.
    pub(super) fn best_of(&self, solutions: &[Solution]) -> Option<Vec<Move>> {
        let lists = solutions.iter().filter_map(|solution| solution.moves().ok());
        let scored = lists.filter_map(|moves| Some((self.score_if_solved(&moves)?, moves)));
        Some(scored.min_by_key(|(score, _)| (score.pushes, score.moves))?.1)
    }
}

/// The moves in a line of `solve --json`.
fn reported_solution(line: &str) -> Option<String> {
    #[derive(serde::Deserialize)]
    struct SolveLine {
        solution: String,
    }
    let line = Some(line).filter(|line| line.starts_with('{'))?;
    serde_json::from_str(line).ok().map(|report: SolveLine| report.solution)
}

fn directions(moves: &[Move]) -> Vec<Direction> {
    moves.iter().filter_map(|step| step.direction()).collect()
}

pub(crate) fn ops(moves: &[Move]) -> Vec<Op> {
    moves.iter().filter_map(|step| step.op()).collect()
}
