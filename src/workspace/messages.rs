//! What passes between the window and the workspace: commands go in, and notices come out.

use std::fmt;
use std::ops::Range;
use std::path::PathBuf;

use super::{DocumentSource, Edit, LevelOrder, Mode, Revision, Settings, Zoom};
use crate::collection::{Origin, SolutionId};
use crate::puzzle::Move;
use crate::sokoban::{Direction, Square};
use crate::timeline::Heading;

/// Something the user asks for. One that makes no sense at the moment does nothing.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Command {
    /// A file of puzzles, or a solution to the puzzle on the board.
    Open(PathBuf),
    /// A solution to the puzzle on the board, even if the file holds puzzles too.
    OpenSolution(PathBuf),
    /// By its place in `SAMPLES`.
    OpenSample(usize),
    /// A document that was open before, or the library as a collection.
    OpenSource(DocumentSource),
    /// Goes back to where the user was when the window last closed.
    Return,
    Paste(String),
    /// Changes the text of a paste that failed.
    EditPaste(String),
    /// Starts choosing the alphabet of this file, or else of the paste that failed or what is open.
    AskForSymbols(Option<PathBuf>),
    TrySymbols([char; 7]),
    AcceptSymbols,
    NewBoard {
        size: usize,
        seed: u64,
    },
    /// Names the contest server for the next four.
    NoteCredentials(Credentials),
    /// Opens its board.
    Fetch,
    /// Sends the line on the board to that server.
    Submit {
        even_if_worse: bool,
    },
    /// With the length and the team in the settings.
    PlayMatch,
    Rehearse,
    ShowMatchBoard,
    StopMatch,
    CloseMatch,
    /// Quits although a match is under way, or a draft would be lost.
    QuitAnyway,
    /// Reads the file again, even if that drops solutions.
    Reload,
    /// Writes the puzzles with their solutions.
    Save(PathBuf),
    /// Writes the line on the board alone.
    SaveSolution(PathBuf),
    /// Writes a table of the levels and their best solutions.
    SaveReport(PathBuf),
    /// Adds a file, a folder or a zip file to the library.
    Import(PathBuf),
    StopImport,
    ExportLibrary(PathBuf),
    Close,
    Quit,
    /// Goes on with what unsaved solutions held up.
    Discard,
    /// Takes back what unsaved solutions held up, or a paste that failed.
    Cancel,

    /// Puts an entry on the board, by its place from 0.
    Select(usize),
    Show(SolutionId),
    Compare(Option<SolutionId>),
    /// Exchanges the solution on the board with the one beside it.
    SwapCompared,
    /// Edits the line on the board.
    Splice {
        range: Range<usize>,
        moves: Vec<Move>,
    },
    /// Shows the board as it would be with this move in place of the last.
    Preview(Option<Move>),
    /// Keeps and shows another reading of an answer.
    Keep(Vec<Move>, Origin),
    /// An empty name takes the name away.
    Rename(SolutionId, String),
    Delete(SolutionId),
    /// Brings back the solution that was deleted last.
    Restore,

    Step(Heading),
    Play(Heading),
    Pause,
    Seek(f64),
    ScaleSpeed(f64),
    /// Chooses moves of the line on the board, or none.
    SelectMoves(Range<usize>),
    Zoom(Option<Zoom>),

    SetMode(Mode),
    /// Starts a game from the position that Study shows.
    PlayFromHere,
    SetReverse(bool),
    Move(Move),
    /// A Sokoban move; in reverse play a walk or a pull.
    Go {
        way: Direction,
        pulls: bool,
    },
    WalkTo(Square),
    /// Takes the box on this square in hand, or lets go.
    Grab(Option<Square>),
    /// Pushes the box in hand to this square.
    PushTo(Square),
    /// Takes back what one key, click or drag did.
    Undo,
    Redo,
    TakeSnapshot,
    Hint,
    FindMistake,

    Solve,
    SolveFromHere,
    /// Solves from the end of the line on the board.
    Complete,
    SolveAll,
    /// The chosen moves, or else all.
    Shorten,
    ShortenAll,
    Stop,
    Watch(bool),
    /// Puts on the board the best position that the run with this number had at that time.
    ShowMoment {
        run: usize,
        seconds: f32,
    },

    /// By the plan in the settings.
    CompareSolvers {
        again: bool,
    },
    /// By its place in the comparison.
    ShowTrial(usize),
    SaveComparison(PathBuf),
    CloseComparison,

    Edit(Edit),
    /// Changes the open collection.
    Revise(Revision),
    Generate(LevelOrder),
    /// Grades every level of the open collection.
    Analyze,

    Configure(Box<Settings>),
    Tell(Notice),
    Dismiss,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tone {
    Plain,
    Success,
    Warning,
    Error,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Notice {
    pub tone: Tone,
    pub text: String,
    /// A button's label, and what it does.
    pub offer: Option<(&'static str, Box<Command>)>,
}

impl Notice {
    fn new(tone: Tone, text: impl ToString) -> Self {
        Self { tone, text: text.to_string(), offer: None }
    }

    pub fn plain(text: impl ToString) -> Self {
        Self::new(Tone::Plain, text)
    }

    pub fn success(text: impl ToString) -> Self {
        Self::new(Tone::Success, text)
    }

    pub fn warning(text: impl ToString) -> Self {
        Self::new(Tone::Warning, text)
    }

    pub fn error(text: impl ToString) -> Self {
        Self::new(Tone::Error, text)
    }

    pub fn offering(self, label: &'static str, command: Command) -> Self {
        Self { offer: Some((label, Box::new(command))), ..self }
    }

    /// Whether it must not be overlooked, as a line in the status bar might be.
    pub fn is_urgent(&self) -> bool {
        self.tone == Tone::Error || self.offer.is_some()
    }
}

/// How a search ended, in words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SearchSummary {
    pub tone: Tone,
    pub headline: String,
    pub detail: String,
}

/// Keeps a team's token out of debug output. An address may hold one too.
#[derive(Clone, Default, PartialEq, Eq)]
pub(crate) struct Credentials {
    pub url: String,
    pub token: String,
    /// In the Vietnamese protocol; otherwise empty.
    pub question: String,
    /// What team-mates must send to our relay.
    pub relay_token: String,
}

impl fmt::Debug for Credentials {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct(stringify!(Credentials)).finish_non_exhaustive()
    }
}
