//! The list of keys, in which a click and a press change one.

use egui::{Button, Event, FocusDirection, Key, Modifiers, RichText, Sides, Ui, vec2};
use engine::Game;

use super::scrolling;
use crate::window::action::{Action, GROUPS, Keymap, Scope, Shortcut};
use crate::window::app::menu;
use crate::window::text::{reword, translate};
use crate::window::widgets;

const ROW_HEIGHT: f32 = 21.0;
/// The height of the line under the list, which says what to do next.
const PROMPT_HEIGHT: f32 = 38.0;
/// A row has room for so many.
const MAX_KEYS: usize = 3;

#[derive(Default)]
pub struct KeyList {
    /// The action that gets the next key pressed, and the key that this replaces.
    awaited: Option<(Action, Option<Shortcut>)>,
    /// Whether the last key pressed was one that cannot be given away.
    was_refused: bool,
    /// The keys as they were before "Reset all keys", until another is changed.
    before_reset: Option<Keymap>,
}

impl KeyList {
    pub fn ui(&mut self, ui: &mut Ui, height: f32, game: &Game, keymap: &mut Keymap) {
        self.listen(ui, keymap);
        let list_height = height - PROMPT_HEIGHT - ui.spacing().item_spacing.y;
        scrolling(ui, "keys", list_height, |ui| self.groups_ui(ui, game, keymap));
        match (self.awaited, first_clash(keymap)) {
            (Some((action, old)), _) => self.prompt_ui(ui, game, keymap, action, old),
            (None, Some(clash)) => clash_ui(ui, game, keymap, clash),
            (None, None) => {
                let advice = tr!("Click a key to change it, or + to add one.");
                line_ui(ui, RichText::new(advice).weak(), |_| {});
            }
        }
    }

    pub fn reset_ui(&mut self, ui: &mut Ui, keymap: &mut Keymap) {
        let is_changed = *keymap != Keymap::default();
        self.before_reset.take_if(|_| is_changed);
        if self.before_reset.is_some() {
            if ui.button(tr!("Bring my keys back")).clicked() {
                *keymap = self.before_reset.take().unwrap_or_default();
            }
        } else if ui.add_enabled(is_changed, Button::new(tr!("Reset all keys"))).clicked() {
            self.before_reset = Some(std::mem::take(keymap));
            self.stop_listening();
        }
    }

    pub fn stop_listening(&mut self) {
        (self.awaited, self.was_refused) = (None, false);
    }

    /// While a key is awaited, takes every press away from the dialog and its buttons.
    fn listen(&mut self, ui: &Ui, keymap: &mut Keymap) {
        let Some((action, old)) = self.awaited else { return };
        ui.memory_mut(|memory| memory.move_focus(FocusDirection::None));
        let pressed = ui.input_mut(|input| {
            let pressed = input.events.iter().find_map(shortcut_of);
            input.events.retain(|event| !matches!(event, Event::Key { .. }));
            pressed
        });
        match pressed {
            Some(new) if new.key == Key::Escape => self.stop_listening(),
            Some(new) if is_reserved(new, action) => self.was_refused = true,
            Some(new) => {
                keymap.bind(action, old, new);
                self.stop_listening();
            }
            None => {}
        }
    }

    fn groups_ui(&mut self, ui: &mut Ui, game: &Game, keymap: &Keymap) {
        ui.spacing_mut().item_spacing = vec2(28.0, 2.0);
        ui.spacing_mut().interact_size = vec2(0.0, ROW_HEIGHT);
        ui.spacing_mut().button_padding = vec2(6.0, 1.0);
        ui.columns(2, |columns| {
            for (title, actions) in GROUPS {
                let is_left_shorter = columns[0].cursor().top() <= columns[1].cursor().top();
                let ui = &mut columns[usize::from(!is_left_shorter)];
                widgets::section(ui, translate(title), |_| {});
                for &action in *actions {
                    self.row_ui(ui, game, keymap, action);
                }
                ui.add_space(10.0);
            }
        });
        ui.weak(tr!(
            "In the editor the arrows move the cursor; with Shift they select, and with Ctrl they \
             move the selection."
        ));
        ui.weak(tr!("Alt and a menu's first letter opens it."));
    }

    fn row_ui(&mut self, ui: &mut Ui, game: &Game, keymap: &Keymap, action: Action) {
        let label_ui = |ui: &mut Ui| {
            ui.label(name(game, action)).on_hover_text(reword(game, action.purpose()));
        };
        Sides::new().spacing(6.0).shrink_left().truncate().show(ui, label_ui, |ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            // The system reports a paste, and not the key that made it.
            if action == Action::Paste {
                ui.disable();
            }
            let keys = keymap.keys(action);
            let is_adding = self.awaited == Some((action, None));
            let add = Button::new(RichText::new("+").weak()).selected(is_adding);
            let add = ui.add_enabled(keys.len() < MAX_KEYS, add.frame_when_inactive(is_adding));
            let spoken = tr!("Add a key for “{action}”", action = name(game, action));
            if add.accessible_name(spoken).clicked() {
                (self.awaited, self.was_refused) = (Some((action, None)), false);
            }
            for &key in keys.iter().rev() {
                self.key_ui(ui, game, keymap, action, key);
            }
        });
    }

    fn key_ui(&mut self, ui: &mut Ui, game: &Game, keymap: &Keymap, action: Action, key: Shortcut) {
        let (palette, text) = (widgets::palette(ui), key.text(ui.ctx()));
        let rival = keymap.clashes(action, key).first().map(|&(rival, _)| rival);
        let label = RichText::new(&text).size(12.0);
        let button = match rival {
            _ if self.awaited == Some((action, Some(key))) => {
                Button::new(label.color(palette.on_strong)).fill(palette.accent)
            }
            Some(_) => Button::new(label.color(palette.bad)).fill(palette.wash(palette.bad)),
            None if keymap.is_changed(action) => Button::new(label.color(palette.accent)),
            None => Button::new(label),
        };
        let mut response = ui
            .add(button.min_size(vec2(ROW_HEIGHT, 0.0)))
            .accessible_name(format!("{}: {text}", name(game, action)));
        if let Some(rival) = rival {
            response = response.on_hover_text(clash_text(game, &text, action, rival));
        }
        if response.clicked() {
            (self.awaited, self.was_refused) = (Some((action, Some(key))), false);
        }
    }

    fn prompt_ui(
        &mut self,
        ui: &mut Ui,
        game: &Game,
        keymap: &mut Keymap,
        action: Action,
        old: Option<Shortcut>,
    ) {
        let palette = widgets::palette(ui);
        let prompt = match self.was_refused {
            true => {
                RichText::new(tr!("The window needs that key. Press another.")).color(palette.bad)
            }
            false => {
                let text = tr!("Press a key for “{action}”.", action = name(game, action));
                widgets::strong(text, 13.0).color(palette.accent)
            }
        };
        line_ui(ui, prompt, |ui| {
            let cancel = ui.button(tr!("Cancel"));
            let reset =
                ui.add_enabled(keymap.is_changed(action), Button::new(tr!("Use the default")));
            let remove = old.filter(|_| ui.button(tr!("Remove the key")).clicked());
            if let Some(old) = remove {
                keymap.unbind(action, old);
            } else if reset.clicked() {
                keymap.reset(action);
            } else if !cancel.clicked() {
                return;
            }
            self.stop_listening();
        });
    }
}

/// A key that the user gave to `action`, which `rival` has too.
struct Clash {
    action: Action,
    rival: Action,
    rivals_key: Shortcut,
}

/// The defaults have none, so only the changed actions are looked at.
fn first_clash(keymap: &Keymap) -> Option<Clash> {
    Action::all().filter(|&action| keymap.is_changed(action)).find_map(|action| {
        let mut clashes = keymap.keys(action).iter().flat_map(|&key| keymap.clashes(action, key));
        clashes.next().map(|(rival, rivals_key)| Clash { action, rival, rivals_key })
    })
}

fn clash_ui(ui: &mut Ui, game: &Game, keymap: &mut Keymap, clash: Clash) {
    let Clash { action, rival, rivals_key } = clash;
    let text = clash_text(game, &rivals_key.text(ui.ctx()), action, rival);
    line_ui(ui, RichText::new(text).color(widgets::palette(ui).bad), |ui| {
        let take = tr!("Take it from “{action}”", action = name(game, rival));
        if ui.button(take).clicked() {
            keymap.unbind(rival, rivals_key);
        }
    });
}

fn clash_text(game: &Game, key: &str, action: Action, rival: Action) -> String {
    let (first, second) = (name(game, action), name(game, rival));
    tr!("{key} is the key of both “{first}” and “{second}”.", key, first, second)
}

/// The line under the list, with its `buttons` added from the right.
fn line_ui(ui: &mut Ui, text: RichText, buttons: impl FnOnce(&mut Ui)) {
    let sides = Sides::new().height(PROMPT_HEIGHT).shrink_left().wrap();
    sides.show(ui, |ui| ui.label(text), buttons);
}

fn name(game: &Game, action: Action) -> String {
    reword(game, action.label().trim_end_matches('…'))
}

fn shortcut_of(event: &Event) -> Option<Shortcut> {
    match *event {
        Event::Key { key, pressed: true, repeat: false, modifiers, .. } => {
            Shortcut::pressed(modifiers, key)
        }
        Event::Copy => Some(Shortcut::new(Modifiers::COMMAND, Key::C)),
        Event::Cut => Some(Shortcut::new(Modifiers::COMMAND, Key::X)),
        Event::Paste(_) => Some(Shortcut::new(Modifiers::COMMAND, Key::V)),
        _ => None,
    }
}

/// Whether the focus, a menu, the clipboard or the editor's cursor would get the key first.
fn is_reserved(shortcut: Shortcut, action: Action) -> bool {
    use Key::{ArrowDown, ArrowLeft, ArrowRight, ArrowUp, Tab};
    let is_arrow = matches!(shortcut.key, ArrowLeft | ArrowUp | ArrowRight | ArrowDown);
    shortcut.key == Tab
        || menu::is_opened_by(shortcut)
        || shortcut == Shortcut::new(Modifiers::COMMAND, Key::V)
        || is_arrow && action.scope() == Scope::Editor
}
