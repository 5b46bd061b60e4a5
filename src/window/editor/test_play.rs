//! Playing the draft. It is a game like any other, so the library keeps it and its solution.

use engine::{Provenance, ScoredSolution, reading};

use super::verdict::Verdict;
use crate::library::GameInProgress;
use crate::timeline::Heading;
use crate::window::session::{BoardView, Session, Settings, ShownLine};

#[derive(Default)]
pub struct TestPlay {
    view: Option<BoardView>,
    /// Whether the board began with the solver's solution, which must not replace the user's game.
    is_replay: bool,
    /// The solutions of any version of the draft. Those that still solve it are kept with it.
    solutions: Vec<ScoredSolution>,
}

impl TestPlay {
    pub fn view(&self) -> Option<&BoardView> {
        self.view.as_ref()
    }

    pub fn solutions(&self) -> &[ScoredSolution] {
        &self.solutions
    }

    pub fn stop(&mut self) {
        self.view = None;
    }

    /// Stops, or else goes on with the game that this very draft had before.
    pub fn toggle(&mut self, verdict: &Verdict, session: &mut Session) {
        let (None, Some(puzzle)) = (self.view.take(), &verdict.puzzle) else { return };
        let game = session.on_record_of(puzzle, None, tr!("Draft"), |record| record.game().clone());
        self.view.insert(BoardView::new(puzzle.clone())).load_game(game.unwrap_or_default());
        self.is_replay = false;
    }

    pub fn replay_solution(&mut self, verdict: &Verdict) {
        let (Some(puzzle), Some(moves)) = (&verdict.puzzle, verdict.solution()) else { return };
        let view = self.view.insert(BoardView::new(puzzle.clone()));
        let (moves, undone) = (moves.to_vec(), moves.len());
        view.load_game(GameInProgress { moves, undone, had_help: true, ..Default::default() });
        view.play(Heading::Forward);
        self.is_replay = true;
    }

    /// Changes the board, and keeps the game and any solution that comes of it. The library files
    /// them under the draft's `title`.
    pub fn play(
        &mut self,
        title: &str,
        session: &mut Session,
        change: impl FnOnce(&mut BoardView, &Settings),
    ) {
        let Some(view) = &mut self.view else { return };
        let was_solved = view.ends_solved().then(|| view.timeline().moves().to_vec());
        change(view, &session.settings);
        if !view.take_game_change() {
            return;
        }
        let is_new_solution =
            view.was_just_solved() && was_solved.as_deref() != Some(view.timeline().moves());
        session.on_record_of(view.puzzle(), reading::title(title), tr!("Draft"), |record| {
            let game = view.game(record.game());
            if is_new_solution {
                let solution =
                    ScoredSolution::new(view.puzzle(), &game.moves, Provenance::now(game.origin()));
                record.keep(solution.clone());
                self.solutions.push(solution);
            }
            if !self.is_replay {
                record.set_game(game);
            }
        });
        // The board behind the editor may hold the same puzzle, with the game as it was.
        let is_same_game =
            |it: &BoardView| it.puzzle() == view.puzzle() && it.line() == ShownLine::Game;
        if session.view().is_some_and(is_same_game) {
            session.show_game();
        }
    }

    pub fn tick(&mut self, seconds: f64, session: &mut Session) {
        if let Some(view) = &mut self.view {
            view.tick(seconds, &session.settings, &mut session.tasks);
        }
    }
}
