//! What a screen or a panel can ask of the rest of the window, and the notices that it can show.

use std::path::PathBuf;

use engine::{Collection, Describe, Move, Origin, SolutionId};

use super::Page;
use super::settings::{Mode, Settings};
use super::source::DocumentSource;
use super::view::{BoardCommand, HandMove};
use crate::comparison::Trial;
use crate::library::{CollectionId, ReverseSnapshot};
use crate::store::{FileError, Written};
use crate::window::action::Action;
use crate::window::text;

/// Something that the sender cannot do itself. The app passes it on to whoever can.
#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    /// As if its menu item had been chosen.
    Action(Action),
    /// The same for the open collection, although the shelf is in front of it.
    ForOpenCollection(Action),
    /// For the board that is on the screen, which in the editor is the test play's.
    Board(BoardCommand),
    Hand(HandMove),
    /// Plays on from the position of the game with moves that the user did not think of.
    PlayOn(Vec<Move>),
    SetMode(Mode),
    ShowPage(Page),
    /// Gives the board the whole screen, or brings the panels back.
    ShowBoardOnly(bool),
    Solution(SolutionCommand),
    Ui(UiRequest),
    /// Puts an entry of the open collection on the board, by its place from 0.
    Select(usize),
    Open(DocumentSource),
    /// By its place in `SAMPLES`.
    OpenSample(usize),
    /// Shows it on the shelf.
    ShowCollection(CollectionId),
    Paste(String),
    /// Opens pasted text, whichever screen is in front.
    OpenPaste(String),
    /// Asks which solutions of these levels to export, and where to.
    ExportLevels(Box<Collection>),
    /// Asks which symbol is which in this file.
    AskForSymbols(PathBuf),
    /// Reads the open file again, even if that drops solutions.
    Reload,
    /// Goes back to the open collection's file.
    DiscardChanges,
    /// Solves the puzzle on the board if need be, and replays the solution.
    Demonstrate,
    /// Shows the comparison of solvers that was read from this file.
    ShowComparison(PathBuf, Vec<Trial>),
    /// Plays a match against the server that was last named.
    PlayMatch,
    /// Submits the moves on the board although they are no better than the last answer.
    SubmitAnyway,
    /// With `anyway`, it does not ask about a match under way or work that is not stored.
    Quit {
        anyway: bool,
    },
    /// Closes the collection without saving, once the user has been asked.
    Discard,
    /// Gives up on closing the collection or the window.
    CancelClosing,
    Stop,
    /// Turns the setting of this action on or off.
    Toggle(Action),
    /// Copies the puzzle, the position or the moves, as this action says.
    CopyFromBoard(Action),
    ScaleSpeed(f64),
    Configure(Box<Settings>),
    Dismiss,
}

/// Something to do with a solution of the puzzle on the board.
#[derive(Clone, Debug, PartialEq)]
pub enum SolutionCommand {
    /// Replays it. In Play, a snapshot is played on from instead.
    Open(SolutionId),
    /// Shows it beside the one on the board.
    Compare(Option<SolutionId>),
    SwapCompared,
    /// Adds these moves as a solution, and shows them.
    Add(Vec<Move>, Origin),
    /// An empty name takes the name away.
    Rename(SolutionId, String),
    Delete(SolutionId),
    /// Brings back the one that was deleted last.
    Restore,
    /// Plays on in reverse from this snapshot.
    OpenReverse(ReverseSnapshot),
    /// Adds, renames or restores a snapshot of reverse play.
    KeepReverse(ReverseSnapshot),
    DeleteReverse(ReverseSnapshot),
}

/// A request that takes a real window to carry out.
#[derive(Clone, Debug, PartialEq)]
pub enum UiRequest {
    ChooseFile(FileQuestion),
    AskForName(Named),
    Copy(String),
    Paste,
    ShowHelp,
    /// Zooms the board or the draft by this factor.
    Zoom(f32),
    /// Zooms the whole interface by so many tenths, or back to the system's scale.
    ZoomInterface(Option<f32>),
}

/// Something of the puzzle on the board that can have a name.
#[derive(Clone, Debug, PartialEq)]
pub enum Named {
    Solution(SolutionId),
    ReverseSnapshot(ReverseSnapshot),
}

#[derive(Clone, Debug, PartialEq)]
pub struct FileQuestion {
    /// The action that needs the file.
    pub action: Action,
    pub title: &'static str,
    /// Only a file that is to be written has one.
    pub suggested_name: Option<String>,
}

macro_rules! requests_from {
    ($($source:ty => $wrap:expr;)*) => {$(
        impl From<$source> for Request {
            fn from(source: $source) -> Self {
                $wrap(source)
            }
        }
    )*};
}

requests_from! {
    BoardCommand => Self::Board;
    HandMove => Self::Hand;
    SolutionCommand => Self::Solution;
    UiRequest => Self::Ui;
    Action => Self::Action;
    FileQuestion => |question| Self::Ui(UiRequest::ChooseFile(question));
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Plain,
    Success,
    Warning,
    Error,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Notice {
    pub tone: Tone,
    pub text: String,
    /// A button's label, and what it does.
    pub offer: Option<(String, Box<Request>)>,
}

impl Notice {
    fn new(tone: Tone, message: impl Describe) -> Self {
        Self { tone, text: text::of(message), offer: None }
    }

    pub fn plain(message: impl Describe) -> Self {
        Self::new(Tone::Plain, message)
    }

    pub fn success(message: impl Describe) -> Self {
        Self::new(Tone::Success, message)
    }

    pub fn warning(message: impl Describe) -> Self {
        Self::new(Tone::Warning, message)
    }

    pub fn error(message: impl Describe) -> Self {
        Self::new(Tone::Error, message)
    }

    /// An error about the file with this `name`.
    pub fn about(name: &str, cause: impl Describe) -> Self {
        Self::error(format!("{name}: {}", text::of(cause)))
    }

    /// `done` if the file has been written, with what became of its old content.
    pub fn saved(done: String, written: Result<Written, FileError>) -> Self {
        match written.map(|written| (written.message(), written)) {
            Ok((Some(message), Written::LeftAlone)) => Self::warning(message),
            Ok((Some(message), _)) => Self::success(format!("{done} {}", text::of(message))),
            Ok((None, _)) => Self::success(done),
            Err(error) => Self::error(error),
        }
    }

    pub fn offering(self, label: impl Describe, request: impl Into<Request>) -> Self {
        Self { offer: Some((text::of(label), Box::new(request.into()))), ..self }
    }

    /// Whether it must not be overlooked, as a line in the status bar might be.
    pub fn is_urgent(&self) -> bool {
        self.tone == Tone::Error || self.offer.is_some()
    }
}
