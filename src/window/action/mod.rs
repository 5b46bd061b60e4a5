//! Everything that a menu item, a button or a key can do, with its words and its default keys.
//! Menus, tooltips and the help all read this one table. What an action does is up to the screen
//! whose `command_for` has a command for it.

mod keymap;
mod shortcut;

use egui::{Context, Key, Modifiers};
use engine::sokoban::Direction;
use serde::{Deserialize, Serialize};

pub use keymap::Keymap;
pub use shortcut::Shortcut;

macro_rules! actions {
    ($($group:literal {
        $($action:ident($($modifiers:ident, $key:ident);*): $label:literal, $tooltip:literal;)*
    })*) => {
        /// Users' keys are stored under these names, so one that changes needs an alias.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        #[serde(rename_all = "kebab-case")]
        pub enum Action { $($($action,)*)* }

        /// Each action's label and tooltip. Each game puts its own word for "solution" in them.
        const WORDS: &[(&str, &str)] = &[$($(($label, $tooltip),)*)*];
        const DEFAULT_KEYS: &[&[Shortcut]] =
            &[$($(&[$(Shortcut::new($modifiers, Key::$key)),*],)*)*];
        /// The actions, under the titles that the help gives them.
        pub const GROUPS: &[(&str, &[Action])] = &[$(($group, &[$($action),*]),)*];
    };
}

actions! {
    "Walking" {
        WalkUp(PLAIN, ArrowUp; PLAIN, W): "Walk up", "Walk or push; with Shift, pull in reverse play";
        WalkLeft(PLAIN, ArrowLeft; PLAIN, A): "Walk left", "Walk or push; with Shift, pull in reverse play";
        WalkDown(PLAIN, ArrowDown; PLAIN, S): "Walk down", "Walk or push; with Shift, pull in reverse play";
        WalkRight(PLAIN, ArrowRight; PLAIN, D): "Walk right", "Walk or push; with Shift, pull in reverse play";
    }
    "Play" {
        SwitchMode(PLAIN, P): "Play or study", "Switch between your own game and the solutions";
        PlayFromHere(SHIFT, P): "Play from here", "Start a game from the position on the board";
        Undo(CTRL, Z; PLAIN, Backspace): "Undo", "Take back a move, a whole click or drag, or an edit";
        Redo(CTRL, Y; CTRL_SHIFT, Z): "Redo", "Make again what was taken back";
        Restart(SHIFT, R): "Restart", "Go back to the start. Undo brings your moves back";
        GoOn(PLAIN, Enter): "Go on after solving", "Go on to another level";
        Snapshot(PLAIN, K): "Take snapshot", "Keep this position, to come back to";
        Reverse(PLAIN, R): "Reverse play", "Pull the boxes from the goals, or play forwards again";
        Hint(PLAIN, H): "Hint", "Make the next push or op of a solution from here";
        FindMistake(PLAIN, M):
            "Where did I go wrong?", "Go to the last position that can be solved";
        Demonstrate(): "See it solved", "Watch a solution from the start. Your own game is kept";
        Timer(): "Timer", "Count the time that you spend on each level";
    }
    "Replay" {
        Forward(PLAIN, ArrowRight): "Step forward", "Go forward one step";
        Back(PLAIN, ArrowLeft): "Step back", "Go back one step";
        Replay(PLAIN, Space): "Replay", "Replay the moves, or pause";
        ReplayBackwards(SHIFT, Space): "Replay backwards", "Replay the moves backwards, or pause";
        First(PLAIN, Home): "First step", "Go to the start";
        Last(PLAIN, End): "Last step", "Go to the end";
        Slower(PLAIN, OpenBracket): "Slower", "Halve the speed of the replay";
        Faster(PLAIN, CloseBracket): "Faster", "Double the speed of the replay";
    }
    "Solve" {
        Solve(PLAIN, Enter): "Solve", "Solve the puzzle from its start";
        SolveFromHere(SHIFT, Enter):
            "Solve from here", "Solve the puzzle from the position on the board";
        Complete(CTRL_SHIFT, Enter): "Complete", "Solve the puzzle from the end of these moves";
        SolveAll(CTRL, Enter): "Solve all", "Solve every level that has no solution yet";
        Shorten(PLAIN, O): "Shorten", "Look for a shorter solution near this one, or near the chosen moves";
        ShortenAll(SHIFT, O): "Shorten all", "Look for a shorter solution of every level that has one";
        BatchResults(): "Results of all levels", "Show the table of the last Solve all or Shorten all";
        SetUpSolvers(): "Your solvers…", "Set up a solver of your own, to solve and compare with";
        CompareSolvers(CTRL, B): "Compare solvers…", "Run your own solvers and ours on the same puzzles";
        CompareAgain(PLAIN, F5): "Compare again", "Run your solvers on the same puzzles again";
        SaveComparison(CTRL_SHIFT, B): "Save comparison…", "Save the table as CSV";
        Watch(PLAIN, V): "Watch", "Put the search's best position on the board";
        Stop(PLAIN, Escape): "Stop", "Stop the search and keep its best solution";
    }
    "Levels and solutions" {
        PreviousLevel(PLAIN, PageUp): "Previous level", "Show the level before this one";
        NextLevel(PLAIN, PageDown): "Next level", "Show the level after this one";
        NextUnsolved(PLAIN, N): "Next unsolved", "Show the next level with no solution; in Play, a solver's does not count";
        Find(CTRL, F): "Find level", "Show only the levels with this number, title or author";
        Rename(PLAIN, F2): "Name solution…", "Give the solution on the board a name";
        Delete(PLAIN, Delete): "Delete solution", "Delete the solution on the board";
        Restore(CTRL, T): "Restore solution", "Bring back the solution that was deleted last";
    }
    "Study a solution" {
        FirstDifference(PLAIN, J): "First difference", "Go to the first step in which the two differ";
        SwapCompared(SHIFT, J): "Swap the two", "Exchange the solution on the board with the one beside it";
        ExplainOps(PLAIN, Y): "Why this op?", "Show the last op beside the best that the solver sees in its place";
        EditOps(PLAIN, E): "Edit ops", "Show the tools to change, insert and delete ops in a copy";
        InsertOp(PLAIN, I): "Insert op", "Insert an op after the last one, to be changed";
        DeleteOp(PLAIN, X): "Delete op", "Delete the op that was just made";
    }
    "View" {
        ZoomIn(PLAIN, Plus): "Zoom in", "Enlarge the board; drag it to pan";
        ZoomOut(PLAIN, Minus): "Zoom out", "Shrink the board";
        ZoomToFit(PLAIN, Num0): "Zoom to fit", "Show the whole board";
        TurnView(SHIFT, T): "Turn the view", "Show the level a quarter turn further clockwise";
        MirrorView(SHIFT, M): "Mirror the view", "Show the level with left and right exchanged";
        BoardOnly(PLAIN, F11): "Only the board", "Fill the screen with the board and the replay bar, or go back";
        ChooseSkin(): "Load skin…", "Draw levels with a picture in the Common Skin Format";
        BuiltInSkin(): "Built-in look", "Draw levels without a skin";
        Coordinates(PLAIN, C): "Coordinates", "Number the columns and rows";
        FollowPlayer(PLAIN, F): "Follow the player", "Pan a zoomed board to keep the player in view";
        LevelPanel(PLAIN, F7): "List of levels", "Show or hide the panel on the left";
        SidePanel(PLAIN, F8): "Side panel", "Show or hide the panel on the right";
        Thumbnails(PLAIN, T): "Thumbnails", "Show a picture of each level in the list";
        LargerInterface(CTRL, Plus): "Larger interface", "Enlarge all text and controls";
        SmallerInterface(CTRL, Minus): "Smaller interface", "Shrink all text and controls";
        UsualInterface(CTRL, Num0): "Usual interface size", "Go back to the system's scale";
        Help(PLAIN, F1): "Keys and rules", "List and change the keys, and read the rules of both games";
    }
    "Overlays" {
        DeadSquares(PLAIN, Num1): "Dead squares", "No box gets from here to a goal";
        Corrals(PLAIN, Num2): "Corrals", "Shut off from the player by boxes";
        Matching(PLAIN, Num3): "Box to goal", "The cheapest goal for each box";
        PackingOrder(PLAIN, Num4): "Packing order", "An order in which to fill the goals";
        Reach(PLAIN, Num5): "Reachable squares", "Mark the squares that the player can walk to";
        PartnerDistance(PLAIN, Num1): "Distance to partner", "The stronger the tint, the nearer the partner";
    }
    "Clipboard and library" {
        CopyPuzzle(CTRL, C): "Copy puzzle", "Copy the puzzle as it starts";
        CopyWithDashes(CTRL, D):
            "Copy with dashes", "Copy the level with - for floor, where spaces get lost";
        CopyWithSolution():
            "Copy with title and solution", "Copy the puzzle with its title, its author and its best solution";
        CopyPosition(CTRL, P): "Copy position", "Copy the board at this step, as a new puzzle";
        CopyMoves(CTRL, M): "Copy moves", "Copy these moves, or the chosen ones, as LURD or ops JSON";
        Paste(CTRL, V): "Paste", "Open levels, a board, LURD or ops from the clipboard";
        Shelf(CTRL, L): "Shelf", "Show your collections, or go back to the board";
        NewCollection(): "New collection…", "Put an empty collection on the shelf";
        AddToCollection(): "Add to a collection…", "Copy this level, or the chosen ones, into a collection on the shelf";
        ExportSolutions(): "Export solutions…", "Save levels with all, the best or only your own solutions";
        Import(CTRL, I): "Import file…", "Add a collection or a zip file, with its solutions, to the library";
        ImportFolder(CTRL_SHIFT, I): "Import folder…", "Add every file in a folder to the library";
        ExportLibrary(CTRL_SHIFT, E): "Export library…", "Save everything in the library as .sok or JSON";
    }
    "Files" {
        Open(CTRL, O): "Open…", "Open a Sokoban collection, a rotation board or a solution";
        OpenSolution(CTRL_SHIFT, O): "Open solution…", "Load LURD or ops onto this puzzle";
        NameSymbols(CTRL_SHIFT, A): "Name the symbols…", "Read this file again, in another alphabet";
        Save(CTRL, S): "Save", "Save the puzzles with their solutions";
        SaveAs(CTRL_SHIFT, S): "Save as…", "Save the puzzles with their solutions in another file";
        SaveSolution(CTRL_SHIFT, M): "Save solution as…", "Save these moves alone, as LURD or ops JSON";
        ExportPng(CTRL, E): "Export picture…", "Save the board at this step as a PNG";
        ExportSvg(CTRL_SHIFT, G): "Export drawing…", "Save the board at this step as an SVG";
        ExportGif(CTRL, G): "Export animation…", "Save these moves, or some of them, as a GIF";
        SaveReport(CTRL, R): "Export report…", "Save a table of the levels and their best solutions as CSV";
        Close(CTRL, W): "Close", "Close the collection, and go to the shelf";
        Quit(CTRL, Q): "Quit", "Close the window";
    }
    "Contest" {
        NewBoard(CTRL, N): "New rotation puzzle…", "Shuffle a board by size and seed";
        PlayMatch(CTRL, U): "Play a match…", "Wait for a contest server's board, solve it and submit";
        Rehearse(CTRL_SHIFT, R): "Rehearse a match", "Play a short match against a built-in practice server";
        StopMatch(CTRL_SHIFT, W): "Leave the match", "Submit the best answer so far, and stop";
        Submit(CTRL_SHIFT, U): "Submit answer", "Send these ops to the server that the board came from";
    }
    "Design" {
        NewLevel(CTRL_SHIFT, N): "New level", "Draw a Sokoban level from nothing";
        EditPuzzle(PLAIN, F4): "Edit this puzzle", "Open a copy of the puzzle on the board in the editor";
        ResumeDraft(SHIFT, F4): "Back to the draft", "Open the editor as you left it";
        Generate(PLAIN, F6): "Generate levels…", "Make a collection of new Sokoban levels";
        Analyze(PLAIN, F9): "Analyze collection", "List each level's difficulty, and the duplicates";
        Describe(SHIFT, F2): "Titles and notes…", "Change the title, author and notes of the collection and of this level";
        MoveEarlier(CTRL, PageUp): "Move level up", "Exchange this level with the one before it";
        MoveLater(CTRL, PageDown): "Move level down", "Exchange this level with the one after it";
        RemoveLevel(SHIFT, Delete): "Remove level", "Take this level out of the collection";
        UndoCollectionChange(SHIFT, Backspace): "Undo collection change", "Take back the last change to the collection";
        DiscardChanges(CTRL_SHIFT, Backspace): "Discard unsaved changes", "Go back to the collection as its file has it";
    }
    // These come last, by which `Action::scope` knows them.
    "In the editor" {
        WallBrush(PLAIN, Num1): "Wall", "Paint walls";
        GoalBrush(PLAIN, Num2): "Goal", "Paint goals";
        BoxBrush(PLAIN, Num3): "Box", "Paint boxes";
        PlayerBrush(PLAIN, Num4): "Player", "Place the player";
        FloorBrush(PLAIN, Num5): "Floor", "Erase, as the right mouse button does";
        PaintTool(PLAIN, D): "Draw", "Paint square by square; on a rotation board, swap two cells";
        FillTool(PLAIN, F): "Fill", "Paint a whole area of like squares";
        SelectTool(PLAIN, S): "Select", "Drag out a part, then drag it to move it; on a rotation board, turn a square back";
        ApplyTool(PLAIN, Space): "Paint at the cursor", "Paint the square under the cursor, or the selection";
        Erase(PLAIN, Delete): "Erase", "Clear the square under the cursor, or the selection";
        SelectAll(CTRL, A): "Select all", "Select the whole draft";
        Cut(CTRL, X): "Cut", "Copy the selection, and clear it";
        Rotate(PLAIN, R): "Rotate", "Turn the selection, or everything, a quarter clockwise";
        Mirror(PLAIN, M): "Mirror", "Exchange left and right in the selection, or everywhere";
        Arrange(PLAIN, O): "Pair everything", "Start from a solved rotation board";
        Test(PLAIN, P): "Test play", "Play the draft, or go back to editing";
        ShowSolution(PLAIN, Enter): "Watch it solved", "Replay the shortest solution so far";
        Trim(PLAIN, T): "Wall up what is unused", "Put walls on the squares and boxes that the solution leaves alone";
        CloseEditor(CTRL, W): "Close the editor", "Go back to the collection. The draft is kept";
    }
}

use Action::*;

use crate::window::text::translate;

const PLAIN: Modifiers = Modifiers::NONE;
const SHIFT: Modifiers = Modifiers::SHIFT;
const CTRL: Modifiers = Modifiers::COMMAND;
const CTRL_SHIFT: Modifiers = CTRL.plus(SHIFT);

/// Where an action works. Two that never work at the same time can have the same key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// In a game of Sokoban.
    Walking,
    /// On any other board.
    Replay,
    /// Anywhere but in the editor.
    Board,
    Editor,
    Everywhere,
}

impl Action {
    pub fn all() -> impl Iterator<Item = Self> {
        GROUPS.iter().flat_map(|&(_, actions)| actions).copied()
    }

    pub fn label(self) -> &'static str {
        translate(WORDS[self as usize].0)
    }

    /// The tooltip without the key.
    pub fn purpose(self) -> &'static str {
        translate(WORDS[self as usize].1)
    }

    /// The way on the screen, for the four actions that walk.
    pub fn way(self) -> Option<Direction> {
        match self {
            WalkUp => Some(Direction::Up),
            WalkLeft => Some(Direction::Left),
            WalkDown => Some(Direction::Down),
            WalkRight => Some(Direction::Right),
            _ => None,
        }
    }

    pub fn scope(self) -> Scope {
        match self {
            WalkUp | WalkLeft | WalkDown | WalkRight => Scope::Walking,
            Forward | Back | FirstDifference | SwapCompared => Scope::Replay,
            ExplainOps | EditOps | InsertOp | DeleteOp => Scope::Replay,
            Undo | Redo | Restart | CopyPuzzle | Paste | Open | NewLevel => Scope::Everywhere,
            ZoomIn | ZoomOut | ZoomToFit | Stop | Help | Quit => Scope::Everywhere,
            LargerInterface | SmallerInterface | UsualInterface => Scope::Everywhere,
            _ if self >= WallBrush => Scope::Editor,
            _ => Scope::Board,
        }
    }

    /// Whether one key can stand for both, since it is always clear which is meant.
    fn can_share_key_with(self, other: Self) -> bool {
        let is_apart = |first: Self, second: Self| match (first, second) {
            (GoOn, Solve) | (DeadSquares | Corrals | Matching | PackingOrder, PartnerDistance) => {
                true
            }
            // These work during a test play, as walking does.
            (Test | ShowSolution | CloseEditor, _) if second.scope() == Scope::Walking => false,
            _ => matches!(
                (first.scope(), second.scope()),
                (Scope::Walking, Scope::Replay)
                    | (Scope::Editor, Scope::Walking | Scope::Replay | Scope::Board)
            ),
        };
        is_apart(self, other) || is_apart(other, self)
    }

    /// The first of its keys in force, or nothing if it has none.
    pub fn key_text(self, context: &Context) -> String {
        let keymap = Keymap::installed(context);
        keymap.keys(self).first().map(|key| key.text(context)).unwrap_or_default()
    }

    /// `text`, followed by the key in brackets if there is one.
    pub fn with_key(self, context: &Context, text: &str) -> String {
        let key = self.key_text(context);
        if key.is_empty() { text.to_owned() } else { format!("{text}  ({key})") }
    }

    pub fn tooltip(self, context: &Context) -> String {
        self.with_key(context, self.purpose())
    }
}

/// The keys that walk, such as "K, H, J, L". None while the arrows do, or if some way has no key.
pub fn walking_keys(context: &Context) -> Option<String> {
    let (keymap, ways) = (Keymap::installed(context), [WalkUp, WalkLeft, WalkDown, WalkRight]);
    let has_arrow = |&way: &Action| keymap.keys(way).contains(&DEFAULT_KEYS[way as usize][0]);
    let keys = ways.map(|way| way.key_text(context));
    (!ways.iter().all(has_arrow) && !keys.contains(&String::new())).then(|| keys.join(", "))
}
