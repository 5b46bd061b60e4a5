//! The moves on the board, as text or as a list of steps.

use egui::{Button, Ui};

use super::PanelContext;
use super::move_text::MoveText;
use super::steps::StepList;
use crate::window::session::{Mode, Session};
use crate::window::text::translate;
use crate::window::{games, widgets};

/// The least height of the moves, in points.
const MIN_HEIGHT: f32 = 110.0;
const MARGIN: f32 = 6.0;

#[derive(Default)]
pub struct MovesPanel {
    steps: StepList,
    move_text: MoveText,
    /// What lay above the moves in the last frame, such as their heading and tools.
    head_height: f32,
}

impl MovesPanel {
    /// What it needs to show its tools and a few moves.
    pub fn least_height(&self, session: &Session) -> f32 {
        let has_moves = session.view().is_some_and(|view| view.timeline().len() > 0);
        if has_moves { self.head_height + MIN_HEIGHT + 2.0 * MARGIN } else { 0.0 }
    }

    /// Fills `ui` to this `height`. In Study, `tools_ui` comes below the heading.
    pub fn ui(
        &mut self,
        ui: &mut Ui,
        cx: &mut PanelContext<'_>,
        height: f32,
        tools_ui: impl FnOnce(&mut Ui, &mut PanelContext<'_>),
    ) {
        let Some(view) = cx.session.view().filter(|view| view.timeline().len() > 0) else {
            return;
        };
        let (game, is_study) = (games::of(cx.session.kind()), view.mode() == Mode::Study);
        let as_text = game.letter.filter(|_| cx.session.settings.moves_as_text);
        widgets::section(ui, if as_text.is_some() { tr!("Moves") } else { tr!("Steps") }, |ui| {
            let switch =
                Button::new(if as_text.is_some() { tr!("As a list") } else { tr!("As text") });
            if game.letter.is_some() && ui.add(switch.frame_when_inactive(false)).clicked() {
                cx.configure(|settings| settings.moves_as_text ^= true);
            }
            for &(action, label) in game.step_switches.iter().filter(|_| is_study) {
                cx.add_switch(ui, action, translate(label), cx.is_on(action) == Some(true));
            }
        });
        if is_study {
            tools_ui(ui, cx);
        }
        self.head_height = ui.cursor().top() - ui.max_rect().top();
        let height = (height - self.head_height - MARGIN).max(MIN_HEIGHT);
        match as_text {
            Some(letter) => self.move_text.ui(ui, cx, view, letter, height),
            None => self.steps.ui(ui, cx, view, height),
        }
    }
}
