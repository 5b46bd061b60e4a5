//! The solutions and snapshots of the puzzle on the board: showing, naming and deleting them.

use super::{BoardView, Command, Findings, Mode, Notice, ShownLine, Workspace};
use crate::collection::{Origin, Provenance, ScoredSolution, SolutionId};
use crate::puzzle::{Misreading, Move};
use crate::reading;

impl Workspace {
    /// What is known about the selected entry, if it is valid.
    pub fn findings(&self) -> Option<&Findings> {
        self.document.as_ref()?.findings(self.selected)
    }

    pub(super) fn findings_mut(&mut self) -> Option<&mut Findings> {
        self.findings_of(self.selected)
    }

    pub(super) fn on_findings(&mut self, change: impl FnOnce(&mut Findings)) {
        if let Some(findings) = self.findings_mut() {
            change(findings);
        }
    }

    /// The solutions and snapshots of the selected entry.
    pub fn solutions(&self) -> &[ScoredSolution] {
        self.findings().map_or(&[], |findings| findings.solutions().all())
    }

    pub fn solution(&self, id: SolutionId) -> Option<&ScoredSolution> {
        self.findings()?.solutions().get(id)
    }

    /// The one on the board.
    pub fn shown_solution(&self) -> Option<&ScoredSolution> {
        let ShownLine::Solution(id) = self.view.as_ref()?.line() else { return None };
        self.solution(id)
    }

    /// Adds a solution to the selected entry.
    pub(super) fn keep(&mut self, moves: &[Move], provenance: Provenance) -> Option<SolutionId> {
        let solution = ScoredSolution::new(self.view.as_ref()?.puzzle(), moves, provenance);
        Some(self.findings_mut()?.keep(solution))
    }

    /// Puts moves on the board in place of what is there.
    pub(super) fn load_line(&mut self, line: ShownLine, moves: &[Move]) {
        self.note_game();
        self.hint_search = None;
        self.on_view(|view| view.load(line, moves));
    }

    pub(super) fn show_best(&mut self) {
        match self.findings().and_then(|findings| findings.solutions().best(None)) {
            Some(best) => self.show(best.id),
            None => self.load_line(ShownLine::Empty, &[]),
        }
    }

    pub(super) fn show(&mut self, id: SolutionId) {
        let Some(solution) = self.solution(id).cloned() else { return };
        self.load_line(ShownLine::Solution(id), &solution.moves);
        if solution.is_snapshot() {
            self.on_view(|view| view.seek(f64::INFINITY));
        }
        let misreading =
            self.view.as_ref().and_then(|view| view.puzzle().misreading(&solution.moves));
        if let Some(misreading) = misreading {
            let (moves, origin) = (misreading.apply(&solution.moves), solution.provenance.origin);
            self.offer_reading(misreading, Command::Keep(moves, origin));
        } else if let Some(illegal) = &solution.illegal {
            self.tell(Notice::warning(tr!("These moves end early, since {illegal}.", illegal)));
        }
    }

    /// Shows it with the playhead where that was, and still playing if it was.
    pub(super) fn show_in_place(&mut self, id: SolutionId) {
        let Some(timeline) = self.view.as_ref().map(BoardView::timeline) else { return };
        let (playhead, playing) = (timeline.cursor(), timeline.playing());
        self.show(id);
        self.on_view(|view| {
            view.seek(playhead as f64);
            let goes_on = playhead > 0 && playhead < view.timeline().len();
            playing.filter(|_| goes_on).into_iter().for_each(|heading| view.play(heading));
        });
    }

    /// As a click on it does: in Play, a snapshot is played on from.
    pub(super) fn open_line(&mut self, id: SolutionId) {
        let is_snapshot = self.solution(id).is_some_and(ScoredSolution::is_snapshot);
        let plays_on = is_snapshot && self.mode() == Mode::Play;
        self.notice = None;
        self.show(id);
        if plays_on {
            self.play_from_here();
        }
    }

    pub(super) fn compare(&mut self, id: Option<SolutionId>) {
        let other = id.and_then(|id| self.solution(id)).cloned();
        self.on_view(|view| view.compare(other.as_ref()));
    }

    pub(super) fn swap_compared(&mut self) {
        let other = self.view.as_ref().and_then(BoardView::compared).map(|compared| compared.0);
        if let (Some(other), Some(shown)) = (other, self.shown_solution().map(|shown| shown.id)) {
            self.notice = None;
            self.show_in_place(other);
            self.compare(Some(shown));
        }
    }

    pub(super) fn offer_reading(&mut self, misreading: Misreading, remedy: Command) {
        let text = tr!(
            "As written this does not solve it, but {explanation}.",
            explanation = misreading.explanation()
        );
        self.tell(Notice::warning(text).offering(misreading.remedy(), remedy));
    }

    pub(super) fn keep_and_show(&mut self, moves: &[Move], origin: Origin) {
        self.notice = None;
        if let Some(id) = self.keep(moves, origin.into()) {
            self.show(id);
        }
    }

    pub(super) fn rename(&mut self, id: SolutionId, name: &str) {
        let name = reading::title(name);
        self.on_findings(|findings| findings.rename(id, name));
    }

    pub(super) fn delete(&mut self, id: SolutionId) {
        let deleted = self.findings_mut().and_then(|findings| findings.delete(id));
        let Some(length) = deleted.map(ScoredSolution::length) else { return };
        self.on_view(|view| view.forget(id));
        if self.view.as_ref().map(BoardView::line) == Some(ShownLine::Solution(id)) {
            self.show_best();
        }
        self.tell(
            Notice::plain(tr!("Deleted {length}.", length)).offering(tr!("Undo"), Command::Restore),
        );
    }

    pub(super) fn restore(&mut self) {
        let restored = self.findings_mut().and_then(Findings::restore);
        if let Some(solution) = restored.and_then(|id| self.solution(id)) {
            self.tell(Notice::success(tr!("Restored {length}.", length = solution.length())));
        }
    }
}
