//! The file that an answer was opened from, which is read again as a solver rewrites it.

use std::path::{Path, PathBuf};

use engine::{Move, Origin, Puzzle, ReadError, ScoredSolution, SolutionId, decode};

use super::incoming;
use crate::store::file;
use crate::window::session::{FileChange, FileWatch, Notice, Session, ShownLine};

/// The key of the file's path and its puzzle's checksum in the library.
const MEMO: &str = "answer file";

pub struct AnswerFile {
    watch: FileWatch,
    puzzle: Puzzle,
    /// As they were last read.
    moves: Vec<Move>,
}

impl AnswerFile {
    /// Watches `path`, which holds `bytes` now, for answers to the puzzle on the board.
    pub fn watch(path: &Path, bytes: &[u8], session: &mut Session) -> Option<Self> {
        let puzzle = session.puzzle().filter(|_| !file::is_stream(path))?.clone();
        let watch = FileWatch::start(path, &mut session.tasks);
        session.library.remember(MEMO, &(watch.path(), puzzle.checksum(&[])));
        Some(Self { watch, moves: puzzle.read_answer(bytes).unwrap_or_default(), puzzle })
    }

    /// Goes on with the file that was watched when the window last closed.
    pub fn resume(session: &mut Session) -> Option<Self> {
        let checksum = session.view()?.puzzle_checksum;
        let (path, _) =
            session.library.recall::<(PathBuf, u32)>(MEMO).filter(|it| it.1 == checksum)?;
        let mut answer_file = Self::watch(&path, &[], session)?;
        let origin = Origin::Imported(Some(file::name(&path)));
        if let Some(shown) = session.shown_solution().filter(|it| it.provenance.origin == origin) {
            answer_file.moves = shown.moves.to_vec();
            answer_file.reread(FileChange::Settled, session);
        }
        Some(answer_file)
    }

    /// Keeps the next start from resuming it.
    pub fn forget(session: &mut Session) {
        session.library.remember(MEMO, &());
    }

    /// Its path, if its puzzle is on the board.
    pub fn path_for(&self, session: &Session) -> Option<&Path> {
        (session.puzzle() == Some(&self.puzzle)).then(|| self.watch.path())
    }

    pub fn tick(&mut self, session: &mut Session) {
        if let Some(change) = self.path_for(session).and_then(|_| self.watch.change()) {
            self.reread(change, session);
        }
    }

    /// Whether the solver has finished writing. JSON shows where it ends, but lines of ops and LURD
    /// do not. Those count once they solve the puzzle, or once they have stopped changing and are
    /// more than the start of the previous answer.
    fn is_whole(&self, bytes: &[u8], moves: &[Move], change: FileChange) -> bool {
        decode(bytes).is_ok_and(|text| text.trim_end().ends_with(['}', ']']))
            || self.puzzle.score_if_solved(moves).is_some()
            || change == FileChange::Settled && !self.moves.starts_with(moves)
    }

    fn reread(&mut self, change: FileChange, session: &mut Session) {
        let (path, Some(view)) = (self.watch.path(), session.view()) else { return };
        let (name, bytes) = (file::name(path), file::read(path).unwrap_or_default());
        let moves = match self.puzzle.read_answer(&bytes) {
            Ok(moves) if moves != self.moves && self.is_whole(&bytes, &moves, change) => moves,
            Err(error @ ReadError::Illegal { .. }) if change == FileChange::Settled => {
                self.moves.clear();
                return session.tell(Notice::about(&name, error));
            }
            _ => return,
        };
        let old = session.solutions().iter().find(|it| *it.moves == self.moves).map(|it| it.id);
        let origin = Origin::Imported(Some(name.clone()));
        let list = ScoredSolution::new(&self.puzzle, &moves, origin.clone().into());
        let is_compared = old.is_some() && view.compared().map(|compared| compared.0) == old;
        let takes_board = match view.line() {
            ShownLine::Solution(shown) => old.is_none_or(|old| old == shown),
            line => !line.is_played(),
        };
        self.moves = moves;
        match &list.illegal {
            Some(_) if takes_board => return incoming::show_illegal(&list, session),
            Some(illegal) => return session.tell(Notice::about(&name, illegal)),
            None => {}
        }
        let (length, progress) = (list.length(), session.game().progress(list.score));
        let text = tr!("Reloaded {name}: {length}, {progress}.", name, length, progress);
        session.tell(if list.solves() { Notice::success(text) } else { Notice::warning(text) });
        let Some(id) = session.on_record(|record| record.keep(list)) else { return };
        if takes_board {
            session.show_in_place(id);
        } else if is_compared {
            session.compare(Some(id));
        }
        let is_spare = |old: &SolutionId| {
            session.solution(*old).is_some_and(|old| old.provenance.origin == origin)
                && !session.view().is_some_and(|view| view.uses(*old))
        };
        if let Some(old) = old.filter(is_spare) {
            session.on_record(|record| record.supersede(old, id));
        }
    }
}
