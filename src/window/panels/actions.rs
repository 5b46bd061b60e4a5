//! What the actions do that belong to the board and its solutions, and so to no one screen.

use crate::timeline::Heading::{Backward, Forward};
use crate::window::action::Action;
use crate::window::games;
use crate::window::session::{
    BoardCommand, BoardView, Mode, Named, Notice, Page, Request, Session, SolutionCommand,
    UiRequest,
};

/// None if `action` is not one of these, or makes no sense at the moment.
pub fn request_for(action: Action, session: &Session) -> Option<Request> {
    use Action::{Coordinates, FollowPlayer, LevelPanel, SidePanel, Thumbnails, Timer};
    if matches!(action, Coordinates | FollowPlayer | LevelPanel | SidePanel | Thumbnails | Timer) {
        return Some(Request::Toggle(action));
    }
    let view = session.view().filter(|_| session.page == Page::Board)?;
    let mut overlays = games::of(session.kind()).overlays.iter().map(|it| it.overlay);
    if let Some(overlay) = overlays.find(|overlay| overlay.action() == action) {
        let mut settings = Box::new(session.settings.clone());
        settings.toggle(overlay);
        return Some(Request::Configure(settings));
    }
    let (timeline, shown) = (view.timeline(), session.shown_solution().map(|shown| shown.id));
    let (cursor, length, playing) = (timeline.cursor(), timeline.len(), timeline.playing());
    let has_ops = view.mode() == Mode::Study && !session.game().has_pushes;
    Some(match action {
        Action::First if cursor > 0 => BoardCommand::Seek(0.0).into(),
        Action::Back if cursor > 0 => BoardCommand::Step(Backward).into(),
        Action::Forward if cursor < length => BoardCommand::Step(Forward).into(),
        Action::Last if cursor < length => BoardCommand::Seek(f64::INFINITY).into(),
        Action::Replay if playing.is_some() => BoardCommand::Pause.into(),
        Action::Replay if length > 0 => BoardCommand::Play(Forward).into(),
        Action::ReplayBackwards if playing == Some(Backward) => BoardCommand::Pause.into(),
        Action::ReplayBackwards if length > 0 => BoardCommand::Play(Backward).into(),
        Action::Slower => Request::ScaleSpeed(0.5),
        Action::Faster => Request::ScaleSpeed(2.0),
        Action::Undo | Action::Redo => undo_command(action, view)?.into(),
        Action::ZoomIn | Action::ZoomOut | Action::ZoomToFit => {
            UiRequest::Zoom(zoom_factor(action)).into()
        }
        Action::Reach if session.game().has_pushes => Request::Toggle(action),
        Action::TurnView if session.game().has_pushes => BoardCommand::TurnView.into(),
        Action::MirrorView if session.game().has_pushes => BoardCommand::MirrorView.into(),
        Action::ExplainOps | Action::EditOps if has_ops => Request::Toggle(action),
        Action::Demonstrate => Request::Demonstrate,
        Action::SwitchMode if view.mode() == Mode::Play => Request::SetMode(Mode::Study),
        Action::SwitchMode => Request::SetMode(Mode::Play),
        Action::Rename => UiRequest::AskForName(Named::Solution(shown?)).into(),
        Action::Delete => SolutionCommand::Delete(shown?).into(),
        Action::Restore if !session.record()?.deleted().is_empty() => {
            SolutionCommand::Restore.into()
        }
        Action::SwapCompared if shown.and(view.compared()).is_some() => {
            SolutionCommand::SwapCompared.into()
        }
        Action::FirstDifference => {
            BoardCommand::Seek(timeline.first_difference(&view.compared()?.1)? as f64 + 1.0).into()
        }
        Action::CopyPuzzle | Action::CopyPosition => Request::CopyFromBoard(action),
        Action::CopyWithDashes if session.game().has_pushes => Request::CopyFromBoard(action),
        Action::CopyMoves if length > 0 && view.is_forward() => Request::CopyFromBoard(action),
        _ => return None,
    })
}

/// For Undo, Redo or Restart, unless there is nothing to take back or to make again.
pub fn undo_command(action: Action, view: &BoardView) -> Option<BoardCommand> {
    match action {
        Action::Undo if view.moves_played() > 0 => Some(BoardCommand::Undo),
        Action::Redo if view.moves_played() < view.timeline().len() => Some(BoardCommand::Redo),
        Action::Restart if view.moves_played() > 0 => {
            // Reverse play begins at the end of its timeline.
            Some(BoardCommand::Seek(if view.is_forward() { 0.0 } else { f64::INFINITY }))
        }
        _ => None,
    }
}

/// A factor of 0 shows the whole board.
pub fn zoom_factor(action: Action) -> f32 {
    match action {
        Action::ZoomIn => 1.5,
        Action::ZoomOut => 1.0 / 1.5,
        _ => 0.0,
    }
}

pub fn copy(action: Action, session: &mut Session) {
    let Some(view) = session.view() else { return };
    let (puzzle, dashes) = (view.puzzle(), action == Action::CopyWithDashes);
    let chosen = view.selection().filter(|_| view.is_forward());
    let moves = || puzzle.write_answer(view.timeline().moves());
    let (notice, text) = match action {
        // Only moves that are written a letter each can be chosen.
        Action::CopyMoves | Action::CopyPuzzle if let Some(chosen) = chosen => {
            (tr!("Copied the chosen moves."), moves()[chosen].to_owned())
        }
        Action::CopyMoves => (tr!("Copied the moves."), moves()),
        Action::CopyPosition => {
            (tr!("Copied the position."), puzzle.write_state(&view.state(), false))
        }
        _ => (tr!("Copied the puzzle."), puzzle.write_state(&puzzle.start(), dashes)),
    };
    session.ask(UiRequest::Copy(text));
    session.tell(Notice::plain(notice));
}
