//! Keys, pastes and dropped files.

use std::path::PathBuf;

use egui::{Context, Event, Key, Modifiers};

use super::{Action, UiRequest, games};
use crate::sokoban::Direction;
use crate::workspace::{Command, Edit, Editor, Gesture, Workspace};

pub(super) enum Intent {
    Key(Modifiers, Key),
    Paste(String),
    Drop(PathBuf),
}

/// Whether plain keys belong to an open menu or to the widget that has the focus. Ask at the end
/// of a frame: by the start of the next, Escape has already taken the focus away.
pub(super) fn is_navigating(context: &Context) -> bool {
    context.egui_wants_keyboard_input() || egui::Popup::is_any_open(context)
}

/// This frame's input, less what belongs to a widget.
pub(super) fn intents(context: &Context, is_navigating: bool) -> Vec<Intent> {
    let is_typing = context.text_edit_focused();
    context.input(|input| {
        let typed = input.events.iter().filter_map(|event| match *event {
            Event::Paste(ref text) if !is_typing => Some(Intent::Paste(text.clone())),
            Event::Copy if !is_typing => Some(Intent::Key(Modifiers::COMMAND, Key::C)),
            Event::Cut if !is_typing => Some(Intent::Key(Modifiers::COMMAND, Key::X)),
            Event::Key { key, pressed: true, modifiers, .. } => {
                let edits_text = matches!(key, Key::A | Key::W | Key::Y | Key::Z | Key::Backspace)
                    || arrow(key).is_some();
                let is_shortcut = modifiers.command && !(is_typing && edits_text);
                (is_shortcut || !is_navigating).then_some(Intent::Key(modifiers, key))
            }
            _ => None,
        });
        let dropped = input.raw.dropped_files.iter().map(|file| Intent::Drop(file.path().into()));
        typed.chain(dropped).collect()
    })
}

pub(super) fn meaning(modifiers: Modifiers, key: Key, workspace: &Workspace) -> Option<UiRequest> {
    if let Some(editor) = workspace.editor() {
        let action = || Action::of_key(modifiers, key, true).map(UiRequest::Action);
        let own = editor_key(editor, modifiers, key)
            .filter(|_| key != Key::Escape || !workspace.is_busy());
        return own.map(UiRequest::Command).or_else(action);
    }
    let game = games::of(workspace.kind());
    let own = workspace.view().and_then(|view| (game.key)(view, modifiers, key));
    let overlay = || {
        let place =
            [Key::Num1, Key::Num2, Key::Num3, Key::Num4].iter().position(|&own| own == key)?;
        let mut settings = Box::new(workspace.settings().clone());
        settings.toggle(game.overlays.get(place).filter(|_| !modifiers.command)?.overlay);
        Some(Command::Configure(settings))
    };
    let action = || Action::of_key(modifiers, key, false).map(UiRequest::Action);
    own.or_else(overlay).map(UiRequest::Command).or_else(action)
}

fn arrow(key: Key) -> Option<Direction> {
    let arrows = [Key::ArrowLeft, Key::ArrowUp, Key::ArrowRight, Key::ArrowDown];
    arrows.iter().position(|&arrow| arrow == key).map(|index| Direction::ALL[index])
}

fn editor_key(editor: &Editor, modifiers: Modifiers, key: Key) -> Option<Command> {
    if let Some(test) = editor.test() {
        return (games::of(test.puzzle().kind()).key)(test, modifiers, key);
    }
    let gesture = match arrow(key) {
        Some(way) if modifiers.command => Gesture::Move(way),
        Some(way) => Gesture::MoveCursor { way, selects: modifiers.shift },
        None => (key == Key::Escape).then_some(Gesture::Deselect)?,
    };
    Some(Command::Edit(Edit::Gesture(gesture)))
}
