//! What the command line prints differently for each game: its JSON fields, and its board as text.

use std::fmt;

use engine::rotation::format::{ContestOp, contest_ops};
use engine::rotation::{Board, Op, Turn};
use engine::{Effect, Entry, Kind, Move, Options, Puzzle, Score, ScoredSolution, counted, ops};
use serde::Serialize;

#[derive(Serialize)]
#[serde(untagged)]
pub(super) enum AnswerJson {
    Sokoban { solution: String, moves: usize, pushes: usize, box_lines: usize },
    Rotation { ops: Vec<ContestOp>, pairs: usize, max_pairs: usize },
}

/// The length of an answer.
#[derive(Serialize)]
#[serde(untagged)]
pub(super) enum LengthJson {
    Sokoban { moves: usize, pushes: usize },
    Rotation { ops: usize },
}

impl LengthJson {
    pub fn of(kind: Kind, Score { moves, pushes, .. }: Score) -> Self {
        match kind {
            Kind::Sokoban => Self::Sokoban { moves, pushes },
            Kind::Rotation => Self::Rotation { ops: moves },
        }
    }
}

#[derive(Serialize)]
#[serde(untagged)]
pub(super) enum ScoreJson {
    Sokoban { moves: usize, pushes: usize, box_lines: usize, boxes_on_goals: usize, boxes: usize },
    Rotation { steps: usize, clockwise_ops: usize, pairs: usize, max_pairs: usize },
}

#[derive(Serialize)]
#[serde(untagged)]
pub(super) enum PuzzleJson<'a> {
    Invalid { message: String, line: usize, rows: Vec<&'a str> },
    Sokoban { boxes: usize, width: u16, height: u16, rows: Vec<String> },
    Rotation { size: usize, entities: Vec<&'a [u32]>, pairs: usize, max_pairs: usize },
}

/// A step of a trace.
#[derive(Serialize)]
#[serde(untagged)]
pub(super) enum StepJson {
    Sokoban {
        direction: String,
        boxes_on_goals: usize,
        deadlock: bool,
    },
    Rotation {
        x: usize,
        y: usize,
        n: usize,
        direction: &'static str,
        pairs: usize,
        made_values: Vec<u32>,
        broken_values: Vec<u32>,
    },
}

impl StepJson {
    pub fn of(step: Move, effect: Effect, deadlock: bool) -> Self {
        let Effect { made: made_values, broken: broken_values, placed } = effect;
        match step {
            Move::Sokoban(way) => Self::Sokoban {
                direction: format!("{way:?}").to_lowercase(),
                boxes_on_goals: placed,
                deadlock,
            },
            Move::Rotation(Op { x, y, n, turn }) => {
                let direction = if turn == Turn::Clockwise { "cw" } else { "ccw" };
                Self::Rotation { x, y, n, direction, pairs: placed, made_values, broken_values }
            }
        }
    }
}

impl fmt::Display for StepJson {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sokoban { direction, .. } => write!(formatter, "{direction:5}"),
            Self::Rotation { x, y, n, direction, .. } => {
                write!(formatter, "x {x:2}, y {y:2}, n {n:2}, {direction:3}")
            }
        }
    }
}

impl AnswerJson {
    pub fn of(puzzle: &Puzzle, solution: &ScoredSolution) -> Self {
        let (list, Score { moves, pushes, box_lines, placed, target }) =
            (&solution.moves, solution.score);
        match puzzle.kind() {
            Kind::Sokoban => {
                Self::Sokoban { solution: puzzle.write_answer(list), moves, pushes, box_lines }
            }
            Kind::Rotation => {
                Self::Rotation { ops: contest_ops(ops(list)), pairs: placed, max_pairs: target }
            }
        }
    }
}

impl ScoreJson {
    pub fn of(solution: &ScoredSolution) -> Self {
        let Score { moves, pushes, box_lines, placed, target } = solution.score;
        let steps = solution.legal_moves().len();
        match solution.kind {
            Kind::Sokoban => {
                Self::Sokoban { moves, pushes, box_lines, boxes_on_goals: placed, boxes: target }
            }
            Kind::Rotation => {
                Self::Rotation { steps, clockwise_ops: moves, pairs: placed, max_pairs: target }
            }
        }
    }
}

impl<'a> PuzzleJson<'a> {
    pub fn of(entry: &'a Entry) -> Self {
        match &entry.puzzle {
            Err(invalid) => Self::Invalid {
                message: invalid.to_string(),
                line: invalid.line,
                rows: invalid.picture.lines().collect(),
            },
            Ok(Puzzle::Sokoban(level)) => Self::Sokoban {
                boxes: level.goals().len(),
                width: level.width(),
                height: level.height(),
                rows: level.rows(level.start()),
            },
            Ok(Puzzle::Rotation(board)) => Self::Rotation {
                size: board.size(),
                entities: board.rows().collect(),
                pairs: board.pairs(),
                max_pairs: board.max_pairs(),
            },
        }
    }
}

/// The facts about a puzzle, and its picture.
pub(super) fn describe(entry: &Entry, dashes: bool) -> (String, String) {
    match &entry.puzzle {
        Err(invalid) => (format!("invalid ({invalid})"), invalid.picture.clone()),
        Ok(puzzle @ Puzzle::Sokoban(level)) => {
            let (width, height) = (level.width(), level.height());
            let boxes = counted(level.goals().len(), "box");
            let picture = puzzle.write_state(&puzzle.start(), dashes).trim_end().to_owned();
            (format!("{width} by {height}, {boxes}"), picture)
        }
        Ok(Puzzle::Rotation(board)) => {
            let (size, pairs, most) = (board.size(), board.pairs(), board.max_pairs());
            (format!("{size} by {size}, {pairs} of {most} pairs"), grid(board))
        }
    }
}

/// The values in columns, with each paired one in brackets.
fn grid(board: &Board) -> String {
    let paired: Vec<u32> = board.paired_values().collect();
    let width = board.rows().flatten().max().map_or(1, |most| most.to_string().len());
    let cell = |value: &u32| match paired.contains(value) {
        true => format!("[{value:width$}]"),
        false => format!(" {value:width$} "),
    };
    let row = |row: &[u32]| row.iter().map(cell).collect::<String>().trim_end().to_owned();
    board.rows().map(row).collect::<Vec<_>>().join("\n")
}

/// A warning, if `options` hold flags that mean nothing to this game.
pub(super) fn ignored_flags(kind: Kind, options: &Options) -> Option<&'static str> {
    let has_any = options.width.is_some() || options.depth.or(options.nlimit).is_some();
    let warning = "--width, --depth and --nlimit have no effect on Sokoban";
    (kind == Kind::Sokoban && has_any).then_some(warning)
}

/// The puzzle with its board, if a match can be played on it.
pub(super) fn contest_board(entry: &Entry) -> Option<(&Puzzle, &Board)> {
    let Ok(puzzle @ Puzzle::Rotation(board)) = &entry.puzzle else { return None };
    Some((puzzle, board))
}
