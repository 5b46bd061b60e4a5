//! Everything that a menu item, a button or a key can do, with its words and its key. Menus,
//! tooltips and the help all read this one table.

use egui::{Context, Key, KeyboardShortcut, Modifiers};

use crate::workspace::{ShownLine, Workspace};

macro_rules! actions {
    ($($group:literal {
        $($action:ident $(($modifiers:ident, $key:ident))?: $label:literal, $tooltip:literal;)*
    })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(super) enum Action { $($($action,)*)* }

        /// Each action's label and tooltip. Each game puts its own word for "solution" in them.
        const WORDS: &[(&str, &str)] = &[$($(($label, $tooltip),)*)*];
        /// The keys, in the groups in which the help lists them.
        pub(super) const KEYS: &[(&str, &[Binding])] =
            &[$(($group, &[$($(($action, $modifiers, Key::$key),)?)*]),)*];
    };
}

type Binding = (Action, Modifiers, Key);

actions! {
    "Replay" {
        Forward(PLAIN, ArrowRight): "Step forward", "Go forward one step";
        Back(PLAIN, ArrowLeft): "Step back", "Go back one step";
        Play(PLAIN, Space): "Play", "Play, or pause";
        PlayBackwards(SHIFT, Space): "Play backwards", "Play backwards, or pause";
        First(PLAIN, Home): "First step", "Go to the start";
        Last(PLAIN, End): "Last step", "Go to the end";
        Slower(PLAIN, OpenBracket): "Slower", "Halve the speed of the replay";
        Faster(PLAIN, CloseBracket): "Faster", "Double the speed of the replay";
        PreviousLevel(PLAIN, PageUp): "Previous level", "Show the level before this one";
        NextLevel(PLAIN, PageDown): "Next level", "Show the level after this one";
    }
    "Play and look" {
        ByHand(PLAIN, P): "Play by hand", "Play on from this position, or go back to the replay";
        Undo(CTRL, Z): "Undo", "Take back a push or an op";
        Redo(CTRL, Y): "Redo", "Make the next push or op again";
        Hint(PLAIN, H): "Hint", "Make the next push or op of a solution from here";
        FindMistake(PLAIN, M):
            "Where did I go wrong?", "Go to the last position that can be solved";
        ZoomIn(PLAIN, Plus): "Zoom in", "Enlarge the board; drag it to pan";
        ZoomOut(PLAIN, Minus): "Zoom out", "Shrink the board";
        ZoomToFit(PLAIN, Num0): "Zoom to fit", "Show the whole board";
        Help(PLAIN, F1): "Keys and rules", "List the keys, and the rules of both games";
    }
    "Solve" {
        Solve(PLAIN, Enter): "Solve", "Solve the puzzle from its start";
        SolveFromHere(SHIFT, Enter):
            "Solve from here", "Solve the puzzle from the position on the board";
        SolveAll(CTRL, Enter): "Solve all", "Solve every level that has no solution yet";
        Shorten(PLAIN, O): "Shorten", "Look for a shorter solution near this one";
        Watch(PLAIN, V): "Watch", "Put the search's best position on the board";
        Stop(PLAIN, Escape): "Stop", "Stop the search and keep its best solution";
        CopyPuzzle(CTRL, C): "Copy puzzle", "Copy the puzzle as it starts";
        CopyWithDashes(CTRL, D):
            "Copy with dashes", "Copy the level with - for floor, where spaces get lost";
        CopyMoves(CTRL, M): "Copy moves", "Copy these moves, as LURD or ops JSON";
        Paste(CTRL, V): "Paste", "Open levels, a board, LURD or ops from the clipboard";
        CopyPosition: "Copy position", "Copy the board at this step, as a new puzzle";
    }
    "Files" {
        Open(CTRL, O): "Open…", "Open a Sokoban collection, a rotation board or a solution";
        OpenSolution(CTRL_SHIFT, O): "Open solution…", "Load LURD or ops onto this puzzle";
        NewBoard(CTRL, N): "New rotation puzzle…", "Shuffle a board by size and seed";
        Save(CTRL, S): "Save", "Save the puzzles with their solutions";
        SaveAs(CTRL_SHIFT, S): "Save as…", "Save the puzzles with their solutions in another file";
        ExportPng(CTRL, E): "Export picture…", "Save the board at this step as a PNG";
        ExportGif(CTRL, G): "Export animation…", "Save these moves as a GIF";
        Close(CTRL, W): "Close", "Go back to the samples";
        Quit(CTRL, Q): "Quit", "Close the window";
        OpenUrl: "Open contest URL…", "Fetch the board of a match from its server";
        Submit: "Submit answer", "Send these ops to the server that the board came from";
        SaveSolution: "Save solution as…", "Save these moves alone, as LURD or ops JSON";
    }
}

use Action::*;

const PLAIN: Modifiers = Modifiers::NONE;
const SHIFT: Modifiers = Modifiers::SHIFT;
const CTRL: Modifiers = Modifiers::COMMAND;
const CTRL_SHIFT: Modifiers = CTRL.plus(SHIFT);

impl Action {
    pub fn label(self) -> &'static str {
        WORDS[self as usize].0
    }

    fn keys() -> impl Iterator<Item = Binding> {
        KEYS.iter().flat_map(|&(_, keys)| keys).copied()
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
            OpenSolution | ExportPng | CopyPuzzle | CopyPosition | Solve => view.is_some(),
            CopyWithDashes => view.is_some() && workspace.game().has_pushes,
            Slower | Faster | ZoomIn | ZoomOut | ZoomToFit => view.is_some(),
            SaveSolution | ExportGif | CopyMoves | Play | PlayBackwards => length > 0,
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
