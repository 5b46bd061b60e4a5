//! Everything that a menu item, a button or a key can do, with its words and its key. Menus,
//! tooltips and the help all read this one table.

use egui::{Context, Key, KeyboardShortcut, Modifiers};

use crate::workspace::{ShownLine, Workspace};

macro_rules! actions {
    ($($action:ident: $label:literal, $tooltip:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(super) enum Action { $($action),* }

        /// Each action's label and tooltip. Each game puts its own word for "solution" in them.
        const WORDS: &[(&str, &str)] = &[$(($label, $tooltip)),*];
    };
}

actions! {
    Open: "Open…", "Open a Sokoban collection, a rotation board or a solution";
    OpenAnswer: "Open solution…", "Load LURD or ops onto this puzzle";
    NewBoard: "New rotation puzzle…", "Shuffle a board by size and seed";
    OpenUrl: "Open contest URL…", "Fetch the board of a match from its server";
    Submit: "Submit answer", "Send these ops to the server that the board came from";
    Save: "Save", "Save the puzzles with their solutions";
    SaveAs: "Save as…", "Save the puzzles with their solutions in another file";
    SaveAnswer: "Save solution as…", "Save these moves alone, as LURD or ops JSON";
    ExportPng: "Export picture…", "Save the board at this step as a PNG";
    ExportGif: "Export animation…", "Save these moves as a GIF";
    Close: "Close", "Go back to the samples";
    Quit: "Quit", "Close the window";
    Undo: "Undo", "Take back a push or an op";
    Redo: "Redo", "Make the next push or op again";
    CopyPuzzle: "Copy puzzle", "Copy the puzzle as it starts";
    CopyWithDashes: "Copy with dashes", "Copy the level with - for floor, where spaces get lost";
    CopyPosition: "Copy position", "Copy the board at this step, as a new puzzle";
    CopyMoves: "Copy moves", "Copy these moves, as LURD or ops JSON";
    Paste: "Paste", "Open levels, a board, LURD or ops from the clipboard";
    First: "First step", "Go to the start";
    Back: "Step back", "Go back one step";
    PlayBackwards: "Play backwards", "Play backwards, or pause";
    Play: "Play", "Play, or pause";
    Forward: "Step forward", "Go forward one step";
    Last: "Last step", "Go to the end";
    Slower: "Slower", "Halve the speed of the replay";
    Faster: "Faster", "Double the speed of the replay";
    PreviousLevel: "Previous level", "Show the level before this one";
    NextLevel: "Next level", "Show the level after this one";
    ZoomIn: "Zoom in", "Enlarge the board; drag it to pan";
    ZoomOut: "Zoom out", "Shrink the board";
    ZoomToFit: "Zoom to fit", "Show the whole board";
    ByHand: "Play by hand", "Play on from this position, or go back to the replay";
    Hint: "Hint", "Make the next push or op of a solution from here";
    FindMistake: "Where did I go wrong?", "Go to the last position that can be solved";
    Solve: "Solve", "Solve the puzzle from its start";
    SolveFromHere: "Solve from here", "Solve the puzzle from the position on the board";
    SolveAll: "Solve all", "Solve every level that has no solution yet";
    Shorten: "Shorten", "Look for a shorter solution near this one";
    Stop: "Stop", "Stop the search and keep its best solution";
    Watch: "Watch", "Put the search's best position on the board";
    Help: "Keys and rules", "List the keys, and the rules of both games";
}

use Action::*;

const PLAIN: Modifiers = Modifiers::NONE;
const SHIFT: Modifiers = Modifiers::SHIFT;
const CTRL: Modifiers = Modifiers::COMMAND;
const CTRL_SHIFT: Modifiers = CTRL.plus(SHIFT);

type Binding = (Action, Modifiers, Key);

/// The keys, in the groups in which the help lists them.
pub(super) const KEYS: [(&str, &[Binding]); 4] = [
    (
        "Replay",
        &[
            (Forward, PLAIN, Key::ArrowRight),
            (Back, PLAIN, Key::ArrowLeft),
            (Play, PLAIN, Key::Space),
            (PlayBackwards, SHIFT, Key::Space),
            (First, PLAIN, Key::Home),
            (Last, PLAIN, Key::End),
            (Slower, PLAIN, Key::OpenBracket),
            (Faster, PLAIN, Key::CloseBracket),
            (PreviousLevel, PLAIN, Key::PageUp),
            (NextLevel, PLAIN, Key::PageDown),
        ],
    ),
    (
        "Play and look",
        &[
            (ByHand, PLAIN, Key::P),
            (Undo, CTRL, Key::Z),
            (Redo, CTRL, Key::Y),
            (Hint, PLAIN, Key::H),
            (FindMistake, PLAIN, Key::M),
            (ZoomIn, PLAIN, Key::Plus),
            (ZoomOut, PLAIN, Key::Minus),
            (ZoomToFit, PLAIN, Key::Num0),
            (Help, PLAIN, Key::F1),
        ],
    ),
    (
        "Solve",
        &[
            (Solve, PLAIN, Key::Enter),
            (SolveFromHere, SHIFT, Key::Enter),
            (SolveAll, CTRL, Key::Enter),
            (Shorten, PLAIN, Key::O),
            (Watch, PLAIN, Key::V),
            (Stop, PLAIN, Key::Escape),
            (CopyPuzzle, CTRL, Key::C),
            (CopyWithDashes, CTRL, Key::D),
            (CopyMoves, CTRL, Key::M),
            (Paste, CTRL, Key::V),
        ],
    ),
    (
        "Files",
        &[
            (Open, CTRL, Key::O),
            (OpenAnswer, CTRL_SHIFT, Key::O),
            (NewBoard, CTRL, Key::N),
            (Save, CTRL, Key::S),
            (SaveAs, CTRL_SHIFT, Key::S),
            (ExportPng, CTRL, Key::E),
            (ExportGif, CTRL, Key::G),
            (Close, CTRL, Key::W),
            (Quit, CTRL, Key::Q),
        ],
    ),
];

impl Action {
    pub fn label(self) -> &'static str {
        WORDS[self as usize].0
    }

    fn keys() -> impl Iterator<Item = Binding> {
        KEYS.into_iter().flat_map(|(_, keys)| keys).copied()
    }

    /// The action of a key that was pressed.
    pub fn of_key(pressed: Modifiers, key: Key) -> Option<Self> {
        match key {
            Key::Backspace if pressed.is_none() => Some(Undo),
            Key::Z if pressed.matches_exact(CTRL_SHIFT) => Some(Redo),
            // Whether the plus sign needs Shift depends on the keyboard.
            Key::Plus | Key::Equals if !pressed.command => Some(ZoomIn),
            _ => Self::keys()
                .find(|&(_, modifiers, own)| own == key && pressed.matches_exact(modifiers))
                .map(|(action, ..)| action),
        }
    }

    pub fn key_text(self, context: &Context) -> Option<String> {
        let (_, modifiers, key) = Self::keys().find(|&(action, ..)| action == self)?;
        Some(match key {
            Key::OpenBracket | Key::CloseBracket | Key::Plus | Key::Minus => {
                key.symbol_or_name().to_owned()
            }
            _ => context.format_shortcut(&KeyboardShortcut::new(modifiers, key)),
        })
    }

    pub fn tooltip(self, context: &Context) -> String {
        let key = self.key_text(context).map(|key| format!("  ({key})")).unwrap_or_default();
        format!("{}{key}", WORDS[self as usize].1)
    }

    pub fn is_enabled(self, workspace: &Workspace) -> bool {
        let levels = workspace.document().map_or(0, |document| document.entries().len());
        let view = workspace.view();
        let (cursor, length) =
            view.map_or((0, 0), |view| (view.timeline().cursor(), view.timeline().len()));
        let is_unsolved = view.is_some_and(|view| !view.is_solved());
        match self {
            Open | NewBoard | Quit | Paste | Help => true,
            OpenUrl => !workspace.is_waiting_for_server(),
            Submit => length > 0 && workspace.contest().is_some() && OpenUrl.is_enabled(workspace),
            Save | SaveAs | Close => levels > 0,
            OpenAnswer | ExportPng | CopyPuzzle | CopyPosition | Solve => view.is_some(),
            CopyWithDashes => view.is_some() && workspace.game().has_pushes,
            Slower | Faster | ZoomIn | ZoomOut | ZoomToFit => view.is_some(),
            SaveAnswer | ExportGif | CopyMoves | Play | PlayBackwards => length > 0,
            First | Back | Undo => cursor > 0,
            Forward | Last | Redo => cursor < length,
            PreviousLevel => workspace.selected() > 0,
            NextLevel => workspace.selected() + 1 < levels,
            ByHand => view.is_some_and(|view| {
                view.line() != ShownLine::ByHand || !workspace.solutions().is_empty()
            }),
            Hint | SolveFromHere => is_unsolved,
            FindMistake => is_unsolved && cursor > 0 && workspace.game().can_be_lost,
            SolveAll => levels > 1,
            Shorten => workspace.moves_to_shorten().is_some(),
            Stop => workspace.is_busy(),
            Watch => workspace.search_here().is_some(),
        }
    }
}
