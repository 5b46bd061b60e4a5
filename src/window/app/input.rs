//! Keys, pastes and dropped files.

use std::path::PathBuf;

use egui::{Context, Event, Key, Modifiers};

use super::screens::{Command, Screens};
use crate::window::action::{Action, Scope, Shortcut};
use crate::window::play;
use crate::window::session::{HandMove, Mode, Page, Request};

pub enum Intent {
    Key(Modifiers, Key),
    Paste(String),
    Drop(PathBuf),
}

/// Whether plain keys belong to an open menu or to the widget that has the focus. Ask at the end
/// of a frame: by the start of the next, Escape has already taken the focus away.
pub fn is_navigating(context: &Context) -> bool {
    context.egui_wants_keyboard_input() || egui::Popup::is_any_open(context)
}

/// This frame's input, less what belongs to a widget.
pub fn intents(context: &Context, is_navigating: bool) -> Vec<Intent> {
    let is_typing = context.text_edit_focused();
    context.input(|input| {
        let typed = input.events.iter().filter_map(|event| match *event {
            Event::Paste(ref text) if !is_typing => Some(Intent::Paste(text.clone())),
            Event::Copy if !is_typing => Some(Intent::Key(Modifiers::COMMAND, Key::C)),
            Event::Cut if !is_typing => Some(Intent::Key(Modifiers::COMMAND, Key::X)),
            Event::Key { key, pressed: true, modifiers, .. } => {
                use Key::{A, ArrowDown, ArrowLeft, ArrowRight, ArrowUp, Backspace, W, Y, Z};
                let is_arrow = matches!(key, ArrowLeft | ArrowUp | ArrowRight | ArrowDown);
                let edits_text = is_arrow || matches!(key, A | W | Y | Z | Backspace);
                let is_shortcut = modifiers.command && !(is_typing && edits_text);
                (is_shortcut || !is_navigating).then_some(Intent::Key(modifiers, key))
            }
            _ => None,
        });
        let dropped = input.raw.dropped_files.iter().map(|file| Intent::Drop(file.path().into()));
        typed.chain(dropped).collect()
    })
}

/// A key goes first to the editor's canvas, to the shelf or to a box that is picked up. Otherwise it stands for
/// the first of its actions that makes sense just now.
pub fn meaning(modifiers: Modifiers, key: Key, screens: &Screens) -> Option<Command> {
    let Screens { session, editor, play, .. } = screens;
    let board = screens.shown_view().filter(|_| editor.is_open() || session.page == Page::Board);
    let stops = key == Key::Escape && session.tasks.is_searching();
    if key == Key::Escape && board.is_some_and(|view| view.grabbed().is_some()) {
        return Some(Request::Hand(HandMove::Grab(None)).into());
    } else if editor.is_open()
        && board.is_none()
        && !stops
        && let Some(command) = editor.command_for_key(modifiers, key)
    {
        return Some(command.into());
    } else if !editor.is_open()
        && let Some(command) = screens.shelf.command_for_key(modifiers, key, session)
    {
        return Some(command.into());
    }
    let actions = session.settings.keys.actions_of(Shortcut::pressed(modifiers, key)?);
    let replays = actions.iter().any(|action| action.scope() == Scope::Replay);
    let walks = board.is_some_and(|view| {
        view.puzzle().game().has_pushes && (view.mode() == Mode::Play || !replays)
    });
    let command_for = |action: Action| match action.way() {
        Some(way) if walks => {
            Some(Request::Hand(HandMove::Go { way, pulls: modifiers.shift }).into())
        }
        Some(_) => None,
        None => {
            let command = screens.command_for(action)?;
            let spoils = play.would_spoil(action, session);
            Some(if spoils { play::Command::AskBefore(action).into() } else { command })
        }
    };
    actions.iter().copied().find_map(command_for)
}

/// Tells the timer the time, and whether the user has the board before them.
pub fn clock(context: &Context, screens: &Screens, has_dialog: bool) -> Option<Command> {
    let Screens { session, editor, play, .. } = screens;
    let (now, is_focused) = context.input(|input| (input.time, input.focused));
    let is_hidden = has_dialog || editor.is_open() || session.page != Page::Board;
    let is_present = is_focused && !is_hidden && !session.has_quit();
    play.time_to_next_second().map(|_| play::Command::Clock { now, is_present }.into())
}
