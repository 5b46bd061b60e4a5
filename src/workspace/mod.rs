//! Everything the window knows, and the only two ways to change it: [`Workspace::apply`] for what
//! the user asks, and [`Workspace::tick`] for the passing of time. Knows nothing of egui.

mod background;
mod board_view;
mod comparison;
mod contest;
mod document;
mod editing;
mod editor;
mod files;
mod findings;
mod generating;
mod grading;
mod library;
mod match_day;
mod messages;
mod playing;
mod revising;
mod settings;
mod solutions;
mod solving;

use std::path::PathBuf;

pub(crate) use background::{BackgroundTask, Waker};
pub(crate) use board_view::{BoardView, Candidate, ShownLine, Zoom};
pub(crate) use comparison::Comparison;
pub(crate) use document::{Document, DocumentSource, LevelStatus};
pub(crate) use editor::{AnyDraft, Edit, Editor, Gesture, Placement, Tool};
pub(crate) use files::saved_notice;
pub(crate) use files::symbols::SymbolChoice;
pub(crate) use files::{RejectedPaste, samples};
pub(crate) use findings::Findings;
pub(crate) use generating::LevelOrder;
pub(crate) use grading::Grade;
pub(crate) use match_day::MatchDay;
pub(crate) use messages::{Command, Credentials, Notice, SearchSummary, Tone};
pub(crate) use playing::Mode;
pub(crate) use revising::Revision;
pub(crate) use settings::{
    ComparisonSettings, MatchSettings, Overlay, Settings, SolutionOrder, Theme,
};
pub(crate) use solving::history::{History, SearchRun, WatchedMoment};
pub(crate) use solving::search::RunningSearch;

use crate::puzzle::{Game, Kind};
use crate::timeline::{Heading, Unit};
use background::{FileChange, FileWatch};
use contest::{Contest, Reply};
use files::AfterClosing;
use files::answer_file::AnswerFile;
use generating::Generation;
use grading::Grading;
use library::LibraryLink;
use library::survey::Survey;
use library::transfer::Transfer;
use solving::batch::Batch;
use solving::hints::HintSearch;

#[derive(Default)]
pub(crate) struct Workspace {
    settings: Settings,
    waker: Waker,
    library: LibraryLink,
    transfer: Option<Transfer>,
    document: Option<Document>,
    survey: Option<Survey>,
    watch: Option<FileWatch>,
    answer_file: Option<AnswerFile>,
    selected: usize,
    /// The selected entry, unless it is invalid.
    view: Option<BoardView>,
    search: Option<RunningSearch>,
    /// The latest searches, of any puzzle.
    runs: Vec<SearchRun>,
    comparison: Option<Comparison>,
    /// It keeps its draft while it is closed.
    editor: Option<Editor>,
    generation: Option<Generation>,
    grading: Option<Grading>,
    /// The collections that have changes which no file holds.
    revised: Vec<DocumentSource>,
    batch: Option<Batch>,
    hint_search: Option<HintSearch>,
    contest: Option<Contest>,
    match_day: Option<MatchDay>,
    /// As last given. They are never stored.
    credentials: Credentials,
    server_call: Option<BackgroundTask<Reply>>,
    notice: Option<Notice>,
    /// What waits for the user to save or discard.
    closing: Option<AfterClosing>,
    rejected: Option<RejectedPaste>,
    symbol_choice: Option<SymbolChoice>,
    has_quit: bool,
}

impl Workspace {
    pub fn new(settings: Settings, library: Option<PathBuf>, waker: Waker) -> Self {
        let library = library.map(|path| LibraryLink::open(path, &waker)).unwrap_or_default();
        let mut workspace = Self { settings, waker, library, ..Self::default() };
        workspace.recall_draft();
        workspace.recall_revised();
        workspace
    }

    pub fn apply(&mut self, command: Command) {
        if self.divert_to_editor(&command) {
            return;
        }
        match command {
            Command::Open(path) => self.open(&path),
            Command::OpenSolution(path) => self.open_solution(&path),
            Command::OpenSample(index) => self.open_sample(index),
            Command::OpenSource(source) => self.open_source(source),
            Command::Return => self.return_to_last(),
            Command::Paste(text) => self.paste(text),
            Command::EditPaste(text) => self.edit_paste(text),
            Command::AskForSymbols(path) => self.ask_for_symbols(path.as_deref()),
            Command::TrySymbols(symbols) => self.try_symbols(symbols),
            Command::AcceptSymbols => self.accept_symbols(),
            Command::NewBoard { size, seed } => self.new_board(size, seed),
            Command::NoteCredentials(credentials) => self.note_credentials(credentials),
            Command::Fetch => self.fetch(),
            Command::Submit { even_if_worse } => self.submit(even_if_worse),
            Command::PlayMatch => self.play_match(),
            Command::Rehearse => self.rehearse(),
            Command::ShowMatchBoard => self.show_match_board(),
            Command::StopMatch => self.stop_match(),
            Command::CloseMatch => self.match_day = None,
            Command::Reload => self.reload(true),
            Command::Save(path) => self.save(&path),
            Command::SaveSolution(path) => self.save_solution(&path),
            Command::SaveReport(path) => self.save_report(&path),
            Command::Import(path) => self.import(path),
            Command::StopImport => self.stop_import(),
            Command::ExportLibrary(path) => self.export_library(path),
            Command::Close => self.close_document(AfterClosing::Close),
            Command::Quit if self.is_in_match() => {
                let notice = Notice::warning(tr!(
                    "A match is under way, and quitting ends its submissions."
                ));
                self.tell(notice.offering(tr!("Quit anyway"), Command::QuitAnyway));
            }
            Command::Quit if self.has_unstored_draft() => {
                let notice =
                    Notice::warning(tr!("Without the library, quitting loses your draft."));
                self.tell(notice.offering(tr!("Quit anyway"), Command::QuitAnyway));
            }
            Command::Quit | Command::QuitAnyway => self.close_document(AfterClosing::Quit),
            Command::Discard => self.finish_closing(),
            Command::Cancel => {
                (self.closing, self.rejected, self.symbol_choice) = (None, None, None)
            }

            Command::Select(index) if index != self.selected => self.select(index),
            Command::Select(_) => {}
            Command::Show(id) => self.open_line(id),
            Command::Compare(id) => self.compare(id),
            Command::SwapCompared => self.swap_compared(),
            Command::Splice { range, moves } => self.splice(range, &moves),
            Command::Preview(step) => self.on_view(|view| view.preview = step),
            Command::Keep(moves, origin) => self.keep_and_show(&moves, origin),
            Command::Rename(id, name) => self.rename(id, &name),
            Command::Delete(id) => self.delete(id),
            Command::Restore => self.restore(),

            Command::Step(heading) => self.step(heading),
            Command::Play(heading) => self.on_view(|view| view.play(heading)),
            Command::Pause => self.on_view(BoardView::pause),
            Command::Seek(playhead) => self.on_view(|view| view.seek(playhead)),
            Command::ScaleSpeed(factor) => self.scale_speed(factor),
            Command::SelectMoves(moves) => self.on_view(|view| view.select(moves)),
            Command::Zoom(zoom) => self.on_view(|view| view.zoom = zoom),

            Command::SetMode(mode) => self.set_mode(mode),
            Command::PlayFromHere => self.play_from_here(),
            Command::SetReverse(is_reverse) => self.set_reverse(is_reverse),
            Command::Move(step) => self.play_by_hand(|view| view.make(&[step])),
            Command::Go { way, pulls } => self.play_by_hand(|view| view.go(way, pulls)),
            Command::WalkTo(square) => self.play_by_hand(|view| view.walk_to(square)),
            Command::Grab(square) => self.grab(square),
            Command::PushTo(square) => self.play_by_hand(|view| view.push_to(square)),
            Command::Undo => self.retrace(Heading::Backward),
            Command::Redo => self.retrace(Heading::Forward),
            Command::TakeSnapshot => self.take_snapshot(),
            Command::Hint => self.ask_for_hint(),
            Command::FindMistake => self.find_mistake(),

            Command::Solve => self.solve(),
            Command::SolveFromHere => self.solve_from_here(),
            Command::Complete => self.complete(),
            Command::SolveAll => self.solve_all(),
            Command::Shorten => self.shorten(),
            Command::ShortenAll => self.shorten_all(),
            Command::Stop => self.stop(),
            Command::Watch(watching) => {
                self.on_view(|view| (view.watching, view.moment) = (watching, None))
            }
            Command::ShowMoment { run, seconds } => {
                self.on_view(|view| view.show_moment(run, seconds))
            }

            Command::CompareSolvers { again } => self.compare_solvers(again),
            Command::ShowTrial(index) => self.show_trial(index, false),
            Command::SaveComparison(path) => self.save_comparison(&path),
            Command::CloseComparison => self.close_comparison(),

            Command::Edit(edit) => self.edit(edit),
            Command::Revise(revision) => self.revise(revision),
            Command::Generate(order) => self.generate(order),
            Command::Analyze => self.start_grading(),

            Command::Configure(settings) => self.settings = *settings,
            Command::Tell(notice) => self.tell(notice),
            Command::Dismiss => self.notice = None,
        }
        self.store_news();
    }

    /// Lets `seconds` pass, and takes in whatever the background threads have done.
    pub fn tick(&mut self, seconds: f64) {
        if self.watch.as_ref().and_then(FileWatch::change) == Some(FileChange::Settled) {
            self.reload(false);
        }
        self.follow_answer_file();
        self.follow_comparison();
        self.follow_library();
        self.follow_server_call();
        self.follow_match();
        self.follow_search(seconds);
        self.follow_hint_search();
        self.follow_editor(seconds);
        self.follow_generator();
        self.follow_grading();
        if let Some(view) = &mut self.view {
            view.tick(seconds, &self.settings, &self.waker);
        }
        self.store_news();
    }

    /// Whether the next frame will differ from this one.
    pub fn is_animating(&self) -> bool {
        self.shown_view().is_some_and(|view| view.timeline().is_moving())
    }

    /// Whether a search runs, so that [`tick`](Self::tick) will soon have news.
    pub fn is_busy(&self) -> bool {
        self.search.is_some()
            || self.hint_search.is_some()
            || self.is_comparing()
            || self.generation.is_some()
            || self.grading().is_some()
    }

    pub fn has_quit(&self) -> bool {
        self.has_quit
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn document(&self) -> Option<&Document> {
        self.document.as_ref()
    }

    pub fn selected(&self) -> usize {
        self.selected
    }

    pub fn status(&self) -> Option<&LevelStatus> {
        Some(self.document.as_ref()?.status(self.selected))
    }

    pub fn view(&self) -> Option<&BoardView> {
        self.view.as_ref()
    }

    /// The [`view`](Self::view), or in the editor its test play.
    pub fn shown_view(&self) -> Option<&BoardView> {
        self.editor().map_or(self.view(), Editor::test)
    }

    /// The kind of the selected entry.
    pub fn kind(&self) -> Kind {
        self.document.as_ref().map_or(Kind::ALL[0], |it| it.entries()[self.selected].kind())
    }

    pub fn game(&self) -> &'static Game {
        self.kind().game()
    }

    pub fn notice(&self) -> Option<&Notice> {
        self.notice.as_ref()
    }

    fn tell(&mut self, notice: Notice) {
        self.notice = Some(notice);
    }

    /// What one step is, for stepping and for the list of steps.
    pub fn unit(&self) -> Unit {
        if self.settings.step_by_push { Unit::KeyMove } else { Unit::Move }
    }

    fn on_view(&mut self, change: impl FnOnce(&mut BoardView)) {
        if let Some(view) = &mut self.view {
            change(view);
        }
    }

    fn step(&mut self, heading: Heading) {
        let (unit, speed) = (self.unit(), self.settings.of(self.kind()).speed);
        self.on_view(|view| view.step(heading, unit, speed));
    }

    fn retrace(&mut self, heading: Heading) {
        if self.view.as_ref().is_some_and(|view| view.edits.can_retrace(heading)) {
            return self.retrace_edit(heading);
        }
        let speed = self.settings.of(self.kind()).speed;
        self.on_view(|view| view.retrace(heading, speed));
    }

    fn scale_speed(&mut self, factor: f64) {
        let kind = self.kind();
        let speed = &mut self.settings.of_mut(kind).speed;
        *speed = (*speed * factor).clamp(*Settings::SPEEDS.start(), *Settings::SPEEDS.end());
    }

    fn select(&mut self, index: usize) {
        let Some(entry) = self.document.as_ref().and_then(|document| document.entries().get(index))
        else {
            return;
        };
        let view = entry.puzzle.clone().ok().map(BoardView::new);
        self.note_game();
        (self.selected, self.view, self.hint_search, self.notice) = (index, view, None, None);
        self.findings_of(index);
        match self.settings.of(self.kind()).mode {
            Mode::Play => self.show_game(),
            Mode::Study => self.show_best(),
        }
        let warnings = self.document.as_ref().map(|document| document.warnings(index).join("; "));
        if let Some(warnings) = warnings.filter(|text| !text.is_empty()) {
            self.tell(Notice::warning(warnings));
        }
    }
}
