//! What every screen is handed: the settings, the library, the tasks, the notice, and the open
//! collection with one of its puzzles on the board. It knows no screen and nothing of egui.

mod collections;
mod document;
mod library;
mod opening;
mod place;
mod request;
mod settings;
mod solutions;
mod solver_setup;
mod source;
mod view;
mod watch;

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

pub use collections::{Addition, Target};
pub use document::{Document, LevelStatus, SearchSummary};
pub use library::LiveQuery;
pub use opening::{AfterClosing, CollectionEvent};
pub use request::{FileQuestion, Named, Notice, Request, SolutionCommand, Tone, UiRequest};
pub use settings::{
    ComparisonSettings, KindSettings, MatchSettings, Mode, Overlay, Settings, SolutionOrder, Theme,
    random_seed,
};
pub use solver_setup::{OwnSolver, SolverSetup};
pub use source::DocumentSource;
pub use view::{BoardCommand, BoardView, HandMove, Moment, ShownLine, WatchedMoment, Zoom};
pub use watch::{FileChange, FileWatch};

use crate::draw::Skin;
use crate::library::RecordSummary;
use crate::task::{self, Tasks};
use collections::CollectionList;
use document::{UnsavedCollections, scan};
use engine::{Game, Kind, Options, Puzzle};
use library::LibraryLink;
use place::Place;

/// What the middle of the window shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Page {
    /// The puzzle on the board. With no collection open, the shelf takes its place.
    #[default]
    Board,
    Shelf,
    /// The table of Solve all or Shorten all.
    Batch,
    Comparison,
}

#[derive(Default)]
pub struct Session {
    pub page: Page,
    /// The board and its replay bar have the whole screen.
    pub is_board_only: bool,
    pub settings: Settings,
    pub tasks: Tasks,
    pub library: LibraryLink,
    pub collections: CollectionList,
    pub unsaved_collections: UnsavedCollections,
    pub notice: Option<Notice>,
    /// The picture that the settings name, if it could be read.
    pub skin: Option<Skin>,
    /// The board that was fetched from a contest server.
    pub contest_board: Option<Puzzle>,
    document: Option<Document>,
    scan: Option<scan::Scan>,
    selected: usize,
    /// The selected entry, unless it is invalid.
    view: Option<BoardView>,
    /// The place that was last sent to the library.
    stored_place: Option<Place>,
    /// What is to follow once the user has chosen to save or to discard.
    closing: Option<AfterClosing>,
    /// Whether the library has yet to store a collection, or solutions that are not in the open one.
    has_unstored_work: bool,
    has_quit: bool,
    requests: VecDeque<Request>,
    event: Option<CollectionEvent>,
}

impl Session {
    pub fn new(settings: Settings, library: Option<PathBuf>, mut tasks: Tasks) -> Self {
        let library = library.map(|path| LibraryLink::open(path, &mut tasks)).unwrap_or_default();
        let mut session = Self { settings, tasks, library, ..Self::default() };
        session.unsaved_collections.reread(&mut session.library);
        session
    }

    pub fn tell(&mut self, notice: Notice) {
        self.notice = Some(notice);
    }

    /// The app carries it out as soon as the current command or tick is done.
    pub fn ask(&mut self, request: impl Into<Request>) {
        self.requests.push_back(request.into());
    }

    pub fn next_request(&mut self) -> Option<Request> {
        self.requests.pop_front()
    }

    pub fn shows_shelf(&self) -> bool {
        self.page == Page::Shelf || self.page == Page::Board && self.document.is_none()
    }

    pub fn document(&self) -> Option<&Document> {
        self.document.as_ref()
    }

    /// The open collection's file.
    pub fn path(&self) -> Option<&Path> {
        self.document()?.path()
    }

    pub fn level_count(&self) -> usize {
        self.document().map_or(0, |document| document.entries().len())
    }

    pub fn selected(&self) -> usize {
        self.selected
    }

    pub fn status(&self) -> Option<&LevelStatus> {
        Some(self.document()?.status(self.selected))
    }

    pub fn status_mut(&mut self, index: usize) -> Option<&mut LevelStatus> {
        Some(self.document.as_mut()?.status_mut(index))
    }

    pub fn view(&self) -> Option<&BoardView> {
        self.view.as_ref()
    }

    pub fn on_view(&mut self, change: impl FnOnce(&mut BoardView)) {
        if let Some(view) = &mut self.view {
            change(view);
        }
    }

    pub fn apply_to_board(&mut self, command: BoardCommand) {
        if let Some(view) = &mut self.view {
            view.apply(command, &self.settings);
        }
    }

    /// The puzzle on the board.
    pub fn puzzle(&self) -> Option<&Puzzle> {
        self.view().map(BoardView::puzzle)
    }

    /// The kind of the selected entry.
    pub fn kind(&self) -> Kind {
        self.document().map_or(Kind::ALL[0], |it| it.entries()[self.selected].kind())
    }

    pub fn game(&self) -> &'static Game {
        self.kind().game()
    }

    pub fn mode(&self) -> Mode {
        self.view().map_or(self.settings.of(self.kind()).mode, BoardView::mode)
    }

    /// The settings for a search of `puzzle`, less those that could weaken it on a contest's board.
    pub fn search_options(&self, puzzle: &Puzzle) -> Options {
        let mut options = self.settings.options(puzzle.kind());
        if self.contest_board.as_ref() == Some(puzzle) {
            (options.width, options.depth, options.nlimit) = (None, None, None);
        }
        options
    }

    /// Puts the entry at `index` on the board, in the mode that the settings choose. But whoever is
    /// playing goes on playing, and so is shown no solution.
    pub fn select(&mut self, index: usize) {
        let Some(document) = self.document().filter(|it| index < it.entries().len()) else {
            return;
        };
        let (view, warnings) = (document.puzzle(index).cloned(), document.warnings(index));
        let was_playing = self.view().is_some_and(|view| view.mode() == Mode::Play);
        self.store_game();
        (self.selected, self.view, self.notice) = (index, view.map(BoardView::new), None);
        self.record_at(index);
        match self.settings.of(self.kind()).mode {
            Mode::Study if !was_playing => self.show_best(),
            _ => self.show_game(),
        }
        if !warnings.is_empty() {
            self.tell(Notice::warning(warnings.join("; ")));
        }
    }

    /// The next level with no solution, going round the list. In Play, a solver's does not count.
    pub fn next_unsolved(&self) -> Option<usize> {
        let document = self.document.as_ref()?;
        let is_solved = match self.mode() {
            Mode::Play => RecordSummary::is_solved_by_hand,
            Mode::Study => RecordSummary::is_solved,
        };
        (self.selected + 1..document.entries().len()).chain(0..self.selected).find(|&index| {
            let status = document.status(index);
            !is_solved(status.summary) && !status.is_unsolvable && document.puzzle(index).is_some()
        })
    }

    /// How many solutions closing would lose. While the library works, it is none.
    pub fn unsaved_count(&self) -> usize {
        self.document().filter(|_| !self.library.is_storing()).map_or(0, Document::unsaved_count)
    }

    /// Whether the list of levels may not show yet which of them are solved.
    pub fn is_scanning(&self) -> bool {
        self.scan.is_some()
    }

    fn start_scan(&mut self) {
        let start = |document| scan::start(document, &self.library, &mut self.tasks);
        self.scan = self.document.as_ref().map(start);
    }

    /// Once the library has stored everything, unloads all records except that of the board and
    /// that of the `searched` entry, whose solutions a search refers to.
    pub fn unload_records(&mut self, searched: Option<usize>) {
        if let Some(document) = self.document.as_mut().filter(|_| self.library.is_up_to_date()) {
            document.unload_all_but([Some(self.selected), searched]);
        }
    }

    /// Sends the library whatever has changed.
    pub fn store_changes(&mut self) {
        self.store_game();
        if self.document().is_some_and(Document::has_changed_records) {
            self.shelve();
        }
        if let Some(document) = &mut self.document {
            document.store(&mut self.library);
        }
        self.store_place();
    }

    /// Takes in what the library's tasks have done.
    pub fn follow_library(&mut self) {
        if let Some(notice) = self.library.tick() {
            self.tell(notice);
        }
        self.has_unstored_work &= !self.library.is_up_to_date();
        if let Some(document) = &mut self.document {
            task::poll(&mut self.scan, |summaries| document.take_summaries(summaries));
        }
    }

    /// Lets `seconds` pass on the board, and takes in what is new in the library.
    pub fn tick(&mut self, seconds: f64) {
        if let Some(view) = &mut self.view {
            view.tick(seconds, &self.settings, &mut self.tasks);
        }
        // Reading the library any sooner would undo the changes that it has not stored yet.
        self.store_changes();
        if self.library.is_up_to_date()
            && std::mem::take(&mut self.library.has_news)
            && let Some(document) = &mut self.document
        {
            document.refresh(&mut self.library);
            self.start_scan();
        }
    }
}
