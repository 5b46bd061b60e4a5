//! The question that stands between a stray key and a solution.

use egui::{Event, Ui};
use engine::Game;

use crate::window::action::Action;
use crate::window::text::reword;
use crate::window::widgets::form::{button_row, cancel_button, confirm_button};

pub struct Question {
    /// What the key stands for.
    action: Action,
    has_been_shown: bool,
}

impl Question {
    pub fn before(action: Action) -> Self {
        Self { action, has_been_shown: false }
    }

    /// Returns the action that the user has chosen.
    pub fn ui(&mut self, ui: &mut Ui, game: &Game, has_hint: bool) -> Option<Action> {
        // The key that raised the question must not answer it, even if it is held down.
        let is_new = !std::mem::replace(&mut self.has_been_shown, true);
        let is_stale =
            |event: &Event| matches!(event, Event::Key { repeat, .. } if is_new || *repeat);
        ui.input_mut(|input| input.events.retain(|event| !is_stale(event)));
        ui.label(reword(game, tr!("That key shows a solution. Your own game is kept.")));
        let mut chosen = None;
        button_row(ui, |ui| {
            if confirm_button(ui, tr!("Show it"), true) {
                chosen = Some(self.action);
            }
            cancel_button(ui);
            let tooltip = reword(game, Action::Hint.purpose());
            if has_hint && ui.button(tr!("Take a hint")).on_hover_text(tooltip).clicked() {
                chosen = Some(Action::Hint);
            }
        });
        chosen
    }
}
