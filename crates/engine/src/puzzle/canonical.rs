//! Recognises a puzzle in another file, and carries moves from one copy of it to another.

use std::borrow::Cow;
use std::sync::Arc;

use super::{Move, Puzzle, State, directions, from_directions, from_ops, ops};
use crate::rotation::canonical as rotation;
use crate::sokoban::{Level, canonical as sokoban};

/// The last moves of a solution, found by playing backwards, and the state that they start from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ending {
    pub state: State,
    pub moves: Vec<Move>,
}

/// A copy of a puzzle, with the key that all its copies share. It writes moves as *scripts*, which
/// each copy can read. Keys and scripts are stored in libraries, so their form must not change.
#[derive(Debug)]
pub struct Canonical {
    puzzle: Puzzle,
    form: Form,
}

#[derive(Debug)]
enum Form {
    Sokoban(Arc<Level>, sokoban::Canonical),
    Rotation(rotation::Canonical),
}

impl Canonical {
    pub fn of(puzzle: &Puzzle) -> Self {
        let form = match puzzle {
            Puzzle::Sokoban(level) => Form::Sokoban(level.clone(), sokoban::Canonical::of(level)),
            Puzzle::Rotation(board) => Form::Rotation(rotation::Canonical::of(board)),
        };
        Self { puzzle: puzzle.clone(), form }
    }

    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    pub fn key(&self) -> &str {
        match &self.form {
            Form::Sokoban(_, form) => &form.key,
            Form::Rotation(form) => &form.key,
        }
    }

    /// The script of legal `moves` from the start.
    pub fn script(&self, moves: &[Move]) -> String {
        match &self.form {
            Form::Sokoban(level, form) => form.script(level, &directions(moves)),
            Form::Rotation(form) => form.script(&ops(moves)),
        }
    }

    /// The moves that do on this copy what `script` does. They have not been replayed.
    pub fn moves(&self, script: &str) -> Option<Vec<Move>> {
        match &self.form {
            Form::Sokoban(level, form) => form.moves(level, script).map(from_directions),
            Form::Rotation(form) => form.ops(script).map(from_ops),
        }
    }

    /// Whether `script` starts where this copy does, and so needs no other opening walk.
    pub fn starts_here(&self, script: &str) -> bool {
        match &self.form {
            Form::Sokoban(level, form) => script.starts_with(&form.opening(level)),
            Form::Rotation(_) => true,
        }
    }

    /// The part of `script` that is the same on every copy: from its first push on, or all its ops.
    pub fn after_opening(script: &str) -> &str {
        match script.find(|symbol: char| symbol.is_ascii_uppercase()) {
            Some(first_push) => &script[first_push..],
            None if script.ends_with(|symbol: char| symbol.is_ascii_digit()) => script,
            None => "",
        }
    }

    /// `script` as this copy would write it.
    pub fn fitted<'a>(&self, script: &'a str) -> Option<Cow<'a, str>> {
        match self.starts_here(script) {
            true => Some(script.into()),
            false => Some(self.script(&self.moves(script)?).into()),
        }
    }

    /// The moves and the pushes of `script` on this copy.
    pub fn length(&self, script: &str) -> Option<(usize, usize)> {
        Some(match &self.form {
            Form::Sokoban(..) => sokoban::length(&self.fitted(script)?),
            Form::Rotation(_) => (script.split_whitespace().count(), 0),
        })
    }

    /// The script of an ending. A rotation board has none, since only Sokoban is played backwards.
    pub fn ending_script(&self, Ending { state, moves }: &Ending) -> Option<String> {
        let Form::Sokoban(level, form) = &self.form else { return None };
        let State::Sokoban(position) = state else { return None };
        Some(form.script_from(level, position, &directions(moves)))
    }

    /// The ending in `script`, if it does solve the puzzle.
    pub fn ending(&self, script: &str) -> Option<Ending> {
        let Form::Sokoban(level, form) = &self.form else { return None };
        let (position, moves) = form.position_and_moves(script).filter(|it| level.fits(&it.0))?;
        let moves = from_directions(moves);
        let state = State::Sokoban(position);
        let score = self.puzzle.play(&mut state.clone(), &moves).ok()?;
        score.is_solved().then_some(Ending { state, moves })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::read_lurd;
    use crate::rotation::{Board, Op, Turn, generate};

    const SHED: [&str; 5] = ["######", "#@ # #", "# $ .#", "#    #", "######"];

    fn level(rows: &[impl AsRef<str>]) -> Canonical {
        Canonical::of(&Level::from_rows(rows).unwrap().into())
    }

    fn orientations(rows: &[&str]) -> Vec<Vec<String>> {
        let mut rows: Vec<String> = rows.iter().map(|&row| row.to_owned()).collect();
        let mut all = Vec::new();
        for _ in 0..4 {
            let column = |x| rows.iter().rev().map(|row| &row[x..=x]).collect();
            rows = (0..rows[0].len()).map(column).collect();
            all.extend([rows.clone(), rows.iter().rev().cloned().collect()]);
        }
        all
    }

    #[test]
    fn a_solution_fits_every_orientation_and_opening_square() {
        let original = level(&SHED);
        let script = original.script(&read_lurd("rldRR").unwrap());
        let elsewhere = ["*######", "##  # #", "## $ .#", "##   @#", " ######"];
        for (rows, moves) in [(SHED, 5), (elsewhere, 6)] {
            for copy in orientations(&rows).iter().map(|rows| level(rows)) {
                assert_eq!(copy.key(), original.key());
                let score = copy.puzzle().score_if_solved(&copy.moves(&script).unwrap()).unwrap();
                assert_eq!((score.moves, score.pushes), (moves, 2));
                assert_eq!(copy.length(&script), Some((moves, 2)));
            }
        }
    }

    #[test]
    fn a_player_behind_the_box_makes_another_level() {
        let key = |row: &str| level(&["#######", row, "#######"]).key().to_owned();
        assert_eq!(key("#@ $ .#"), key("# @$ .#"));
        assert_ne!(key("#@ $ .#"), key("#  $@.#"));
    }

    #[test]
    fn an_ending_fits_every_orientation() {
        let original = level(&SHED);
        let mut state = original.puzzle().start();
        original.puzzle().play(&mut state, &read_lurd("dR").unwrap()).unwrap();
        let ending = Ending { state, moves: read_lurd("R").unwrap() };
        let script = original.ending_script(&ending).unwrap();
        assert_eq!(original.ending(&script), Some(ending));
        assert!(orientations(&SHED).iter().all(|rows| level(rows).ending(&script).is_some()));
    }

    #[test]
    fn an_answer_fits_a_turned_and_relabelled_board() {
        let (mut board, ops) = generate::scrambled(6, 9, Turn::Counterclockwise, 2).unwrap();
        let original = Canonical::of(&board.clone().into());
        let script = original.script(&from_ops(ops));
        for _ in 0..4 {
            board.apply(Op::new(0, 0, 6)).unwrap();
            let rows = board.rows().map(|row| row.iter().map(|value| 99 - value).collect());
            let copy = Board::from_rows(&rows.collect::<Vec<Vec<_>>>()).unwrap().into();
            let canonical = Canonical::of(&copy);
            assert_eq!(canonical.key(), original.key());
            assert!(copy.score_if_solved(&canonical.moves(&script).unwrap()).is_some());
        }
    }

    #[test]
    fn a_damaged_script_gives_no_moves() {
        let board = Canonical::of(&generate::shuffled(4, 1).unwrap().into());
        for script in ["9,9 r", "0,0 x", "rR", "3,3,2", "1,2"] {
            assert_eq!((level(&SHED).moves(script), board.moves(script)), (None, None));
        }
    }
}
