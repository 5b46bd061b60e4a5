//! The file that an answer was opened from, which is read again as a solver rewrites it.

use std::path::{Path, PathBuf};

use crate::collection::{Origin, ScoredSolution, SolutionId, decode};
use crate::puzzle::{Move, Puzzle};
use crate::reading::ReadError;
use crate::store::file;
use crate::workspace::background::{FileChange, FileWatch};
use crate::workspace::{Notice, ShownLine, Workspace};

/// The key of the file's path and its puzzle's checksum in the library.
const MEMO: &str = "answer file";

pub(in crate::workspace) struct AnswerFile {
    path: PathBuf,
    watch: FileWatch,
    puzzle: Puzzle,
    /// As last taken in.
    moves: Vec<Move>,
}

impl AnswerFile {
    fn id_among(&self, solutions: &[ScoredSolution]) -> Option<SolutionId> {
        solutions.iter().find(|solution| *solution.moves == self.moves).map(|it| it.id)
    }

    /// Lines of ops and LURD can be read before they are whole. They count once they solve the
    /// puzzle, or hold still and are more than the start of what was there.
    fn is_whole(&self, bytes: &[u8], moves: &[Move], change: FileChange) -> bool {
        decode(bytes).is_ok_and(|text| text.trim_end().ends_with(['}', ']']))
            || self.puzzle.score_if_solved(moves).is_some()
            || change == FileChange::Settled && !self.moves.starts_with(moves)
    }
}

impl Workspace {
    /// The file that is watched for answers to the puzzle on the board.
    pub fn answer_file(&self) -> Option<&Path> {
        let (file, view) = (self.answer_file.as_ref()?, self.view.as_ref()?);
        (file.puzzle == *view.puzzle()).then_some(&file.path)
    }

    /// From now on. It held `bytes` when it was opened.
    pub(super) fn watch_answer_file(&mut self, path: &Path, bytes: &[u8]) {
        let Some(view) = self.view.as_ref().filter(|_| !file::is_stream(path)) else { return };
        let (puzzle, checksum) = (view.puzzle().clone(), view.puzzle_checksum());
        let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        self.remember(MEMO, &Some((&path, checksum)));
        let (watch, moves) =
            (FileWatch::start(path.clone(), &self.waker), puzzle.read_answer(bytes));
        self.answer_file =
            Some(AnswerFile { path, watch, puzzle, moves: moves.unwrap_or_default() });
    }

    pub(super) fn unwatch_answer_file(&mut self) {
        if self.answer_file.take().is_some() {
            self.remember(MEMO, &());
        }
    }

    /// Goes on with the file that was watched when the window last closed.
    pub(super) fn resume_answer_file(&mut self) {
        let checksum = self.view.as_ref().map(|view| view.puzzle_checksum());
        let Some((path, _)) =
            self.recall::<(PathBuf, u32)>(MEMO).filter(|it| Some(it.1) == checksum)
        else {
            return;
        };
        self.watch_answer_file(&path, &[]);
        let name = Origin::Imported(Some(file::name(&path)));
        let shown = self
            .shown_solution()
            .filter(|it| it.provenance.origin == name)
            .map(|it| it.moves.to_vec());
        if let (Some(file), Some(moves)) = (&mut self.answer_file, shown) {
            file.moves = moves;
            self.reread_answer_file(FileChange::Settled);
        }
    }

    pub(in crate::workspace) fn follow_answer_file(&mut self) {
        let file = self.answer_file().and(self.answer_file.as_ref());
        if let Some(change) = file.and_then(|file| file.watch.change()) {
            self.reread_answer_file(change);
        }
    }

    fn reread_answer_file(&mut self, change: FileChange) {
        let (Some(file), Some(view)) = (&self.answer_file, &self.view) else { return };
        let (name, bytes) = (file::name(&file.path), file::read(&file.path).unwrap_or_default());
        let moves = match file.puzzle.read_answer(&bytes) {
            Ok(moves) if moves != file.moves && file.is_whole(&bytes, &moves, change) => moves,
            Err(error @ ReadError::Illegal(..)) if change == FileChange::Settled => {
                self.answer_file.iter_mut().for_each(|file| file.moves.clear());
                return self.tell(Notice::error(format!("{name}: {error}")));
            }
            _ => return,
        };
        let (old, origin) = (file.id_among(self.solutions()), Origin::Imported(Some(name.clone())));
        let list = ScoredSolution::new(&file.puzzle, &moves, origin.clone().into());
        let is_compared = old.is_some() && view.compared().map(|compared| compared.0) == old;
        let takes_board = match view.line() {
            ShownLine::Solution(shown) => old.is_none_or(|old| old == shown),
            line => !line.is_played(),
        };
        self.answer_file.iter_mut().for_each(|file| file.moves.clone_from(&moves));
        if list.illegal.is_some() && takes_board {
            return self.show_illegal(&list);
        } else if let Some(illegal) = &list.illegal {
            return self.tell(Notice::error(format!("{name}: {illegal}")));
        }
        let text = tr!(
            "Reloaded {name}: {length}, {progress}.",
            name,
            length = list.length(),
            progress = self.game().progress(list.score)
        );
        self.tell(if list.solves() { Notice::success(text) } else { Notice::warning(text) });
        let Some(id) = self.findings_mut().map(|findings| findings.keep(list)) else { return };
        if takes_board {
            self.show_in_place(id);
        } else if is_compared {
            self.compare(Some(id));
        }
        let is_spare = |old: &SolutionId| {
            self.solution(*old).is_some_and(|old| old.provenance.origin == origin)
                && !self.view.as_ref().is_some_and(|view| view.uses(*old))
        };
        if let Some(old) = old.filter(is_spare) {
            self.on_findings(|findings| findings.supersede(old, id));
        }
    }
}
