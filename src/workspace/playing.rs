//! Play and Study, and the user's own game.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use super::{BoardView, Command, Notice, ShownLine, Workspace};
use crate::collection::{Origin, Provenance, ScoredSolution};
use crate::library::{GameInProgress, Standing};
use crate::options::Metric;
use crate::puzzle::Move;
use crate::sokoban::Square;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Mode {
    /// The board holds the user's own game. Nothing is solved or shown unasked.
    Play,
    /// The board replays solutions.
    Study,
}

impl Workspace {
    pub fn mode(&self) -> Mode {
        self.view.as_ref().map_or(self.settings.of(self.kind()).mode, BoardView::mode)
    }

    /// Switches for this level, and for those that are shown after it.
    pub(super) fn set_mode(&mut self, mode: Mode) {
        self.settings.of_mut(self.kind()).mode = mode;
        self.notice = None;
        self.enter(mode);
    }

    /// Switches for this level alone.
    pub(super) fn enter(&mut self, mode: Mode) {
        match mode {
            _ if mode == self.mode() => {}
            Mode::Play => self.show_game(),
            Mode::Study => self.show_best(),
        }
    }

    pub(super) fn show_game(&mut self) {
        self.note_game();
        let Some(game) = self.findings().map(|it| it.record().game.clone()) else { return };
        self.on_view(|view| view.load_game(game));
    }

    /// Switches to Study with the moves and the position that are on the board.
    pub(super) fn study_this_line(&mut self) {
        let Some(view) = self.view.as_ref().filter(|view| view.mode() == Mode::Play) else {
            return;
        };
        if view.line() == ShownLine::Reverse {
            return self.show_best();
        }
        let (moves, cursor) = (view.timeline().moves().to_vec(), view.timeline().cursor());
        let twin = self.solutions().iter().find(|solution| *solution.moves == moves);
        self.load_line(twin.map_or(ShownLine::Unkept, |it| ShownLine::Solution(it.id)), &moves);
        self.on_view(|view| view.seek(cursor as f64));
    }

    /// Starts a game with the moves that lead to the position on the board.
    pub(super) fn play_from_here(&mut self) {
        let Some(view) = self.view.as_ref().filter(|view| view.mode() == Mode::Study) else {
            return;
        };
        let Some(old) = self.findings().map(|findings| &findings.record().game) else { return };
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
        self.on_findings(|findings| findings.replace_game(game));
        self.notice = None;
        self.show_game();
    }

    pub(super) fn set_reverse(&mut self, is_reverse: bool) {
        self.show_game();
        let ending = self.findings().and_then(|findings| findings.record().game.ending.clone());
        if is_reverse {
            self.on_view(|view| view.load_ending(ending));
        }
        (self.hint_search, self.notice) = (None, None);
    }

    /// Tells the findings about the game on the board. Returns whether that had changed.
    pub(super) fn note_game(&mut self) -> bool {
        let has_news = self.view.as_mut().is_some_and(BoardView::take_game_news);
        if let (true, Some(view), Some(findings)) = (has_news, &self.view, self.findings()) {
            let game = view.game(&findings.record().game);
            self.on_findings(|findings| findings.set_game(game));
        }
        has_news
    }

    /// In Study, answers an attempt to move with the way to Play. Returns whether it has.
    fn offers_play(&mut self) -> bool {
        let is_study = self.view.as_ref().is_some_and(|view| view.mode() == Mode::Study);
        if is_study {
            let text = self.game().reword(tr!("This is Study, where solutions are replayed."));
            self.tell(Notice::plain(text).offering(tr!("Play from here"), Command::PlayFromHere));
        }
        is_study
    }

    pub(super) fn grab(&mut self, square: Option<Square>) {
        if !self.offers_play() {
            self.on_view(|view| view.grab(square));
        }
    }

    /// Makes moves on the board, and keeps the line as a solution if they finish the puzzle.
    pub(super) fn play_by_hand(&mut self, play: impl FnOnce(&mut BoardView)) {
        if self.offers_play() {
            return;
        }
        self.on_view(play);
        if !self.note_game() {
            return;
        }
        (self.hint_search, self.notice) = (None, None);
        let has_joined = self.join_lines();
        let Some(view) = self.view.as_ref().filter(|view| view.was_just_solved()) else { return };
        let (moves, origin) = (view.timeline().moves().to_vec(), self.game_origin());
        let solution = ScoredSolution::new(view.puzzle(), &moves, Provenance::now(origin));
        let solved = tr!("You solved it in {length}.", length = solution.length());
        let meeting = has_joined.then_some(tr!("Forward and reverse play have met."));
        let sentences = [meeting, Some(&solved), self.praise(&solution)];
        let text = sentences.into_iter().flatten().collect::<Vec<_>>().join(" ");
        self.on_findings(|findings| _ = findings.keep(solution));
        self.tell(match self.next_unsolved() {
            Some(next) => {
                Notice::success(text).offering(tr!("Next unsolved"), Command::Select(next))
            }
            None => Notice::success(text),
        });
    }

    fn game_origin(&self) -> Origin {
        self.findings().map_or(Origin::Played, |findings| findings.record().game.origin())
    }

    /// Where forward and reverse play have met, makes one game of them.
    fn join_lines(&mut self) -> bool {
        let (Some(view), Some(findings)) = (&self.view, self.findings()) else { return false };
        let old = &findings.record().game;
        let ending = old.ending.as_ref().filter(|_| !view.was_just_solved());
        let Some((head, rest)) = ending.and_then(|it| view.join(old.moves_made(), it)) else {
            return false;
        };
        let moves = old.moves[..head].to_vec();
        let game = GameInProgress { moves, ending: None, undone: 0, ..old.clone() };
        self.on_findings(|findings| findings.set_game(game));
        self.show_game();
        self.on_view(|view| view.make(&rest));
        self.note_game();
        true
    }

    /// How a new solution compares with the others.
    fn praise(&self, new: &ScoredSolution) -> Option<&'static str> {
        let ranks = [None, Some(Metric::Moves)].map(|by| {
            let best = self.findings()?.solutions().best(by).filter(|best| best.solves())?;
            Some(new.rank(by).cmp(&best.rank(by)))
        });
        match ranks.into_iter().flatten().min() {
            Some(Ordering::Less) => Some(tr!("That is a new best.")),
            Some(Ordering::Equal) => Some(tr!("That equals the best.")),
            _ => None,
        }
    }

    /// Plays `moves` that the user did not think of.
    pub(super) fn play_with_help(&mut self, moves: &[Move]) {
        self.play_by_hand(|view| {
            view.make(moves);
            view.had_help = true;
        });
    }

    pub(super) fn take_snapshot(&mut self) {
        let Some(view) = self.game_in_play().filter(|view| view.moves_played() > 0) else { return };
        let (moves, known) = (view.timeline().moves_made(), Provenance::now(self.game_origin()));
        let snapshot = ScoredSolution::new(view.puzzle(), moves, known);
        self.tell(Notice::success(tr!(
            "Kept a snapshot after {length}.",
            length = snapshot.length()
        )));
        self.on_findings(|findings| findings.keep_snapshot(snapshot));
    }

    /// The next level with no solution, going round the list. In Play, a solver's does not count.
    pub fn next_unsolved(&self) -> Option<usize> {
        let document = self.document.as_ref()?;
        let is_solved = match self.mode() {
            Mode::Play => Standing::is_solved_by_hand,
            Mode::Study => Standing::is_solved,
        };
        (self.selected + 1..document.entries().len()).chain(0..self.selected).find(|&index| {
            let status = document.status(index);
            !is_solved(status.standing) && !status.is_unsolvable && document.puzzle(index).is_some()
        })
    }
}
