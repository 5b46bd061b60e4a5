//! The solutions and the game of the puzzle on the board, and putting them on the board.

use engine::{
    Canonical, Ending, Entry, Misreading, Move, Origin, Provenance, Puzzle, ScoredSolution,
    SolutionId, reading,
};

use super::Session;
use super::document::PuzzleRecord;
use super::request::{Notice, SolutionCommand};
use super::settings::Mode;
use super::view::{BoardView, ShownLine};
use crate::library::{GameInProgress, Record};

impl Session {
    /// The record of the selected entry, if that is valid.
    pub fn record(&self) -> Option<&PuzzleRecord> {
        self.document()?.record(self.selected)
    }

    pub fn record_at(&mut self, index: usize) -> Option<&mut PuzzleRecord> {
        self.document.as_mut()?.load(index, &mut self.library)
    }

    pub fn on_record<R>(&mut self, change: impl FnOnce(&mut PuzzleRecord) -> R) -> Option<R> {
        self.record_at(self.selected).map(change)
    }

    /// A copy of an entry's record, which does not stay loaded.
    pub fn read_record(&mut self, index: usize) -> Option<Record> {
        self.document.as_ref()?.read_record(index, &mut self.library)
    }

    /// Changes the record of a puzzle that need not be open. If the library does not know it yet,
    /// it is filed with `title` under `name`.
    pub fn on_record_of<R>(
        &mut self,
        puzzle: &Puzzle,
        title: Option<String>,
        name: &str,
        change: impl FnOnce(&mut PuzzleRecord) -> R,
    ) -> Option<R> {
        if self.puzzle() == Some(puzzle) {
            return self.on_record(change);
        }
        let canonical = Canonical::of(puzzle);
        let stored = self.library.record(&canonical);
        let mut record = PuzzleRecord::new(canonical, stored);
        let result = change(&mut record);
        if record.has_changes() {
            self.has_unstored_work |= self.library.path().is_some();
            let entry = Entry { title, ..Entry::new(puzzle.clone()) };
            record.store(&mut self.library, &entry.into(), 0, name);
        }
        Some(result)
    }

    /// The solutions and snapshots of the selected entry.
    pub fn solutions(&self) -> &[ScoredSolution] {
        self.record().map_or(&[], |record| record.solutions().all())
    }

    pub fn solution(&self, id: SolutionId) -> Option<&ScoredSolution> {
        self.record()?.solutions().get(id)
    }

    /// The one on the board.
    pub fn shown_solution(&self) -> Option<&ScoredSolution> {
        let ShownLine::Solution(id) = self.view()?.line() else { return None };
        self.solution(id)
    }

    pub fn apply(&mut self, command: SolutionCommand) {
        match command {
            SolutionCommand::Open(id) => {
                let is_snapshot = self.solution(id).is_some_and(ScoredSolution::is_snapshot);
                let plays_on = is_snapshot && self.mode() == Mode::Play;
                self.notice = None;
                self.show(id);
                if plays_on {
                    self.play_from_here();
                }
            }
            SolutionCommand::Compare(id) => self.compare(id),
            SolutionCommand::SwapCompared => {
                if let Some(&(other, _)) = self.view().and_then(BoardView::compared)
                    && let Some(shown) = self.shown_solution().map(|shown| shown.id)
                {
                    self.notice = None;
                    self.show_in_place(other);
                    self.compare(Some(shown));
                }
            }
            SolutionCommand::Add(moves, origin) => {
                self.notice = None;
                if let Some(id) = self.keep(&moves, origin.into()) {
                    self.show(id);
                }
            }
            SolutionCommand::Rename(id, name) => {
                self.on_record(|record| record.rename(id, reading::title(&name)));
            }
            SolutionCommand::Delete(id) => self.delete(id),
            SolutionCommand::OpenReverse(snapshot) => {
                self.store_game();
                self.on_record(|record| record.replace_ending(snapshot.ending));
                self.notice = None;
                self.show_reverse_game();
            }
            SolutionCommand::KeepReverse(snapshot) => {
                self.on_record(|record| record.keep_reverse_snapshot(snapshot));
            }
            SolutionCommand::DeleteReverse(snapshot) => {
                self.on_record(|record| record.delete_reverse_snapshot(snapshot.clone()));
                let notice = Notice::plain(tr!("Deleted the snapshot."));
                self.tell(notice.offering(tr!("Undo"), SolutionCommand::KeepReverse(snapshot)));
            }
            SolutionCommand::Restore => {
                let restored = self.on_record(PuzzleRecord::restore).flatten();
                if let Some(solution) = restored.and_then(|id| self.solution(id)) {
                    let length = solution.length();
                    self.tell(Notice::success(tr!("Restored {length}.", length)));
                }
            }
        }
    }

    /// Adds a solution to the selected entry.
    pub fn keep(&mut self, moves: &[Move], provenance: Provenance) -> Option<SolutionId> {
        let solution = ScoredSolution::new(self.puzzle()?, moves, provenance);
        self.on_record(|record| record.keep(solution))
    }

    /// Adds a search's latest solution to the entry at `index`. If the board is empty or waits for
    /// it, it is shown with `cursor` moves made. The search's `previous` solution is dropped, unless
    /// the user is looking at it. Returns the id to pass as `previous` next time, which is none if
    /// the entry already had these moves from elsewhere.
    pub fn keep_improvement(
        &mut self,
        index: usize,
        solution: ScoredSolution,
        previous: Option<SolutionId>,
        cursor: usize,
    ) -> Option<SolutionId> {
        let id = self.record_at(index)?.keep(solution.clone());
        let is_own = id == solution.id || previous == Some(id);
        let mut view = self.view.as_mut().filter(|_| index == self.selected);
        if let Some(view) = &mut view
            && (view.awaits_solution || view.line() == ShownLine::Empty)
        {
            view.receive(&ScoredSolution { id, ..solution }, cursor);
        }
        if let Some(old) = previous.filter(|&old| !view.is_some_and(|view| view.uses(old))) {
            self.record_at(index)?.supersede(old, id);
        }
        is_own.then_some(id)
    }

    /// Drops the moves with which the solver of this `origin` has failed on the entry at `index`
    /// before, or each try at mending it would leave a snapshot. One that the user has named stays.
    pub fn withdraw_failures(&mut self, index: usize, origin: &Origin, latest: &[Move]) {
        let Some(record) = self.record_at(index) else { return };
        let is_old_failure = |it: &&ScoredSolution| {
            let Provenance { origin: own, name, .. } = &it.provenance;
            it.is_snapshot() && own == origin && name.is_none() && *it.moves != *latest
        };
        let failures = record.solutions().all().iter().filter(is_old_failure);
        for id in Vec::from_iter(failures.map(|failure| failure.id)) {
            record.withdraw(id);
        }
    }

    fn delete(&mut self, id: SolutionId) {
        let deleted = self.on_record(|record| record.delete(id).map(ScoredSolution::length));
        let Some(length) = deleted.flatten() else { return };
        self.on_view(|view| view.forget(id));
        if self.view().map(BoardView::line) == Some(ShownLine::Solution(id)) {
            self.show_best();
        }
        let notice = Notice::plain(tr!("Deleted {length}.", length));
        self.tell(notice.offering(tr!("Undo"), SolutionCommand::Restore));
    }

    /// Puts moves on the board in place of what is there.
    pub fn load_line(&mut self, line: ShownLine, moves: &[Move]) {
        self.store_game();
        self.on_view(|view| view.load(line, moves));
    }

    pub fn show_best(&mut self) {
        match self.record().and_then(|record| record.solutions().best(None)) {
            Some(best) => self.show(best.id),
            None => self.load_line(ShownLine::Empty, &[]),
        }
    }

    pub fn show(&mut self, id: SolutionId) {
        let Some(solution) = self.solution(id).cloned() else { return };
        self.load_line(ShownLine::Solution(id), &solution.moves);
        if solution.is_snapshot() && solution.is_own() {
            self.on_view(|view| view.seek(f64::INFINITY));
        } else if solution.is_snapshot() {
            self.on_view(BoardView::seek_failure);
        }
        if let (false, Some(illegal)) = (self.offer_other_reading(&solution), &solution.illegal) {
            self.tell(Notice::warning(tr!("These moves end early, since {illegal}.", illegal)));
        }
    }

    /// Shows it with the playhead where that was, and still playing if it was.
    pub fn show_in_place(&mut self, id: SolutionId) {
        let Some(timeline) = self.view.as_ref().map(BoardView::timeline) else { return };
        let (playhead, playing) = (timeline.cursor(), timeline.playing());
        self.show(id);
        self.on_view(|view| {
            view.seek(playhead as f64);
            let goes_on = playhead > 0 && playhead < view.timeline().len();
            if let Some(heading) = playing.filter(|_| goes_on) {
                view.play(heading);
            }
        });
    }

    pub fn compare(&mut self, id: Option<SolutionId>) {
        let other = id.and_then(|id| self.solution(id)).cloned();
        self.on_view(|view| view.compare(other.as_ref()));
    }

    /// If `list` solves the puzzle when it is read another way, such as with x and y exchanged,
    /// offers that reading. Returns whether it has.
    pub fn offer_other_reading(&mut self, list: &ScoredSolution) -> bool {
        let Some(misreading) = self.puzzle().and_then(|it| Misreading::of(it, &list.moves)) else {
            return false;
        };
        let explanation = misreading.explanation();
        let text = tr!("As written this does not solve it, but {explanation}.", explanation);
        let add =
            SolutionCommand::Add(misreading.apply(&list.moves), list.provenance.origin.clone());
        self.tell(Notice::warning(text).offering(misreading.remedy(), add));
        true
    }

    /// Switches the mode for this level alone.
    pub fn enter(&mut self, mode: Mode) {
        match mode {
            _ if mode == self.mode() => {}
            Mode::Play => self.show_game(),
            Mode::Study => self.show_best(),
        }
    }

    pub fn show_game(&mut self) {
        self.store_game();
        let Some(game) = self.record().map(|record| record.game().clone()) else { return };
        self.on_view(|view| view.load_game(game));
    }

    pub fn show_reverse_game(&mut self) {
        self.show_game();
        let ending = self.record().and_then(|record| record.game().ending.clone());
        self.on_view(|view| view.load_ending(ending));
    }

    /// Keeps the position of reverse play that is on the board.
    pub fn take_reverse_snapshot(&mut self) {
        let Some(view) = &self.view else { return };
        let moves = view.timeline().moves()[view.timeline().cursor()..].to_vec();
        let ending = Ending { state: view.state(), moves };
        self.on_record(|record| {
            record.keep_reverse_snapshot(record.reverse_snapshot_of(ending, None))
        });
    }

    /// Copies the game on the board into the puzzle's record. Returns whether it had changed.
    pub fn store_game(&mut self) -> bool {
        let has_changed = self.view.as_mut().is_some_and(BoardView::take_game_change);
        if let (true, Some(view), Some(record)) = (has_changed, &self.view, self.record()) {
            let game = view.game(record.game());
            self.on_record(|record| record.set_game(game));
        }
        has_changed
    }

    /// Starts a game with the moves that lead to the position on the board.
    pub fn play_from_here(&mut self) {
        let Some(view) = self.view.as_ref().filter(|view| view.mode() == Mode::Study) else {
            return;
        };
        let Some(old) = self.record().map(|record| record.game()) else { return };
        let moves = view.timeline().moves_made().to_vec();
        // A snapshot from an archive is taken for the user's own saved game.
        let is_unaided = |line: &ScoredSolution| match &line.provenance.origin {
            Origin::Imported(_) => !line.solves(),
            origin => *origin == Origin::Played,
        };
        let is_own = old.moves.starts_with(&moves) && !old.had_help;
        let had_help =
            !(moves.is_empty() || is_own || self.shown_solution().is_some_and(is_unaided));
        let game =
            GameInProgress { moves, had_help, ending: old.ending.clone(), ..Default::default() };
        self.on_record(|record| record.replace_game(game));
        self.notice = None;
        self.show_game();
    }
}
