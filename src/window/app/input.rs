//! Keys, pastes and dropped files.

use std::path::PathBuf;

use egui::{Context, Event, Key, Modifiers};

use super::screens::{Command, Screens};
use crate::window::action::Action;
use crate::window::games;
use crate::window::session::Request;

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

/// A key goes first to the editor or the game, and then to the actions.
pub fn meaning(modifiers: Modifiers, key: Key, screens: &Screens) -> Option<Command> {
    let (session, is_editing) = (&screens.session, screens.editor.is_open());
    let action = || screens.command_for(Action::of_key(modifiers, key, is_editing)?);
    if is_editing {
        let stops = key == Key::Escape && session.tasks.is_searching();
        let own = screens.editor.command_for_key(modifiers, key).filter(|_| !stops);
        return own.map(Command::from).or_else(action);
    }
    let game = games::of(session.kind());
    let own = session.view().and_then(|view| (game.key)(view, modifiers, key));
    let overlay = || {
        let place =
            [Key::Num1, Key::Num2, Key::Num3, Key::Num4].iter().position(|&own| own == key)?;
        let mut settings = Box::new(session.settings.clone());
        settings.toggle(game.overlays.get(place).filter(|_| !modifiers.command)?.overlay);
        Some(Request::Configure(settings))
    };
    own.map(Request::Hand).or_else(overlay).map(Command::from).or_else(action)
}
