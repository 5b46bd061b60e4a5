//! The screens and the session that they share. [`Screens::apply`] and [`Screens::tick`] are the only
//! two ways to change them, and neither needs a real window.

use std::path::PathBuf;

use crate::task::Tasks;
use crate::window::action::Action;
use crate::window::compare::{self, CompareScreen};
use crate::window::editor::{self, EditorScreen};
use crate::window::files::{self, Files};
use crate::window::levels::{self, LevelsScreen};
use crate::window::match_day::{self, MatchScreen};
use crate::window::panels::actions;
use crate::window::play::{self, PlayScreen};
use crate::window::session::{
    AfterClosing, BoardView, CollectionEvent, Notice, Page, Request, Session, Settings, UiRequest,
};
use crate::window::shelf::{self, ShelfScreen};
use crate::window::study::{self, StudyScreen};

macro_rules! commands {
    ($($variant:ident($command:ty),)*) => {
        /// A command for one screen, or a request that has yet to find its screen. One that makes no
        /// sense at the moment does nothing.
        #[derive(Clone, Debug, PartialEq)]
        pub enum Command { $($variant($command),)* }

        $(impl From<$command> for Command {
            fn from(command: $command) -> Self {
                Self::$variant(command)
            }
        })*
    };
}

commands! {
    Files(files::Command),
    Shelf(shelf::Command),
    Levels(levels::Command),
    Play(play::Command),
    Study(study::Command),
    Editor(editor::Command),
    Compare(compare::Command),
    Match(match_day::Command),
    Request(Request),
}

#[derive(Default)]
pub struct Screens {
    pub files: Files,
    pub shelf: ShelfScreen,
    pub levels: LevelsScreen,
    pub play: PlayScreen,
    pub study: StudyScreen,
    pub editor: EditorScreen,
    pub compare: CompareScreen,
    pub match_day: MatchScreen,
    pub session: Session,
    /// For the app to carry out.
    pub ui_requests: Vec<UiRequest>,
    /// While quitting waits for data to be written: whether it is then to go on without asking.
    quitting: Option<bool>,
}

impl Screens {
    pub fn new(settings: Settings, library: Option<PathBuf>, tasks: Tasks) -> Self {
        let mut session = Session::new(settings, library, tasks);
        Self { editor: EditorScreen::new(&mut session), session, ..Self::default() }
    }

    /// The board that is on the screen, which in the editor is that of a test play.
    pub fn shown_view(&self) -> Option<&BoardView> {
        if self.editor.is_open() { self.editor.test() } else { self.session.view() }
    }

    /// What `action` does just now. If it does nothing, its menu item and buttons are disabled.
    pub fn command_for(&self, action: Action) -> Option<Command> {
        let Self { shelf, editor, session, .. } = self;
        if let Some(request) = general_request(action, session) {
            Some(request.into())
        } else if editor.is_open() && action != Action::Open {
            editor.command_for(action, session).map(Command::from)
        } else if let Some(command) = shelf.command_for(action, session) {
            Some(command.into())
        } else {
            self.command_behind_page(action).filter(|_| works_on(session.page, action))
        }
    }

    /// What `action` does to the open collection and its board, whether or not they are shown.
    fn command_behind_page(&self, action: Action) -> Option<Command> {
        let Self { files, levels, play, study, editor, compare, match_day, session, .. } = self;
        (files.command_for(action, session).map(Command::from))
            .or(levels.command_for(action, session).map(Command::from))
            .or(play.command_for(action, session).map(Command::from))
            .or(study.command_for(action, session).map(Command::from))
            .or(editor.command_for(action, session).map(Command::from))
            .or(compare.command_for(action, match_day.is_playing()).map(Command::from))
            .or(match_day.command_for(action, session).map(Command::from))
            .or(actions::request_for(action, session).map(Command::from))
    }

    pub fn apply(&mut self, command: impl Into<Command>) {
        self.dispatch(command.into());
        self.pass_on();
        self.store();
    }

    /// Lets `seconds` pass, and takes in whatever the tasks have done.
    pub fn tick(&mut self, seconds: f64) {
        self.session.follow_library();
        // These four may open another collection, of which Study must hear before its own tick.
        self.files.tick(&mut self.session);
        self.compare.tick(&mut self.session);
        self.match_day.tick(&mut self.session);
        self.editor.tick(seconds, &mut self.session);
        self.pass_on();
        let is_busy =
            self.editor.is_open() || self.compare.is_running() || self.match_day.is_playing();
        let is_free = !is_busy && self.session.page == Page::Board;
        self.study.tick(seconds, is_free, &mut self.session);
        self.play.tick(&mut self.session);
        self.levels.tick(&mut self.session);
        self.shelf.tick(&mut self.session);
        self.session.tick(seconds);
        for failure in self.session.tasks.take_failures() {
            self.session.tell(Notice::error(failure));
            self.quitting = None;
        }
        self.pass_on();
        self.store();
    }

    fn dispatch(&mut self, command: Command) {
        let session = &mut self.session;
        match command {
            Command::Files(command) => self.files.apply(command, session),
            Command::Shelf(command) => self.shelf.apply(command, session),
            Command::Levels(command) => self.levels.apply(command, session),
            Command::Play(command) => self.play.apply(command, session),
            Command::Study(command) => self.study.apply(command, session),
            Command::Editor(command) => self.editor.apply(command, session),
            Command::Compare(command) => self.compare.apply(command, session),
            Command::Match(command) => self.match_day.apply(command, session),
            Command::Request(request) => self.carry_out(request),
        }
    }

    /// Tells the screens what has happened to the collection, and carries out their requests.
    fn pass_on(&mut self) {
        loop {
            if let Some(event) = self.session.take_event() {
                self.files.follow_collection(event, &mut self.session);
                self.levels.follow_collection(event);
                self.study.follow_collection(event, &self.session);
                if event == CollectionEvent::Replaced {
                    self.editor.step_aside(&mut self.session);
                }
            }
            let Some(request) = self.session.next_request() else { return };
            self.dispatch(request.into());
        }
    }

    /// Passes `request` on to the screen that it is meant for, or to the session.
    fn carry_out(&mut self, request: Request) {
        let Self { files, shelf, levels, play, study, editor, compare, match_day, session, .. } =
            self;
        let (kind, is_editing) = (session.kind(), editor.is_open());
        match request {
            Request::Action(action) => {
                if let Some(command) = self.command_for(action) {
                    self.dispatch(command);
                }
            }
            Request::ForOpenCollection(action) => {
                if let Some(command) = self.command_behind_page(action) {
                    self.dispatch(command);
                }
            }
            Request::Board(it) if is_editing => {
                editor.apply(editor::Command::TestBoard(it), session)
            }
            Request::Hand(it) if is_editing => editor.apply(editor::Command::TestMove(it), session),
            Request::Paste(it) if is_editing => editor.apply(editor::Command::Paste(it), session),
            Request::Hand(_) if session.page != Page::Board => {}
            Request::Hand(input) => play.apply(play::Command::Hand(input), session),
            Request::PlayOn(moves) => play.apply(play::Command::PlayWithHelp(moves), session),
            Request::Select(index) => levels.apply(levels::Command::Select(index), session),
            Request::ShowCollection(id) => shelf.apply(shelf::Command::Reveal(id), session),
            Request::Paste(text) => shelf.apply(shelf::Command::Paste(text), session),
            Request::OpenPaste(text) => files.apply(files::Command::Paste(text), session),
            Request::Open(source) => files.apply(files::Command::Open(source), session),
            Request::OpenSample(index) => files.apply(files::Command::OpenSample(index), session),
            Request::ExportLevels(levels) => {
                files.apply(files::Command::OpenExportForm(Some(levels)), session)
            }
            Request::AskForSymbols(path) => {
                files.apply(files::Command::AskForSymbols(files::Subject::File(path)), session)
            }
            Request::Reload => files.apply(files::Command::Reload, session),
            Request::DiscardChanges => files.apply(files::Command::DiscardChanges, session),
            Request::Demonstrate => study.apply(study::Command::Demonstrate, session),
            Request::ShowComparison(path, trials) => {
                compare.apply(compare::Command::Open(path, trials), session)
            }
            Request::PlayMatch => match_day.apply(match_day::Command::Play, session),
            Request::SubmitAnyway => match_day.apply(match_day::Command::SubmitAnyway, session),
            Request::Board(command) => session.apply_to_board(command),
            Request::Solution(command) => session.apply(command),
            Request::SetMode(mode) => {
                (session.settings.of_mut(kind).mode, session.notice) = (mode, None);
                session.enter(mode);
            }
            Request::ShowPage(page) => session.page = page,
            Request::ShowBoardOnly(is_on) => session.is_board_only = is_on,
            Request::CopyFromBoard(action) => actions::copy(action, session),
            Request::Stop => session.tasks.stop_searches(),
            Request::Toggle(action) => {
                if let Some(is_on) = session.settings.switch(action, kind) {
                    *is_on ^= true;
                }
            }
            Request::ScaleSpeed(factor) => session.settings.scale_speed(kind, factor),
            Request::Configure(settings) => session.settings = *settings,
            Request::Dismiss => session.notice = None,
            Request::Quit { anyway } => {
                self.quitting = Some(anyway);
                if session.tasks.is_writing() {
                    let text = tr!("The window closes once everything is written.");
                    session.tell(Notice::plain(text));
                }
            }
            Request::Discard => session.finish_closing(),
            Request::CancelClosing => {
                self.quitting = None;
                session.cancel_closing();
            }
            Request::Ui(request) => self.ui_requests.push(request),
        }
    }

    /// Sends the library what has changed, and goes on with quitting once nothing is being written.
    fn store(&mut self) {
        let session = &mut self.session;
        session.store_changes();
        session.unload_records(self.study.solver().search().map(|search| search.entry));
        let is_writing = session.tasks.is_writing() || session.library.is_writing();
        let Some(anyway) = self.quitting.take_if(|_| !is_writing) else { return };
        let loss = if self.match_day.is_playing() {
            Some(tr!("A match is under way, and quitting ends its submissions."))
        } else if self.editor.holds_work() && !session.library.is_storing() {
            Some(tr!("Without the library, quitting loses your draft."))
        } else if session.has_unstored_work() {
            Some(tr!("Quitting loses work that the library could not store."))
        } else {
            None
        };
        let Some(loss) = loss.filter(|_| !anyway) else { return session.close(AfterClosing::Quit) };
        let quit = Request::Quit { anyway: true };
        session.tell(Notice::warning(loss).offering(tr!("Quit anyway"), quit));
    }
}

/// The shelf and the tables hide the board, so only what does not touch that works there.
fn works_on(page: Page, action: Action) -> bool {
    use Action::*;
    match action {
        Open | Import | ImportFolder | ExportLibrary | NewBoard | NewLevel | ResumeDraft => true,
        Generate | SetUpSolvers | CompareSolvers | CompareAgain | SaveComparison => true,
        PlayMatch | Rehearse | StopMatch | ChooseSkin | BuiltInSkin => true,
        SolveAll | ShortenAll | BatchResults | SaveReport | ExportSolutions | Close => {
            page != Page::Shelf
        }
        _ => page == Page::Board,
    }
}

/// For the actions that mean the same on every screen.
fn general_request(action: Action, session: &Session) -> Option<Request> {
    Some(match action {
        Action::Quit => Request::Quit { anyway: false },
        // With only the board on the screen, Escape brings the panels back and a search goes on.
        Action::Stop if session.tasks.is_searching() && !session.is_board_only => Request::Stop,
        Action::BoardOnly if session.view().is_some() && session.page == Page::Board => {
            Request::ShowBoardOnly(!session.is_board_only)
        }
        Action::Help => UiRequest::ShowHelp.into(),
        Action::Paste => UiRequest::Paste.into(),
        Action::LargerInterface => UiRequest::ZoomInterface(Some(1.0)).into(),
        Action::SmallerInterface => UiRequest::ZoomInterface(Some(-1.0)).into(),
        Action::UsualInterface => UiRequest::ZoomInterface(None).into(),
        _ => return None,
    })
}
